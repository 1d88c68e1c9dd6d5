import { badge } from "../answer/outcomes.js";
import { h } from "../ui/dom.js";
import { bytes, capitalised, count, dotted, pageList, percent, when } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { spinner, warning } from "../ui/states.js";

export const documentFacts = ({ page_count, size, created_at }) =>
  dotted(page_count && count(page_count, "page"), bytes(size), when(created_at));

/** The passes that it has had, and the one that it is in. */
export function passes(record) {
  if (record.error?.code === "password_required") return h("span.badge.unsure", icon("lock"), "Locked");
  if (record.state === "failed") return badge(record);
  const { progress, state } = record;
  const done = Object.keys(record.passes ?? {}).filter((name) => name !== progress?.pass);
  // After its parts, a pass has one more step, which joins them.
  const share = progress && progress.done / (progress.total + 1);
  return h(
    "span.row.tight.wrap",
    done.map((name) => h("span.badge.good", { title: record.passes[name] }, icon("check"), capitalised(name))),
    progress && h("span.badge.neutral", spinner(), `${capitalised(progress.pass)} ${percent(share)}`),
    state === "queued" && badge(record),
  );
}

export function documentProblems({ error, unreadable_pages, warnings }) {
  return [
    error && h("p.fault", capitalised(error.message)),
    unreadable_pages?.length && warning(`Could not be read: ${pageList(unreadable_pages)}.`),
    warnings.map(warning),
  ];
}

import { section } from "../answer/sources.js";
import { split } from "../answer/view.js";
import { apiUrl, canWrite, get } from "../app/api.js";
import { backLink, go } from "../app/navigation.js";
import { servedPages } from "../app/pages.js";
import { poll } from "../app/polling.js";
import { linkButton } from "../ui/controls.js";
import { foreign, h, redrawer } from "../ui/dom.js";
import { clamp } from "../ui/format.js";
import { eventually } from "../ui/states.js";
import { Viewer, noPage } from "../viewer/viewer.js";
import { deleteButton, retryButton } from "./document-actions.js";
import { documentFacts, documentProblems, passes } from "./document-status.js";

export async function documentScreen({ id, query, signal }) {
  let record = await get(`documents/${id}`);
  const { name, revision } = record;
  const status = h(".stack");
  const drawStatus = redrawer(status, statusAndActions);
  drawStatus(record);
  poll(
    signal,
    () => !record.finished_at,
    async () => {
      drawStatus((record = await get(`documents/${id}`)));
      // Later revisions leave the pages as they are, and the reader's place with them.
      if (!revision && (record.revision || record.error) && !signal.aborted) go();
    },
  );

  const heading = [backLink("Library", "#/library"), h("h1.question", foreign(name)), status];
  if (!revision) return split(heading, noPage(record.error ? "It has no pages to show" : "Its pages are being read"));
  const onPage = (page) => history.replaceState(null, "", `#/documents/${id}${page > 1 ? `?page=${page}` : ""}`);
  const viewer = new Viewer(servedPages, { onPage });
  const pinned = { document_id: id, document: name, revision };
  viewer.show({ ...pinned, page: clamp(Math.trunc(query.page) || 1, 1, record.page_count) });
  const open = (target) => viewer.reveal({ ...pinned, ...target });
  const contents = eventually(async () => outline(await get(`documents/${id}/outline`, { revision }), open));
  return split([heading, h(".details", contents)], viewer.element);
}

function statusAndActions(record) {
  const ask = () => linkButton("Ask", `#/ask?documents=${record.id}`, { kind: "primary", symbol: "ask" });
  return [
    h(".row.wrap", h("span.muted", documentFacts(record)), passes(record)),
    documentProblems(record),
    h(
      ".row.wrap",
      canWrite() && (record.error ? retryButton(record, null, ({ id }) => go(`#/documents/${id}`)) : ask()),
      linkButton("Download", apiUrl(`documents/${record.id}/file`), { symbol: "download", download: "" }),
      canWrite() && deleteButton(record, () => go("#/library")),
    ),
  ];
}

function outline({ sections, exhibits }, open) {
  const entry = (title, level, target) => {
    const attributes = { type: "button", "--level": level - 1, onclick: () => open(target) };
    return h("li", h("button", attributes, h("span.grow", foreign(title)), h("span.muted", String(target.page))));
  };
  const headings = sections.map(({ title, level, first_page }) => entry(title, level, { page: first_page }));
  const captions = exhibits.map(({ name, caption, page, caption_box }) =>
    entry(caption.startsWith(name) ? caption : `${name} ${caption}`, 1, { page, kind: "text", boxes: [caption_box] }),
  );
  return [
    section("Outline", headings.length ? h("ul.outline", headings) : h("p.muted", "No headings were found.")),
    captions.length && section("Figures and tables", h("ul.outline", captions)),
  ];
}

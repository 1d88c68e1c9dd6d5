import { JobList, nameFilter } from "../app/job-list.js";
import { Selection } from "../app/selection.js";
import { loadCollections } from "../library/collections.js";
import { field, linkButton, select } from "../ui/controls.js";
import { foreign, h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { emptyState } from "../ui/states.js";

/** Chosen documents, or a collection. `value()` gives a request's fields for them. */
export async function scopePicker({ documents, collection }, signal) {
  const tally = h("span.small.muted.row-end", { role: "status" });
  const showTally = () => (tally.textContent = `${count(selection.ids.length, "document")} selected`);
  const selection = new Selection(documents?.split(",").filter(Boolean), showTally);
  const empty = emptyState("upload", "No documents yet", null, linkButton("Go to the library", "#/library"));
  const list = new JobList({ path: "documents", signal, draw: (record) => choice(record, selection), empty });
  const [collections] = await Promise.all([loadCollections(), list.loadMore()]);

  // The chosen ones go to the top, wherever they are in the list. One that was deleted is left out.
  const given = new Set(selection.ids);
  const chosen = () => list.records.filter((record) => given.has(record.id));
  await list.loadWhile(() => chosen().length < given.size);
  list.raise(chosen());
  selection.mark(given, false);
  selection.mark(
    chosen().map((record) => record.id),
    true,
  );
  if (list.records.length === 1 && !list.records[0].error) selection.mark([list.records[0].id], true);

  list.element.classList.add("picker");
  const chooser = h(
    ".stack.close",
    h(".row.wrap", nameFilter(list), selection.toggleButton(list), tally),
    list.element,
  );
  const options = collections.map(({ id, name, document_count }) => [
    id,
    `${name} (${count(document_count, "document")})`,
  ]);
  const onchange = () => (chooser.hidden = Boolean(scope.value));
  const scope = select({ "": "The documents chosen below", ...Object.fromEntries(options) }, { onchange });
  if (collections.some(({ id }) => id === collection)) scope.value = collection;
  onchange();

  return {
    element: h(".stack.close", collections.length ? field("Look in", scope) : h("p.label", "Look in"), chooser),
    value() {
      if (scope.value) return { collection_id: scope.value };
      if (!selection.ids.length) throw new Error("Choose at least one document.");
      return { document_ids: selection.ids };
    },
  };
}

function choice(record, selection) {
  const box = selection.checkbox(record);
  box.disabled = Boolean(record.error) && !box.checked;
  const note = { ready: count(record.page_count ?? 0, "page"), failed: "failed" }[record.state] ?? "being read";
  return h("label.row.grow", box, h("span.clipped.grow", foreign(record.name)), h("span.small.muted", note));
}

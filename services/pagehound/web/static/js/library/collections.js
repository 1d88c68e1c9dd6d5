import { canWrite, getAll, patch, post, remove } from "../app/api.js";
import { go } from "../app/navigation.js";
import { button, field, select } from "../ui/controls.js";
import { confirmDeletion, formDialog } from "../ui/dialogs.js";
import { foreign, h } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { icon } from "../ui/icons.js";

const addressOf = (collection) => `#/library?collection=${collection.id}`;
const nameInput = (value) => h("input", { required: true, maxlength: 500, value });

export async function loadCollections() {
  return (await getAll("collections")).sort((a, b) => a.name.localeCompare(b.name));
}

export function collectionLinks(collections, currentId) {
  const link = (href, symbol, name, current, total) =>
    h(
      "a",
      { href, "aria-current": current ? "page" : null },
      icon(symbol),
      h("span.clipped.grow", foreign(name)),
      total,
    );
  return [
    link("#/library", "file", "All documents", !currentId),
    collections.map((each) =>
      link(addressOf(each), "folder", each.name, each.id === currentId, h("span.muted", number(each.document_count))),
    ),
    canWrite() && button("New collection", () => addToCollection([], []), { kind: "quiet", symbol: "plus" }),
  ];
}

/** To one of `collections`, or to a new one. */
export function addToCollection(collections, document_ids) {
  const name = nameInput();
  const nameField = field("Name", name);
  const onchange = () => (nameField.hidden = name.disabled = Boolean(chosen.value));
  const options = Object.fromEntries(collections.map((each) => [each.id, each.name]));
  const chosen = select({ ...options, "": "A new collection" }, { onchange });
  onchange();
  const [title, label] = document_ids.length ? ["Add to a collection", "Add"] : ["New collection", "Create"];
  formDialog(title, [collections.length && field("Collection", chosen), nameField], label, async () => {
    const collection = chosen.value
      ? await post(`collections/${chosen.value}/documents`, { document_ids })
      : await post("collections", { name: name.value.trim(), document_ids });
    go(addressOf(collection));
  });
}

export function renameCollection(collection) {
  const name = nameInput(collection.name);
  formDialog("Rename the collection", field("Name", name), "Rename", async () => {
    await patch(`collections/${collection.id}`, { name: name.value.trim() });
    go();
  });
}

export function deleteCollection(collection) {
  confirmDeletion("Delete this collection?", "Its documents and the answers about them stay.", async () => {
    await remove(`collections/${collection.id}`);
    go("#/library");
  });
}

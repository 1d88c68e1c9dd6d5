import { canWrite, remove, session } from "../app/api.js";
import { JobList, nameFilter } from "../app/job-list.js";
import { pageHead } from "../app/navigation.js";
import { Selection } from "../app/selection.js";
import { button, filePicker, iconButton, linkButton } from "../ui/controls.js";
import { fill, foreign, h, redrawer } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { emptyState } from "../ui/states.js";
import {
  addToCollection,
  collectionLinks,
  deleteCollection,
  loadCollections,
  renameCollection,
} from "./collections.js";
import { deleteButton, retryButton } from "./document-actions.js";
import { documentFacts, documentProblems, passes } from "./document-status.js";
import { acceptDrops, uploader } from "./uploads.js";

export async function libraryScreen({ query: { collection: collectionId }, signal }) {
  const bulk = h(".row.wrap.bulk");
  const selection = new Selection([], () => fill(bulk, selection.ids.length && bulkActions()));
  const list = new JobList({
    path: "documents",
    query: { collection_id: collectionId },
    signal,
    draw,
    empty: nothingYet(),
  });
  let [collections] = await Promise.all([loadCollections(), list.loadMore()]);
  const collection = collections.find((each) => each.id === collectionId);
  if (collectionId && !collection) throw { status: 404 };

  const sidebar = h("nav.collections", { "aria-label": "Collections" });
  const drawSidebar = redrawer(sidebar, (latest) => collectionLinks(latest, collectionId));
  const recount = async () => drawSidebar((collections = await loadCollections()));
  const uploads = uploader(collectionId, (record) => {
    list.put(record);
    if (collection) recount();
  });

  function forget(id) {
    selection.mark([id], false);
    list.drop(id);
    recount();
  }

  function draw(record) {
    const revive = (revived) => {
      if (revived.id !== record.id) forget(record.id);
      list.put(revived);
    };
    const title = h("a.title", { href: `#/documents/${record.id}` }, foreign(record.name));
    return [
      canWrite() && selection.checkbox(record),
      h(".grow", title, h("p.small.muted", documentFacts(record)), documentProblems(record)),
      h(
        ".row.tight.row-end",
        passes(record),
        canWrite() && record.error && retryButton(record, collectionId, revive),
        canWrite() && deleteButton(record, () => forget(record.id)),
      ),
    ];
  }

  async function takeOut() {
    for (const id of selection.ids) {
      await remove(`collections/${collectionId}/documents/${id}`);
      forget(id);
    }
  }

  function bulkActions() {
    const { ids } = selection;
    return [
      h("span.muted", `${count(ids.length, "document")} selected`),
      scopeLinks(`documents=${ids}`),
      button("Add to a collection", () => addToCollection(collections, ids), { symbol: "folder" }),
      collection && button("Remove from this one", takeOut),
    ];
  }

  drawSidebar(collections);
  const actions = canWrite() && [
    collection && collectionActions(collection),
    filePicker("Add files", uploads.add, { kind: "primary", multiple: true }),
  ];
  const content = h(
    ".stack",
    pageHead(collection?.name ?? "Library", collection?.description, actions),
    h(".row.wrap.list-tools", nameFilter(list), canWrite() && selection.toggleButton(list), bulk),
    uploads.element,
    list.element,
    canWrite() &&
      h(
        "p.drop-hint.small.muted",
        `Drop files or folders on this page, up to ${session.max_file_megabytes} MB a file.`,
      ),
  );
  const screen = h(".page.library", sidebar, content);
  if (canWrite()) acceptDrops(screen, uploads.add);
  return screen;
}

function nothingYet() {
  const formats = "Add PDFs, scans, pictures, Word, PowerPoint, Excel, HTML or text.";
  return emptyState("upload", "No documents yet", canWrite() ? formats : "This key may read, but not add any.");
}

function scopeLinks(scope) {
  return [
    linkButton("Ask", `#/ask?${scope}`, { symbol: "ask" }),
    linkButton("Review", `#/reviews/new?${scope}`, { symbol: "grid" }),
  ];
}

function collectionActions(collection) {
  return [
    iconButton("Delete the collection", "trash", () => deleteCollection(collection)),
    button("Rename", () => renameCollection(collection), { kind: "quiet" }),
    scopeLinks(`collection=${collection.id}`),
  ];
}

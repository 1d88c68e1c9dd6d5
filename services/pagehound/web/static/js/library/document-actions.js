import { post, postForm, remove } from "../app/api.js";
import { button, field, iconButton } from "../ui/controls.js";
import { confirmDeletion, formDialog } from "../ui/dialogs.js";
import { foreign, h } from "../ui/dom.js";

export function deleteButton(record, onDeleted) {
  const erase = async () => {
    await remove(`documents/${record.id}`);
    onDeleted();
  };
  const consequence = [foreign(record.name), " will be erased, and with it every answer about it."];
  return iconButton(`Delete ${record.name}`, "trash", () =>
    confirmDeletion("Delete this document?", consequence, erase),
  );
}

/** `onRevived` gets the document that is now being read, which is a new one if it had to be sent again. */
export function retryButton(record, collectionId, onRevived) {
  if (record.error.code === "password_required") return button("Unlock", () => unlock(record, collectionId, onRevived));
  return button("Retry", async () => onRevived(await post(`documents/${record.id}/retry`)), { symbol: "retry" });
}

/** A password only counts at an upload, so the stored file is uploaded again with it. */
function unlock(record, collectionId, onRevived) {
  const password = h("input", { type: "password", required: true, autocomplete: "off" });
  const note = h("p.muted", "The password is not stored. The unlocked file is.");
  formDialog("Unlock this document", [field("Password", password), note], "Unlock", async () => {
    const stored = await fetch(`v1/documents/${record.id}/file`);
    if (!stored.ok) throw new Error("The locked file could not be fetched.");
    const unlocked = await postForm("documents", {
      file: new File([await stored.blob()], record.name),
      password: password.value,
      collection_id: collectionId,
      groups: record.groups,
      external_id: record.external_id,
      metadata: JSON.stringify(record.metadata),
    });
    await remove(`documents/${record.id}`);
    onRevived(unlocked);
  });
}

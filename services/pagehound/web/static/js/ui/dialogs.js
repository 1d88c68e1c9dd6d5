import { button, form, iconButton } from "./controls.js";
import { h, newId } from "./dom.js";

export function openDialog(classes, title, ...content) {
  const heading = h("h2", { id: newId() }, title);
  const dialog = h(
    `dialog${classes}`,
    { "aria-labelledby": heading.id, onclose: () => dialog.remove() },
    h(
      ".dialog-head",
      heading,
      iconButton("Close", "close", () => dialog.close()),
    ),
    content,
  );
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function formDialog(title, content, label, submit, kind = "primary") {
  const finish = async () => {
    await submit();
    dialog.close();
  };
  const buttons = [button("Cancel", () => dialog.close()), h(`button.button.${kind}`, { type: "submit" }, label)];
  const dialog = openDialog(".small", title, form(".stack", finish, content, h(".row.end", buttons)));
  dialog.querySelector("form :is(input, select, button)").focus();
}

export function confirmDeletion(title, consequence, remove) {
  formDialog(title, h("p", consequence), "Delete", remove, "danger");
}

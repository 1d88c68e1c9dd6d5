import { h, newId, set } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./states.js";

/** It ignores clicks while its action runs, and reports the action's failure. */
export function button(label, action, { kind = "plain", symbol, iconOnly } = {}) {
  const element = h(`button.button.${kind}`, { type: "button" }, symbol && icon(symbol), !iconOnly && label);
  if (iconOnly) set(element, { "aria-label": label, title: label }).classList.add("icon-only");
  return set(element, { onclick: () => whileBusy(element, action, (error) => toast(error.message)) });
}

export const iconButton = (label, symbol, action) => button(label, action, { kind: "quiet", symbol, iconOnly: true });
export const submitButton = (label) => h("button.button.primary", { type: "submit" }, label);

export function linkButton(label, href, { kind = "plain", symbol, ...attributes } = {}) {
  return h(`a.button.${kind}`, { href, ...attributes }, symbol && icon(symbol), label);
}

export function filePicker(label, onFiles, { kind, ...attributes } = {}) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  const opener = button(label, () => input.click(), { kind, symbol: "upload" });
  input.addEventListener("change", async () => {
    await whileBusy(
      opener,
      () => onFiles([...input.files]),
      (error) => toast(error.message),
    );
    input.value = "";
  });
  return [opener, input];
}

/** A failure of `submit` is shown in the form, above its last child. */
export function form(classes, submit, ...children) {
  const fault = h("p.fault", { role: "alert" });
  const element = h(`form${classes}`, children.slice(0, -1), fault, children.at(-1));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fault.textContent = "";
    whileBusy(element, submit, (error) => (fault.textContent = error.message));
  });
  return element;
}

export function field(label, control) {
  control.id = newId();
  return h(".field", h("label", { for: control.id }, label), control);
}

export function select(options, attributes = {}) {
  return h(
    "select",
    attributes,
    Object.entries(options).map(([value, label]) => h("option", { value }, label)),
  );
}

async function whileBusy(element, action, onFailure) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") onFailure(error);
  } finally {
    element.ariaBusy = null;
  }
}

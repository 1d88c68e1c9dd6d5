// What stands in for content that is empty, loading or broken.
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_MILLISECONDS = 6000;

export function emptyState(symbol, title, text, ...actions) {
  return h(".empty", icon(symbol), h("p.empty-title", title), text && h("p", text), actions);
}

export const spinner = () => h("span.spinner", { "aria-hidden": true });
export const loadingState = () => h(".empty.loading", { role: "status" }, spinner(), "Loading…");
export const warning = (text) => h("p.warning", icon("alert"), h("span", text));

export function errorState(error, retry) {
  const missing = error.status === 404;
  const again = !missing && h("button.button.plain", { type: "button", onclick: retry }, "Try again");
  const text = missing ? "It was deleted, or this key may not see it." : error.message;
  return h("div", { role: "alert" }, emptyState("alert", missing ? "Not found" : "That did not load", text, again));
}

/** An element that is loading until `build` gives its content. */
export function eventually(build) {
  const element = h("div");
  const attempt = async () => {
    fill(element, loadingState());
    try {
      fill(element, await build());
    } catch (error) {
      fill(element, errorState(error, attempt));
    }
  };
  attempt();
  return element;
}

export function toast(message) {
  document.querySelector(".toast")?.remove();
  // A popover, so that it shows above an open dialog.
  const element = document.body.appendChild(h(".toast", { popover: "manual", role: "alert" }, message));
  element.showPopover();
  setTimeout(() => element.remove(), TOAST_MILLISECONDS);
}

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** Draws the screen anew even if the address is the same. */
export function go(hash = location.hash) {
  if (hash === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
}

export const backLink = (label, href) => h("a.back", { href }, icon("back"), h("span.clipped", label));

export function pageHead(title, text, ...actions) {
  return h(
    ".page-head",
    h("div", h("h1", { dir: "auto" }, title), text && h("p.muted", text)),
    h(".row.wrap", actions),
  );
}

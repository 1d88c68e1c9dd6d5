/**
 * h("p.note", { title: "…" }, "text", child). Strings only ever become text nodes, and falsy children are left out.
 * `on…` attributes are listeners, and `--…` are CSS variables, which the CSP allows where it forbids `style`.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) set(element, children.shift());
  return fill(element, children);
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Fills the element only when what it shows has changed, and gives the focus back to the same control. */
export function redrawer(element, draw) {
  let drawn;
  return (value) => {
    const signature = JSON.stringify(value);
    if (signature === drawn) return;
    drawn = signature;
    const focused = element.querySelector(":focus");
    fill(element, draw(value));
    if (focused) [...element.querySelectorAll(focused.tagName)].find((twin) => twin.isEqualNode(focused))?.focus();
  };
}

let idsIssued = 0;
export const newId = () => `id-${++idsIssued}`;

/** Someone else's words, kept from reordering the text around them. */
export const foreign = (text) => h("bdi", text);

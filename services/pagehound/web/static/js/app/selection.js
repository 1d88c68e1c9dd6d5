import { h } from "../ui/dom.js";

/** Ticked documents. It outlives their rows, which are drawn again as the documents are read. */
export class Selection {
  #ids;
  #boxes = new Map();
  #onChange;

  constructor(ids, onChange) {
    this.#ids = new Set(ids);
    this.#onChange = onChange;
  }

  get ids() {
    return [...this.#ids];
  }

  checkbox({ id, name }) {
    const onchange = () => this.mark([id], box.checked);
    const box = h("input", { type: "checkbox", checked: this.#ids.has(id), "aria-label": `Select ${name}`, onchange });
    this.#boxes.set(id, box);
    return box;
  }

  mark(ids, ticked) {
    for (const id of ids) {
      this.#ids[ticked ? "add" : "delete"](id);
      if (this.#boxes.has(id)) this.#boxes.get(id).checked = ticked;
    }
    this.#onChange();
  }
}

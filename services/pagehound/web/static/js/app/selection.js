import { button } from "../ui/controls.js";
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

  /** Ticks all that the list's filter lets through, or clears the selection if they are all ticked. */
  toggleButton(list) {
    const toggle = async () => {
      const ids = (await list.allMatching()).filter((record) => !record.error).map((record) => record.id);
      if (ids.every((id) => this.#ids.has(id))) this.mark(this.ids, false);
      else this.mark(ids, true);
    };
    return button("Select all or none", toggle, { kind: "quiet" });
  }

  mark(ids, ticked) {
    for (const id of ids) {
      this.#ids[ticked ? "add" : "delete"](id);
      if (this.#boxes.has(id)) this.#boxes.get(id).checked = ticked;
    }
    this.#onChange();
  }
}

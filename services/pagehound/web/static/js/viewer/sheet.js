import { button } from "../ui/controls.js";
import { fill, h, set } from "../ui/dom.js";
import { place } from "../ui/format.js";
import { wordLayer } from "./words.js";

/** One page in view: its picture, and the highlights and words over it. */
export class Sheet {
  #image;
  #marks = h(".marks");
  #urlOf;
  #fetchText;
  #words = null;
  #longSide = 0;
  #loadedSide = 0;

  constructor(page, urlOf, fetchText) {
    this.#urlOf = urlOf;
    this.#fetchText = fetchText;
    this.#image = h("img", { alt: place(page), draggable: "false", onerror: () => this.#offerRetry() });
    const number = h("span.sheet-number", { "aria-hidden": true }, String(page.page));
    this.element = h(".sheet", { "data-page": page.page }, number, this.#marks);
  }

  moveTo({ left, top, width, height }) {
    set(this.element, {
      "--left": `${left}px`,
      "--top": `${top}px`,
      "--width": `${width}px`,
      "--height": `${height}px`,
    });
    this.#longSide = Math.max(width, height);
  }

  /** A picture is replaced only by a sharper one. */
  load() {
    const side = Math.ceil(this.#longSide * devicePixelRatio);
    if (side <= this.#loadedSide) return;
    this.#loadedSide = side;
    this.#image.src = this.#urlOf(side);
    this.#marks.before(this.#image);
  }

  loadWords() {
    this.#words ??= this.#addWords();
  }

  mark(places, active) {
    fill(
      this.#marks,
      places.map((marked) =>
        marked.boxes.map(([x0, y0, x1, y1]) =>
          h(`.highlight.${marked.kind}${marked === active ? ".active" : ""}`, {
            "--x": x0,
            "--y": y0,
            "--across": x1 - x0,
            "--down": y1 - y0,
          }),
        ),
      ),
    );
  }

  discard() {
    // Calls off a download that is still under way.
    this.#image.removeAttribute("src");
    this.element.remove();
  }

  async #addWords() {
    try {
      const text = await this.#fetchText();
      if (text) this.#marks.after(wordLayer(text));
    } catch {
      // The picture does without them.
      this.#words = null;
    }
  }

  #offerRetry() {
    this.#image.remove();
    this.element.querySelector(".sheet-fault")?.remove();
    const retry = () => {
      notice.remove();
      this.#loadedSide = 0;
      this.load();
    };
    const notice = this.element.appendChild(h(".sheet-fault", "This page did not load.", button("Try again", retry)));
  }
}

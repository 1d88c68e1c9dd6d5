import { iconButton } from "../ui/controls.js";
import { fill, foreign, h } from "../ui/dom.js";
import { number, percent } from "../ui/format.js";
import { emptyState, errorState, loadingState } from "../ui/states.js";
import { Scroller } from "./scroller.js";

const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];

/**
 * A place is { document_id, document, revision, page } and perhaps { boxes, kind }: a citation is one.
 * `source` has pages(place), imageUrl(place, page, longSide), has(place) and perhaps text(place, page).
 */
export class Viewer {
  element = h("section.viewer", { "aria-label": "Page viewer" });
  #source;
  #marks;
  #onPage;
  #wanted = null;
  #open = null;

  constructor(source, { marks = [], onPage } = {}) {
    this.#source = source;
    this.#marks = marks;
    this.#onPage = onPage;
  }

  async show(target) {
    this.#wanted = target;
    if (!this.#open || !isSameRevision(this.#open.target, target)) {
      this.#open = null;
      fill(this.element, loadingState());
      try {
        const pages = await this.#source.pages(target);
        if (this.#wanted !== target) return;
        this.#open = { target, scroller: this.#build(target, pages) };
      } catch (error) {
        if (this.#wanted === target)
          fill(
            this.element,
            errorState(error, () => this.show(target)),
          );
        return;
      }
    }
    this.#open.scroller.show(target);
  }

  /** For a click: on a narrow screen the viewer may be out of sight. */
  reveal(target) {
    this.element.scrollIntoView({ block: "nearest" });
    return this.show(target);
  }

  #build(target, pages) {
    const last = pages.at(-1).page;
    const onchange = () => input.checkValidity() && scroller.show({ page: input.valueAsNumber });
    const input = h("input", { type: "number", min: 1, max: last, required: true, "aria-label": "Page", onchange });
    const [label, zoom] = [h("span.muted.viewer-label"), h("span.viewer-zoom")];
    const scroller = new Scroller(pages, {
      marks: this.#marks.filter((mark) => isSameRevision(mark, target)),
      imageUrl: (page, longSide) => this.#source.imageUrl(target, page, longSide),
      text: (page) => this.#source.text?.(target, page),
      onSettle: this.#onPage,
      onMove({ page, page_label, location }) {
        if (document.activeElement !== input) input.value = page;
        label.textContent = location ?? (page_label && page_label !== String(page) ? `printed ${page_label}` : "");
        zoom.textContent = percent(scroller.zoom);
      },
    });
    const zoomTo = (step) => step && scroller.zoomTo(step);
    const toolbar = h(
      ".viewer-bar",
      h("span.viewer-name", { title: target.document }, foreign(target.document)),
      label,
      h("span.row.tight", input, h("span.muted", this.#source.onlyCited ? "cited pages only" : `of ${number(last)}`)),
      h(
        "span.row.tight",
        iconButton("Zoom out", "minus", () => zoomTo(ZOOMS.findLast((step) => step < scroller.zoom))),
        zoom,
        iconButton("Zoom in", "plus", () => zoomTo(ZOOMS.find((step) => step > scroller.zoom))),
      ),
    );
    fill(this.element, toolbar, scroller.element);
    return scroller;
  }
}

export const noPage = (title, text) => h(".viewer.vacant", emptyState("file", title, text));

function isSameRevision(one, other) {
  return one.document_id === other.document_id && one.revision === other.revision;
}

import { h, set } from "../ui/dom.js";
import { clamp } from "../ui/format.js";
import { enclose, fittedWidth, indexAt, layOut, scrollFor } from "./geometry.js";
import { Sheet } from "./sheet.js";

// Pages that only fly past are never fetched.
const GLIMPSE_MILLISECONDS = 120;
// Words take long to lay out, so they wait until the scrolling stops.
const SETTLE_MILLISECONDS = 300;
const READABLE_WIDTH = 640;

/** A document's pages, of which only those in or near the view exist. */
export class Scroller {
  zoom = 1;
  #column = h(".column");
  #sheets = new Map();
  #frames = [];
  #pages;
  #options;
  #target = null;
  #targetTop = null;
  #settling;
  #isZoomChosen = false;

  /** `marks` are places with boxes. `onMove` is told the page in view, and `onSettle` the one where it rests. */
  constructor(pages, options) {
    this.#pages = pages;
    this.#options = options;
    const attributes = { tabindex: 0, role: "group", "aria-label": "Pages", onscroll: () => this.#draw() };
    this.element = h(".scroller", attributes, this.#column);
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  show(target) {
    this.#target = target;
    this.#targetTop = null;
    for (const [index, sheet] of this.#sheets) this.#mark(index, sheet);
    if (!this.element.clientWidth) return;
    const box = target.boxes?.length ? enclose(target.boxes) : null;
    if (box && !this.#isZoomChosen) this.#zoomToRead(box);
    this.#layOut();
    const index = this.#pages.findIndex((page) => page.page >= target.page);
    this.element.scrollTo(scrollFor(this.#frames.at(index), box, this.element));
    this.#targetTop = this.element.scrollTop;
    this.#draw();
    this.#load();
  }

  /** The point in the middle of the view stays there. */
  zoomTo(zoom) {
    const view = this.element;
    const middle = view.scrollTop + view.clientHeight * 0.4;
    const index = indexAt(this.#frames, middle);
    const down = (middle - this.#frames[index].top) / this.#frames[index].height;
    const across = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    this.#isZoomChosen ||= zoom !== this.zoom;
    this.zoom = zoom;
    this.#layOut();
    const { top, height } = this.#frames[index];
    view.scrollTo(across * view.scrollWidth - view.clientWidth / 2, top + down * height - view.clientHeight * 0.4);
    this.#draw();
  }

  get #isOnTarget() {
    return this.#targetTop === null || Math.abs(this.element.scrollTop - this.#targetTop) < 2;
  }

  #resize() {
    // Out of the document an element loses its scroll position.
    if (!this.element.clientWidth) this.#targetTop = null;
    else if (this.#isOnTarget) this.show(this.#target);
    else this.zoomTo(this.zoom);
  }

  /** On a phone a whole page is too small to read. */
  #zoomToRead([x0, , x1]) {
    const fitted = fittedWidth(this.element.clientWidth);
    this.zoom = fitted < READABLE_WIDTH * 0.75 ? clamp(1 / (x1 - x0), 1, READABLE_WIDTH / fitted) : 1;
  }

  #layOut() {
    const { frames, totalWidth, totalHeight } = layOut(this.#pages, this.element.clientWidth, this.zoom);
    this.#frames = frames;
    set(this.#column, { "--width": `${totalWidth}px`, "--height": `${totalHeight}px` });
    for (const [index, sheet] of this.#sheets) sheet.moveTo(frames[index]);
  }

  #draw() {
    if (!this.#frames.length) return;
    const { scrollTop, clientHeight } = this.element;
    const at = (share) => indexAt(this.#frames, scrollTop + clientHeight * share);
    const [first, last] = [at(-0.3), at(1.5)];
    for (const [index, sheet] of this.#sheets) {
      if (index >= first && index <= last) continue;
      sheet.discard();
      this.#sheets.delete(index);
    }
    for (let index = first; index <= last; index++) if (!this.#sheets.has(index)) this.#add(index);
    const target = this.#isOnTarget && this.#pages.find((page) => page.page === this.#target.page);
    const inView = target || this.#pages[at(0.3)];
    this.#options.onMove(inView);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle(inView), SETTLE_MILLISECONDS);
  }

  #settle({ page }) {
    if (!this.element.isConnected) return;
    this.#load();
    for (const sheet of this.#sheets.values()) sheet.loadWords();
    this.#options.onSettle?.(page);
  }

  #add(index) {
    const page = this.#pages[index];
    const { imageUrl, text } = this.#options;
    const sheet = new Sheet(
      page,
      (side) => imageUrl(page.page, side),
      () => text(page.page),
    );
    sheet.moveTo(this.#frames[index]);
    this.#mark(index, sheet);
    this.#sheets.set(index, sheet);
    const later = [...this.#sheets.keys()].filter((other) => other > index);
    // In the order of the pages, which a selection and a screen reader follow.
    this.#column.insertBefore(sheet.element, this.#sheets.get(Math.min(...later))?.element ?? null);
    setTimeout(() => sheet.element.isConnected && sheet.load(), GLIMPSE_MILLISECONDS);
  }

  #mark(index, sheet) {
    const places = [...new Set([...this.#options.marks, this.#target])];
    sheet.mark(
      places.filter(({ page, boxes }) => boxes && page === this.#pages[index].page),
      this.#target,
    );
  }

  /** The page that was asked for goes first. */
  #load() {
    const distance = ([index]) => Math.abs(this.#pages[index].page - this.#target.page);
    for (const [, sheet] of [...this.#sheets].sort((a, b) => distance(a) - distance(b))) sheet.load();
  }
}

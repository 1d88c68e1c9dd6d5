import { h, set } from "../ui/dom.js";
import { pageList, place } from "../ui/format.js";
import { Viewer, noPage } from "../viewer/viewer.js";

/** Ties whatever names a result's evidence to the viewer that shows it. */
export class Evidence {
  #result;
  #source;
  #viewer;
  #current;
  #controls = new Map();

  constructor(result, source) {
    this.#result = result;
    this.#source = source;
    this.#viewer = new Viewer(source, { marks: result.citations });
    const read = result.coverage?.read.find(({ pages }) => pages.length);
    this.#current = result.citations[0] ?? (read && { ...read, page: read.pages[0] });
    const viewable = this.#current && source.has(this.#current);
    if (viewable) this.#viewer.show(this.#current);
    this.pane = viewable ? this.#viewer.element : noPage("No page is cited");
  }

  open(target) {
    if (!this.#source.has(target)) return;
    this.#current = target;
    for (const [control, own] of this.#controls) set(control, { "aria-current": own === target });
    if (this.pane !== this.#viewer.element) this.pane.replaceWith((this.pane = this.#viewer.element));
    const cited = this.#result.citations.find(({ document_id }) => document_id === target.document_id);
    this.#viewer.reveal(cited && !target.revision ? { ...target, revision: cited.revision } : target);
  }

  /** A button that opens the place, or plain text where a report lacks its page. */
  link(classes, target, ...content) {
    if (!this.#source.has(target)) return h(`span${classes}`, content);
    const attributes = { type: "button", "aria-current": target === this.#current, onclick: () => this.open(target) };
    const control = h(`button${classes}`, attributes, content);
    this.#controls.set(control, target);
    return control;
  }

  chips(ids) {
    return h(
      "span.chips",
      ids.map((id) => this.#chip(id)),
    );
  }

  #chip(id) {
    const { citations, coverage } = this.#result;
    const index = citations.findIndex((citation) => citation.id === id);
    if (index >= 0) {
      const title = `Source ${index + 1}: ${citations[index].document}, ${place(citations[index])}`;
      return set(this.link(".chip.cited", citations[index], String(index + 1)), { title, "aria-label": title });
    }
    const absence = coverage?.absences.find((gone) => gone.id === id);
    return absence && h("span.chip", { title: absence.looked_for }, `not on ${pageList(absence.pages)}`);
  }
}

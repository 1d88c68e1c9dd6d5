import { badge } from "../answer/outcomes.js";
import { answerText } from "../answer/values.js";
import { get } from "../app/api.js";
import { fill, foreign, h, redrawer } from "../ui/dom.js";

const isOpen = (cell) => cell.state !== "done";

/** Some rows of the grid. Until it is first seen it is only a spacer of their height. */
export class Band {
  #batch;
  #first;
  #size;
  #onOpen;
  #cells = [];
  #loadedAt = null;
  #loading = Promise.resolve();

  constructor(batch, firstRow, rows, onOpen) {
    const width = batch.questions.length;
    [this.#batch, this.#first, this.#size, this.#onOpen] = [batch, firstRow * width, rows * width, onOpen];
    this.element = h("tbody", h("tr.spacer", { "--rows": rows }, h("td", { colspan: width + 1 })));
  }

  /** `moment` changes whenever any cell of the batch has. */
  refresh(moment) {
    const load = () => this.#load(moment);
    return (this.#loading = this.#loading.then(load, load));
  }

  isBehind(moment) {
    return moment !== this.#loadedAt && (!this.#cells.length || this.#cells.some(isOpen));
  }

  /** A cell that is done never changes, so only the stretch that holds the others is fetched. */
  async #load(moment) {
    if (!this.isBehind(moment)) return;
    const [from, to] = this.#cells.length
      ? [this.#cells.findIndex(isOpen), this.#cells.findLastIndex(isOpen)]
      : [0, this.#size - 1];
    const { items } = await get(`batches/${this.#batch.id}/cells`, {
      cursor: this.#first + from,
      limit: to - from + 1,
    });
    if (!this.#cells.length) this.#build(items);
    items.forEach((cell, index) => Object.assign(this.#cells[from + index], { state: cell.state }).redraw(cell));
    this.#loadedAt = moment;
  }

  #build(items) {
    const rows = [...Map.groupBy(items, (cell) => cell.row).values()].map((cells) => {
      const { document, document_id, row } = cells[0];
      const link = h(
        "a.two-lines",
        { href: `#/documents/${document_id}`, title: document, tabindex: -1 },
        foreign(document),
      );
      return h(
        "tr",
        { "aria-rowindex": row + 2 },
        h("th", { scope: "row" }, link),
        cells.map((cell) => this.#place(cell)),
      );
    });
    fill(this.element, rows);
  }

  #place(cell) {
    const tabindex = cell.row + cell.column ? -1 : 0;
    const opener = h("button.cell", { type: "button", tabindex, onclick: () => this.#onOpen(cell) });
    this.#cells.push({ redraw: redrawer(opener, content) });
    return h("td", opener);
  }
}

function content(cell) {
  if (cell.result?.status !== "answered") return badge(cell);
  const [cited] = cell.result.citations;
  const text = answerText(cell.result.answer);
  return [h("span.two-lines.grow", { dir: "auto", title: text }, text), cited && h("span.chip", `p. ${cited.page}`)];
}

import { button } from "../ui/controls.js";
import { fill, h, redrawer } from "../ui/dom.js";
import { toast } from "../ui/states.js";
import { MOST_IN_A_LIST, get, getAll } from "./api.js";
import { poll } from "./polling.js";

/** Documents, questions or batches, newest first, a page at a time. Those still at work keep themselves up to date. */
export class JobList {
  #list = h("ul.rows");
  #foot = h(".list-foot");
  #rows = new Map();
  #cursor = null;
  #matches = null;
  #options;
  element = h("div", this.#list, this.#foot);

  /** `draw` gives a record's row, and `empty` stands in for none. */
  constructor(options) {
    this.#options = options;
    poll(
      options.signal,
      () => this.#unfinished.length,
      () => this.#refresh(),
    );
  }

  get records() {
    return [...this.#rows.values()].map((row) => row.record);
  }

  async loadMore(limit = 50) {
    const { path, query } = this.#options;
    const listing = await get(path, { ...query, limit, cursor: this.#cursor });
    this.#cursor = listing.next_cursor;
    for (const record of listing.items) this.#put(record, "append");
    this.#arrange();
    return this;
  }

  /** The API cannot search names, so all of the list is fetched first. */
  async filter(matches) {
    this.#matches = matches;
    this.#arrange();
    await this.loadWhile(() => matches && this.#matches === matches);
  }

  async loadWhile(isWanted) {
    while (this.#cursor && isWanted()) await this.loadMore(MOST_IN_A_LIST);
  }

  async allMatching() {
    await this.loadWhile(() => true);
    return this.records.filter(this.#matches ?? Boolean);
  }

  put(record) {
    this.#put(record, "prepend");
    this.#arrange();
  }

  raise(records) {
    for (const { id } of records.toReversed()) this.#list.prepend(this.#rows.get(id).element);
  }

  drop(id) {
    this.#rows.get(id)?.element.remove();
    this.#rows.delete(id);
    this.#arrange();
  }

  get #unfinished() {
    return this.records.filter((record) => !record.finished_at);
  }

  #put(record, end) {
    if (!this.#rows.has(record.id)) {
      const element = h("li");
      this.#rows.set(record.id, { element, redraw: redrawer(element, this.#options.draw) });
      this.#list[end](element);
    }
    Object.assign(this.#rows.get(record.id), { record }).redraw(record);
  }

  #arrange() {
    const rows = [...this.#rows.values()];
    for (const { element, record } of rows) element.hidden = Boolean(this.#matches) && !this.#matches(record);
    this.#list.hidden = rows.every((row) => row.element.hidden);
    if (this.#cursor)
      fill(
        this.#foot,
        button("Show more", () => this.loadMore()),
      );
    else if (!rows.length) fill(this.#foot, this.#options.empty);
    else fill(this.#foot, this.#list.hidden && h("p.muted", "Nothing matches."));
  }

  /** One request covers all that are at work: the stretch of the list in which they were created. */
  async #refresh() {
    const unfinished = this.#unfinished;
    const times = unfinished.map((record) => Date.parse(record.created_at));
    const created_after = new Date(Math.min(...times) - 1).toISOString();
    const created_before = new Date(Math.max(...times) + 1).toISOString();
    const found = await getAll(this.#options.path, { ...this.#options.query, created_after, created_before });
    const latest = new Map(found.map((record) => [record.id, record]));
    for (const { id } of unfinished) {
      if (!latest.has(id)) this.drop(id);
      else if (this.#rows.has(id)) this.#put(latest.get(id));
    }
  }
}

export function nameFilter(list) {
  const oninput = () => {
    const wanted = input.value.trim().toLowerCase();
    const matches = (record) => record.name.toLowerCase().includes(wanted);
    list.filter(wanted ? matches : null).catch((error) => toast(error.message));
  };
  const input = h("input.filter", {
    type: "search",
    placeholder: "Filter by name",
    "aria-label": "Filter by name",
    oninput,
  });
  // Enter would submit a form around it.
  input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  return input;
}

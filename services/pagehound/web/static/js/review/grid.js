import { foreign, h } from "../ui/dom.js";
import { toast } from "../ui/states.js";
import { Band } from "./band.js";

const CELLS_IN_A_BAND = 200;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Documents by questions. Only the bands near the view are fetched, and only they are kept up to date. */
export function reviewGrid(batch, onOpen) {
  const width = batch.questions.length;
  const height = batch.progress.total / width;
  const rowsInABand = Math.ceil(CELLS_IN_A_BAND / width);
  const bands = new Map();
  for (let row = 0; row < height; row += rowsInABand) {
    const band = new Band(batch, row, Math.min(rowsInABand, height - row), onOpen);
    bands.set(band.element, band);
  }
  const headings = batch.questions.map(({ name, question }) =>
    h("th", { scope: "col", title: question }, h("span.two-lines", foreign(name ?? question))),
  );
  const table = h(
    "table.grid",
    { "--columns": width, "aria-label": "Answers", "aria-rowcount": height + 1, onkeydown: moveFocus },
    h("thead", h("tr", { "aria-rowindex": 1 }, h("th", { scope: "col" }, "Document"), headings)),
    [...bands.keys()],
  );
  const element = h(".grid-frame", table);

  const near = new Set();
  let moment = momentOf(batch);
  const refreshNear = () => Promise.all([...near].map((band) => band.refresh(moment)));
  const notice = (entries) => {
    for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](bands.get(target));
    refreshNear().catch((error) => toast(error.message));
  };
  const observer = new IntersectionObserver(notice, { root: element, rootMargin: "300px 0px" });
  for (const body of bands.keys()) observer.observe(body);

  return {
    element,
    isBehind: () => [...near].some((band) => band.isBehind(moment)),
    update(latest) {
      moment = momentOf(latest);
      return refreshNear();
    },
  };
}

const momentOf = ({ progress, finished_at }) => JSON.stringify([progress, finished_at]);

/** The grid is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event) {
  const [step, from, table] = [STEPS[event.key], event.target.closest("td, th"), event.currentTarget];
  if (!step) return;
  event.preventDefault();
  const to =
    table.rows[from.parentElement.rowIndex + step[0]]?.cells[from.cellIndex + step[1]]?.querySelector("a, button");
  if (!to) return;
  table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  to.tabIndex = 0;
  to.focus({ preventScroll: true });
  to.scrollIntoView({ block: "nearest", inline: "nearest" });
}

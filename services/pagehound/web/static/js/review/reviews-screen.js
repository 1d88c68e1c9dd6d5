import { badge } from "../answer/outcomes.js";
import { canWrite } from "../app/api.js";
import { JobList } from "../app/job-list.js";
import { pageHead } from "../app/navigation.js";
import { linkButton } from "../ui/controls.js";
import { foreign, h } from "../ui/dom.js";
import { dotted, when } from "../ui/format.js";
import { emptyState } from "../ui/states.js";
import { reviewName, reviewProgress, reviewSize } from "./progress.js";

export async function reviewsScreen({ signal }) {
  const empty = emptyState(
    "grid",
    "No reviews yet",
    "A review is a grid of answers, and each cell opens its evidence.",
  );
  const list = await new JobList({ path: "batches", signal, draw, empty }).loadMore(20);
  const create = canWrite() && linkButton("New review", "#/reviews/new", { kind: "primary", symbol: "plus" });
  return h(
    ".page.narrow.stack",
    pageHead("Reviews", "Ask the same questions of many documents.", create),
    list.element,
  );
}

function draw(batch) {
  return [
    h(
      ".grow",
      h("a.title.clipped", { href: `#/reviews/${batch.id}` }, foreign(reviewName(batch))),
      h("p.small.muted", dotted(reviewSize(batch), when(batch.created_at))),
    ),
    h(".row.row-end", reviewProgress(batch), badge(batch)),
  ];
}

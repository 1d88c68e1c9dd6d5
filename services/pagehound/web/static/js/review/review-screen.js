import { badge } from "../answer/outcomes.js";
import { apiUrl, canWrite, get, post, remove } from "../app/api.js";
import { backLink, go, pageHead } from "../app/navigation.js";
import { poll } from "../app/polling.js";
import { button, iconButton, linkButton } from "../ui/controls.js";
import { confirmDeletion } from "../ui/dialogs.js";
import { h, redrawer } from "../ui/dom.js";
import { count, dotted } from "../ui/format.js";
import { cellOpener } from "./cell-dialog.js";
import { reviewGrid } from "./grid.js";
import { reviewName, reviewProgress, reviewSize } from "./progress.js";

const EXPORTS = { csv: "CSV", xlsx: "Excel", jsonl: "JSONL" };

export async function reviewScreen({ id, signal }) {
  const path = `batches/${id}`;
  let batch = await get(path);
  const grid = reviewGrid(batch, cellOpener(signal, refresh));
  const [status, controls] = [h(".row.wrap"), h(".contents")];
  const drawStatus = redrawer(status, statusLine);
  const drawControls = redrawer(controls, ({ atWork, retryable }) => [
    atWork && button("Cancel", async () => update(await post(`${path}/cancel`)), { symbol: "stop" }),
    retryable && button("Retry unfinished cells", async () => update(await post(`${path}/retry`)), { symbol: "retry" }),
  ]);

  async function update(latest) {
    const { finished_at, progress } = (batch = latest);
    drawStatus(latest);
    if (canWrite()) drawControls({ atWork: !finished_at, retryable: progress.failed + progress.cancelled > 0 });
    await grid.update(latest);
  }

  async function refresh() {
    await update(await get(path));
  }

  await update(batch);
  poll(signal, () => !batch.finished_at || grid.isBehind(), refresh);
  const head = pageHead(reviewName(batch), null, controls, exportLinks(path), canWrite() && deleteButton(path));
  return h(".page.review", backLink("Reviews", "#/reviews"), head, status, grid.element);
}

function statusLine(batch) {
  const tokens = batch.usage.input_tokens + batch.usage.output_tokens;
  const facts = dotted(reviewSize(batch), tokens && count(tokens, "token"));
  return [badge(batch), reviewProgress(batch), h("span.small.muted.row-end", facts)];
}

function exportLinks(path) {
  return Object.entries(EXPORTS).map(([format, label]) =>
    linkButton(label, apiUrl(`${path}/export`, { format }), {
      symbol: "download",
      download: "",
      "aria-label": `Export as ${label}`,
    }),
  );
}

function deleteButton(path) {
  const erase = async () => {
    await remove(path);
    go("#/reviews");
  };
  const confirm = () =>
    confirmDeletion("Delete this review?", "Its answers will be erased. The documents stay.", erase);
  return iconButton("Delete the review", "trash", confirm);
}

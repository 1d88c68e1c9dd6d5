import { h } from "../ui/dom.js";
import { count, dotted, number } from "../ui/format.js";

export const reviewName = ({ name, questions }) => name ?? questions[0].name ?? questions[0].question;

export const reviewSize = ({ progress, questions }) =>
  `${count(progress.total / questions.length, "document")} × ${count(questions.length, "question")}`;

export function reviewProgress({ progress: { total, done, failed, cancelled }, finished_at }) {
  const tally = dotted(
    `${number(done)} of ${number(total)} done`,
    failed && `${number(failed)} failed`,
    cancelled && `${number(cancelled)} cancelled`,
  );
  const bar = h("progress", { max: total, value: done + failed + cancelled, "aria-label": "Cells that have ended" });
  return [!finished_at && bar, h("span.small.muted", tally)];
}

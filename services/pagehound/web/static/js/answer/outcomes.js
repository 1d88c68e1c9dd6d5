import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { spinner } from "../ui/states.js";

const OUTCOMES = {
  answered: { label: "Answered", tone: "good", symbol: "check" },
  not_answerable: { label: "Not answerable", tone: "absent", symbol: "absent" },
  inconclusive: { label: "Inconclusive", tone: "unsure", symbol: "unsure" },
  done: { label: "Done", tone: "good", symbol: "check" },
  failed: { label: "Failed", tone: "bad", symbol: "alert" },
  cancelled: { label: "Cancelled", tone: "neutral", symbol: "stop" },
  queued: { label: "Queued", tone: "neutral", symbol: "clock" },
  running: { label: "Working", tone: "neutral" },
};

/** Of a question, a cell or a batch. */
export const outcomeOf = (job) => OUTCOMES[job.result?.status ?? job.state];

export function badge(job) {
  const { label, tone, symbol } = outcomeOf(job);
  return h(`span.badge.${tone}`, symbol ? icon(symbol) : spinner(), label);
}

import { foreign, h } from "../ui/dom.js";
import { clamp, count, number, percent } from "../ui/format.js";

const MOST_BARS = 100;
const STRIPS_SHOWN = 5;
const LIKELIEST_SHOWN = 5;
// A page begins between 0.4 and 0.6, and a few rounds seldom take it past these.
const [COLDEST, HOTTEST] = [0.35, 0.75];

const mean = ({ alpha, beta }) => alpha / (alpha + beta);
const strongest = (beliefs) => beliefs.reduce((best, belief) => (mean(belief) > mean(best) ? belief : best));

/** Each document's beliefs, in the order in which a memory numbers the documents. */
export const byDocument = (round) => [...Map.groupBy(round.beliefs, (belief) => belief.document_id).values()];

/** The strips keep the last round's order, so that they hold still under the slider. */
export function beliefStrips(round, lastRound, evidence) {
  const peaks = byDocument(lastRound).map((beliefs) => mean(strongest(beliefs)));
  const strips = byDocument(round)
    .map((beliefs, index) => ({ beliefs, peak: peaks[index] }))
    .sort((a, b) => b.peak - a.peak)
    .map(({ beliefs }) => strip(beliefs, evidence));
  const rest = strips.splice(STRIPS_SHOWN);
  const likeliest = round.beliefs.toSorted((a, b) => mean(b) - mean(a)).slice(0, LIKELIEST_SHOWN);
  const chip = (belief) =>
    evidence.link(
      ".chip",
      belief,
      strips.length > 1 && h("span.clipped", foreign(belief.document)),
      `p. ${belief.page} · ${percent(mean(belief))}`,
    );
  return [
    strips,
    rest.length && h("details", h("summary", count(rest.length, "more document")), rest),
    h("p.legend.small.muted", "Unlikely", h("span.legend-ramp"), "Likely", h("span.legend-dot"), "Read first"),
    h(".row.tight.wrap.small", h("span.muted", "Likeliest"), likeliest.map(chip)),
  ];
}

function strip(beliefs, evidence) {
  const size = Math.ceil(beliefs.length / MOST_BARS);
  const bars = [];
  for (let first = 0; first < beliefs.length; first += size)
    bars.push(bar(beliefs.slice(first, first + size), evidence));
  const best = strongest(beliefs);
  const summary = `Belief in ${count(beliefs.length, "page")}. The likeliest is page ${best.page}.`;
  return h(
    ".strip",
    h("p.small.clipped", foreign(best.document)),
    h(".bars", { role: "img", "aria-label": summary }, bars),
    h(
      "p.strip-axis.muted",
      h("span", "1"),
      size > 1 && h("span", `${size} pages a bar`),
      h("span", number(beliefs.length)),
    ),
  );
}

/** A bar shows the strongest of its pages: an average would hide one good page among twenty. */
function bar(beliefs, evidence) {
  const best = strongest(beliefs);
  return h(`span.bar${beliefs.some((belief) => belief.selected) ? ".selected" : ""}`, {
    "--belief": clamp((mean(best) - COLDEST) / (HOTTEST - COLDEST), 0, 1).toFixed(2),
    title: `Page ${best.page}: ${percent(mean(best))}`,
    onclick: () => evidence.open(best),
  });
}

import { fill, foreign, h } from "../ui/dom.js";
import { duration, number } from "../ui/format.js";
import { eventually } from "../ui/states.js";
import { beliefStrips } from "./beliefs.js";
import { memoryChanges } from "./memory.js";
import { section } from "./sources.js";

export function why({ result, loadRounds, seconds, trace }, evidence) {
  const steps = result.reasoning.map((step) => reasoningStep(step, evidence));
  return [
    steps.length && section("Reasoning", h("ol.steps", steps)),
    section(
      "Where it looked",
      eventually(async () => roundByRound(await loadRounds(), evidence)),
    ),
    section("Cost", cost(result, seconds), trace && traceLine(trace)),
  ];
}

function reasoningStep({ step, evidence: ids, calculation, counted, value }, evidence) {
  const working = calculation ?? `Count of ${counted.join(", ") || "matches"}`;
  return h("li", foreign(step), evidence.chips(ids), value && h("code.working", `${working} = ${value}`));
}

function roundByRound(rounds, evidence) {
  if (!rounds.length) return h("p.muted", "No round was finished.");
  const [title, detail] = [h("strong"), h(".stack")];
  const show = (position) => {
    const round = rounds[position - 1];
    title.textContent = `Round ${position} of ${rounds.length}`;
    fill(detail, beliefStrips(round, rounds.at(-1), evidence), memoryChanges(round, rounds[position - 2], evidence));
  };
  const slider = h("input", {
    type: "range",
    min: 1,
    max: rounds.length,
    value: rounds.length,
    "aria-label": "Round",
    oninput: () => show(slider.valueAsNumber),
  });
  show(rounds.length);
  return [h(".round-slider", title, rounds.length > 1 && slider), detail];
}

function cost({ usage, model, rounds }, seconds) {
  const figures = [
    ["Time", duration(seconds)],
    ["Rounds", number(rounds)],
    ["Model calls", number(usage.model_calls)],
    ["Tokens in", number(usage.input_tokens)],
    ["Tokens out", number(usage.output_tokens)],
    ["Read by", model],
  ];
  return h(
    "dl.figures",
    figures.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}

function traceLine({ id, url }) {
  if (url) return h("p.small", h("a", { href: url, target: "_blank", rel: "noreferrer" }, "Open the trace"));
  return h("p.small.muted", "Trace ", h("code", id));
}

import { foreign, h } from "../ui/dom.js";
import { badge, outcomeOf } from "./outcomes.js";
import { answerValue } from "./values.js";

const LONGEST_IN_BOLD = 90;
const NEXT_STEPS = {
  not_in_document: "Ask another document, or use the words that this one would use.",
  premise_contradicted: "Read the passage, and ask again without that assumption.",
  evidence_missing: "Allow more rounds, or ask a narrower question.",
  unsupported_answer: "Read the closest passages yourself, or ask for one fact at a time.",
  budget_exhausted: "Allow a larger budget, or ask a narrower question.",
  unreadable_pages: "Look at the unreadable pages yourself, or use a clearer copy.",
  needs_model: "Read the closest passages, or ask for a fact that the document states outright.",
};

export function verdictCard(job, ...content) {
  return h(`section.verdict.${outcomeOf(job).tone}`, { "aria-label": "Outcome" }, badge(job), content);
}

export const reason = (text) => h(`p.reason${text?.length > LONGEST_IN_BOLD ? ".long" : ""}`, { dir: "auto" }, text);
export const nextStep = (text) => h("p.next-step", h("strong", "Next: "), text);

export function verdict(result, evidence, actions) {
  if (result.status === "answered") return verdictCard({ result }, answerValue(result, evidence));
  const advice = NEXT_STEPS[result.reason?.code];
  return verdictCard(
    { result },
    reason(result.reason?.message),
    result.best_guess && h("p.guess", h("strong", "Best guess, unchecked: "), foreign(result.best_guess)),
    advice && nextStep(advice),
    actions,
  );
}

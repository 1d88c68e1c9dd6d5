// The answer beside its pages: the same in the app and in a report file.
import { h } from "../ui/dom.js";
import { warning } from "../ui/states.js";
import { tabs } from "../ui/tabs.js";
import { Evidence } from "./evidence.js";
import { sources } from "./sources.js";
import { verdict } from "./verdict.js";
import { why } from "./why.js";

export const questionHeading = (question) => h("h1.question", { dir: "auto" }, question);

export function split(content, pane, footer) {
  return h(".split", h(".panel", h(".panel-body", content), footer && h(".panel-foot", footer)), pane);
}

/** `answer` is { result, loadRounds, seconds, trace }, and `source` gives the viewer its pages. */
export function answerView(answer, source, { heading, actions, footer }) {
  const { result } = answer;
  const evidence = new Evidence(result, source);
  const content = [
    heading,
    verdict(result, evidence, actions),
    result.warnings.map(warning),
    tabs("About the answer", [
      [result.status === "inconclusive" ? "Closest passages" : "Sources", () => sources(result, evidence)],
      ["Why", () => why(answer, evidence)],
    ]),
  ];
  return split(content, evidence.pane, footer);
}

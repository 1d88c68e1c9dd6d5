import { foreign, h } from "../ui/dom.js";
import { count, pageList, place } from "../ui/format.js";
import { echoesOf } from "./echoes.js";

export const section = (title, ...content) => h("section.part", h("h2", title), content);

export function sources({ answer, citations, coverage }, evidence) {
  const marked = echoesOf(answer);
  const cards = citations.map((citation, index) => h("li", citationCard(citation, index + 1, evidence, marked)));
  return [
    cards.length ? h("ol.citations", cards) : h("p.muted", "No passage is cited."),
    coverage?.absences.length && section("Looked for in vain", h("ul.plain-list", coverage.absences.map(absenceLine))),
    coverage && section("Pages read", h("ul.plain-list", coverage.read.map(readLine))),
  ];
}

function citationCard(citation, position, evidence, marked) {
  const { quote, fact, kind, table } = citation;
  return evidence.link(
    ".citation",
    citation,
    h(
      "span.citation-place",
      h("span.chip.cited", String(position)),
      h("strong", foreign(place(citation))),
      h("span.muted.clipped", { title: citation.document }, foreign(citation.document)),
    ),
    quote && h("span.quote", { dir: "auto" }, marked(quote)),
    fact && h("span.small", kind === "visual" && h("span.muted", "A model read from the picture: "), foreign(fact)),
    table && tableContext(table, marked),
  );
}

function tableContext({ caption, unit, row_label, cells }, marked) {
  const named = cells.filter((cell) => cell.column);
  return h(
    "span.table-context.small",
    (caption || unit) && h("span.muted", foreign([caption, unit].filter(Boolean).join(" "))),
    named.length && h("strong", foreign(row_label)),
    named.map(({ column, value }) => h("span.table-cell", foreign(column), h("strong", foreign(marked(value))))),
  );
}

function absenceLine({ looked_for, pages, document }) {
  return h("li", foreign(looked_for), h("p.small.muted", `Not on ${pageList(pages)} of `, foreign(document)));
}

function readLine({ document, pages, page_count }) {
  const share = `${pages.length} of ${count(page_count, "page")}`;
  return h("li", foreign(document), h("p.small.muted", pages.length ? `${share}: ${pageList(pages)}` : share));
}

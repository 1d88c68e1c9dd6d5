import { foreign, h } from "../ui/dom.js";
import { pageList } from "../ui/format.js";
import { byDocument } from "./beliefs.js";

const NOTHING = { evidence: [], reasoning: [], episodic: { findings: "", needs: [], dead_ends: [] } };

function onlyIn(items, others, key = (item) => item) {
  const known = new Set(others.map(key));
  return items.filter((item) => !known.has(key(item)));
}

/** What a round added to the memory, and took from it. */
export function memoryChanges(round, previous, evidence) {
  const [now, before] = [round.memory, previous?.memory ?? NOTHING];
  const documents = byDocument(round).map(([{ document, document_id }]) => ({ document, document_id }));
  const line = (item) => evidenceLine(item, documents, evidence);
  const { findings, needs, dead_ends } = now.episodic;
  const changes = [
    ["Searched for", round.queries.map(foreign)],
    ["New evidence", onlyIn(now.evidence, before.evidence, (item) => item.id).map(line)],
    ["Dropped", onlyIn(before.evidence, now.evidence, (item) => item.id).map(line)],
    ["New reasoning", onlyIn(now.reasoning, before.reasoning, (item) => item.step).map((item) => foreign(item.step))],
    ["Findings", findings && findings !== before.episodic.findings ? [foreign(findings)] : []],
    ["Still missing", needs.map(foreign)],
    ["No longer missing", onlyIn(before.episodic.needs, needs).map(foreign)],
    ["Dead ends", onlyIn(dead_ends, before.episodic.dead_ends).map(foreign)],
  ].filter(([, items]) => items.length);
  return h(
    "dl.changes",
    changes.map(([name, items]) => [h("dt", name), items.map((item) => h("dd", item))]),
  );
}

function evidenceLine(item, documents, evidence) {
  const source = documents[item.document - 1];
  const file = documents.length > 1 && h("span.muted", " in ", foreign(source.document));
  if (item.kind === "absence") return [foreign(item.fact), h("span.muted", ` is not on ${pageList(item.pages)}`), file];
  const target = { ...item, ...source, page: item.page ?? 1 };
  return [
    evidence.link(".chip", target, `p. ${target.page}`),
    " ",
    foreign(item.quote ? `“${item.quote}”` : item.fact),
    file,
  ];
}

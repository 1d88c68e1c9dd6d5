"""How documents and memory are written into prompts."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from importlib.resources import files

from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef, by_document, page_list
from pagehound_core.memory import Evidence, Memory, ReasoningStep
from pagehound_core.state import QuestionState

_TAG_OPENING = re.compile(r"<(?=\s*/|[|｜A-Za-z])")
_BRACKET_TOKEN = re.compile(r"\[(?=/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS|AVAILABLE_TOOLS)\])")


def instructions(package: str | None, file: str = "prompt.md") -> str:
    return (files(package or "") / file).read_text(encoding="utf-8")


def inert(text: str) -> str:
    """Text from a document can neither close the tag it stands in nor pose as a chat template's token."""
    return _BRACKET_TOKEN.sub("[ ", _TAG_OPENING.sub("‹", text))


def tagged(tag: str, body: str, attributes: str = "") -> str:
    return f"<{tag}{' ' if attributes else ''}{inert(attributes)}>\n{inert(body)}\n</{tag}>"


def size(lines: Sequence[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def thinned(lines: list[str], room: int) -> list[str]:
    """Evenly spaced lines, from first to last, that fit in `room` characters."""
    if room <= 0:
        return []
    steps = range(max(math.ceil(size(lines) / room), 1), len(lines) + 1)
    return next((lines[::step] for step in steps if size(lines[::step]) <= room), [])


def page_name(corpus: Corpus, ref: PageRef) -> str:
    """The file page, which is what tools take, and the printed number where that differs."""
    label = corpus.page(ref).label
    printed = f" (printed {label[:20]})" if label and label != str(ref.page) else ""
    return f"{_document_name(corpus, ref.document)}page {ref.page}{printed}"


def page_names(corpus: Corpus, refs: Iterable[PageRef]) -> str:
    names = (f"{_document_name(corpus, number)}pages {page_list(pages)}" for number, pages in by_document(refs).items())
    return "; ".join(names) or "none"


def question_block(state: QuestionState) -> str:
    parts = []
    if state.earlier:
        turns = "\n".join(f"Q: {turn.question}\nA: {turn.answer or '(none found)'}" for turn in state.earlier)
        parts.append(tagged("earlier", turns, 'note="the question follows these"'))
    parts.append(tagged("question", state.question))
    if asked := state.answer_type:
        # Code converts the scale.
        form = asked.model_dump(exclude_none=True, exclude={"scale"})
        parts.append(tagged("answer_type", json.dumps(form, ensure_ascii=False)))
    return "\n".join(parts)


def documents_block(corpus: Corpus) -> str:
    lines = [
        f"document {number}: {ref.name}, {len(corpus.extent(number))} pages"
        for number, ref in enumerate(corpus.refs, 1)
    ]
    return tagged("documents", "\n".join(lines))


def _document_name(corpus: Corpus, number: int) -> str:
    return f"document {number} " if len(corpus.refs) > 1 else ""


def evidence_lines(corpus: Corpus, evidence: Sequence[Evidence]) -> str:
    return "\n".join(_evidence_line(corpus, item) for item in evidence) or "none"


def _evidence_line(corpus: Corpus, item: Evidence) -> str:
    if item.page is None:
        pages = page_names(corpus, (PageRef(item.document, page) for page in item.pages))
        return f"{item.id} [absent from {pages}] {item.fact}"
    source = page_name(corpus, PageRef(item.document, item.page))
    if item.kind == "visual":
        return f"{item.id} [seen in a picture, {source}] {item.fact}"
    line = f'{item.id} [{source}] {item.fact}\n   quote: "{item.quote}"'
    if table := item.table:
        cells = "; ".join(f"{cell.column or '?'} = {cell.value}" for cell in table.cells)
        parts = [table.caption, table.unit, f'row "{table.row_label}"', cells]
        line += f"\n   table: {', '.join(filter(None, parts))}"
    return line


def _step_line(step: ReasoningStep) -> str:
    working = step.calculation or f"count of {'; '.join(step.counted)}"
    return f"- {step.step} ({', '.join(step.evidence)})" + (f" [{working} = {step.value}]" if step.value else "")


def memory_block(corpus: Corpus, memory: Memory) -> str:
    episodic = memory.episodic
    parts = {
        "Evidence": evidence_lines(corpus, memory.evidence),
        "Reasoning": "\n".join(map(_step_line, memory.reasoning)),
        "Findings so far": episodic.findings,
        "Still needed": "; ".join(episodic.needs),
        "Queries tried": "; ".join(episodic.queries),
        "Dead ends": "; ".join(episodic.dead_ends),
    }
    return tagged("memory", "\n".join(f"{title}:\n{body}" for title, body in parts.items() if body))

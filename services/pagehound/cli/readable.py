"""Results, rounds and search hits, written for a person."""

import shutil
import textwrap

import click

from pagehound.cli.terminal import plain
from pagehound_core.documents.page_refs import page_list
from pagehound_core.memory import Evidence, ReasoningStep
from pagehound_core.result import Citation, Result, Round, SearchHit

_BELIEFS_SHOWN = 8


def result_text(result: Result) -> str:
    if result.status == "answered":
        lines = [click.style(_wrapped(line, ""), bold=True) for line in result.answer_text.splitlines()]
    else:
        title = "Not answerable." if result.status == "not_answerable" else "Inconclusive."
        lines = [click.style(title, bold=True), plain(result.reason.message if result.reason else "")]
    if result.best_guess:
        lines.append(_wrapped(f"Best guess, unchecked: {result.best_guess}", ""))
    if result.fields:
        lines += ["", "Fields:"]
        lines += [_wrapped(f"{field.path}: {field.reason or ', '.join(field.evidence)}") for field in result.fields]
    if result.citations:
        lines += ["", "Closest passages:" if result.status == "inconclusive" else "Sources:"]
        lines += [line for citation in result.citations for line in _citation_lines(citation)]
    if len(result.reasoning) > 1 or any(step.value for step in result.reasoning):
        lines += ["", "Reasoning:", *map(_step_line, result.reasoning)]
    if result.coverage:
        lines += ["", "Coverage:"]
        lines += [
            _wrapped(f"{read.document}: read {page_list(read.pages) or 'none'} of {read.page_count} pages")
            for read in result.coverage.read
        ]
        lines += [
            _wrapped(f"[{gone.id}] Not on pages {page_list(gone.pages)} of {gone.document}: {gone.looked_for}")
            for gone in result.coverage.absences
        ]
    lines += [_wrapped(f"Warning: {warning}", "") for warning in result.warnings]
    return "\n".join([*lines, "", click.style(_cost(result), dim=True)])


def follow_up_text(question: str) -> str:
    return "\n" + _wrapped(f"> {question}", "")


def round_text(round: Round) -> str:
    memory, episodic = round.memory, round.memory.episodic
    strongest = sorted(round.beliefs, key=lambda belief: belief.beta / belief.alpha)[:_BELIEFS_SHOWN]
    names = list({belief.document_id: belief.document for belief in round.beliefs}.values())
    parts = {
        "Queries": [_wrapped(query) for query in round.queries],
        "Evidence": [_evidence_line(item, names) for item in memory.evidence],
        "Reasoning": list(map(_step_line, memory.reasoning)),
        "Findings": [_wrapped(episodic.findings)] if episodic.findings else [],
        "Still needed": list(map(_wrapped, episodic.needs)),
        "Dead ends": list(map(_wrapped, episodic.dead_ends)),
        "Strongest beliefs (* was selected)": [
            f"  {'*' if belief.selected else ' '} {belief.alpha / (belief.alpha + belief.beta):.2f}  "
            f"Beta({belief.alpha:.2f}, {belief.beta:.2f})  {_place(belief.document, belief.page, None)}"
            for belief in strongest
        ],
    }
    body = [line for title, lines in parts.items() if lines for line in (f"{title}:", *lines)]
    return "\n".join([click.style(f"Round {round.round}", bold=True), *body])


def hit_text(hit: SearchHit) -> str:
    place = click.style(_place(hit.document, hit.page, hit.page_label, hit.location), bold=True)
    lines = [hit.snippet or "(no text)", *([f"A model describes it: {hit.caption}"] if hit.caption else [])]
    return "\n".join([f"{place}  {hit.score:.2f}", *map(_wrapped, lines)])


def _citation_lines(citation: Citation) -> list[str]:
    lines = [f"  [{citation.id}] {_place(citation.document, citation.page, citation.page_label, citation.location)}"]
    details = [f"“{citation.quote}”"] if citation.quote else []
    if citation.fact:
        details.append(f"Seen in the picture: {citation.fact}" if citation.kind == "visual" else citation.fact)
    if table := citation.table:
        cells = "; ".join(f"{cell.column}: {cell.value}" for cell in table.cells if cell.column)
        details += filter(None, [" ".join(filter(None, [table.caption, table.unit])), cells])
    return lines + [_wrapped(detail, "      ") for detail in details]


def _evidence_line(item: Evidence, names: list[str]) -> str:
    file = f"{names[item.document - 1]}, " if len(names) > 1 else ""
    return _wrapped(
        f"[{item.id}] {item.kind}, {file}p. {item.page or page_list(item.pages)}: {item.quote or item.fact}"
    )


def _step_line(step: ReasoningStep) -> str:
    working = f" {step.calculation or 'Count'} = {step.value}" if step.value else ""
    return _wrapped(f"- {step.step}{working} [{', '.join(step.evidence)}]")


def _place(document: str, page: int, label: str | None, location: str | None = None) -> str:
    if location:
        return plain(f"{document}, {location}")
    return plain(f"{document}, page {page}" + (f" (printed {label})" if label and label != str(page) else ""))


def _cost(result: Result) -> str:
    usage = result.usage
    parts = [result.model, f"{result.rounds} round{'s' * (result.rounds != 1)}"]
    if usage.model_calls:
        parts += [f"{usage.model_calls} model calls", f"{usage.input_tokens + usage.output_tokens:,} tokens"]
    return plain(", ".join(filter(None, parts)))


def _wrapped(text: str, indent: str = "  ") -> str:
    width = min(shutil.get_terminal_size().columns, 110)
    return textwrap.fill(plain(text), width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)

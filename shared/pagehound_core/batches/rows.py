"""A cell as one flat row, the same in every export."""

from typing import NamedTuple

from pydantic import JsonValue

from pagehound_core.answers.types import as_text
from pagehound_core.batches.types import BatchQuestion, Cell
from pagehound_core.result import Citation

Value = str | int | float | None


class Row(NamedTuple):
    document: str
    question: str
    status: str
    answer: JsonValue = None
    page: int | None = None
    quote: str | None = None
    unit: str | None = None
    scale: str | None = None
    printed_page: str | None = None
    location: str | None = None
    reason: str | None = None
    citations: str | None = None
    warnings: str | None = None
    name: str | None = None
    document_id: str | None = None
    question_id: str | None = None


def row_of(cell: Cell, question: BatchQuestion) -> Row:
    row = Row(
        cell.document,
        question.question,
        cell.state,
        reason=cell.error.message if cell.error else None,
        name=question.name,
        document_id=cell.document_id or None,
        question_id=cell.question_id,
    )
    if (result := cell.result) is None:
        return row
    row = row._replace(
        status=result.status,
        answer=result.answer,
        reason=result.reason.message if result.reason else None,
        citations="\n".join(map(_cited, result.citations)) or None,
        warnings="\n".join(result.warnings) or None,
    )
    if result.citations:
        first = result.citations[0]
        row = row._replace(page=first.page, quote=first.quote, printed_page=first.page_label, location=first.location)
    if question.answer_type and question.answer_type.type == "schema":
        return row  # its fields are the user's own, whatever they are called
    match result.answer:
        case {"value": value, "unit": str() | None as unit, "scale": str(scale)}:
            return row._replace(answer=value, unit=unit, scale=scale)
    return row


def tabular(value: JsonValue) -> Value:
    """What one cell of a table can hold."""
    return (
        value if value is None or (isinstance(value, int | float) and not isinstance(value, bool)) else as_text(value)
    )


def _cited(citation: Citation) -> str:
    place = citation.location or f"p. {citation.page}"
    return f"{place}: “{citation.quote}”" if citation.quote else f"{place}: {citation.fact}"

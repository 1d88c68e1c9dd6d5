"""Reads questions from rows and columns."""

import itertools
import re
from typing import NamedTuple

from pagehound.ingestion.formats.content import Grid
from pagehound.question_files.answer_types import answer_type_of
from pagehound.question_files.faults import unclear
from pagehound_core.batches.types import MOST_QUESTIONS, BatchQuestion
from pagehound_core.documents.marks import STRUCK_OUT
from pagehound_core.errors import InputError, validated

HEADER_ROWS = 50
_FIELDS = {
    **dict.fromkeys(["question", "questions", "questiontext"], "question"),
    **dict.fromkeys(["name", "questionname"], "name"),
    **dict.fromkeys(["type", "answertype"], "type"),
    **dict.fromkeys(["unit", "units"], "unit"),
    "scale": "scale",
    **dict.fromkeys(["choices", "options"], "choices"),
}
# Not the start of "-5% or more?", "1.5 million?" or "Q3 revenue?".
_MARKER = re.compile(
    r"(?:[-*+–—]\s+(?:\[[ xX]\]\s+)?|[•◦▪‣·●○■・\uf0b7]\s*"
    r"|(?:\(?\d{1,3}(?:\.\d{1,2})*[.)）、．]|\d{1,3}\t|\(?[a-z]\)|Q\d{0,3}[.):])(?:\s+|(?=[^\W\d])))"
)


class Header(NamedTuple):
    row: int
    fields: dict[int, str]


def header_of(grid: Grid) -> Header | None:
    """The row that names most fields, since a title above it may be "Questions" too."""
    headers = [Header(row, _fields_in(cells)) for row, cells in sorted(grid.rows.items())[:HEADER_ROWS]]
    return max(
        (header for header in headers if "question" in header.fields.values()),
        key=lambda header: (len(header.fields), len(grid.rows[header.row])),
        default=None,
    )


def questions_of(grid: Grid) -> list[BatchQuestion]:
    header = header_of(grid) or _single_column(grid)
    headings = grid.rows.get(header.row, header.fields)
    _check_header(header, grid)
    body = [(row, cells) for row, cells in sorted(grid.rows.items()) if row > header.row]
    questions = []
    for (row, cells), (_, following) in itertools.pairwise([*body, (0, dict[int, str]())]):
        if _fields_in(cells) == header.fields or _introduces_list(cells, following):
            continue
        if len(headings) > 1 and max(cells) > max(headings):
            raise unclear(f"row {row} has more cells than the header; head that column, or quote text that has commas")
        try:
            if question := _question({field: cells[at] for at, field in header.fields.items() if at in cells}):
                questions.append(question)
        except InputError as error:
            raise unclear(f"row {row}: {error.message.removesuffix('.')}") from None
        if len(questions) > MOST_QUESTIONS:
            raise InputError("batch_too_large", f"it has over the {MOST_QUESTIONS} questions that a batch may have")
    return questions


def unnumbered(text: str) -> str:
    return text[marker.end() :] if (marker := _MARKER.match(text)) else text


def no_header(row: int) -> InputError:
    return unclear(f"row {row} has several columns, and none is headed `question`; add that heading")


def _fields_in(cells: dict[int, str]) -> dict[int, str]:
    keys = {column: re.sub(r"[\s_*:()-]", "", text).lower() for column, text in cells.items()}
    return {column: _FIELDS[key] for column, key in keys.items() if key in _FIELDS}


def _check_header(header: Header, grid: Grid) -> None:
    fields = list(header.fields.values())
    for field in fields:
        if fields.count(field) > 1:
            raise unclear(f"row {header.row} has two columns headed `{field}`; remove one")
    # A lone "Questions" may head only one part of a list, and what is above it would be lost.
    above = (cells for row, cells in grid.rows.items() if row < header.row)
    if len(fields) == 1 and any(text.endswith("?") for cells in above for text in cells.values()):
        raise unclear(f"row {header.row} is a header with a question above it; move it to the top")


def _single_column(grid: Grid) -> Header:
    columns: set[int] = set()
    for row, cells in sorted(grid.rows.items()):
        if len(columns := columns | cells.keys()) > 1:
            raise no_header(row)
    return Header(0, dict.fromkeys(columns, "question"))


def _introduces_list(cells: dict[int, str], following: dict[int, str]) -> bool:
    text = " ".join(cells.values())
    return text.endswith(":") and not _MARKER.match(text) and any(map(_MARKER.match, following.values()))


def _question(given: dict[str, str]) -> BatchQuestion | None:
    """None for a row that is struck out, or only a rule."""
    if "question" not in given and given:
        raise unclear("it has no question; write one or remove the row")
    kept = {field: STRUCK_OUT.sub("", text).strip() for field, text in given.items()}
    question = " ".join(unnumbered(kept.get("question", "")).split())
    if not any(map(str.isalnum, question)):
        return None
    return validated(BatchQuestion, question=question, name=kept.get("name") or None, answer_type=answer_type_of(kept))

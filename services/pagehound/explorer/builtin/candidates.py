"""Possible answers: spans of prose and cells of tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pagehound.explorer.builtin.passages import Window
from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.wording import spelled_out, words
from pagehound_core.citations.quotes import Span
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.tables import Cell, Row, Table, tables_on
from pagehound_core.documents.types import Document
from pagehound_core.encoders import best_spans

_WORD = re.compile(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+|(?<=\d)[.,:/]\d+)*")
_AMOUNT = re.compile(r"[$€£¥(−-]*\d+(?:[.,]\d+)*\)?(?:\s?(?:%|per ?cent|thousand|million|billion|trillion))?")
_FIELD = re.compile(r"^(?P<label>[^\W\d][^:\n]{1,40}): (?P<value>[^:\n]{0,59}[^:,\s])$(?!\n[a-z])", re.MULTILINE)
_EDGE_MARKS = ' \n.,;:"“”•'


@dataclass(frozen=True)
class Candidate:
    ref: PageRef
    sentence: Span
    """The sentence or row to quote."""
    answer: Span
    statement: str
    """The sentence, or the cell put into words with its row label and column header."""
    surroundings: str
    margin: float
    """How far the span reader prefers this answer to none, in logits."""


def span_in(window: Window, part: Span, question: Question) -> Candidate | None:
    """The best answer of the right type in a part of the window."""
    text = window.page.text
    for span in best_spans(question.text, text[slice(*part)]):
        start, end = _tidied(text, part[0] + span.start, part[0] + span.end, question)
        if start < end and question.admits(text[start:end]):
            sentence = window.sentence_around(start, end)
            return Candidate(window.ref, sentence, (start, end), text[slice(*sentence)], window.text, span.score)
    return None


def _tidied(text: str, start: int, end: int, question: Question) -> Span:
    """Whole words and numbers with no punctuation around them, or only the amount if one was asked for."""
    for word in _WORD.finditer(text):
        if word.start() < end and start < word.end():
            start, end = min(start, word.start()), max(end, word.end())
    answer = text[start:end]
    start, end = end - len(answer.lstrip(_EDGE_MARKS)), start + len(answer.rstrip(_EDGE_MARKS))
    if question.answer_type == "percentage":
        amounts = [found for found in _AMOUNT.finditer(text) if found.start() < end and start < found.end()]
        if len(amounts) == 1:
            opening, closing = amounts[0].span()
            return opening + (text[opening] == "("), closing
    return start, end


def cells_named(document: Document, ref: PageRef, question: Question) -> Iterator[tuple[Table, Row, Cell]]:
    """The cells whose row label and column header the question names."""
    for table in tables_on(document, ref.page):
        for row in table.rows:
            label = words(row[0].text)
            if len(row) < 2 or not label or len(label & question.words) < 0.75 * len(label):
                continue
            wanted = question.words - label
            columns = {cell: words(table.column_of(cell) or "") for cell in row[1:] if question.admits(cell.text)}
            fits = {cell: (len(column & wanted), -len(column - wanted)) for cell, column in columns.items()}
            best = [cell for cell, fit in fits.items() if fit == max(fits.values())]
            if len(best) == 1 and (fits[best[0]][0] or len(row) == 2):
                yield table, row, best[0]


def cell_candidate(ref: PageRef, table: Table, row: Row, cell: Cell, question: Question) -> Candidate:
    column = table.column_of(cell) or "value"
    subject = f"{row[0].text} in {column}" if column[-1].isdigit() else f"The {column} of {row[0].text}"
    statement, margin = _judged(spelled_out(subject), cell.text, question)
    surroundings = " ".join(filter(None, [table.caption, table.unit, statement]))
    return Candidate(ref, (row[0].start, row[-1].end), (cell.start, cell.end), statement, surroundings, margin)


def fields_named(window: Window, question: Question) -> Iterator[Candidate]:
    """Lines such as "Tel: 555 0100", whose label the question names."""
    for field in _FIELD.finditer(window.page.text, *window.span):
        label = words(field["label"])
        if label and label <= words(question.text) and question.admits(field["value"]):
            subject = f"The {spelled_out(field['label'])}"
            statement, margin = _judged(subject, field["value"], question)
            yield Candidate(window.ref, field.span(), field.span("value"), statement, window.text, margin)


def _judged(subject: str, value: str, question: Question) -> tuple[str, float]:
    """The models were trained on prose, so they judge a labelled value as a sentence."""
    statement = f"{subject} was {value}."
    margins = [span.score for span in best_spans(question.text, statement) if span.start > len(subject)]
    return statement, max(margins, default=0.0)


def is_among_figures(document: Document, candidate: Candidate) -> bool:
    """The span reader cannot see columns, so its pick from a row of several figures is a guess."""
    start, end = candidate.answer
    return any(
        row[0].start < end and start < row[-1].end and sum(cell.is_figure for cell in row[1:]) > 1
        for table in tables_on(document, candidate.ref.page)
        for row in table.rows
    )

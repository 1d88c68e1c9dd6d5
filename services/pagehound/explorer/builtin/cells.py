"""Possible answers in tables: the cell whose row label and column header the question names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagehound.explorer.builtin.candidates import Candidate, judged
from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.wording import coverage, spelled_out, words
from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.tables import Cell, Row, Table, tables_on
from pagehound_core.documents.types import Document, Page
from pagehound_core.retrieval import terms

_ROW_OF_FIGURES = re.compile(r"^([^\W\d][^\d\n$€£(]{2,60})[$€£(\s]+\d[\d.,]*[ )%$€£(]+\d", re.MULTILINE)
_LABEL_NAMED = 0.75
_PAGES_ADDED = 6
_HEADING_CHARACTERS = 80


class Found(NamedTuple):
    ref: PageRef
    table: Table
    row: Row
    cell: Cell

    @property
    def heading(self) -> str:
        return f"{self.row[0].text} {self.table.column_of(self.cell) or ''}"

    @property
    def value(self) -> str:
        return self.cell.text.lstrip("$€£¥ ")


def pages_with_row(question: Question, weights: dict[str, float], corpus: Corpus) -> list[PageRef]:
    """Page search favours prose about a figure over the statement that lists it, so rows are sought directly."""
    merits: dict[PageRef, float] = {}
    for ref in map(corpus.ref_at, range(len(corpus))):
        text = corpus.page(ref).text
        for label in _ROW_OF_FIGURES.findall(text):
            if (named := set(terms(label))) and named <= question.words and question.exact <= words(text):
                merits[ref] = max(merits.get(ref, 0.0), coverage(weights, label))
    return [ref for ref, merit in merits.items() if merit == max(merits.values())][:_PAGES_ADDED]


def best_cell(
    question: Question, weights: dict[str, float], corpus: Corpus, pages: Sequence[PageRef]
) -> Candidate | None:
    """Of the cells that fit best, one with their commonest value: a filing's segments share their row labels."""
    fits = {
        found: (round(coverage(weights, found.heading), 6), -len(words(found.row[0].text) - question.words))
        for ref in pages
        for found in _cells_named(corpus.document(ref), ref, question)
    }
    best = [found for found, fit in fits.items() if fit == max(fits.values())]
    values = Counter(found.value for found in best).most_common(2)
    if not values or (len(values) == 2 and values[0][1] == values[1][1]):
        return None
    chosen = next(found for found in best if found.value == values[0][0])
    return _as_candidate(chosen, corpus.page(chosen.ref), question)


def is_among_columns(document: Document, candidate: Candidate) -> bool:
    """The span reader cannot see columns, so its pick from a row of several values is a guess."""
    start, end = candidate.answer
    return any(
        row[0].start < end and start < row[-1].end and len(row) > 2
        for table in tables_on(document, candidate.ref.page)
        for row in table.rows
    )


def _cells_named(document: Document, ref: PageRef, question: Question) -> Iterator[Found]:
    for table in tables_on(document, ref.page):
        for row in table.rows:
            label = words(row[0].text)
            if len(row) < 2 or not label or len(label & question.words) < _LABEL_NAMED * len(label):
                continue
            wanted = question.words - label
            columns = {cell: words(table.column_of(cell) or "") for cell in row[1:] if question.admits(cell.text)}
            # The years that bound a period name no column of their own.
            naming = wanted - question.period
            fits = {cell: (len(column & naming), -len(column - wanted)) for cell, column in columns.items()}
            best = [cell for cell, fit in fits.items() if fit == max(fits.values())]
            # A word that the table lacks, as in "revenue growth", asks for some other figure.
            context = " ".join(
                [row[0].text, table.caption or "", table.unit or "", *(head.text for head in table.header)]
            )
            unmet = any(not coverage({word: 1.0}, context) for word in wanted - question.names)
            if len(best) == 1 and (fits[best[0]][0] or len(row) == 2) and not unmet:
                yield Found(ref, table, row, best[0])


def _as_candidate(found: Found, page: Page, question: Question) -> Candidate:
    ref, table, row, cell = found
    column = table.column_of(cell) or "value"
    subject = f"{row[0].text} in {column}" if column[-1].isdigit() else f"The {column} of {row[0].text}"
    if question.period and question.period <= words(" ".join(head.text for head in table.header)) - words(column):
        subject += f" from {min(question.period)} to {max(question.period)}"
    statement, margin = judged(spelled_out(subject), cell.text, question)
    top = min(cell.start for cell in (*table.rows[0], *(() if table.continued else table.header)))
    heading = table.caption or page.text[:top][-_HEADING_CHARACTERS:]
    surroundings = " ".join(filter(None, [heading, table.unit, table.column_of(row[0]), statement]))
    row_span = row[0].start, row[-1].end
    return Candidate(ref, row_span, (cell.start, cell.end), statement, surroundings, margin, is_labelled=True)

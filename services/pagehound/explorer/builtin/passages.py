"""Cuts a page into sentences and table rows, and groups them for reading."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pagehound_core.citations.quotes import Span
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.tables import tables_on
from pagehound_core.documents.types import Document, Line, Page

_SENTENCE_END = re.compile(r"[.?!][\"”’)]?\s(?=[\"“‘(]?[^\W\da-z])|[。！？]")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|No|Inc|Co|Corp|Ltd|Fig|vs?|al|e\.g|i\.e)$")
_BULLET = re.compile(r"[•▪■●◦‣·*–\uf000-\uf8ff-]|\d{1,2}[.)] ")
_COMPLETE = re.compile(r"(?:\S+\s){4}\S+[.?!]$|\d[)%]?\s[$(]*\s?[\d.,]+[)%]?$")
_SHORTEST_SHOWN = 80
_LONGEST_SENTENCE = 500
_WINDOW_CHARACTERS = 600


@dataclass(frozen=True)
class Window:
    """Neighbouring sentences or rows of one page."""

    ref: PageRef
    page: Page
    sentences: tuple[Span, ...]

    @property
    def span(self) -> Span:
        return self.sentences[0][0], self.sentences[-1][1]

    @property
    def text(self) -> str:
        return self.page.text[slice(*self.span)]

    def sentence_around(self, start: int, end: int) -> Span:
        touched = [span for span in self.sentences if span[0] < end and start < span[1]]
        return touched[0][0], touched[-1][1]

    def readable(self, sentence: Span) -> Span:
        """A heading or a fragment says little without what follows it. A row of figures stands alone."""
        start, end = sentence
        for following in self.sentences[self.sentences.index(sentence) + 1 :]:
            if end - start >= _SHORTEST_SHOWN or _COMPLETE.search(self.page.text[start:end]):
                break
            end = following[1]
        return start, end


def windows_on(document: Document, ref: PageRef) -> list[Window]:
    """Each begins with the last sentence of the one before, so that no sentence loses its lead-in."""
    groups: list[list[Span]] = []
    for sentence in sentences_on(document, ref.page):
        if groups and sentence[1] - groups[-1][0][0] <= _WINDOW_CHARACTERS:
            groups[-1].append(sentence)
        else:
            groups.append([*(groups[-1][-1:] if groups else []), sentence])
    return [Window(ref, document.pages[ref.page - 1], tuple(group)) for group in groups]


def sentences_on(document: Document, number: int) -> list[Span]:
    """A heading, a bullet or a table row counts as a sentence."""
    page = document.pages[number - 1]
    rows = [(row[0].start, row[-1].end) for table in tables_on(document, number) for row in table.rows if len(row) > 1]
    cuts = {0, len(page.text), *_paragraph_starts(page.lines())}
    for stop in _SENTENCE_END.finditer(page.text):
        if not _ABBREVIATION.search(page.text[max(stop.start() - 6, 0) : stop.start()]):
            cuts.add(stop.end())
    cuts = {cut for cut in cuts if not any(start < cut < end for start, end in rows)}.union(*rows)
    return [piece for start, end in itertools.pairwise(sorted(cuts)) for piece in _pieces(page.text, start, end)]


def _paragraph_starts(lines: list[Line]) -> Iterator[int]:
    for above, line in itertools.pairwise(lines):
        height = min(above.box[3] - above.box[1], line.box[3] - line.box[1])
        set_apart = not -height < line.box[1] - above.box[3] < height
        stops_short = above.box[2] - above.box[0] < 0.6 * (line.box[2] - line.box[0])
        if _BULLET.match(line.text) or ((set_apart or stops_short) and not line.text[0].islower()):
            yield line.start


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """The stretch without white space around it, cut between lines or words if it is too long to read."""
    while start < end:
        stop = min(end, start + _LONGEST_SENTENCE)
        if stop < end:
            stop = next((gap for mark in "\n " if (gap := text.rfind(mark, start + 1, stop)) > 0), stop)
        piece = text[start:stop]
        if piece.strip():
            yield stop - len(piece.lstrip()), start + len(piece.rstrip())
        start = stop

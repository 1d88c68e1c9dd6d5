"""Text that stands side by side outside a table, as on a form or under two signatures."""

import itertools
from typing import NamedTuple

from pagehound.explorer.builtin.candidates import Candidate
from pagehound.explorer.builtin.wording import unbroken
from pagehound_core.citations.quotes import Span
from pagehound_core.documents.types import Page

# In line heights: more than justified prose leaves between words.
_COLUMN_GAP = 2
# In words, as for a unit or a date.
_BESIDE_A_VALUE = 3


class _Run(NamedTuple):
    """Words of one line with no wide gap between them."""

    start: int
    end: int
    left: float
    top: float
    right: float
    bottom: float

    def touches(self, span: Span) -> bool:
        return self.start < span[1] and span[0] < self.end

    def is_level_with(self, other: "_Run") -> bool:
        return self.top < (other.top + other.bottom) / 2 < self.bottom

    def is_in_line_with(self, other: "_Run") -> bool:
        return self.left < other.right and other.left < self.right


def crosses_columns(candidate: Candidate, page: Page) -> bool:
    """Words that stand far apart belong to different cells or fields."""
    if candidate.is_labelled:
        return False
    runs = _runs(page, candidate.sentence)
    parts = [run for run in runs if run.touches(candidate.answer)]
    return not all(_wraps(run, following, runs) for run, following in itertools.pairwise(parts))


def in_its_column(candidate: Candidate, page: Page) -> str:
    """Its statement, without the other columns. A bare value keeps its row, where its label may be."""
    runs = [] if candidate.is_labelled else _runs(page, candidate.sentence)
    own = next((run for run in runs if run.touches(candidate.answer)), None)
    if own is None or not _has_neighbours(own, runs):
        return unbroken(candidate.statement)
    is_bare = page.text.count(" ", own.start, own.end) - page.text.count(" ", *candidate.answer) <= _BESIDE_A_VALUE
    kept = [run for run in runs if own.is_in_line_with(run) or (is_bare and own.is_level_with(run))]
    return unbroken("\n".join(page.text[run.start : run.end] for run in kept))


def _wraps(run: _Run, following: _Run, runs: list[_Run]) -> bool:
    """A phrase wraps onto the very next line, and within its column if it has neighbours."""
    height = run.bottom - run.top
    is_next_line = run.top + height / 2 < following.top <= run.bottom + height
    has_neighbours = _has_neighbours(run, runs) or _has_neighbours(following, runs)
    return is_next_line and (run.is_in_line_with(following) or not has_neighbours)


def _has_neighbours(run: _Run, runs: list[_Run]) -> bool:
    return sum(map(run.is_level_with, runs)) > 1


def _runs(page: Page, span: Span) -> list[_Run]:
    runs: list[_Run] = []
    boxes = page.boxes * (page.width, page.height, page.width, page.height)
    for (start, end), (left, top, right, bottom) in zip(page.word_spans, boxes.tolist(), strict=True):
        if end <= span[0] or span[1] <= start:
            continue
        # A form field's words have the field's whole box, but no letter is wider than its line is high.
        word = _Run(start, end, left, top, min(right, left + (end - start) * (bottom - top)), bottom)
        if runs and runs[-1].is_level_with(word) and word.left - runs[-1].right <= _COLUMN_GAP * (bottom - top):
            runs[-1] = runs[-1]._replace(end=end, right=word.right)
        else:
            runs.append(word)
    return runs

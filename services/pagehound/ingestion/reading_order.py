"""Puts pieces of lines in order: columns of prose one after the other, all else row by row."""

import functools
import itertools
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pagehound.ingestion.right_to_left import runs_right_to_left
from pagehound.ingestion.words import WordLine, extent
from pagehound_core.documents.types import Box

_FEWEST_LINES = 3
_PROSE_LETTERS = 14


class Piece(NamedTuple):
    """Words that follow each other closely."""

    words: WordLine
    box: Box
    """With the text upright, in the same unit across and down."""

    @property
    def text(self) -> str:
        return " ".join(word for word, _ in self.words)


Row = list[Piece]


def in_reading_order(pieces: Sequence[Piece]) -> list[WordLine]:
    return [[word for piece in row for word in piece.words] for row in _ordered(_rows(pieces))]


def with_columns_apart(lines: list[WordLine], width: float, height: float) -> list[WordLine]:
    """A file's own order is kept, unless it runs straight across columns of prose."""
    cut = [_cut_at_gaps(line, height / width) for line in lines if line]
    if sum(len(parts) > 1 and min(map(len, parts)) >= 3 for parts in cut) < _FEWEST_LINES:
        return lines
    pieces = [Piece(words, _in_points(extent(words), width, height)) for parts in cut for words in parts]
    ordered = in_reading_order(pieces)
    return ordered if len(ordered) > len(_rows(pieces)) else lines


def _cut_at_gaps(line: WordLine, aspect: float) -> list[WordLine]:
    parts = [line[:1]]
    for (_, before), word in itertools.pairwise(line):
        box = word[1]
        wide = (box[3] - box[1]) * aspect
        if box[0] - before[2] > wide or before[0] - box[2] > wide:
            parts.append([])
        parts[-1].append(word)
    return parts


def _in_points(box: Box, width: float, height: float) -> Box:
    return box[0] * width, box[1] * height, box[2] * width, box[3] * height


def _rows(pieces: Sequence[Piece]) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(pieces, key=_middle):
        first = rows[-1][0] if rows else None
        if first and _middle(piece) - _middle(first) < 0.5 * min(_height(piece), _height(first)):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.box[0]) for row in rows]


def _middle(piece: Piece) -> float:
    return (piece.box[1] + piece.box[3]) / 2


def _height(piece: Piece) -> float:
    return piece.box[3] - piece.box[1]


def _ordered(rows: list[Row]) -> list[Row]:
    for gutter in _gutters(rows):
        ordered, found = [], False
        # A title or a wide table crosses the gutter, and the columns start anew below it.
        for crosses, group in itertools.groupby(rows, functools.partial(_crosses, gutter)):
            band = list(group)
            left = [piece for row in band for piece in row if piece.box[0] < gutter]
            right = [piece for row in band for piece in row if piece.box[0] >= gutter]
            if not crosses and _is_prose(left) and _is_prose(right):
                sides = (right, left) if runs_right_to_left("".join(p.text for p in right)) else (left, right)
                band, found = [row for side in sides for row in _ordered(_rows(side))], True
            ordered += band
        if found:
            return ordered
    return rows


def _crosses(gutter: float, row: Row) -> bool:
    return any(piece.box[0] < gutter < piece.box[2] for piece in row)


def _gutters(rows: list[Row]) -> list[float]:
    """Just left of where several long pieces start."""
    long = [piece for row in rows for piece in row if _is_wordy(piece)]
    if not long:
        return []
    step = max(statistics.median(map(_height, long)) / 2, 1)
    starts = Counter(piece.box[0] // step for piece in long)
    return [(start - 0.2) * step for start, _ in starts.most_common(8)]


def _is_wordy(piece: Piece) -> bool:
    return sum(map(str.isalpha, piece.text)) >= _PROSE_LETTERS


def _is_prose(pieces: list[Piece]) -> bool:
    """Unlike a table's cells, lines of prose fill their column and start in the middle of sentences."""
    wordy = [piece for piece in pieces if _is_wordy(piece)]
    if len(wordy) < max(_FEWEST_LINES, 0.5 * len(pieces)):
        return False
    widths = [piece.box[2] - piece.box[0] for piece in wordy]
    running_on = sum(piece.text[0].isalpha() and not piece.text[0].isupper() for piece in wordy)
    return statistics.median(widths) > 0.75 * max(widths) and running_on >= 0.35 * len(wordy)

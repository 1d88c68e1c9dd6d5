"""Finds the titles, headers and bodies in a grid of cells."""

import bisect
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pagehound.ingestion.formats.content import Grid
from pagehound.ingestion.formats.limits import Limits

_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)[-−+($€£¥ ]*\d[\d., ]*[%)€ ]*")
_MOST_HEADER_ROWS = 3


class Row(NamedTuple):
    number: int
    cells: dict[int, str]

    @property
    def has_amounts(self) -> bool:
        return any(_AMOUNT.fullmatch(text) for text in self.cells.values())


@dataclass
class Table:
    titles: list[Row] = field(default_factory=list)
    header: list[Row] = field(default_factory=list)
    body: list[Row] = field(default_factory=list)


def tables_in(grid: Grid, limits: Limits) -> Iterator[Table]:
    fill_down(grid, limits)
    spans = {(row, first): last for first, row, last, _ in grid.merges if last > first}
    for rows in _stretches([Row(number, dict(sorted(cells.items()))) for number, cells in sorted(grid.rows.items())]):
        start = next((index for index, row in enumerate(rows) if len(row.cells) > 1), len(rows))
        # "Prepared by:, Finance" is still a title above a much wider table.
        width = max(len(row.cells) for row in rows)
        wide = next(index for index, row in enumerate(rows) if 2 * len(row.cells) > width)
        if start < wide <= 10 and not any((rows[wide - 1].number, column) in spans for column in rows[wide - 1].cells):
            start = start if rows[wide].has_amounts else wide
        end = start
        while end < min(start + _MOST_HEADER_ROWS, len(rows) - 1) and not rows[end].has_amounts:
            end += 1
            if not any((rows[end - 1].number, column) in spans for column in rows[end - 1].cells):
                break
        columns = sorted({column for row in rows[start:] for column in row.cells})
        yield Table(rows[:start], [_spread(row, spans, columns) for row in rows[start:end]], rows[end:])


def fill_down(grid: Grid, limits: Limits) -> None:
    """A cell merged over several rows labels each of them."""
    numbers, filled = sorted(grid.rows), 0
    for column, first, _, last in grid.merges:
        if text := grid.rows.get(first, {}).get(column):
            covered = numbers[bisect.bisect_right(numbers, first) : bisect.bisect_right(numbers, last)]
            limits.check_cells(filled := filled + len(covered))
            for row in covered:
                grid.rows[row].setdefault(column, text)


def _spread(row: Row, spans: dict[tuple[int, int], int], columns: list[int]) -> Row:
    """A header merged over several columns heads each of them."""
    cells: dict[int, str] = {}
    for first, text in row.cells.items():
        last = spans.get((row.number, first), first)
        cells |= dict.fromkeys(columns[bisect.bisect_left(columns, first) : bisect.bisect_right(columns, last)], text)
    return Row(row.number, cells)


def _stretches(rows: list[Row]) -> Iterator[list[Row]]:
    """After figures and a blank row, a row without figures is the header of another table."""
    start, gap, last_full = 0, None, None
    for index, row in enumerate(rows):
        if gap is None and index and row.number > rows[index - 1].number + 1:
            gap = index
        if len(row.cells) > 1:
            if gap and last_full and last_full.has_amounts and not row.has_amounts:
                yield rows[start:gap]
                start = gap
            gap, last_full = None, row
    if rows:
        yield rows[start:]

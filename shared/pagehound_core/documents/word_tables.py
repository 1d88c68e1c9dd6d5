"""Tables, recovered from where a page's words stand."""

import itertools
import re
from collections.abc import Sequence

from pagehound_core.documents.cells import (
    CURRENCIES,
    MOST_HEADER_ROWS,
    Cell,
    Row,
    Table,
    aligned,
    has_figures,
    height,
    is_year_header,
)
from pagehound_core.documents.types import Page

_SCALE = r"(?:thousand|million|billion)s?\b"
_UNIT = re.compile(
    rf"\((?:(?:in |\$|%|€|£)(?!\d)|{_SCALE}|[^()]*\bin {_SCALE})[^()]*\)?|^(?:\S+ ){{0,2}}in {_SCALE}.{{0,60}}$",
    re.IGNORECASE,
)
_CAPTION = re.compile(r"(?i:Tab(?:le|\.))\s*(?:[A-Z]?[.-]?\d+|[IVX]+\b|[A-Z]\b)(?![\d.]* (?:shows|lists|presents)\b)")
# In line heights. A space between words is about a quarter of one.
_CELL_GAP = 0.7
_HEADER_REACH = 5.5
_CAPTION_REACH = 3
_ROWS_BETWEEN = 3
_LONGEST_TEXT_CELL = 60


def word_tables(page: Page) -> tuple[Table, ...]:
    rows = rows_of(page)
    runs: list[list[int]] = []
    for index, row in enumerate(rows):
        if not _is_tabular(row):
            continue
        between = rows[runs[-1][-1] + 1 : index] if runs else []
        joins = len(between) <= _ROWS_BETWEEN and all(len(part) == 1 and _is_label(part[0]) for part in between)
        if runs and joins and not (is_year_header(row) and any(map(has_figures, rows[runs[-1][0] : index]))):
            runs[-1].append(index)
        else:
            runs.append([index])
    tables, floor = [], 0
    for run in runs:
        first = next((index for index in run if has_figures(rows[index])), run[0] + 1)
        if sum(index < first for index in run) > MOST_HEADER_ROWS:
            first = run[1]
        if sum(index >= first for index in run) >= 2:
            tables.append(table_around(page, rows[floor:first], rows[first : run[-1] + 1], rows[run[-1] + 1 :]))
            floor = run[-1] + 1
    return tuple(tables)


def table_around(page: Page, before: Sequence[Row], body: Sequence[Row], after: Sequence[Row]) -> Table:
    _, top, label_right, bottom = body[0][0].box
    left, right = min(row[0].box[0] for row in body), max(row[-1].box[2] for row in body)
    above = sorted((cell for row in before for cell in row if cell.box[1] < top), key=lambda cell: cell.box[1])
    unit = next((cell for cell in reversed(above) if _UNIT.search(cell.text)), None)
    caption = next((cell for cell in reversed(above) if _CAPTION.match(cell.text)), None)
    caption = caption or _caption_below(body, after)
    in_rows = {cell for row in before if len(row) > 1 for cell in row}
    header = [
        cell
        for cell in above
        if top - cell.box[3] < _HEADER_REACH * (bottom - top)
        and cell != caption
        and not _UNIT.fullmatch(cell.text)
        and cell.box[2] - cell.box[0] < 0.6 * (right - left)
        and cell.box[1] > 0.06
        and (cell in in_rows or cell.box[0] > label_right)
    ]
    columns = max(body, key=len)
    header = [part for cell in header for part in _split_header(page, cell, columns)]
    unit_line = _UNIT.search(unit.text) if unit else None
    if unit and unit_line and unit in header and unit.box[0] > label_right:
        # "Population (millions)" says nothing about the column beside it.
        beside = next(row for row in before if unit in row)
        if any(unit_line[0] not in cell.text for cell in beside if cell.box[0] > label_right):
            unit_line = None
    return Table(
        page.number, tuple(body), tuple(header), unit_line[0] if unit_line else None, caption.text if caption else None
    )


def _caption_below(body: Sequence[Row], after: Sequence[Row]) -> Cell | None:
    """Papers put it there."""
    last = body[-1][0]
    following = [row[0] for row in after[:1] if _CAPTION.match(row[0].text)]
    return next((cell for cell in following if 0 < cell.box[1] - last.box[1] < _CAPTION_REACH * height(last)), None)


def _split_header(page: Page, head: Cell, columns: Row) -> list[Cell]:
    """The headers of two narrow columns can stand closer than cells do, yet further apart than words."""
    if sum(aligned(head, cell) for cell in columns) < 2:
        return [head]
    words = [word for word in word_cells(page) if head.start <= word.start < head.end]
    gaps = [following.box[0] - word.box[2] for word, following in itertools.pairwise(words)]
    parts = words[:1]
    for word, gap in zip(words[1:], gaps, strict=True):
        if gap > 1.6 * min(gaps) > 0:
            parts.append(word)
        else:
            parts[-1] = joined(parts[-1], word)
    return parts


def word_cells(page: Page) -> list[Cell]:
    placed = zip(page.word_spans, page.boxes.tolist(), strict=True)
    return [Cell(page.text[start:end], start, end, tuple(box)) for (start, end), box in placed]


def joined(cell: Cell, word: Cell) -> Cell:
    box = (cell.box[0], min(cell.box[1], word.box[1]), word.box[2], max(cell.box[3], word.box[3]))
    return Cell(f"{cell.text} {word.text}", cell.start, word.end, box)


def rows_of(page: Page) -> list[Row]:
    """Words that follow each other along one baseline, split into cells at wide gaps."""
    rows: list[list[Cell]] = []
    for word in word_cells(page):
        x0, y0, _, y1 = word.box
        last = rows[-1][-1] if rows else None
        if last is None or not last.box[1] <= (y0 + y1) / 2 <= last.box[3] or x0 < last.box[0]:
            rows.append([word])
            continue
        wide_gap = (x0 - last.box[2]) * page.width > _CELL_GAP * (y1 - y0) * page.height
        # Accounts set a currency sign at the far left of its cell, right after the cell before.
        next_amount = word.text in CURRENCIES and last.is_figure
        if (wide_gap or next_amount) and last.text not in CURRENCIES and word.text not in (")", "%"):
            rows[-1].append(word)
        else:
            rows[-1][-1] = joined(last, word)
    return [tuple(row) for row in rows]


def _is_label(cell: Cell) -> bool:
    return len(cell.text) <= 110 and not cell.text.endswith(".") and not _CAPTION.match(cell.text)


def _is_tabular(row: Row) -> bool:
    if has_figures(row) or is_year_header(row):
        return True
    return len(row) >= 3 and all(len(cell.text) <= _LONGEST_TEXT_CELL for cell in row)

"""Tables, recovered from where a page's words stand."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pagehound_core.documents.types import Box, Document, Frozen, Page

_FIGURE = re.compile(r"[(\-–−+$€£¥\s]*\d[\d.,:\s]*[%)x*\s]*(?:\([-+±\d.%]+\)|±\s?[\d.]+)?|[—–-]|n/?a", re.IGNORECASE)
_YEAR = re.compile(r"(?:FY\s?)?(?:19|20)\d\d")
_SCALE = r"(?:thousand|million|billion)s?\b"
_UNIT = re.compile(
    rf"\((?:(?:in |\$|%|€|£)(?!\d)|{_SCALE}|[^()]*\bin {_SCALE})[^()]*\)?|^(?:\S+ ){{0,2}}in {_SCALE}.{{0,60}}$",
    re.IGNORECASE,
)
_CAPTION = re.compile(r"(?i:Tab(?:le|\.))\s*(?:[A-Z]?[.-]?\d+|[IVX]+\b|[A-Z]\b)(?![\d.]* (?:shows|lists|presents)\b)")
_PERIOD = re.compile(r"\b(?:years?|quarters?|months|weeks) end(?:ed|ing)\b", re.IGNORECASE)
_CURRENCIES = ("$", "€", "£", "¥")
# In line heights. A space between words is about a quarter of one.
_CELL_GAP = 0.7
_HEADER_REACH = 5.5
_CAPTION_REACH = 3
_ROWS_BETWEEN = 3
_MOST_HEADER_ROWS = 4
_LONGEST_TEXT_CELL = 60


@dataclass(frozen=True)
class Cell:
    text: str
    start: int
    end: int
    box: Box

    @property
    def is_figure(self) -> bool:
        return bool(_FIGURE.fullmatch(self.text))


Row = tuple[Cell, ...]


@dataclass(frozen=True)
class Table:
    page: int
    rows: tuple[Row, ...]
    """The body. A row of one cell is a subheading."""
    header: tuple[Cell, ...] = ()
    unit: str | None = None
    caption: str | None = None
    continued: bool = False
    """Whether it began on an earlier page, from which its header, unit and caption come."""

    @property
    def width(self) -> int:
        return Counter(len(row) for row in self.rows if len(row) > 1).most_common(1)[0][0]

    def column_of(self, cell: Cell) -> str | None:
        above = [head for head in self.header if _aligned(head, cell)]
        if not above:
            # A short figure set flush right can miss a header that the longer ones in its column reach.
            column = [other for row in self.rows for other in row[1:] if _aligned(other, cell)]
            above = [head for head in self.header if any(_aligned(head, other) for other in column)]
        # "Three months ended" is centred over a group of columns, and is often narrower than they are.
        periods = [head for head in self.header if _PERIOD.search(head.text)]
        if periods and not any(head in periods for head in above):
            nearest = min(periods, key=lambda head: abs(_middle(head) - _middle(cell)))
            if above and nearest.box[3] <= above[-1].box[1] + _height(nearest) / 2:
                above.insert(0, nearest)
        return " ".join(head.text for head in above) or None


class CitedCell(Frozen):
    column: str | None
    value: str


class TableContext(Frozen):
    """What a reader needs in order to understand cells quoted from one row."""

    caption: str | None
    unit: str | None
    row_label: str
    cells: list[CitedCell]


def tables_on(document: Document, number: int) -> list[Table]:
    tables = list(_own_tables(document.pages[number - 1]))
    if tables and (start := _start_of(document, tables[0])):
        tables[0] = replace(tables[0], header=start.header, unit=start.unit, caption=start.caption, continued=True)
    return tables


def whole_table(document: Document, part: Table) -> list[Table]:
    """Every page's part of the table that `part` belongs to."""
    parts = [part]
    while parts[0].continued:
        parts.insert(0, tables_on(document, parts[0].page - 1)[-1])
    while parts[-1].page < len(document.pages) and parts[-1] == tables_on(document, parts[-1].page)[-1]:
        following = tables_on(document, parts[-1].page + 1)[:1]
        if not following or not following[0].continued:
            break
        parts += following
    return parts


def table_context(document: Document, number: int, start: int, end: int) -> TableContext | None:
    for table in tables_on(document, number):
        rows = [row for row in table.rows if row[0].start < end and start < row[-1].end]
        if len(rows) == 1 and len(rows[0]) > 1:
            label, *others = rows[0]
            cells = [
                CitedCell(column=table.column_of(cell), value=cell.text)
                for cell in others
                if cell.start < end and start < cell.end
            ]
            return TableContext(caption=table.caption, unit=table.unit, row_label=label.text, cells=cells)
    return None


def text_with_cells(page: Page) -> str:
    """The page's text, with each table row on one line and bars between its cells."""
    pieces, position = [], 0
    for row in (row for table in _own_tables(page) for row in table.rows):
        pieces += [page.text[position : row[0].start], " | ".join(cell.text for cell in row)]
        position = row[-1].end
    return "".join([*pieces, page.text[position:]])


def _start_of(document: Document, part: Table) -> Table | None:
    """The table on an earlier page that `part` carries on, if there is one."""
    start = None
    while part.page > 1:
        before = _own_tables(document.pages[part.page - 2])
        if not before or not _carries_on(before[-1], part):
            break
        start = part = before[-1]
        if len(before) > 1:
            break
    return start


def _carries_on(earlier: Table, part: Table) -> bool:
    header = [cell.text for cell in part.header]
    return (
        not part.caption
        and part.width == earlier.width
        and part.rows[0][0].box[1] < 0.25
        and earlier.rows[-1][0].box[3] > 0.7
        and (not header or (header == [cell.text for cell in earlier.header] and not part.unit))
    )


@functools.lru_cache(maxsize=512)
def _own_tables(page: Page) -> tuple[Table, ...]:
    rows = _rows(page)
    runs: list[list[int]] = []
    for index, row in enumerate(rows):
        if not _is_tabular(row):
            continue
        between = rows[runs[-1][-1] + 1 : index] if runs else []
        joins = len(between) <= _ROWS_BETWEEN and all(len(part) == 1 and _is_label(part[0]) for part in between)
        if runs and joins and not (_is_year_header(row) and any(map(_has_figures, rows[runs[-1][0] : index]))):
            runs[-1].append(index)
        else:
            runs.append([index])
    tables, floor = [], 0
    for run in runs:
        first = next((index for index in run if _has_figures(rows[index])), run[0] + 1)
        if sum(index < first for index in run) > _MOST_HEADER_ROWS:
            first = run[1]
        if sum(index >= first for index in run) >= 2:
            tables.append(_table(page, rows[floor:first], rows[first : run[-1] + 1], rows[run[-1] + 1 :]))
            floor = run[-1] + 1
    return tuple(tables)


def _table(page: Page, before: Sequence[Row], body: Sequence[Row], after: Sequence[Row]) -> Table:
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
    return Table(
        page.number, tuple(body), tuple(header), unit_line[0] if unit_line else None, caption.text if caption else None
    )


def _caption_below(body: Sequence[Row], after: Sequence[Row]) -> Cell | None:
    """Papers put it there."""
    last = body[-1][0]
    following = [row[0] for row in after[:1] if _CAPTION.match(row[0].text)]
    return next((cell for cell in following if 0 < cell.box[1] - last.box[1] < _CAPTION_REACH * _height(last)), None)


def _split_header(page: Page, head: Cell, columns: Row) -> list[Cell]:
    """The headers of two narrow columns can stand closer than cells do, yet further apart than words."""
    if sum(_aligned(head, cell) for cell in columns) < 2:
        return [head]
    words = [word for word in _words(page) if head.start <= word.start < head.end]
    gaps = [following.box[0] - word.box[2] for word, following in itertools.pairwise(words)]
    parts = words[:1]
    for word, gap in zip(words[1:], gaps, strict=True):
        if gap > 1.6 * min(gaps) > 0:
            parts.append(word)
        else:
            parts[-1] = _joined(parts[-1], word)
    return parts


def _words(page: Page) -> list[Cell]:
    placed = zip(page.word_spans, page.boxes.tolist(), strict=True)
    return [Cell(page.text[start:end], start, end, tuple(box)) for (start, end), box in placed]


def _joined(cell: Cell, word: Cell) -> Cell:
    box = (cell.box[0], min(cell.box[1], word.box[1]), word.box[2], max(cell.box[3], word.box[3]))
    return Cell(f"{cell.text} {word.text}", cell.start, word.end, box)


def _aligned(first: Cell, second: Cell) -> bool:
    return first.box[0] < second.box[2] and second.box[0] < first.box[2]


def _middle(cell: Cell) -> float:
    return (cell.box[0] + cell.box[2]) / 2


def _height(cell: Cell) -> float:
    return cell.box[3] - cell.box[1]


def _rows(page: Page) -> list[Row]:
    """Words that follow each other along one baseline, split into cells at wide gaps."""
    rows: list[list[Cell]] = []
    for word in _words(page):
        x0, y0, _, y1 = word.box
        last = rows[-1][-1] if rows else None
        if last is None or not last.box[1] <= (y0 + y1) / 2 <= last.box[3] or x0 < last.box[0]:
            rows.append([word])
            continue
        wide_gap = (x0 - last.box[2]) * page.width > _CELL_GAP * (y1 - y0) * page.height
        # Accounts set a currency sign at the far left of its cell, right after the cell before.
        next_amount = word.text in _CURRENCIES and last.is_figure
        if (wide_gap or next_amount) and last.text not in _CURRENCIES and word.text not in (")", "%"):
            rows[-1].append(word)
        else:
            rows[-1][-1] = _joined(last, word)
    return [tuple(row) for row in rows]


def _is_label(cell: Cell) -> bool:
    return len(cell.text) <= 110 and not cell.text.endswith(".") and not _CAPTION.match(cell.text)


def _is_year_header(row: Row) -> bool:
    figures = [cell for cell in row[1:] if cell.is_figure]
    return bool(figures) and all(_YEAR.fullmatch(cell.text) for cell in figures)


def _has_figures(row: Row) -> bool:
    return any(cell.is_figure for cell in row[1:]) and not _is_year_header(row)


def _is_tabular(row: Row) -> bool:
    if _has_figures(row) or _is_year_header(row):
        return True
    return len(row) >= 3 and all(len(cell.text) <= _LONGEST_TEXT_CELL for cell in row)

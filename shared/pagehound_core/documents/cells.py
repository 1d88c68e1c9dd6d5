"""A table as rows of cells, each a span of its page's own text."""

import re
from collections import Counter
from dataclasses import dataclass

from pagehound_core.documents.types import Box

_FIGURE = re.compile(r"[(\-–−+$€£¥\s]*\d[\d.,:\s]*[%)x*\s]*(?:\([-+±\d.%]+\)|±\s?[\d.]+)?|[—–-]|n/?a", re.IGNORECASE)
_YEAR = re.compile(r"(?:FY\s?)?(?:19|20)\d\d")
_PERIOD = re.compile(r"\b(?:years?|quarters?|months|weeks) end(?:ed|ing)\b", re.IGNORECASE)
CURRENCIES = ("$", "€", "£", "¥")
MOST_HEADER_ROWS = 4


@dataclass(frozen=True)
class Cell:
    text: str
    start: int
    end: int
    box: Box
    columns: range = range(0)
    """Those that it spans, where the layout pass found a grid."""
    grid_width: int = 0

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
    runs_on: bool = False
    """Whether the layout pass took it for the rest of the last table on the page before."""

    @property
    def start(self) -> int:
        return self.rows[0][0].start

    @property
    def end(self) -> int:
        return self.rows[-1][-1].end

    @property
    def width(self) -> int:
        return Counter(len(row) for row in self.rows if len(row) > 1).most_common(1)[0][0]

    def column_of(self, cell: Cell) -> str | None:
        above = [head for head in self.header if aligned(head, cell)]
        if not above:
            # A short figure set flush right can miss a header that the longer ones in its column reach.
            column = [other for row in self.rows for other in row[1:] if aligned(other, cell)]
            above = [head for head in self.header if any(aligned(head, other) for other in column)]
        # "Three months ended" is centred over a group of columns, and is often narrower than they are.
        periods = [head for head in self.header if _PERIOD.search(head.text)]
        if periods and not any(head in periods for head in above):
            nearest = min(periods, key=lambda head: abs(_middle(head) - _middle(cell)))
            if above and nearest.box[3] <= above[-1].box[1] + height(nearest) / 2:
                above.insert(0, nearest)
        return " ".join(head.text for head in above) or None


def aligned(first: Cell, second: Cell) -> bool:
    if first.grid_width == second.grid_width > 0:
        return first.columns.start < second.columns.stop and second.columns.start < first.columns.stop
    return first.box[0] < second.box[2] and second.box[0] < first.box[2]


def _middle(cell: Cell) -> float:
    return (cell.box[0] + cell.box[2]) / 2


def height(cell: Cell) -> float:
    return cell.box[3] - cell.box[1]


def is_year_header(row: Row) -> bool:
    figures = [cell for cell in row[1:] if cell.is_figure]
    return bool(figures) and all(_YEAR.fullmatch(cell.text) for cell in figures)


def has_figures(row: Row) -> bool:
    return any(cell.is_figure for cell in row[1:]) and not is_year_header(row)

"""Flows content onto pages."""

from collections.abc import Iterator

from openpyxl.utils.cell import get_column_letter

from pagehound.ingestion.formats import pictures
from pagehound.ingestion.formats.content import Grid, Paragraph, Part, Picture
from pagehound.ingestion.formats.grids import Row, Table, tables_in
from pagehound.ingestion.formats.lettering import Line, ems, wrap
from pagehound.ingestion.formats.limits import Limits
from pagehound.ingestion.formats.paper import LEADING, Paper
from pagehound.ingestion.pdf_file import Heading
from pagehound_core.documents.places import Place

_PAGE, _SLIDE = (612, 792), (720, 405)
_MARGIN = 54
_BODY_SIZE, _CELL_SIZE = 10.5, 9
_HEADING_SIZES = {1: 18, 2: 15}
_SMALL_HEADING_SIZE = 12.5
# A page widens to hold its table.
_WIDEST_CELL, _WIDEST_TABLE = 300, 1000
_CELL_GAP, _ROW_GAP = 16, 3
_CELL_LINE = _CELL_SIZE * LEADING
_TALLEST_REPEATED_HEADER = 200
_POINTS_PER_PIXEL, _TALLEST_PICTURE = 0.75, 600

Columns = dict[int, tuple[float, float]]
"""The left edge and the width of each."""
Cells = list[tuple[float, list[Line]]]


class Typesetter:
    def __init__(self, paper: Paper, limits: Limits) -> None:
        self.headings: list[Heading] = []
        self._paper, self._limits = paper, limits

    def set(self, part: Part) -> None:
        self._part, self._place = part, part.name or ""
        self._width, self._height = _SLIDE if part.is_slide else _PAGE
        self._top: float = _MARGIN
        if part.title:
            self._note_heading(part.title, 1)
        if part.is_slide:
            self._mark(self._place)
        section = ""
        for item in part.items:
            if isinstance(item, Paragraph):
                title = " ".join(item.text.split())[:200] if item.level else ""
                section = f"section {title}" if title else section
                self._place = item.place or part.name or section
                size = _HEADING_SIZES.get(item.level, _SMALL_HEADING_SIZE) if title else _BODY_SIZE
                if title:
                    self._make_room(5 * size)
                    self._note_heading(title, item.level)
                self._paragraph(item.text, self._place, size)
            elif isinstance(item, Picture):
                self._picture(item)
            else:
                self._grid(item)
        self._end_page()

    def _end_page(self) -> None:
        self._paper.end_page(max(self._width, self._paper.right + _MARGIN), max(self._height, self._top + _MARGIN))
        self._top = _MARGIN

    def _fits(self, height: float) -> bool:
        """A slide grows to hold everything, and so does a page with one tall thing on it."""
        return self._part.is_slide or self._top == _MARGIN or self._top + height <= self._height - _MARGIN

    def _make_room(self, height: float) -> bool:
        """Whether that took a new page."""
        if full := not self._fits(height):
            self._end_page()
        return full

    def _mark(self, name: str) -> None:
        self._paper.mark(Place(name=name, top=self._top))

    def _note_heading(self, title: str, level: int) -> None:
        self.headings.append(Heading(title=title, level=level, page=len(self._paper.pages) + 1))

    def _paragraph(self, text: str, place: str, size: float) -> None:
        lines = wrap(text, (self._width - 2 * _MARGIN) / size)
        for index, line in enumerate(lines):
            if self._make_room(len(line) * size * LEADING) or index == 0:
                self._mark(place)
            self._paper.write(line, _MARGIN, self._top, size)
            self._top += len(line) * size * LEADING
        self._top += size / 2 if lines else 0

    def _picture(self, picture: Picture) -> None:
        if bitmap := pictures.embedded(picture.data, self._limits):
            scale = min(_POINTS_PER_PIXEL, (self._width - 2 * _MARGIN) / bitmap.width, _TALLEST_PICTURE / bitmap.height)
            self._make_room(bitmap.height * scale)
            self._mark(self._place)
            self._paper.paste(bitmap, _MARGIN, self._top, scale)
            self._top += bitmap.height * scale + _BODY_SIZE

    def _grid(self, grid: Grid) -> None:
        for table in tables_in(grid, self._limits):
            for title in table.titles:
                text, place = " ".join(title.cells.values()), self._place
                if grid.address is not None:
                    place = f"{grid.address}{get_column_letter(min(title.cells))}{title.number}"
                self._paragraph(text, place, _BODY_SIZE)
            for columns in _bands(table.header + table.body):
                self._band(table, columns, grid.address)

    def _band(self, table: Table, columns: Columns, address: str | None) -> None:
        right = sum(max(columns.values()))
        edges = tuple((left - _CELL_GAP / 2, get_column_letter(column)) for column, (left, _) in columns.items())

        def put(row: Row, cells: Cells, *, repeated: bool = False) -> None:
            if address is None:
                self._mark(self._place)
            else:
                self._paper.mark(Place(name=address, top=self._top, row=row.number, columns=edges), repeated=repeated)
            self._paper.write_row(cells, self._top, _CELL_SIZE)
            self._top += _height(cells)
            self._paper.rule(_MARGIN, right, self._top - _ROW_GAP)

        header = [(row, _wrapped(row, columns)) for row in table.header]
        header_height = sum(_height(cells) for _, cells in header)
        self._make_room(header_height + _height(_wrapped(table.body[0], columns)))
        for row, cells in header:
            put(row, cells)
        header_rows = sum(any(lines for _, lines in cells) for _, cells in header) or None
        for index, row in enumerate(table.body):
            cells = _wrapped(row, columns)
            if index and not self._fits(_height(cells)):
                self._paper.end_table(_MARGIN, right, self._top, header_rows)
                self._end_page()
                header_rows = header_rows if header_height < _TALLEST_REPEATED_HEADER else 0
                for repeated in header if header_rows else ():
                    put(*repeated, repeated=True)
            put(row, cells)
        self._paper.end_table(_MARGIN, right, self._top, header_rows)
        # Room enough that what follows is not taken for more of this table.
        self._top += 2 * _CELL_LINE


def _bands(rows: list[Row]) -> Iterator[Columns]:
    """A table too wide for a page is set in bands of columns, each of which repeats the first."""
    widths: dict[int, float] = {}
    for row in rows:
        for column, text in row.cells.items():
            widths[column] = min(max(widths.get(column, 0), ems(text[:200]) * _CELL_SIZE + 1), _WIDEST_CELL)
    band: Columns = {}
    for column, width in sorted(widths.items()):
        if band and sum(max(band.values())) + width > _WIDEST_TABLE:
            yield band
            band = {min(band): band[min(band)]}
        band[column] = (sum(max(band.values())) + _CELL_GAP if band else _MARGIN, width)
    if band:
        yield band


def _wrapped(row: Row, columns: Columns) -> Cells:
    return [
        (left, wrap(" ".join(row.cells.get(column, "").split()), width / _CELL_SIZE + 1))
        for column, (left, width) in columns.items()
    ]


def _height(cells: Cells) -> float:
    return max((sum(map(len, lines)) for _, lines in cells), default=0) * _CELL_LINE + _ROW_GAP

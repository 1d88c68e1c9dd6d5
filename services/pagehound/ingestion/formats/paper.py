"""Writes a rendition page by page, and keeps each page's words and boxes as it places them."""

import io
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from pagehound.ingestion.formats.fonts import WESTERN, draw_word
from pagehound.ingestion.formats.lettering import SPACE, Line, ems, is_western, runs_leftward
from pagehound.ingestion.formats.limits import Limits
from pagehound.ingestion.formats.pictures import Bitmap
from pagehound.ingestion.words import WordLine, with_words
from pagehound_core.documents.blocks import Block, BlockKind, GridCell
from pagehound_core.documents.places import Place, span_name
from pagehound_core.documents.types import Box, Page

LEADING = 1.35
_GLYPH_HEIGHT, _ASCENT = 1.15, 0.9
rl_config.useA85 = False


class Paper:
    """Measures are in points from the top left. A page gets its size when it ends."""

    def __init__(self, file: Path, limits: Limits) -> None:
        self.pages: list[Page] = []
        self._limits = limits
        self._canvas = Canvas(str(file), invariant=True)
        self._begin_page()

    def _begin_page(self) -> None:
        self.right = 0.0
        self._lines: list[WordLine] = []
        self._places: list[tuple[Place, bool]] = []
        self._picture_area = 0.0
        self._blocks: list[tuple[BlockKind, Box, tuple[GridCell, ...], int | None]] = []
        self._cells: list[GridCell] = []
        self._table_top = 0.0
        self._length = 0

    def mark(self, place: Place, *, repeated: bool = False) -> None:
        self._places.append((place, repeated))

    def write(self, line: Line, left: float, top: float, size: float, *, same_row: bool = False) -> None:
        if not same_row or not self._lines:
            self._lines.append([])
        self._length += sum(map(len, line)) + 1
        width = max(map(ems, line)) * size
        self.right = max(self.right, left + width)
        bottom = top + size * (LEADING * (len(line) - 1) + _GLYPH_HEIGHT)
        for index, strip in enumerate(line):
            baseline = -top - size * (LEADING * index + _ASCENT)
            if western := is_western(strip):
                self._canvas.setFont(WESTERN, size)
                self._canvas.drawString(left, baseline, strip)
            leftward, offset = not western and runs_leftward(strip), 0.0
            for word in strip.split(" "):
                extent = ems(word) * size
                x = left + (width - offset - extent if leftward else offset)
                offset += extent + SPACE * size
                if not western:
                    draw_word(self._canvas, word, x, baseline, size)
                if len(line) == 1:
                    self._lines[-1].append((word, (x, top, x + extent, bottom)))
        if len(line) > 1:
            self._lines[-1].append(("".join(line), (left, top, left + width, bottom)))

    def write_row(self, cells: list[tuple[float, list[Line]]], top: float, size: float) -> None:
        """Each cell is its left edge and its lines. Where they are in the page's text is recorded."""
        row = self._cells[-1].row + 1 if self._cells else 0
        self._table_top = self._table_top if self._cells else top
        first = self._length
        for column, (left, lines) in enumerate(cells):
            start, line_top = self._length, top
            for line in lines:
                self.write(line, left, line_top, size, same_row=first < self._length == start)
                line_top += len(line) * size * LEADING
            if lines:
                self._cells.append(GridCell(row, column, 1, start, self._length - 1))

    def end_table(self, left: float, right: float, bottom: float, header_rows: int | None) -> None:
        if any(cell.column for cell in self._cells):
            self._blocks.append(("table", (left, self._table_top, right, bottom), tuple(self._cells), header_rows))
        self._cells = []

    def rule(self, left: float, right: float, top: float) -> None:
        self._canvas.setStrokeGray(0.75)
        self._canvas.line(left, -top, right, -top)

    def paste(self, bitmap: Bitmap, left: float, top: float, scale: float) -> None:
        width, height = bitmap.width * scale, bitmap.height * scale
        self._canvas.drawImage(ImageReader(io.BytesIO(bitmap.jpeg)), left, -top - height, width, height)
        self._picture_area += width * height
        self._blocks.append(("figure", (left, top, left + width, top + height), (), None))

    def end_page(self, width: float, height: float) -> None:
        self._limits.check_pages(len(self.pages) + 1)
        # Everything was drawn below y = 0, before the height was known.
        self._canvas._code.insert(0, f"1 0 0 1 0 {height:.2f} cm")
        self._canvas.setPageSize((width, height))
        self._canvas.showPage()
        own = [place for place, repeated in self._places if not repeated]

        def share(box: Box) -> Box:
            return box[0] / width, box[1] / height, box[2] / width, box[3] / height

        page = Page(
            number=len(self.pages) + 1,
            width=width,
            height=height,
            picture_share=round(self._picture_area / (width * height), 3),
            location=span_name(own, [letters for place in own for _, letters in place.columns]),
            places=tuple(_scaled(place, width, height) for place, _ in self._places),
            blocks=tuple(
                Block(kind=kind, box=share(box), cells=cells, header_rows=rows)
                for kind, box, cells, rows in self._blocks
            ),
        )
        lines = [[(word, share(box)) for word, box in line] for line in self._lines]
        self.pages.append(with_words(page, lines))
        self._begin_page()

    def save(self) -> None:
        self._canvas.save()


def _scaled(place: Place, width: float, height: float) -> Place:
    columns = tuple((round(left / width, 4), letters) for left, letters in place.columns)
    return Place(name=place.name, top=round(place.top / height, 4), row=place.row, columns=columns)

"""The layout of a page."""

from typing import Literal, NamedTuple

from pagehound_core.documents.basics import Box, Frozen

BlockKind = Literal["heading", "paragraph", "caption", "table", "figure", "chart", "formula", "margin"]

# As shares of the page.
_LOGO_AREA = 0.01
_RULE_THICKNESS = 0.025
_LETTERHEAD = 0.15


class GridCell(NamedTuple):
    """A table cell that is not empty. Its text is `page.text[start:end]`."""

    row: int
    column: int
    width: int
    """How many columns it spans."""
    start: int
    end: int


class Block(Frozen):
    """A part of a page, as the layout pass found it. A `margin` is a running header, a footer or a page number."""

    kind: BlockKind
    box: Box
    caption: str | None = None
    """As printed."""
    description: str | None = None
    """A model's words, which are searched but never quoted."""
    cells: tuple[GridCell, ...] = ()
    """A table's, row by row. There are none unless MinerU's cells and the page's words agree."""
    header_rows: int | None = None
    """Where the file itself says so."""
    runs_on: bool = False
    """Whether MinerU took this table for the rest of the last one on the page before."""

    @property
    def area(self) -> float:
        return (self.box[2] - self.box[0]) * (self.box[3] - self.box[1])

    @property
    def is_decoration(self) -> bool:
        """A logo, a rule or a letterhead."""
        x0, y0, x1, y1 = self.box
        slight = self.area < _LOGO_AREA or min(x1 - x0, y1 - y0) < _RULE_THICKNESS
        return self.kind == "figure" and not self.caption and (slight or y1 < _LETTERHEAD or y0 > 1 - _LETTERHEAD)


def is_centred_in(box: Box, outer: Box) -> bool:
    return outer[0] <= (box[0] + box[2]) / 2 <= outer[2] and outer[1] <= (box[1] + box[3]) / 2 <= outer[3]

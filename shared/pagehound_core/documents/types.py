"""One immutable revision of a document."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pagehound_core.documents.basics import Box as Box
from pagehound_core.documents.basics import Frozen as Frozen
from pagehound_core.documents.blocks import Block
from pagehound_core.documents.places import Place

WHOLE_PAGE: Box = (0.0, 0.0, 1.0, 1.0)
COMMENT_MARK = "[Comment]"
"""Opens the line of a page's text that holds a reader's comment."""
# Less than these is a letterhead or an ornament.
NOTABLE_PICTURE_SHARE = 0.04
NOTABLE_DRAWINGS = 4
WORD = re.compile(r"\S+")
_BOX_STEPS = 65535


def pack_boxes(boxes: ArrayLike) -> bytes:
    steps: NDArray[np.float64] = np.clip(np.asarray(boxes, dtype=float), 0, 1) * _BOX_STEPS
    return steps.round().astype("<u2").tobytes()


def enclose(boxes: ArrayLike) -> Box:
    corners = np.asarray(boxes, dtype=float).reshape(-1, 4)
    x0, y0 = corners[:, :2].min(axis=0).round(4).tolist()
    x1, y1 = corners[:, 2:].max(axis=0).round(4).tolist()
    return x0, y0, x1, y1


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    start: int
    """Its offset in the page's text."""
    box: Box
    size: float
    """The height of its smallest word, in points."""


class Page(Frozen):
    number: int
    """From 1, in file order."""
    label: str | None = None
    """The number printed on the page."""
    location: str | None = None
    """What it shows of a format without pages, such as `slide 3` or `Sales!A1:D40`."""
    places: tuple[Place, ...] = ()
    width: float
    height: float
    text: str = ""
    """Words in reading order, with one space or one line break between each two."""
    packed_boxes: bytes = b""
    """A box for each word of `text`, packed because a long filing has a million coordinates."""
    source: Literal["text", "ocr", "unreadable"] = "text"
    picture_share: float = 0
    """How much of the page bitmaps cover, from 0 to 1."""
    drawings: int = 0
    """How many vector shapes it has, rules and cell borders aside."""
    blocks: tuple[Block, ...] = ()
    """In reading order."""
    summary: str | None = None
    """A model's words, which are searched but never quoted."""

    @property
    def boxes(self) -> NDArray[np.float64]:
        return np.frombuffer(self.packed_boxes, dtype="<u2").reshape(-1, 4).astype(np.float64) / _BOX_STEPS

    def is_printed_as(self, number: int) -> bool:
        """A sheet with two printed pages has a label such as `12-13`."""
        return str(number) in (self.label or "").split("-") and (self.label or "")[0].isdecimal()

    @cached_property
    def word_spans(self) -> list[tuple[int, int]]:
        return [word.span() for word in WORD.finditer(self.text)]

    def lines(self) -> list[Line]:
        if not self.text:
            return []
        texts = self.text.split("\n")
        first_words = np.cumsum([0, *(text.count(" ") + 1 for text in texts[:-1])])
        starts = np.cumsum([0, *(len(text) + 1 for text in texts[:-1])]).tolist()
        boxes = self.boxes
        near = np.minimum.reduceat(boxes[:, :2], first_words)
        far = np.maximum.reduceat(boxes[:, 2:], first_words)
        corners = np.hstack([near, far]).round(4).tolist()
        sizes = (np.minimum.reduceat(boxes[:, 3] - boxes[:, 1], first_words) * self.height).tolist()
        return [Line(*fields) for fields in zip(texts, starts, map(tuple, corners), sizes, strict=True)]


class Section(Frozen):
    title: str
    level: int
    """1 is the top."""
    first_page: int
    last_page: int
    topic: str | None = None
    """A model's words."""


class Exhibit(Frozen):
    """A figure or a table, known by its printed caption."""

    kind: Literal["figure", "table"]
    name: str
    """As a reader would refer to it, such as `Table 3`."""
    caption: str
    page: int
    caption_box: Box


class Outline(Frozen):
    title: str | None = None
    document_type: str | None = None
    topic: str | None = None
    """A model's words, as is the type."""
    sections: list[Section] = []
    exhibits: list[Exhibit] = []


class Document(Frozen):
    pages: list[Page]
    outline: Outline
    passes: dict[str, str]
    """Each pass this revision has had, with the programs and models that it used."""
    format: str = "pdf"
    pdf: str = "source"
    """The name of the stored file that has its pages: the upload itself, or a rendition of it."""

    @property
    def unreadable_pages(self) -> list[int]:
        return [page.number for page in self.pages if page.source == "unreadable"]


class DocumentRef(Frozen):
    """Pins one revision of a stored document."""

    id: str
    name: str
    revision: int
    prefix: str
    """Where its objects are in the store."""

    @property
    def revision_prefix(self) -> str:
        return f"{self.prefix}/r{self.revision}"

    @property
    def document_key(self) -> str:
        return f"{self.revision_prefix}/document.json"

    @property
    def source_key(self) -> str:
        return source_key(self.prefix)


def source_key(prefix: str) -> str:
    return f"{prefix}/source"

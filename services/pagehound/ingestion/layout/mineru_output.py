"""The part of MinerU's "middle JSON" that is used. Both routes give it."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import BaseModel

from pagehound_core.documents.basics import Box
from pagehound_core.documents.blocks import Block, BlockKind

_KINDS: dict[str, BlockKind] = {
    "doc_title": "heading",
    "paragraph_title": "heading",
    "table": "table",
    "image": "figure",
    "chart": "chart",
    "equation": "formula",
    "header": "margin",
    "footer": "margin",
    "page_number": "margin",
}


class Region(NamedTuple):
    """A block before it is tied to the page's words."""

    block: Block
    html: str = ""
    caption_box: Box | None = None


class _Node(BaseModel):
    type: str
    bbox: Box | None = None
    content: "str | list[_Node] | None" = None
    continues_prev: bool | None = None


class MineruPage(BaseModel):
    page_idx: int
    blocks: list[_Node] = []

    def regions(self) -> list[Region]:
        """In reading order. A figure's or a table's captions and footnotes are regions of their own."""
        return [region for node in self.blocks for region in _regions(node)]


class MineruOutput(BaseModel):
    pages: list[MineruPage]


def _regions(node: _Node) -> Iterator[Region]:
    kind = _KINDS.get(node.type, "paragraph")
    children = node.content if isinstance(node.content, list) else []
    parts = [child for child in children if child.type.endswith(("_body", "_caption", "_footnote"))] or [node]
    caption_box = next((_box(part) for part in parts if part.type.endswith("_caption")), None)
    for part in parts:
        if not (box := _box(part)):
            continue
        if part.type.endswith("_caption"):
            yield Region(Block(kind="caption", box=box))
        elif part is not node and part.type.endswith("_footnote"):
            yield Region(Block(kind="paragraph", box=box))
        elif kind == "table":
            html = part.content if isinstance(part.content, str) else ""
            yield Region(Block(kind=kind, box=box, runs_on=bool(node.continues_prev)), html, caption_box)
        else:
            yield Region(Block(kind=kind, box=box), caption_box=caption_box)


def _box(node: _Node) -> Box | None:
    x0, y0, x1, y1 = (min(max(corner, 0.0), 1.0) for corner in node.bbox or (0, 0, 0, 0))
    return (x0, y0, x1, y1) if x0 < x1 and y0 < y1 else None

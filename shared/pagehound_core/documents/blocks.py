"""The layout of a page."""

from typing import Literal

from pagehound_core.documents.basics import Box, Frozen


class Block(Frozen):
    """A part of a page, as the layout pass found it."""

    kind: Literal["heading", "paragraph", "caption", "table", "figure", "chart", "formula"]
    box: Box
    caption: str | None = None
    """As printed."""
    description: str | None = None
    """A model's words, which are searched but never quoted."""

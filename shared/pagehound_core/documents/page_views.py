"""A page as the API shows it."""

from pydantic import BaseModel, Field

from pagehound_core.documents.basics import Box


class Word(BaseModel):
    text: str
    box: Box


class PageInfo(BaseModel):
    page: int
    page_label: str | None
    location: str | None = Field(description="The slide, cells, sections or lines, in a format without pages.")
    width: float = Field(description="In points.")
    height: float
    source: str = Field(description="`text`, `ocr` or `unreadable`.")


class PageText(PageInfo):
    text: str
    words: list[Word]

"""What search knows about one revision of a document."""

from pagehound_core.documents.types import Document
from pagehound_core.objects import ObjectStore


async def build_index(document: Document, objects: ObjectStore, prefix: str) -> None:
    """Nothing is stored yet."""


class PageIndex:
    def __init__(self, document: Document) -> None:
        self.document = document

    @classmethod
    async def open(cls, document: Document, objects: ObjectStore, prefix: str) -> "PageIndex":
        return cls(document)

"""The documents of one question, read-only, as one sequence of pages."""

import asyncio
import bisect
import itertools
from collections import OrderedDict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from pagehound_core import retrieval
from pagehound_core.documents.page_refs import PageRef, by_document, page_list
from pagehound_core.documents.rendering import render_jpeg
from pagehound_core.documents.types import WHOLE_PAGE, Box, Document, DocumentRef, Page
from pagehound_core.errors import PagehoundError
from pagehound_core.objects import ObjectStore
from pagehound_core.parsers import ParserPool
from pagehound_core.result import SearchHit

PAGE_PIXELS = 1024
CROP_PIXELS = 1500
_PAGES_KEPT_OPEN = 20_000


class Library:
    """Stored revisions. They never change, so the latest ones used are kept open."""

    def __init__(self, objects: ObjectStore, parsers: ParserPool) -> None:
        self.objects = objects
        self.parsers = parsers
        self._open: OrderedDict[str, tuple[Document, retrieval.PageIndex]] = OrderedDict()

    async def add(self, ref: DocumentRef, document: Document) -> None:
        await retrieval.build_index(document, self.objects, ref.revision_prefix)
        # Written last: a revision whose document is there is complete.
        await self.objects.put(ref.document_key, (await asyncio.to_thread(document.model_dump_json)).encode())

    async def find(self, ref: DocumentRef) -> tuple[Document, retrieval.PageIndex] | None:
        opened = self._open.pop(ref.document_key, None)
        if opened is None:
            if (stored := await self.objects.get(ref.document_key)) is None:
                return None
            try:
                document = await asyncio.to_thread(Document.model_validate_json, stored)
            except ValidationError:
                raise PagehoundError(
                    "store_damaged", f"The stored copy of {ref.name} is damaged: {ref.document_key}."
                ) from None
            opened = document, await retrieval.PageIndex.open(document, self.objects, ref.revision_prefix)
            while self._open and sum(len(kept.pages) for kept, _ in list(self._open.values())) > _PAGES_KEPT_OPEN:
                self._open.popitem(last=False)
        self._open[ref.document_key] = opened
        return opened

    async def corpus(self, refs: Sequence[DocumentRef]) -> "Corpus":
        documents, indexes = [], []
        for ref in refs:
            if (opened := await self.find(ref)) is None:
                raise PagehoundError("document_missing", f"{ref.name} is no longer in the store.")
            documents.append(opened[0])
            indexes.append(opened[1])
        return Corpus(self, refs, documents, indexes)

    async def image(self, ref: DocumentRef, page: int, long_side: int = PAGE_PIXELS, region: Box = WHOLE_PAGE) -> bytes:
        """A JPEG, drawn on first use."""
        corners = "-".join(f"{corner:.4f}" for corner in region)
        key = f"{ref.prefix}/images/{page}-{long_side}-{corners}.jpg"
        if (jpeg := await self.objects.get(key)) is None:
            source = await self.objects.local_file(ref.source_key)
            jpeg = await self.parsers.run(render_jpeg, source, page, long_side, region)
            await self.objects.put(key, jpeg)
        return jpeg


class Corpus:
    def __init__(
        self,
        library: Library,
        refs: Sequence[DocumentRef],
        documents: Sequence[Document],
        indexes: Sequence[retrieval.PageIndex],
    ) -> None:
        self.refs = refs
        self.documents = documents
        self._library = library
        self.indexes = indexes
        self._starts = [0, *itertools.accumulate(len(document.pages) for document in documents)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __contains__(self, ref: PageRef) -> bool:
        return 1 <= ref.document <= len(self.documents) and 1 <= ref.page <= len(self.document(ref).pages)

    def document(self, ref: PageRef) -> Document:
        return self.documents[ref.document - 1]

    def page(self, ref: PageRef) -> Page:
        return self.document(ref).pages[ref.page - 1]

    def index_of(self, ref: PageRef) -> int:
        return self._starts[ref.document - 1] + ref.page - 1

    def ref_at(self, index: int) -> PageRef:
        document = bisect.bisect_right(self._starts, index)
        return PageRef(document, int(index) - self._starts[document - 1] + 1)

    def extent(self, document: int) -> range:
        """The indexes of one document's pages."""
        return range(self._starts[document - 1], self._starts[document])

    def describe(self, refs: Iterable[PageRef]) -> str:
        """Pages as a person would name them."""
        return "; ".join(
            f"{'page' if len(pages) == 1 else 'pages'} {page_list(pages)}"
            + (f" of {self.refs[number - 1].name}" if len(self.refs) > 1 else "")
            for number, pages in by_document(refs).items()
        )

    async def similarity(self, query: str) -> NDArray[np.float64]:
        return await retrieval.similarity(self.indexes, query)

    async def best_pages(self, query: str, top: int) -> list[tuple[PageRef, float]]:
        scores = await self.similarity(query)
        return [(self.ref_at(index), float(scores[index])) for index in np.argsort(-scores, kind="stable")[:top]]

    async def search(self, query: str, top: int) -> list[SearchHit]:
        return [
            SearchHit(
                document=self.refs[ref.document - 1].name,
                document_id=self.refs[ref.document - 1].id,
                page=ref.page,
                page_label=self.page(ref).label,
                score=round(score, 4),
                snippet=" ".join(retrieval.snippet(self.page(ref), query).split()),
            )
            for ref, score in await self.best_pages(query, top)
        ]

    async def image(self, ref: PageRef, region: Box = WHOLE_PAGE) -> bytes:
        long_side = PAGE_PIXELS if region == WHOLE_PAGE else CROP_PIXELS
        return await self._library.image(self.refs[ref.document - 1], ref.page, long_side, region)

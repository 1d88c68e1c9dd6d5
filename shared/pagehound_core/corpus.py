"""The documents of one question, read-only, as one sequence of pages."""

import asyncio
import bisect
import functools
import itertools
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from pagehound_core import retrieval
from pagehound_core.documents.page_refs import PageRef, by_document, page_list
from pagehound_core.documents.types import WHOLE_PAGE, Box, Document, DocumentRef, Page
from pagehound_core.errors import PagehoundError
from pagehound_core.objects import ObjectStore
from pagehound_core.parsers import ParserPool
from pagehound_core.result import SearchHit
from pagehound_core.retrieval import visual
from pagehound_core.retrieval.cards import Card, Clues, Profile
from pagehound_core.retrieval.catalogue import MOST_OPENED, Catalogue, find_documents
from pagehound_core.settings import Settings

PAGE_PIXELS = 1024
CROP_PIXELS = 1500
_PAGES_KEPT_OPEN = 20_000


@dataclass
class _Revision:
    document: Document
    index: retrieval.PageIndex | None = None


class Library:
    """Stored revisions. They never change, so the latest ones used are kept open."""

    def __init__(self, objects: ObjectStore, settings: Settings) -> None:
        self.objects = objects
        self.settings = settings
        self.parsers = _parsers(settings.parser_seconds, settings.parser_megabytes)
        self.embedder = retrieval.configured_embedder(settings)
        self._open: OrderedDict[str, _Revision] = OrderedDict()

    async def add(self, ref: DocumentRef, document: Document) -> None:
        await self.objects.put(ref.document_key, (await asyncio.to_thread(document.model_dump_json)).encode())
        self._keep(ref, _Revision(document))

    async def document(self, ref: DocumentRef) -> Document:
        return (await self._revision(ref)).document

    async def index(self, ref: DocumentRef) -> retrieval.PageIndex:
        """Built and stored on first use."""
        revision = await self._revision(ref)
        revision.index = revision.index or await retrieval.PageIndex.open(
            revision.document, self.objects, ref.revision_prefix, self.embedder
        )
        return revision.index

    async def card(self, ref: DocumentRef) -> Card:
        """Stored on first use, so that a folder's documents need not all be opened for each question."""
        key = f"{ref.revision_prefix}/card-v2-{self.embedder.key}.safetensors"
        if stored := await self.objects.get(key):
            return Card.load(stored)
        card = (await self.index(ref)).card
        await self.objects.put(key, card.dump())
        return card

    async def corpus(self, refs: Sequence[DocumentRef]) -> "Corpus":
        return Corpus(self, refs, await asyncio.gather(*map(self.document, refs)))

    async def search(self, catalogue: Catalogue, query: str, top: int) -> list[SearchHit]:
        """In a collection's likeliest documents, with half the usual close reading, which takes most of the time."""
        leads = await find_documents(catalogue, query)
        refs = [lead.ref for lead in leads if lead.is_close][: max(top, MOST_OPENED)]
        return await (await self.corpus(refs)).search(query, top, briefly=True) if refs else []

    async def image(self, ref: DocumentRef, page: int, long_side: int = PAGE_PIXELS, region: Box = WHOLE_PAGE) -> bytes:
        """A JPEG, drawn on first use."""
        pdf = (await self.document(ref)).pdf
        corners = "-".join(f"{corner:.4f}" for corner in region)
        key = f"{ref.prefix}/images/{pdf}/{page}-{long_side}-{corners}.jpg"
        if (jpeg := await self.objects.get(key)) is None:
            from pagehound_core.documents.rendering import render_jpeg

            file = await self.objects.local_file(f"{ref.prefix}/{pdf}")
            jpeg = await self.parsers.run(render_jpeg, file, page, long_side, region)
            await self.objects.put(key, jpeg)
        return jpeg

    async def _revision(self, ref: DocumentRef) -> _Revision:
        return self._keep(ref, self._open.get(ref.document_key) or _Revision(await self._load(ref)))

    async def _load(self, ref: DocumentRef) -> Document:
        try:
            return await asyncio.to_thread(
                Document.model_validate_json, await self.objects.get(ref.document_key) or b""
            )
        except ValidationError:
            message = f"The stored copy of {ref.name} is missing or damaged: {ref.document_key}."
            raise PagehoundError("store_damaged", message) from None

    def _keep(self, ref: DocumentRef, revision: _Revision) -> _Revision:
        if self._open.pop(ref.document_key, None) is None:
            while self._open and sum(len(kept.document.pages) for kept in list(self._open.values())) > _PAGES_KEPT_OPEN:
                self._open.popitem(last=False)
        self._open[ref.document_key] = revision
        return revision


_parsers = functools.cache(ParserPool)


class Corpus:
    def __init__(
        self,
        library: Library,
        refs: Sequence[DocumentRef],
        documents: Sequence[Document],
    ) -> None:
        self.refs = refs
        self.documents = documents
        self.library = library
        self.warnings: list[str] = []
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

    async def indexes(self) -> list[retrieval.PageIndex]:
        return await asyncio.gather(*map(self.library.index, self.refs))

    async def similarity(self, query: str, *, briefly: bool = False) -> NDArray[np.float64]:
        names = [ref.name for ref in self.refs]
        by_text = await retrieval.similarity(await self.indexes(), query, names, briefly=briefly)
        revisions = list(zip(self.refs, self.documents, strict=True))
        return await visual.fused(by_text, query, revisions, self.library.objects, self.library.settings)

    async def best_pages(self, query: str, top: int, *, briefly: bool = False) -> list[tuple[PageRef, float]]:
        scores = await self.similarity(query, briefly=briefly)
        return [(self.ref_at(index), float(scores[index])) for index in np.argsort(-scores, kind="stable")[:top]]

    async def search(self, query: str, top: int, *, briefly: bool = False) -> list[SearchHit]:
        return [
            SearchHit(
                document=self.refs[ref.document - 1].name,
                document_id=self.refs[ref.document - 1].id,
                page=ref.page,
                page_label=self.page(ref).label,
                location=self.page(ref).location,
                caption=retrieval.matching_caption(self.page(ref), query),
                score=round(score, 4),
                snippet=" ".join(retrieval.snippet(self.page(ref), query).split()),
            )
            for ref, score in await self.best_pages(query, top, briefly=briefly)
        ]

    async def image(self, ref: PageRef, region: Box = WHOLE_PAGE) -> bytes:
        long_side = PAGE_PIXELS if region == WHOLE_PAGE else CROP_PIXELS
        return await self.library.image(self.refs[ref.document - 1], ref.page, long_side, region)


class CardCatalogue:
    """Documents that are at hand, such as a folder's."""

    def __init__(self, library: Library, refs: Sequence[DocumentRef]) -> None:
        self.embedder = library.embedder
        self._library = library
        self._refs = refs

    async def shortlist(self, clues: Clues, vector: NDArray[np.float32]) -> list[tuple[DocumentRef, Profile]]:
        return [(ref, (await self._library.card(ref)).profile(ref.name, clues, vector)) for ref in self._refs]

    async def take(self, refs: Sequence[DocumentRef]) -> list[DocumentRef]:
        return list(refs)

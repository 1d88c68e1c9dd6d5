"""What search knows about one revision of a document."""

import asyncio
from collections.abc import Mapping
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from pagehound_core import encoders
from pagehound_core.documents.types import Document
from pagehound_core.objects import ObjectStore
from pagehound_core.retrieval import passages
from pagehound_core.retrieval.abbreviations import defined_abbreviations
from pagehound_core.retrieval.finance import STATEMENTS, statement_likeness
from pagehound_core.retrieval.lexical import Stream, term_codes
from pagehound_core.retrieval.traits import TRAITS, page_traits

# Rename it whenever what is stored changes: older documents are then indexed again when opened.
_FILE = "pages-v1.safetensors"

Arrays = Mapping[str, NDArray[Any]]


async def build_index(document: Document, objects: ObjectStore, prefix: str) -> None:
    """Stores the document's index under `prefix`, unless it is there."""
    await _stored(document, objects, prefix)


class PageIndex:
    """Never changes, so any number of threads may search it."""

    def __init__(self, document: Document, arrays: Arrays) -> None:
        self.document = document
        self.chunks, self.headings, self.sections, self.tokens = (
            Stream(arrays[f"{name}.codes"], arrays[f"{name}.lengths"])
            for name in ("chunks", "headings", "sections", "tokens")
        )
        self.chunks_in_page = arrays["chunks_in_page"]
        self.vectors = arrays["vectors"].astype(np.float32)
        self.statements = arrays["statements"]
        self.traits = arrays["traits"]
        self.tops = [passages.page_top(body) for body in passages.page_bodies(document)]
        self.abbreviations = defined_abbreviations("\n".join(page.text for page in document.pages))

    @classmethod
    async def open(cls, document: Document, objects: ObjectStore, prefix: str) -> "PageIndex":
        stored = await _stored(document, objects, prefix)
        return await asyncio.to_thread(lambda: cls(document, safetensors.numpy.load(stored)))


async def _stored(document: Document, objects: ObjectStore, prefix: str) -> bytes:
    key = f"{prefix}/{_FILE}"
    if stored := await objects.get(key):
        return stored
    built = await asyncio.to_thread(lambda: safetensors.numpy.save(_arrays(document)))
    # Another kind of processor may round differently, so whoever finished first is kept.
    if stored := await objects.get(key):
        return stored
    await objects.put(key, built)
    return built


def _arrays(document: Document) -> dict[str, NDArray[Any]]:
    pages = document.pages
    spans = [passages.chunk_spans(page.text) for page in pages]
    chunks = [page.text[start:end] for page, own in zip(pages, spans, strict=True) for start, end in own]
    bodies = passages.page_bodies(document)
    titles = passages.page_titles(document)
    headings = [f"{passages.page_top(body)}\n{title}" for body, title in zip(bodies, titles, strict=True)]
    digests = passages.page_digests(bodies)
    streams = {
        "chunks": Stream.of(map(term_codes, chunks)),
        "headings": Stream.of(map(term_codes, headings)),
        "sections": Stream.of(map(term_codes, passages.page_sections(document))),
        "tokens": Stream.of(sorted(set(encoders.token_ids(chunk))) for chunk in chunks),
    }
    return {
        **{f"{name}.codes": stream.codes for name, stream in streams.items()},
        **{f"{name}.lengths": stream.lengths for name, stream in streams.items()},
        "chunks_in_page": np.array([len(own) for own in spans], np.int64),
        "vectors": (encoders.embed(digests) * np.array(list(map(bool, digests)))[:, None]).astype(np.float16),
        "statements": np.array([statement_likeness(page.text) for page in pages]).reshape(-1, len(STATEMENTS)),
        "traits": np.array([page_traits(page) for page in pages]).reshape(-1, len(TRAITS)),
    }

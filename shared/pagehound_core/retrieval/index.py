"""What search knows about one revision of a document."""

import asyncio
import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from pagehound_core import encoders
from pagehound_core.documents.types import Document
from pagehound_core.objects import ObjectStore
from pagehound_core.retrieval import passages
from pagehound_core.retrieval.abbreviations import defined_abbreviations
from pagehound_core.retrieval.captions import captions_of, searched_text
from pagehound_core.retrieval.cards import Card
from pagehound_core.retrieval.embedders import BUILT_IN, Embedder
from pagehound_core.retrieval.finance import STATEMENTS, statement_likeness
from pagehound_core.retrieval.languages import folded, is_english
from pagehound_core.retrieval.lexical import Stream, term_codes
from pagehound_core.retrieval.traits import TRAITS, page_traits

# Rename it whenever what is stored changes: older documents are then indexed again when opened.
_FILE = "pages-v4-{embedder}.safetensors"
_PAGES_SAMPLED = 20
_CAPTION_CHARACTERS = 500

Arrays = Mapping[str, NDArray[Any]]


async def build_index(document: Document, objects: ObjectStore, prefix: str, embedder: Embedder = BUILT_IN) -> None:
    """Stores the document's index under `prefix`, unless it is there."""
    await _stored(document, objects, prefix, embedder)


class PageIndex:
    """Never changes, so any number of threads may search it."""

    def __init__(self, document: Document, arrays: Arrays, embedder: Embedder) -> None:
        self.document = document
        self.embedder = embedder
        self.texts = [searched_text(page) for page in document.pages]
        self.chunks, self.headings, self.sections, self.tokens = (
            Stream(arrays[f"{name}.codes"], arrays[f"{name}.lengths"])
            for name in ("chunks", "headings", "sections", "tokens")
        )
        self.chunks_in_page = arrays["chunks_in_page"]
        self.vectors = arrays["vectors"].astype(np.float32)
        self.statements = arrays["statements"]
        self.traits = arrays["traits"]
        notes = json.loads(arrays["notes"].tobytes())
        self.english: bool = notes["english"]
        self.tops: list[str] = notes["tops"]
        self.abbreviations: dict[str, str] = notes["abbreviations"]

    @cached_property
    def folded_texts(self) -> list[str]:
        return [folded(text) for text in self.texts]

    @cached_property
    def card(self) -> Card:
        pages = np.arange(len(self.texts))
        streams = [(self.chunks, np.repeat(pages, self.chunks_in_page)), (self.sections, pages)]
        return Card.of(self.document, streams, self.vectors)

    @classmethod
    async def open(
        cls, document: Document, objects: ObjectStore, prefix: str, embedder: Embedder = BUILT_IN
    ) -> "PageIndex":
        stored = await _stored(document, objects, prefix, embedder)
        return await asyncio.to_thread(lambda: cls(document, safetensors.numpy.load(stored), embedder))


async def _stored(document: Document, objects: ObjectStore, prefix: str, embedder: Embedder) -> bytes:
    key = f"{prefix}/{_FILE.format(embedder=embedder.key)}"
    if stored := await objects.get(key):
        return stored
    built = await asyncio.to_thread(lambda: safetensors.numpy.save(_arrays(document, embedder)))
    # Another kind of processor may round differently, so whoever finished first is kept.
    if stored := await objects.get(key):
        return stored
    await objects.put(key, built)
    return built


def _arrays(document: Document, embedder: Embedder) -> dict[str, NDArray[Any]]:
    pages = document.pages
    texts = [searched_text(page) for page in pages]
    spans = [passages.chunk_spans(text) for text in texts]
    chunks = [text[start:end] for text, own in zip(texts, spans, strict=True) for start, end in own]
    bodies = passages.page_bodies(document)
    titles = passages.page_titles(document)
    headings = [f"{passages.page_top(body)}\n{title}" for body, title in zip(bodies, titles, strict=True)]
    captions = [" ".join(captions_of(page))[:_CAPTION_CHARACTERS] for page in pages]
    digests = [" ".join(parts).strip() for parts in zip(captions, embedder.page_texts(bodies), strict=True)]
    streams = {
        "chunks": Stream.of(map(term_codes, chunks)),
        "headings": Stream.of(map(term_codes, headings)),
        "sections": Stream.of(map(term_codes, passages.page_sections(document))),
        "tokens": Stream.of(sorted(set(encoders.token_ids(chunk))) for chunk in chunks),
    }
    sample = " ".join(page.text[:1000] for page in pages[:: len(pages) // _PAGES_SAMPLED + 1])
    notes = {
        "english": is_english(sample) is not False,
        "tops": list(map(passages.page_top, bodies)),
        "abbreviations": defined_abbreviations("\n".join(page.text for page in pages)),
    }
    return {
        "notes": np.frombuffer(json.dumps(notes).encode(), np.uint8),
        **{f"{name}.codes": stream.codes for name, stream in streams.items()},
        **{f"{name}.lengths": stream.lengths for name, stream in streams.items()},
        "chunks_in_page": np.array([len(own) for own in spans], np.int64),
        "vectors": _vectors(digests, embedder),
        "statements": np.array([statement_likeness(page.text) for page in pages]).reshape(-1, len(STATEMENTS)),
        "traits": np.array([page_traits(page) for page in pages]).reshape(-1, len(TRAITS)),
    }


def _vectors(texts: list[str], embedder: Embedder) -> NDArray[np.float16]:
    """Zeros for an empty text, which endpoints refuse."""
    filled = [place for place, text in enumerate(texts) if text]
    found = embedder.embed_for_index([texts[place] for place in filled]) if filled else np.zeros((0, 1))
    vectors = np.zeros((len(texts), found.shape[1]), np.float16)
    vectors[filled] = found
    return vectors

"""What choosing among documents needs to know of each, which is far less than searching one does."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from pagehound_core.documents.types import Document
from pagehound_core.retrieval.analysis import terms
from pagehound_core.retrieval.lexical import Stream, code, term_codes
from pagehound_core.retrieval.query import Query

_YEAR = re.compile(r"(?<![\d.,])(?:19|20)\d\d(?!\d)")
_FRONT_CHARACTERS = 3000
_MOST_CLUES = 48
_FREQUENT = 0.75


@dataclass(frozen=True)
class Clues:
    """The terms of a query that may tell documents apart."""

    topic: str
    codes: list[int]
    is_name: NDArray[np.bool_]
    is_year: NDArray[np.bool_]

    @classmethod
    def of(cls, text: str) -> "Clues":
        query = Query.parse(text)
        words = re.findall(r"[^\W\d_]+", query.topic)
        names = [word for word in words if len(word) > 1 and not word.islower()]
        # File names run words together: BESTBUY_2019.
        names += [first + second for first, second in pairwise(words) if first.istitle() and second.istitle()]
        named = [code(term) for name in names for term in terms(name)]
        named += (latest := [_own_year(year) for year in sorted(_YEAR.findall(query.topic))[-1:]])
        codes = list(dict.fromkeys([*named, *map(code, query.terms)]))[:_MOST_CLUES]
        return cls(query.topic, codes, np.isin(codes, named), np.isin(codes, latest))


@dataclass(frozen=True)
class Profile:
    """Where a document has each clue."""

    in_name: NDArray[np.bool_]
    in_front: NDArray[np.bool_]
    on_pages: NDArray[np.bool_]
    """A row for each clue."""
    meaning: float = 0
    """The closest page's cosine."""

    @property
    def shares(self) -> NDArray[np.float64]:
        """Of its pages."""
        shares: NDArray[np.float64] = self.on_pages.sum(axis=1) / max(self.on_pages.shape[1], 1)
        return shares


@dataclass(frozen=True)
class Card:
    codes: NDArray[np.uint32]
    """Sorted, and repeated for each page that has the term, itself or in its sections' titles and topics."""
    pages: NDArray[np.uint32]
    """From 0."""
    front: NDArray[np.uint32]
    """The terms that say what it is: its title, its first page and its year."""
    vectors: NDArray[np.float16]

    @classmethod
    def of(cls, document: Document, streams: Sequence[tuple[Stream, NDArray[Any]]], vectors: NDArray[Any]) -> "Card":
        """Each stream comes with the page of each of its texts."""
        pairs = [
            stream.codes.astype(np.uint64) << 32 | np.repeat(pages, stream.lengths).astype(np.uint64)
            for stream, pages in streams
        ]
        distinct = np.unique(np.concatenate(pairs))
        outline = document.outline
        cover = next((page.text for page in document.pages if page.text), "")[:_FRONT_CHARACTERS]
        front = term_codes(" ".join(filter(None, [outline.title, outline.document_type, outline.topic, cover])))
        years = Counter(year for page in document.pages for year in sorted(set(_YEAR.findall(page.text))))
        # A report speaks of the year before about as often as of its own.
        frequent = [year for year, count in years.items() if count >= _FREQUENT * max(years.values())]
        front += [_own_year(max(frequent))] if frequent else []
        codes, pages = (distinct >> 32).astype(np.uint32), distinct.astype(np.uint32)
        return cls(codes, pages, np.unique(np.array(front, np.uint32)), vectors.astype(np.float16))

    @classmethod
    def load(cls, stored: bytes) -> "Card":
        return cls(**safetensors.numpy.load(stored))

    def dump(self) -> bytes:
        return safetensors.numpy.save({name: getattr(self, name) for name in self.__dataclass_fields__})

    def profile(self, name: str, clues: Clues, vector: NDArray[np.float32] | None = None) -> Profile:
        wanted = np.array(clues.codes, np.uint32)
        on_pages = np.zeros((len(wanted), len(self.vectors)), bool)
        for row, start, end in zip(
            on_pages, *(self.codes.searchsorted(wanted, side) for side in ("left", "right")), strict=True
        ):
            row[self.pages[start:end]] = True
        meaning = 0.0
        if vector is not None and self.vectors.shape[1] == len(vector):
            meaning = float(np.einsum("pd,d->p", self.vectors.astype(np.float32), vector).max())
        return Profile(np.isin(wanted, name_codes(name)), np.isin(wanted, self.front), on_pages, meaning)


def name_codes(name: str) -> list[int]:
    """Of a file's name, in which words may run together: FootLocker_2022Q2."""
    stem = re.sub(r"\.\w{1,5}$", "", name)
    codes = term_codes(f"{stem} {re.sub(r'(?<=[a-z])(?=[A-Z])', ' ', stem)}")
    return sorted({*codes, *map(_own_year, _YEAR.findall(stem)[:1])})


def _own_year(year: str) -> int:
    """A report mentions many years, but is about one."""
    return code(f"year:{year}")

"""Several documents, searched as one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pagehound_core.retrieval.cards import Clues
from pagehound_core.retrieval.catalogue import aboutness
from pagehound_core.retrieval.index import PageIndex
from pagehound_core.retrieval.lexical import Scores, Stream
from pagehound_core.retrieval.passages import chunk_spans

_DOCUMENT_WEIGHT = 2


class Shelf:
    """Pools the documents' statistics, which is what makes their scores comparable."""

    def __init__(self, indexes: Sequence[PageIndex]) -> None:
        if len({index.embedder.name for index in indexes}) > 1:
            raise ValueError("Vectors of different embedders cannot be compared.")
        self.indexes = indexes
        self.embedder = indexes[0].embedder
        self.chunks = Stream.join([index.chunks for index in indexes])
        self.headings = Stream.join([index.headings for index in indexes])
        self.sections = Stream.join([index.sections for index in indexes])
        self.tokens = Stream.join([index.tokens for index in indexes])
        self.texts = [text for index in indexes for text in index.texts]
        self._tops = [top for index in indexes for top in index.tops]
        self.pages = len(self.texts)
        self.english = 2 * sum(len(index.texts) for index in indexes if index.english) > self.pages
        chunks_in_page = np.concatenate([index.chunks_in_page for index in indexes])
        self._first_chunks = chunks_in_page.cumsum() - chunks_in_page
        self._page_of_chunk = np.repeat(np.arange(self.pages), chunks_in_page)
        self._document_of_page = np.repeat(np.arange(len(indexes)), [len(index.tops) for index in indexes])

    def page_sum(self, by_chunk: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(by_chunk, self._first_chunks, axis=-1)

    def page_max(self, by_chunk: Scores) -> Scores:
        return np.maximum.reduceat(by_chunk, self._first_chunks, axis=-1)

    def around(self, by_chunk: Scores, combine: np.ufunc) -> Scores:
        """For each passage: a chunk and the next one on its page."""
        passages: Scores = combine(by_chunk, _shifted(by_chunk, self._page_of_chunk, -1))
        return passages

    def shifted(self, by_page: Scores, step: int) -> Scores:
        """Each page gets the value of the one `step` before it in its document, or 0."""
        return _shifted(by_page, self._document_of_page, step)

    def document_bonus(self, query: str, names: Sequence[str]) -> Scores:
        """Favours the documents that the query is about."""
        if len(self.indexes) == 1:
            return np.zeros(self.pages)
        clues = Clues.of(query)
        profiles = [index.card.profile(name, clues) for index, name in zip(self.indexes, names, strict=True)]
        bonus = aboutness(profiles, clues).sum(axis=0)
        by_page: Scores = _DOCUMENT_WEIGHT * (bonus - bonus.max())[self._document_of_page]
        return by_page

    def best_passages(self, page: int, promise: Scores, count: int) -> list[str]:
        """The page's most promising passages that do not overlap, each led by the top of the page."""
        text = self.texts[page]
        spans = chunk_spans(text)
        own = promise[self._first_chunks[page] :][: max(len(spans) - 1, 1)]
        chosen: list[int] = []
        for chunk in np.argsort(-own, kind="stable").tolist():
            if len(chosen) < count and all(abs(chunk - other) > 1 for other in chosen):
                chosen.append(chunk)
        return [
            (f"{self._tops[page]}\n" if chunk else "") + text[spans[chunk][0] : spans[chunk : chunk + 2][-1][1]]
            for chunk in chosen
        ]


def _shifted(values: Scores, groups: NDArray[Any], step: int) -> Scores:
    sources = np.arange(len(groups)) - step
    inside = sources.clip(0, len(groups) - 1)
    moved: Scores = values[..., inside] * ((inside == sources) & (groups[inside] == groups))
    return moved

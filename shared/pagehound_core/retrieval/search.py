"""Scores pages for a query."""

import asyncio
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pagehound_core.encoders import relevance
from pagehound_core.retrieval.analysis import terms
from pagehound_core.retrieval.index import PageIndex
from pagehound_core.retrieval.snippets import snippet


async def similarity(indexes: Sequence[PageIndex], query: str) -> NDArray[np.float64]:
    """A score from 0 to 1 for every page of the documents, in order."""
    return await asyncio.to_thread(_similarity, indexes, query)


def _similarity(indexes: Sequence[PageIndex], query: str) -> NDArray[np.float64]:
    pages = [page for index in indexes for page in index.document.pages]
    bags = [Counter(terms(page.text)) for page in pages]
    scores = np.zeros(len(pages))
    for term in sorted(set(terms(query))):
        counts = np.array([bag[term] for bag in bags])
        scores += np.log((len(pages) + 1) / ((counts > 0).sum() + 0.5)) * counts / (counts + 1.2)
    scores /= 2 * scores.max(initial=1e-9)
    best = np.argsort(-scores, kind="stable")[:20]
    logits = relevance(query, [snippet(pages[place], query, 600) for place in best])
    scores[best] += 0.5 / (1 + np.exp(-logits / 3))
    return scores

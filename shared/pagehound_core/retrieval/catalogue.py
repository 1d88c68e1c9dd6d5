"""Finds the documents of a collection that a query is about."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from pagehound_core.documents.types import DocumentRef
from pagehound_core.retrieval.cards import Clues, Profile
from pagehound_core.retrieval.embedders import Embedder
from pagehound_core.retrieval.lexical import Scores, rarity

MOST_OPENED = 5
"""Documents, by one search."""
_IN_NAME = 0.6
_IN_FRONT = 0.4
_NAMES = 2.0
_WORDS = 0.5
_BEST_PAGE = 2.0
_MEANING = 2.0
_MARGIN = 2.0
_NAMED = 1.2


class Catalogue(Protocol):
    """The documents that a question may draw on."""

    embedder: Embedder

    async def shortlist(self, clues: Clues, vector: NDArray[np.float32]) -> list[tuple[DocumentRef, Profile]]:
        """At least the likeliest, in an order that does not change."""

    async def take(self, refs: Sequence[DocumentRef]) -> list[DocumentRef]:
        """Called before a question reads them. Gives those that it still may."""


@dataclass(frozen=True)
class Lead:
    ref: DocumentRef
    is_close: bool
    """To the best."""
    is_named: bool
    """The query names something that no better document is about, as a comparison does."""
    is_subject: bool
    """It is about a name in the query, as the others are not."""


async def find_documents(catalogue: Catalogue, query: str) -> list[Lead]:
    """Named documents first, then the others from best to worst."""
    clues, embedder = Clues.of(query), catalogue.embedder
    [vector] = await asyncio.to_thread(embedder.embed_for_index, [embedder.query_text(clues.topic)])
    if not (found := await catalogue.shortlist(clues, vector)):
        return []
    profiles = [profile for _, profile in found]
    about = aboutness(profiles, clues)
    meaning = embedder.on_fitted_scale(np.array([profile.meaning for profile in profiles]))
    content = _BEST_PAGE * _best_page(profiles) + _MEANING * meaning
    scores = about.sum(axis=0) + content
    named = _named(profiles, clues, about, scores)
    order = dict.fromkeys([*named, *np.argsort(-scores, kind="stable").tolist()])
    close = scores >= scores.max() - _MARGIN
    subjects = (about * _titled(profiles))[clues.is_name & ~clues.is_year].max(axis=0, initial=0) >= _NAMED
    return [Lead(found[at][0], at in named or bool(close[at]), at in named, bool(subjects[at])) for at in order]


def aboutness(profiles: Sequence[Profile], clues: Clues) -> Scores:
    """How much more each document (a column) is about each clue (a row) than the others, as with a company's name."""
    strengths = np.array(
        [np.sqrt(each.shares) + _IN_NAME * each.in_name + _IN_FRONT * each.in_front for each in profiles]
    ).T
    # A name that most documents use, such as EBITDA, is a subject and not whose document it is.
    lacking = (strengths == 0).mean(axis=1)
    weights = (strengths.max(axis=1) - strengths.mean(axis=1)) * np.where(clues.is_name, 1 + _NAMES * lacking, _WORDS)
    about: Scores = strengths * weights[:, None]
    return about


def _best_page(profiles: Sequence[Profile]) -> Scores:
    """The share of the query that each document has on one page, rare words counting most."""
    weights = rarity(np.hstack([profile.on_pages for profile in profiles]).astype(float))
    best = [np.einsum("c,cp->p", weights, profile.on_pages).max() for profile in profiles]
    shares: Scores = np.array(best) / (weights.sum() + 1e-9)
    return shares


def _titled(profiles: Sequence[Profile]) -> NDArray[np.bool_]:
    return np.array([profile.in_name | profile.in_front for profile in profiles]).T


def _named(profiles: Sequence[Profile], clues: Clues, about: Scores, scores: Scores) -> list[int]:
    """The best document, then the best for each name that those before it are not about."""
    titled, chosen = _titled(profiles), [int(scores.argmax())]
    while True:
        covered = titled[:, chosen].any(axis=1) | ~clues.is_name
        gains = ((about - about[:, chosen].max(axis=1, keepdims=True)) * titled)[~covered].max(axis=0, initial=0)
        if gains.max() < _NAMED:
            return chosen
        chosen.append(int(np.where(gains >= _NAMED, scores, -np.inf).argmax()))

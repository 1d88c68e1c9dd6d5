"""Scores pages for a query: all of them quickly, then the best few closely."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from pagehound_core import encoders
from pagehound_core.retrieval.index import PageIndex
from pagehound_core.retrieval.lexical import Scores
from pagehound_core.retrieval.query import Query
from pagehound_core.retrieval.shelf import Shelf
from pagehound_core.retrieval.signals import Signals, quick_signals, suits_english_models

Weights = Mapping[str, float]

_CANDIDATES = 12
_CANDIDATES_BY_MEANING = 3
_READ_TWICE = 6
_READ_BRIEFLY = 8
_NEIGHBOUR_DECAY = 0.6
_NEIGHBOUR_RADIUS = 4
_LOGIT_SPREAD = 3
# A typical evidence page scores about a half. Neither constant affects the order.
_MIDDLE_SUM = 7
_SUM_SPREAD = 2


async def similarity(
    indexes: Sequence[PageIndex], query: str, names: Sequence[str] = (), *, briefly: bool = False
) -> Scores:
    """A score from 0 to 1 for every page of the documents, in order. `names` are those of their files."""
    return await asyncio.to_thread(_similarity, indexes, query, names or [""] * len(indexes), briefly)


def _similarity(indexes: Sequence[PageIndex], text: str, names: Sequence[str], briefly: bool) -> Scores:
    pages = sum(len(index.document.pages) for index in indexes)
    if not pages or not text.strip():
        return np.zeros(pages)
    shelf, query = Shelf(indexes), Query.parse(text)
    signals, promise = quick_signals(shelf, query)
    bonus = shelf.document_bonus(text, names)
    quick = weigh(signals, _weights()["quick"]) + bonus
    signals |= close_signals(shelf, query, quick, signals["meaning"], promise, briefly=briefly)
    final = weigh(signals, _weights()["final"]) + bonus
    return _sigmoid((final - _MIDDLE_SUM) / _SUM_SPREAD)


def weigh(signals: Signals, weights: Weights) -> Scores:
    total: Scores = np.sum([signals[name] * weight for name, weight in weights.items()], axis=0)
    return total


def close_signals(
    shelf: Shelf, query: Query, quick: Scores, meaning: Scores, promise: Scores, *, briefly: bool = False
) -> Signals:
    """What the models make of the candidates' best passages."""
    # A page that shares no word with the query gets its chance, however many others do.
    ranked = [*_best(quick, _CANDIDATES), *_best(meaning, _CANDIDATES_BY_MEANING)]
    candidates = [page for page in dict.fromkeys(ranked) if shelf.texts[page]][: _READ_BRIEFLY if briefly else None]
    twice = 0 if briefly else _READ_TWICE
    passages = [shelf.best_passages(page, promise, 1 + (rank < twice)) for rank, page in enumerate(candidates)]
    if suits_english_models(shelf, query):
        relevance, closeness = _relevance(query, passages), _closeness(shelf, query, passages)
    else:
        relevance = meaning[candidates]
        closeness = _closeness(shelf, query, passages) if shelf.embedder.multilingual else relevance

    def for_all_pages(values: Scores) -> Scores:
        """Pages that were not read count as the worst of those that were."""
        spread = np.full(shelf.pages, values.min() if candidates else 0.0)
        spread[candidates] = values
        return spread

    odds = np.exp(quick - quick.max())
    steps = [step for step in range(-_NEIGHBOUR_RADIUS, _NEIGHBOUR_RADIUS + 1) if step]
    nearby = [_NEIGHBOUR_DECAY ** abs(step) * shelf.shifted(odds / odds.sum(), step) for step in steps]
    return {
        "cross_encoder": for_all_pages(relevance),
        "passage_meaning": for_all_pages(closeness),
        "near_likely_pages": np.sum(nearby, axis=0),
    }


def _relevance(query: Query, passages: list[list[str]]) -> Scores:
    logits = iter(encoders.relevance(query.topic, [passage for own in passages for passage in own]))
    return _sigmoid(np.array([max(next(logits) for _ in own) for own in passages], float) / _LOGIT_SPREAD)


def _closeness(shelf: Shelf, query: Query, passages: list[list[str]]) -> Scores:
    embedder = shelf.embedder
    vectors = embedder.embed([embedder.query_text(query.topic), *(own[0] for own in passages)])
    return embedder.on_fitted_scale(np.einsum("pd,d->p", vectors[1:], vectors[0]).astype(float))


def _best(scores: Scores, count: int) -> list[int]:
    return [int(page) for page in np.argsort(-scores, kind="stable")[:count]]


def _sigmoid(values: Scores) -> Scores:
    squashed: Scores = 1 / (1 + np.exp(-values))
    return squashed


@cache
def _weights() -> dict[str, Weights]:
    """Written by `benchmarks/fit_search.py`."""
    return dict(json.loads(files(__package__).joinpath("weights.json").read_text()))

"""The quick evidence, for every page, that it bears on a query."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pagehound_core import encoders
from pagehound_core.errors import ModelError
from pagehound_core.retrieval import finance
from pagehound_core.retrieval.abbreviations import other_forms
from pagehound_core.retrieval.languages import is_english, word_parts
from pagehound_core.retrieval.lexical import (
    Scores,
    code,
    rarity,
    saturate,
    share_of_best,
    term_codes,
    weighted_sum,
)
from pagehound_core.retrieval.query import Query
from pagehound_core.retrieval.references import reference_signals
from pagehound_core.retrieval.shelf import Shelf
from pagehound_core.retrieval.traits import TRAITS, asked_traits

Signals = dict[str, Scores]

_MAX_TOKENS = 48
# Outside English, the built-in embedder still knows names and loan words.
_TRUST_OUTSIDE_ENGLISH = 0.25


def quick_signals(shelf: Shelf, query: Query) -> tuple[Signals, Scores]:
    """The signals of each page, and the promise of the passage around each chunk."""
    lexical, by_words = _lexical(shelf, query)
    dense, by_meaning = _dense(shelf, query) if suits_english_models(shelf, query) else _any_language(shelf, query)
    signals = lexical | dense
    signals["after_match"] = shelf.shifted(signals["words"] ** 2, 1)
    pointed = _references(shelf, query)
    signals["after_reference"] = shelf.shifted(np.max(list(pointed.values()), axis=0), 1)
    traits = np.concatenate([index.traits for index in shelf.indexes]) * asked_traits(query.topic)
    signals |= pointed | _statements(shelf, query) | dict(zip(TRAITS, traits.T, strict=True))
    return signals, by_words + by_meaning


def suits_english_models(shelf: Shelf, query: Query) -> bool:
    asked_in_english = is_english(query.text)
    if asked_in_english and not shelf.embedder.multilingual:
        return True
    return shelf.english and asked_in_english is not False


def _singles(codes: Sequence[int]) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(zip(codes)))


def _pairs(codes: Sequence[int]) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(pairwise(codes)))


def _lexical(shelf: Shelf, query: Query) -> tuple[Signals, Scores]:
    codes = [code(term) for term in query.terms]
    words = _singles(codes)
    wordings = finance.report_wordings(query.topic)
    wordings += [form for index in shelf.indexes for form in other_forms(index.abbreviations, query.topic)]
    reworded = [term_codes(part) for wording in wordings for part in wording.split(",")]
    synonyms = list(dict.fromkeys(tuple(phrase) for phrase in reworded if phrase))
    page_lengths = shelf.page_sum(shelf.chunks.lengths)

    def bm25(phrases: list[tuple[int, ...]]) -> tuple[Scores, Scores, Scores]:
        """Each phrase's weight, its match with each page, and each passage's score."""
        in_chunks = shelf.chunks.count(phrases)
        in_pages = shelf.page_sum(in_chunks)
        weights = rarity(in_pages)
        in_passages = saturate(shelf.around(in_chunks, np.add), np.ones(1, np.int64))
        return weights, saturate(in_pages, page_lengths), weighted_sum(weights, in_passages)

    weights, in_pages, passages = bm25(words)
    pair_weights, pairs_in_pages, pair_passages = bm25(_pairs(codes))
    synonym_weights, synonyms_in_pages, synonym_passages = bm25(synonyms)
    pages = weighted_sum(weights, in_pages)
    total = weights.sum() + 1
    # A question in two parts needs a second page, for the words that the best one lacks.
    left_over = weights * (in_pages[:, pages.argmax()] == 0)
    headings = saturate(shelf.headings.count(words), shelf.headings.lengths)
    sections = shelf.sections.count(words)
    signals = {
        "words": share_of_best(pages),
        "coverage": weighted_sum(weights, np.sign(in_pages)) / total,
        "left_over_words": weighted_sum(left_over, in_pages) / (left_over.sum() + 2),
        "word_pairs": weighted_sum(pair_weights, pairs_in_pages) / (pair_weights.sum() + 2),
        "synonyms": weighted_sum(synonym_weights, synonyms_in_pages) / (synonym_weights.sum() + 2),
        "heading_words": weighted_sum(weights, headings) / total,
        "section_words": weighted_sum(weights, np.sign(sections)) / total,
    }
    return signals, (passages + (pair_passages + synonym_passages) / 2) / total


def _meaning(shelf: Shelf, query: Query) -> Scores:
    embedder = shelf.embedder
    vector = embedder.embed_for_index([embedder.query_text(query.topic)])[0]
    filled = [index.vectors.any(axis=1) for index in shelf.indexes]
    stored = [index.vectors[own] for index, own in zip(shelf.indexes, filled, strict=True) if own.any()]
    if any(vectors.shape[1] != len(vector) for vectors in stored):
        raise ModelError(
            "model_rejected",
            "The embedding endpoint now serves another model under the same name. "
            "Give it a new name, and set PAGEHOUND_EMBEDDING_MODEL to that.",
        )
    meaning = np.zeros(shelf.pages)
    if stored:
        cosines = np.concatenate([np.einsum("pd,d->p", vectors, vector) for vectors in stored])
        meaning[np.concatenate(filled)] = embedder.on_fitted_scale(cosines.astype(float))
    return meaning


def _any_language(shelf: Shelf, query: Query) -> tuple[Signals, Scores]:
    """The English models' signals would be noise, so their weights go to what does work."""
    parts = word_parts(query.terms, [text for index in shelf.indexes for text in index.folded_texts])
    meaning = _meaning(shelf, query)
    if not shelf.embedder.multilingual:
        meaning = _TRUST_OUTSIDE_ENGLISH * meaning + (1 - _TRUST_OUTSIDE_ENGLISH) * parts
    return {"meaning": meaning, "related_words": parts}, np.zeros(len(shelf.chunks.lengths))


def _dense(shelf: Shelf, query: Query) -> tuple[Signals, Scores]:
    content = " ".join(word for word in query.topic.split() if term_codes(word))
    tokens = list(dict.fromkeys(encoders.token_ids(content)))[:_MAX_TOKENS]
    found = shelf.page_sum(shelf.tokens.count([(token,) for token in tokens])) > 0
    weights = np.log1p(shelf.pages / (found.sum(axis=1) + 1))
    nearest = np.array([shelf.tokens.highest(row) for row in encoders.token_closeness(tokens, shelf.tokens.codes)])
    nearest = nearest.reshape(len(tokens), len(shelf.chunks.lengths))
    passages = weighted_sum(weights, shelf.around(nearest, np.maximum)) / (weights.sum() + 1e-9)
    signals = {
        "meaning": _meaning(shelf, query),
        "related_words": shelf.page_max(passages),
    }
    return signals, passages


def _references(shelf: Shelf, query: Query) -> Signals:
    found = [reference_signals(index.document, query.topic) for index in shelf.indexes]
    return {name: np.concatenate([own[name] for own in found]) for name in found[0]}


def _statements(shelf: Shelf, query: Query) -> Signals:
    likeness = np.concatenate([index.statements for index in shelf.indexes])
    return {
        "statement_named": (likeness * finance.named_statements(query.text)).max(axis=1),
        "statement_needed": (likeness * finance.needed_statements(query.topic)).max(axis=1),
    }

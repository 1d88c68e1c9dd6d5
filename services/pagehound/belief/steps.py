"""The steps that open a round with its pages, and learn from what they held."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from pagehound.belief import arithmetic, choice
from pagehound_core.answers.schemas import field_names
from pagehound_core.answers.types import SchemaType
from pagehound_core.context import StepContext
from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.follow_ups import opening_queries
from pagehound_core.state import QuestionState

_LIKELY_PAGES = 7
_LIKELY_SHARE_OF_BEST = 0.6
_SLOTS_FOR_LIKELY = 2
_SLOTS_FOR_REVISITS = 2


async def select(state: QuestionState, context: StepContext) -> QuestionState:
    corpus = context.corpus
    queries = state.queries or _first_queries(state)
    similarity = np.array([await corpus.similarity(query) for query in queries]).round(4)
    state = state.but(round=state.round + 1, queries=queries, useful=[], irrelevant=[])
    if state.round == 1:
        beliefs = state.beliefs.model_copy(update={"prior": similarity[0].tolist()})
        state = state.but(beliefs=beliefs, likely=_likely(corpus, similarity[0]))
        owed = _best_of_each(corpus, similarity[0], _compared(state))
    else:
        # The pages of documents that have just been brought in.
        prior = state.beliefs.prior + similarity[0, len(state.beliefs.prior) :].tolist()
        state = state.but(beliefs=state.beliefs.model_copy(update={"prior": prior}))
        revisits = state.guidance.revisit if state.guidance else []
        owed = revisits[:_SLOTS_FOR_REVISITS] + state.likely_unread[:_SLOTS_FOR_LIKELY]
    scores = similarity
    if "beliefs" not in state.without:
        seed = None if "thompson" in state.without else state.seed
        # A follow-up has beliefs from its first round on.
        scores = arithmetic.scores(similarity, state.beliefs, state.round + bool(state.earlier), seed)
    candidates = list(map(corpus.ref_at, choice.ranked(scores, list(map(corpus.index_of, state.read)))))
    undecided = state.round > 1 or choice.is_close(similarity[0])
    summarised = len(candidates) > choice.PAGES_PER_ROUND and any(corpus.page(ref).summary for ref in candidates)
    if context.models and undecided and summarised and "reranking" not in state.without:
        from pagehound.belief.reranking import rerank

        candidates = await rerank(candidates, state, corpus, context.models)
    selected = list(dict.fromkeys(candidates[:1] + owed + candidates))[: choice.PAGES_PER_ROUND]
    await context.announce(f"Round {state.round}: reading {corpus.describe(selected)}")
    return state.but(selected=selected)


async def update(state: QuestionState, context: StepContext) -> QuestionState:
    corpus = context.corpus
    indexes = {ref: corpus.index_of(ref) for ref in state.useful}
    spreads = "propagation" not in state.without
    useful = [
        (page, corpus.extent(ref.document) if spreads else range(page, page + 1)) for ref, page in indexes.items()
    ]
    return state.but(beliefs=arithmetic.updated(state.beliefs, useful, map(corpus.index_of, state.irrelevant)))


def _likely(corpus: Corpus, similarity: NDArray[np.float64]) -> list[PageRef]:
    best = np.argsort(-similarity, kind="stable")[:_LIKELY_PAGES].tolist()
    return [corpus.ref_at(index) for index in best if similarity[index] >= _LIKELY_SHARE_OF_BEST * similarity.max()]


def _first_queries(state: QuestionState) -> list[str]:
    schema = state.answer_type.json_schema if isinstance(state.answer_type, SchemaType) else None
    return opening_queries(state) + list(islice(field_names(schema), choice.PAGES_PER_ROUND - 1))


def _compared(state: QuestionState) -> list[int]:
    """Whoever names a few documents expects each to be looked at, as in a comparison."""
    named = list(range(1, len(state.documents) + 1)) if state.compared is None else state.compared
    return named if len(named) < choice.PAGES_PER_ROUND else []


def _best_of_each(corpus: Corpus, similarity: NDArray[np.float64], documents: list[int]) -> list[PageRef]:
    extents = map(corpus.extent, documents)
    return [corpus.ref_at(pages.start + int(similarity[pages.start : pages.stop].argmax())) for pages in extents]

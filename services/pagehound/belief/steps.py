"""The steps that open a round with its pages, and learn from what they held."""

import itertools

import numpy as np
from numpy.typing import NDArray

from pagehound.belief import arithmetic
from pagehound_core.context import StepContext
from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.state import Beliefs, QuestionState

PAGES_PER_ROUND = 5
_LIKELY_PAGES = 7
_LIKELY_SHARE_OF_BEST = 0.6
_SLOTS_FOR_LIKELY = 2
_SLOTS_FOR_REVISITS = 2


async def select(state: QuestionState, context: StepContext) -> QuestionState:
    corpus = context.corpus
    queries = state.queries or [state.question]
    similarity = np.array([await corpus.similarity(query) for query in queries]).round(4)
    state = state.but(round=state.round + 1, queries=queries, useful=[], irrelevant=[])
    if state.round == 1:
        state = state.but(beliefs=Beliefs(prior=similarity[0].tolist()), likely=_likely(corpus, similarity[0]))
        owed = _best_of_each_document(corpus, similarity[0])
    else:
        revisits = state.guidance.revisit if state.guidance else []
        owed = revisits[:_SLOTS_FOR_REVISITS] + state.likely_unread[:_SLOTS_FOR_LIKELY]
    scores = arithmetic.scores(similarity, state.beliefs, state.round, state.seed)
    # What was read is in the memory already, so it is picked again only when nothing else is left.
    scores[:, [corpus.index_of(ref) for ref in state.read]] -= 1
    # The queries take turns, so that each unmet need gets pages of its own.
    in_turn = np.argsort(-scores, axis=1, kind="stable")[:, :PAGES_PER_ROUND].T.ravel().tolist()
    candidates = dict.fromkeys(itertools.chain(map(corpus.ref_at, in_turn[:1]), owed, map(corpus.ref_at, in_turn)))
    selected = list(candidates)[:PAGES_PER_ROUND]
    await context.announce(f"Round {state.round}: reading {corpus.describe(selected)}")
    return state.but(selected=selected)


async def update(state: QuestionState, context: StepContext) -> QuestionState:
    corpus = context.corpus
    useful = [(corpus.index_of(ref), corpus.extent(ref.document)) for ref in state.useful]
    return state.but(beliefs=arithmetic.updated(state.beliefs, useful, map(corpus.index_of, state.irrelevant)))


def _likely(corpus: Corpus, similarity: NDArray[np.float64]) -> list[PageRef]:
    best = np.argsort(-similarity, kind="stable")[:_LIKELY_PAGES].tolist()
    return [corpus.ref_at(index) for index in best if similarity[index] >= _LIKELY_SHARE_OF_BEST * similarity.max()]


def _best_of_each_document(corpus: Corpus, similarity: NDArray[np.float64]) -> list[PageRef]:
    """Whoever names a few files expects each to be looked at, as in a comparison."""
    if len(corpus.refs) >= PAGES_PER_ROUND:
        return []
    extents = map(corpus.extent, range(1, len(corpus.refs) + 1))
    return [corpus.ref_at(pages.start + int(similarity[pages.start : pages.stop].argmax())) for pages in extents]

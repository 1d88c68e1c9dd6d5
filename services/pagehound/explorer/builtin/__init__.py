"""The explorer as the built-in reader, which answers from several documents only where they agree."""

import asyncio
import re
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from pagehound.explorer.builtin.confidence import differ
from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.quoting import quote
from pagehound_core.corpus import CardCatalogue, Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.follow_ups import leans_on_the_last, opening_leads, standalone
from pagehound_core.state import Exploration, QuestionState

_MOST_DOCUMENTS = 6
_PAGES_OF_EACH = 4
_ASKS_WHICH_OF_THEM = re.compile(
    r"(?:which|what) (?:of\b|(?:compan|filing|document|contract|report|file|agreement|supplier|vendor)\w*)",
    re.IGNORECASE,
)


async def explore(state: QuestionState, corpus: Corpus) -> Exploration:
    question = Question.parse(standalone(state))
    if leans_on_the_last(state):
        question = replace(question, needs="the question before it")
    if len(corpus.refs) == 1:
        return await asyncio.to_thread(quote, question, corpus, state.selected)
    leads = await opening_leads(state, CardCatalogue(corpus.library, corpus.refs))
    fitting = [
        corpus.refs.index(lead.ref) + 1 for lead in leads if lead.is_close and lead.is_subject >= leads[0].is_subject
    ]
    if len(fitting) > _MOST_DOCUMENTS or _ASKS_WHICH_OF_THEM.match(question.text):
        question = replace(question, needs="a look at every document")
    return _together([await _explore_one(question, state, corpus, number) for number in fitting[:_MOST_DOCUMENTS]])


async def _explore_one(question: Question, state: QuestionState, corpus: Corpus, number: int) -> Exploration:
    """Each is read alone, so that one document's answer cannot hide another's."""
    extent = corpus.extent(number)
    best = np.argsort(-np.array(state.beliefs.prior[extent.start : extent.stop]), kind="stable")[:_PAGES_OF_EACH]
    alone = await corpus.library.corpus([corpus.refs[number - 1]])
    found = await asyncio.to_thread(quote, question, alone, [PageRef(1, page + 1) for page in best.tolist()])
    return found.model_copy(
        update={
            "findings": [item.model_copy(update={"document": number}) for item in found.findings],
            "seen": [PageRef(number, ref.page) for ref in found.seen],
        }
    )


def _together(parts: list[Exploration]) -> Exploration:
    """Documents that give different answers are shown side by side, and none is the answer."""
    findings = [item for rank in zip_longest(*(part.findings for part in parts)) for item in rank if item]
    answers = [item.answer for item in findings if item.answer]
    notes = parts[0].notes
    if any(differ(answers[0], other) for other in answers):
        findings = [item.model_copy(update={"answer": None}) for item in findings]
        notes = "The documents give different answers."
    actions, seen = [line for part in parts for line in part.actions], [ref for part in parts for ref in part.seen]
    return Exploration(actions=actions, findings=findings, notes=notes, seen=seen)

"""A question that starts where an earlier one ended."""

import re

from pagehound_core.memory import Memory
from pagehound_core.retrieval.catalogue import Catalogue, Lead, find_documents
from pagehound_core.state import MOST_TURNS, QuestionState, Turn

MOST_DOCUMENTS = 30
"""Of a collection, for a question together with those that it follows."""

_MOST_EVIDENCE = 20
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_NAME = r"(?<=\s)[A-Z][A-Za-z&]+(?: (?:& )?[A-Z][A-Za-z&]+)*\b"
_CARRIES_ON = re.compile(r"(?:and|what about|how about)\b(?! (?:who|what|when|where|which|how)\b)", re.IGNORECASE)
_FEWEST_WORDS = 3


def following(last: QuestionState, new: QuestionState) -> QuestionState:
    """`new` with the documents, evidence and beliefs of `last`, which has its result."""
    turn = Turn.of(standalone(last), last.outcome.answer_text)
    cited = {citation.id for citation in last.outcome.citations}
    kept = {item.id for item in sorted(last.memory.evidence, key=lambda item: item.id in cited)[-_MOST_EVIDENCE:]}
    # The built-in reader's short answers were to the last question, and an absence must not settle another.
    evidence = [
        item.model_copy(update={"answer": None, "confidence": None})
        for item in last.memory.evidence
        if item.id in kept and item.kind != "absence"
    ]
    ids = {item.id for item in evidence}
    return new.but(
        earlier=[*last.earlier, turn][-MOST_TURNS:],
        documents=last.documents,
        beliefs=last.beliefs.model_copy(update={"prior": []}),
        memory=Memory(evidence=evidence, reasoning=[step for step in last.memory.reasoning if ids >= {*step.evidence}]),
        evidence_issued=last.evidence_issued,
    )


def standalone(state: QuestionState) -> str:
    """With "And in 2023?" or "And Nike?" spelt out for those who cannot infer it: search and the built-in reader."""
    question = ""
    for asked in [*(turn.question for turn in state.earlier), state.question]:
        question = _spelt_out(asked, question)
    return question


def _spelt_out(question: str, last: str) -> str:
    for kind in (_YEAR, _NAME):
        only = re.fullmatch(rf"(?i:(?:and|what|how|about|in|for|of|at|fy)\s*)*({kind})(?:['’]s)?\W*", question)
        if only and len(replaced := list(re.finditer(kind, last))) == 1:
            return last[: replaced[0].start()] + only[1] + last[replaced[0].end() :]
    return question


def leans_on_the_last(state: QuestionState) -> bool:
    """Whether it makes no sense alone, even when spelt out."""
    question = standalone(state)
    return bool(_CARRIES_ON.match(question)) or (bool(state.earlier) and len(question.split()) < _FEWEST_WORDS)


async def opening_leads(state: QuestionState, catalogue: Catalogue) -> list[Lead]:
    """A follow-up that names no subject keeps the last one that was named."""
    question = standalone(state)
    leads = await find_documents(catalogue, question)
    for names in filter(None, (re.findall(_NAME, turn.question) for turn in reversed(state.earlier))):
        if not leads or leads[0].is_subject:
            break
        leads = await find_documents(catalogue, f"{' and '.join(names)}: {question}")
    return leads


def opening_queries(state: QuestionState) -> list[str]:
    """A follow-up may lean on the last question's subject, or change it."""
    if (question := standalone(state)) != state.question or not state.earlier:
        return [question]
    return [question, f"{state.earlier[-1].question} {question}"]

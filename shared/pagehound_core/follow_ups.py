"""A question that starts where an earlier one ended."""

import re

from pagehound_core.memory import Memory
from pagehound_core.state import QuestionState, Turn

MOST_DOCUMENTS = 30
"""Of a collection, for a question together with those that it follows."""

_MOST_TURNS = 5
_MOST_EVIDENCE = 20
_LONGEST_TEXT = 1000
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_ONLY_A_YEAR = re.compile(rf"(?:(?:and|what|how|about|in|for|fy)\s*)*({_YEAR})\W*", re.IGNORECASE)


def following(last: QuestionState, new: QuestionState) -> QuestionState:
    """`new` with the documents, evidence and beliefs of `last`, which has its result."""
    turn = Turn(question=standalone(last)[:_LONGEST_TEXT], answer=last.outcome.answer_text[:_LONGEST_TEXT])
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
        earlier=[*last.earlier, turn][-_MOST_TURNS:],
        documents=last.documents,
        beliefs=last.beliefs.model_copy(update={"prior": []}),
        memory=Memory(evidence=evidence, reasoning=[step for step in last.memory.reasoning if ids >= {*step.evidence}]),
        evidence_issued=last.evidence_issued,
    )


def standalone(state: QuestionState) -> str:
    """The question, with "And in 2023?" spelt out for those who cannot infer it: search and the built-in reader."""
    year = _ONLY_A_YEAR.fullmatch(state.question)
    if year and state.earlier and len(re.findall(_YEAR, state.earlier[-1].question)) == 1:
        return re.sub(_YEAR, year[1], state.earlier[-1].question)
    return state.question


def opening_queries(state: QuestionState) -> list[str]:
    """A follow-up may lean on the last question's subject, or change it."""
    if (question := standalone(state)) != state.question or not state.earlier:
        return [question]
    return [question, f"{state.earlier[-1].question} {question}"]

"""The reflector's decision, and the check that an answer is supported."""

import re
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from pagehound_core.citations.quotes import occurrences
from pagehound_core.citations.support import ProposedStep, check_steps, ledger_for
from pagehound_core.documents.page_refs import NamedPage
from pagehound_core.memory import Evidence, ReasoningStep
from pagehound_core.state import QuestionState

_ASKS_FOR_PAGE = re.compile(
    r"\b(?:which|what)\b[^?.]{0,30}\b(?:page|slide)|\b(?:page|slide)s?\b[^?.]{0,8}\bnumber|"
    r"\blist\b[^?.]{0,20}\b(?:page|slide)s",
    re.IGNORECASE,
)
# "Yes" and "true" can confirm that something is missing.
_SAYS_ABSENT = re.compile(
    r"\b(?:0|zero|nil|no|none|not|nothing|nobody|nowhere|never|neither|absent|missing|false|true|yes|"
    r"nein|nicht\w*|kein\w*|non|aucune?|ning[uú]n\w*|nessun\w*|não|nenhum\w*|nee|geen|нет|не)\b|"
    r"n['’]t\b|\[\s*\]|[不未没沒無无否零]|ない|いいえ|없|아니",
    re.IGNORECASE,
)


class Verdict(BaseModel):
    analysis: str = Field(description="Two or three sentences: does the evidence settle the question as asked?")
    decision: Literal["answer", "not_in_document", "premise_contradicted", "explore"]
    answer: str | None = Field(None, description="Short. With `explore`, your best guess so far, or null.")
    evidence: list[str] = Field([], max_length=60, description="Ids of the evidence for the decision.")
    more_steps: list[ProposedStep] = Field([], max_length=6, description="Any sum or count the memory lacks.")
    problem: Literal["missing", "misread", "wrong_reasoning"] | None = None
    guidance: str = Field("", description="With `explore`: what to do next.")
    queries: list[str] = Field([], max_length=4, description="With `explore`: one search for each unmet need.")
    revisit: list[NamedPage] = Field([], max_length=2, description="Pages whose pictures need another look.")


@dataclass(frozen=True)
class Support:
    evidence: list[Evidence]
    reasoning: list[ReasoningStep]
    faults: list[str]


def support_for(verdict: Verdict, state: QuestionState) -> Support:
    memory = state.memory
    more_steps, faults = check_steps(verdict.more_steps, state.question, memory.evidence, memory.reasoning)
    known = {item.id for item in memory.evidence}
    faults += [f"There is no evidence {name[:20]}." for name in verdict.evidence if name not in known]
    cited = known & {*verdict.evidence, *(name for step in more_steps for name in step.evidence)}
    reasoning = _steps_touching(cited, memory.reasoning + more_steps)
    cited.update(name for step in reasoning for name in step.evidence)
    evidence = [item for item in memory.evidence if item.id in cited]
    if verdict.decision == "answer":
        faults += _answer_faults(verdict.answer or "", state.question, evidence, reasoning)
    elif verdict.decision == "premise_contradicted" and all(item.kind == "absence" for item in evidence):
        faults.append("A contradicted premise needs the quote or the picture that contradicts it.")
    return Support(evidence, reasoning, faults if verdict.decision != "explore" else [])


def _steps_touching(cited: set[str], steps: list[ReasoningStep]) -> list[ReasoningStep]:
    """Those that rest on the cited evidence, and the earlier workings that they may have used."""
    chosen = [index for index, step in enumerate(steps) if cited.intersection(step.evidence)]
    last_calculation = max((index for index in chosen if steps[index].calculation), default=0)
    return [step for index, step in enumerate(steps) if index in chosen or (step.value and index < last_calculation)]


def _answer_faults(answer: str, question: str, evidence: list[Evidence], steps: list[ReasoningStep]) -> list[str]:
    if not answer.strip():
        return ["The answer is empty."]
    if not evidence:
        return ["The answer cites no evidence."]
    answer = re.sub(rf"\b(?:{'|'.join(item.id for item in evidence)})\b", "", answer)
    if all(item.kind == "absence" for item in evidence) and not _says_what_is_absent(answer, evidence):
        return ['An absence supports only an answer such as "0", "none" or "no". Cite a quote or a visual fact.']
    ledger = ledger_for(question, evidence, steps)
    numbers = ledger.unaccounted(answer, asks_for_page=bool(_ASKS_FOR_PAGE.search(question)))
    if not numbers:
        return []
    return [
        f"The answer has {', '.join(numbers)}, which no cited quote, visual fact, calculation or count gives. "
        "Cite its evidence, or add its calculation or count to more_steps."
    ]


def _says_what_is_absent(answer: str, absences: list[Evidence]) -> bool:
    looked_for = " ; ".join(item.fact for item in absences)
    return bool(_SAYS_ABSENT.search(answer)) or any(occurrences(answer.strip(" ."), looked_for))

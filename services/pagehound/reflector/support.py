"""The check that a verdict is supported, and the value of its answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from pydantic import JsonValue

from pagehound.reflector.verdict import Verdict
from pagehound_core.answers import values
from pagehound_core.answers.fields import ProposedField, assemble
from pagehound_core.answers.types import AnswerField, ChoiceType, NumberType, SchemaType, has_fields
from pagehound_core.citations.quotes import occurrences
from pagehound_core.citations.support import UnsupportedError, check_steps, ledger_for
from pagehound_core.memory import Evidence, ReasoningStep
from pagehound_core.retrieval import terms
from pagehound_core.retrieval.languages import is_english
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
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LIST: dict[str, JsonValue] = {"type": "array", "items": {"type": ["string", "number"]}}


@dataclass
class Support:
    evidence: list[Evidence]
    reasoning: list[ReasoningStep]
    faults: list[str] = field(default_factory=list)
    answer: JsonValue = None
    fields: list[AnswerField] = field(default_factory=list)


def support_for(verdict: Verdict, state: QuestionState) -> Support:
    memory = state.memory
    more_steps, faults = check_steps(verdict.more_steps, state.question, memory.evidence, memory.reasoning)
    named = [*verdict.evidence, *(name for part in verdict.proposed_fields for name in part.evidence)]
    known = {item.id for item in memory.evidence}
    faults += [f"There is no evidence {name[:20]}." for name in named if name not in known]
    named += [name for step in more_steps for name in step.evidence]
    support = _resting_on(named, memory.evidence, memory.reasoning + more_steps)
    if verdict.decision == "answer":
        try:
            _read_answer(verdict, state, support)
        except UnsupportedError as error:
            faults.append(f"The answer does not hold: {error}.")
    elif verdict.decision == "premise_contradicted" and all(item.kind == "absence" for item in support.evidence):
        faults.append("A contradicted premise needs the quote or the picture that contradicts it.")
    support.faults = faults if verdict.decision != "explore" else []
    return support


def _resting_on(ids: Sequence[str], evidence: list[Evidence], steps: list[ReasoningStep]) -> Support:
    """With the steps that rest on that evidence, and the earlier workings that they may have used."""
    chosen = [index for index, step in enumerate(steps) if set(ids).intersection(step.evidence)]
    last_calculation = max((index for index in chosen if steps[index].calculation), default=0)
    steps = [step for index, step in enumerate(steps) if index in chosen or (step.value and index < last_calculation)]
    cited = {*ids, *(name for step in steps for name in step.evidence)}
    return Support([item for item in evidence if item.id in cited], steps)


def _read_answer(verdict: Verdict, state: QuestionState, support: Support) -> None:
    asked, text = state.answer_type, verdict.answer or ""
    if has_fields(asked):
        return _read_fields(verdict.proposed_fields, state, support)
    ledger = ledger_for(state.question, support.evidence, support.reasoning)
    if asked is None:
        support.answer = text
    elif isinstance(asked, NumberType):
        support.answer = number = values.read_number(text, asked, support.evidence, ledger, support.reasoning)
        values.check_sign(text, number["value"], state.question, support.evidence)
    elif isinstance(asked, ChoiceType):
        support.answer = values.read_choice(text, asked)
    elif asked.type == "date":
        support.answer = date = values.read_date(text)
        values.check_month(date, support.evidence, ledger)
    else:
        support.answer = values.read_boolean(text)
    # A choice such as "under 30 days" has numbers that are the asker's own.
    return _check(text, f"{state.question} {text if isinstance(asked, ChoiceType) else ''}", support)


def _read_fields(proposed: list[ProposedField], state: QuestionState, support: Support) -> None:
    asked = state.answer_type
    if not proposed and not any(item.kind == "absence" for item in support.evidence):
        raise UnsupportedError("it has no `fields`, and cites no absence to show that there are none")
    for part in proposed:
        own = _resting_on(part.evidence, support.evidence, [step for step in support.reasoning if step.value])
        try:
            if part.value is not None:
                _check(words := _as_words(part.value), state.question, own)
                if isinstance(part.value, str) and not _ISO_DATE.fullmatch(words):
                    _check_words(words, own.evidence, asked.model_dump_json() if asked else "")
                if _ISO_DATE.fullmatch(words):
                    values.check_month(words, own.evidence, ledger_for(state.question, own.evidence, own.reasoning))
            elif not (part.reason or "").strip() or not isinstance(asked, SchemaType):
                raise UnsupportedError("only a schema's field may be null, and it needs a reason")
        except UnsupportedError as error:
            raise UnsupportedError(f"in {part.path[:80]}, {error}") from None
        reason = (part.reason or "")[:500] if part.value is None else None
        support.fields.append(AnswerField(path=part.path, evidence=[item.id for item in own.evidence], reason=reason))
    support.answer = assemble(proposed, asked.json_schema if isinstance(asked, SchemaType) else _LIST)


def _check_words(value: str, evidence: list[Evidence], allowed: str) -> None:
    """A field may reword its evidence, or translate it, but not name something else."""
    said = " ".join(item.fact if item.kind == "absence" else item.checked_words() for item in evidence)
    own = set(terms(value))
    is_checkable = own and is_english(said) is not False and is_english(value) is not False
    if is_checkable and not own & set(terms(f"{said} {allowed}")) and not any(map(str.isdigit, value)):
        raise UnsupportedError("its evidence has none of its words")


def _as_words(value: str | bool | int | float) -> str:
    return str(value) if isinstance(value, str | bool) else f"{Decimal(str(value)).normalize():f}"


def _check(answer: str, question: str, support: Support) -> None:
    evidence = support.evidence
    if not answer.strip():
        raise UnsupportedError("it is empty")
    if not evidence:
        raise UnsupportedError("it cites no evidence")
    answer = re.sub(rf"\b(?:{'|'.join(item.id for item in evidence)})\b", "", answer)
    if all(item.kind == "absence" for item in evidence) and not _says_what_is_absent(answer, evidence):
        raise UnsupportedError(
            'an absence supports only an answer such as "0", "none" or "no": cite a quote or a visual fact'
        )
    ledger = ledger_for(question, evidence, support.reasoning)
    if numbers := ledger.unaccounted(answer, asks_for_page=bool(_ASKS_FOR_PAGE.search(question))):
        raise UnsupportedError(
            f"it has {', '.join(numbers)}, which no cited quote, visual fact, calculation or count gives",
            "cite its evidence, or add its calculation or count to more_steps",
        )


def _says_what_is_absent(answer: str, absences: list[Evidence]) -> bool:
    looked_for = " ; ".join(item.fact for item in absences)
    return bool(_SAYS_ABSENT.search(answer)) or any(occurrences(answer.strip(" ."), looked_for))

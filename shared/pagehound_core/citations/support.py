"""Checks that reasoning rests on evidence, and works out its calculations and counts."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from pydantic import BaseModel, Field

from pagehound_core.citations.calculator import CONSTANTS, SYNTAX, CalculationError, calculate
from pagehound_core.citations.numbers import Ledger, Number
from pagehound_core.citations.quotes import occurrences
from pagehound_core.memory import Evidence, ReasoningStep

_REMEDY = ". To mend it: "
_SCALE_FACTOR = re.compile(r"\b1(?:,?000)+\b|\b1e\d")


class UnsupportedError(ValueError):
    """Says what is wrong, in words that a model can repair it from."""

    def __init__(self, fault: str, remedy: str = "") -> None:
        super().__init__(f"{fault}{_REMEDY}{remedy}" if remedy else fault)


def without_remedy(fault: str) -> str:
    """For people, since a remedy is addressed to the model."""
    return f"{fault.partition(_REMEDY)[0]}." if _REMEDY in fault else fault


class ProposedStep(BaseModel):
    step: str = Field(description="One sentence.")
    evidence: list[str] = Field(description="Ids of the evidence it rests on.")
    calculation: str | None = Field(
        None, description=f"Arithmetic for code to work out, such as (184,250 - 171,900) / 171,900 * 100. Use {SYNTAX}"
    )
    counted: list[str] = Field(
        [], description="For a count: each item, as an evidence id or as words from the evidence."
    )


def ledger_for(question: str, evidence: Iterable[Evidence], steps: Sequence[ReasoningStep]) -> Ledger:
    ledger = Ledger(computed=[Decimal(step.value) for step in steps if step.value is not None])
    ledger.rescaled = any(_SCALE_FACTOR.search(step.calculation or "") for step in steps)
    ledger.add_question(question)
    for item in evidence:
        ledger.add_text(item.checked_words(), item.table.unit if item.table else None)
        ledger.add_pages([item.page, item.page_label, *item.pages])
        if item.tally is not None:
            ledger.computed += [Decimal(item.tally), Decimal(len(item.pages) if item.tally else 0)]
    return ledger


def check_steps(
    proposed: Sequence[ProposedStep],
    question: str,
    evidence: Sequence[Evidence],
    earlier: Sequence[ReasoningStep] = (),
) -> tuple[list[ReasoningStep], list[str]]:
    """The steps that hold, and what is wrong with each of the others."""
    steps: list[ReasoningStep] = []
    faults = []
    for step in proposed:
        try:
            steps.append(_check_step(step, question, evidence, [*earlier, *steps]))
        except UnsupportedError as error:
            faults.append(f'The step "{step.step[:120]}" does not hold: {error}.')
    return steps, faults


def _check_step(
    proposed: ProposedStep, question: str, evidence: Sequence[Evidence], earlier: Sequence[ReasoningStep]
) -> ReasoningStep:
    by_id = {item.id: item for item in evidence}
    ids = list(dict.fromkeys([*proposed.evidence, *(item for item in proposed.counted if item in by_id)]))
    if unknown := [name for name in ids if name not in by_id]:
        raise UnsupportedError(f"there is no evidence {', '.join(unknown)}")
    if not ids:
        raise UnsupportedError("it names no evidence")
    basis = [by_id[name] for name in ids]
    counted = list({" ".join(item.casefold().split()): item for item in proposed.counted}.values())
    value = None
    if counted:
        _check_counted(counted, basis)
        value = str(len(counted))
    calculation = None if counted else proposed.calculation or None
    if calculation:
        value = _checked_result(calculation, ledger_for(question, basis, earlier))
    return ReasoningStep(step=proposed.step[:600], evidence=ids, calculation=calculation, counted=counted, value=value)


def _check_counted(items: Sequence[str], basis: Sequence[Evidence]) -> None:
    present = [known for known in basis if known.kind != "absence"]
    for item in items:
        if not any(item == known.id or any(occurrences(item, known.checked_words())) for known in present):
            raise UnsupportedError(f'the counted item "{item}" is not in the evidence that the step names')


def _checked_result(expression: str, ledger: Ledger) -> str:
    try:
        calculation = calculate(expression)
    except CalculationError as error:
        raise UnsupportedError(f"its calculation failed: {error}") from None
    unsourced = [value for value in calculation.operands if not ledger.covers(Number(str(value), value))]
    missing = [str(value) for value in unsourced if value not in CONSTANTS]
    missing += [day.isoformat() for day in calculation.dates if ledger.unaccounted(day.isoformat())]
    if missing or (unsourced == calculation.operands and not calculation.dates):
        numbers = ", ".join(missing or map(str, unsourced))
        raise UnsupportedError(f"its calculation uses {numbers}, which the evidence that it names does not hold")
    return calculation.result

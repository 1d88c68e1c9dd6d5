"""The loop: which step follows which. Every runner takes its steps through `advance`."""

import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from pagehound.belief.gathering import gather
from pagehound.belief.steps import select, update
from pagehound.explorer.step import explore
from pagehound.refiner.step import refine
from pagehound.reflector.step import reflect
from pagehound_core.conclusion import BUILT_IN_READER, give_up
from pagehound_core.context import Announce, StepContext
from pagehound_core.corpus import Corpus, Library
from pagehound_core.result import Round
from pagehound_core.retrieval.catalogue import Catalogue
from pagehound_core.state import QuestionState

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

StepName = Literal["select", "explore", "refine", "update", "reflect"]


class Step(NamedTuple):
    role: str
    run: Callable[[QuestionState, StepContext], Awaitable[QuestionState]]
    then: StepName


FIRST_STEP: StepName = "select"
STEPS: dict[StepName, Step] = {
    "select": Step("belief", select, then="explore"),
    "explore": Step("explorer", explore, then="refine"),
    "refine": Step("refiner", refine, then="update"),
    "update": Step("belief", update, then="reflect"),
    "reflect": Step("reflector", reflect, then="select"),
}


async def run(
    state: QuestionState,
    library: Library,
    endpoints: "Endpoints | None",
    announce: Announce,
    on_round: Callable[[Round], None] | None = None,
    catalogue: Catalogue | None = None,
) -> QuestionState:
    """From the start of a round to the result, in this process."""
    step: StepName | None = FIRST_STEP
    while step:
        # Documents change only as a round begins, and more than the library keeps open would be read again.
        if step == FIRST_STEP:
            state, corpus = await prepare(step, state, library, catalogue, announce)
        state, following = await advance(step, state, corpus, endpoints, announce)
        if on_round and ends_round(step, following):
            on_round(state.as_round([len(document.pages) for document in corpus.documents]))
        step = following
    return state


async def prepare(
    name: StepName, state: QuestionState, library: Library, catalogue: Catalogue | None, announce: Announce
) -> tuple[QuestionState, Corpus]:
    """The documents for a step. Each round of a question to a collection may bring in more."""
    if catalogue and name == FIRST_STEP:
        state = await gather(state, catalogue, announce)
    return state, await library.corpus(state.documents)


async def advance(
    name: StepName, state: QuestionState, corpus: Corpus, endpoints: "Endpoints | None", announce: Announce
) -> tuple[QuestionState, StepName | None]:
    """Take one step. Gives the next state and the next step, or no step once there is a result."""
    step, started = STEPS[name], time.monotonic()
    if endpoints is None:
        state = await step.run(state.but(models=[BUILT_IN_READER]), StepContext(corpus, None, announce))
    else:
        state = await _run_metered(step, state, corpus, endpoints, announce)
    state = state.but(seconds_spent=state.seconds_spent + time.monotonic() - started)
    if not state.result and name == "reflect" and state.seconds_spent >= state.budget.seconds:
        state = _out_of_budget(state, corpus, f"{state.budget.seconds:g} seconds")
    return state, None if state.result else step.then


def ends_round(taken: StepName, following: StepName | None) -> bool:
    """A round's memory and beliefs are final after its update, or when the budget cuts it short."""
    return taken == "update" or (following is None and taken != "reflect")


async def _run_metered(
    step: Step, state: QuestionState, corpus: Corpus, endpoints: "Endpoints", announce: Announce
) -> QuestionState:
    from pagehound_core.llm.meter import BudgetSpentError, Meter
    from pagehound_core.llm.models import Models

    meter = Meter(state)
    try:
        return meter.charge(await step.run(state, StepContext(corpus, Models(endpoints, meter), announce)))
    except BudgetSpentError as spent:
        return _out_of_budget(meter.charge(state), corpus, str(spent))


def _out_of_budget(state: QuestionState, corpus: Corpus, budget: str) -> QuestionState:
    if state.exploration:
        # What the explorer found is checked evidence, even though it was never refined.
        evidence = state.memory.evidence + state.exploration.findings
        state = state.but(memory=state.memory.model_copy(update={"evidence": evidence}), exploration=None)
    return give_up(state, corpus, "budget_exhausted", f"The question's budget of {budget} ran out.")

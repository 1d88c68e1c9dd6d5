"""Gives a model one chance to mend an output that failed the project's checks."""

from collections.abc import Callable
from typing import TypeVar

from pydantic_ai import Agent
from pydantic_ai.exceptions import UnexpectedModelBehavior
from pydantic_ai.models import Model

from pagehound_core.llm.failures import ContextOverflowError
from pagehound_core.llm.meter import BudgetSpentError
from pagehound_core.llm.models import usable_output
from pagehound_core.llm.prompting import tagged

Output = TypeVar("Output")


def repair_request(faults: list[str]) -> str:
    return tagged("faults", "\n".join(faults)) + "\nSend your whole reply again, with these mended or left out."


async def run_with_one_repair(
    agent: Agent[object, Output],
    prompt: str,
    model: Model,
    *,
    repair_model: Model,
    faults_in: Callable[[Output], list[str]],
) -> Output:
    """The output may still have faults: the caller decides what becomes of them."""
    with usable_output(agent.name or "role"):
        run = await agent.run(prompt, model=model)
    if not (faults := faults_in(run.output)):
        return run.output
    try:
        repaired = await agent.run(repair_request(faults), message_history=run.all_messages(), model=repair_model)
    except (BudgetSpentError, ContextOverflowError, UnexpectedModelBehavior):
        return run.output
    return repaired.output

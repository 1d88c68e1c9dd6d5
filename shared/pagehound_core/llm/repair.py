"""Gets a typed output from a model, with a bounded number of chances to mend it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic_ai import Agent, AgentRunResult, BinaryContent
from pydantic_ai.exceptions import OutputTokenLimitExceeded, UnexpectedModelBehavior
from pydantic_ai.models import Model

from pagehound_core.llm.failures import ContextOverflowError, InvalidOutputError, one_line
from pagehound_core.llm.meter import BudgetSpentError
from pagehound_core.llm.prompting import tagged

Output = TypeVar("Output")

_PLEAS_FOR_BREVITY = ("", "\n\nKeep your reply short.", "\n\nUse as few words and list items as you can.")


def repair_request(faults: list[str]) -> str:
    return tagged("faults", "\n".join(faults)) + "\nSend your whole reply again, with these mended or left out."


async def run_typed(
    agent: Agent[Any, Output], prompt: str, pictures: Sequence[BinaryContent] = (), **options: Any
) -> AgentRunResult[Output]:
    """The agent itself retries invalid JSON. A reply that was cut off is asked for again, shorter."""
    for plea in _PLEAS_FOR_BREVITY:
        message: str | list[str | BinaryContent] = [*pictures, prompt + plea] if pictures else prompt + plea
        try:
            run: AgentRunResult[Output] = await agent.run(message, **options)
        except UnexpectedModelBehavior as error:
            failure = error
            if not isinstance(error, OutputTokenLimitExceeded):
                break
        else:
            return run
    raise InvalidOutputError(
        "model_output_invalid",
        f"The model kept giving the {agent.name} invalid or cut-off replies ({one_line(failure.message)[:100]}). "
        "Check that the endpoint enforces JSON schemas, or raise PAGEHOUND_MODEL_MAX_OUTPUT_TOKENS.",
    )


async def run_with_one_repair(
    agent: Agent[object, Output],
    prompt: str,
    model: Model,
    *,
    repair_model: Model,
    faults_in: Callable[[Output], list[str]],
) -> Output:
    """The output may still have faults: the caller decides what becomes of them."""
    run = await run_typed(agent, prompt, model=model)
    if not (faults := faults_in(run.output)):
        return run.output
    try:
        repaired = await agent.run(repair_request(faults), message_history=run.all_messages(), model=repair_model)
    except (BudgetSpentError, ContextOverflowError, UnexpectedModelBehavior):
        return run.output
    return repaired.output

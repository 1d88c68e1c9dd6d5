"""A model call outside the loop, metered as the loop's are."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic_ai import Agent, BinaryContent
from pydantic_ai.exceptions import UnexpectedModelBehavior

from pagehound_core.errors import ModelError
from pagehound_core.llm.failures import one_line
from pagehound_core.llm.meter import BudgetSpentError, Meter
from pagehound_core.llm.models import Endpoints, Models
from pagehound_core.settings import ThinkingRole
from pagehound_core.state import QuestionState

Output = TypeVar("Output")


async def one_call(
    agent: Agent[Any, Output],
    prompt: Sequence[str | BinaryContent],
    role: ThinkingRole,
    state: QuestionState,
    endpoints: Endpoints,
) -> tuple[Output, Meter]:
    meter = Meter(state)
    try:
        run = await agent.run(prompt, model=await Models(endpoints, meter).of(role, state))
    except UnexpectedModelBehavior as error:
        message = f"The model gave the {agent.name} an invalid or cut-off reply ({one_line(error.message)})."
        raise ModelError("model_output_invalid", message) from None
    except BudgetSpentError as spent:
        raise ModelError("budget_exhausted", f"The {agent.name} ran out of its {spent}.") from None
    return run.output, meter

from pydantic_ai import RunContext, ToolFailed

from pagehound.explorer.desk import Desk
from pagehound_core.citations import calculator


async def calculate(context: RunContext[Desk], expression: str) -> str:
    try:
        result = calculator.calculate(expression).result
    except calculator.CalculationError as error:
        raise ToolFailed(f"That failed: {error}") from None
    await context.deps.note(f"Calculated {expression} = {result}")
    return result


calculate.__doc__ = f"Work out arithmetic: {calculator.SYNTAX}"

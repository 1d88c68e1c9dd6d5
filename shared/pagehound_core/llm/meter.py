"""Counts what a step spends on a model, and stops it at the question's budget."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic_ai import BinaryContent, ModelMessage, ModelResponse
from pydantic_ai.models import ModelRequestParameters

from pagehound_core.result import Usage
from pagehound_core.state import QuestionState

_CHARACTERS_PER_TOKEN = 4
_TOKENS_PER_IMAGE = 1000
_SHORTEST_REPLY = 500
_TO_FINISH = 6000
"""Tokens for the refiner and the reflector."""


class BudgetSpentError(Exception):
    """Names the budget that ran out."""


class Meter:
    def __init__(self, state: QuestionState) -> None:
        self.usage = state.usage
        self.models = list(state.models)
        self._budget = state.budget
        self._in_flight: list[int] = []
        self._longest = 0
        self._deadline = time.monotonic() + state.budget.seconds - state.seconds_spent

    @contextmanager
    def admit(
        self, messages: Sequence[ModelMessage], parameters: ModelRequestParameters, calls_reserved: int
    ) -> Iterator[int]:
        """Refuse a request unless it, and as many more as are reserved, fit. Gives the tokens left for its reply."""
        if self.usage.model_calls + len(self._in_flight) + 1 + calls_reserved > self._budget.model_calls:
            raise BudgetSpentError(f"{self._budget.model_calls} model calls")
        spent = self.usage.input_tokens + self.usage.output_tokens + sum(self._in_flight)
        schemas = [tool.parameters_json_schema for tool in parameters.function_tools + parameters.output_tools]
        around = [getattr(messages[-1], "instructions", ""), parameters.output_object, *schemas]
        prompt = estimate_tokens(messages) + len(str(around)) // _CHARACTERS_PER_TOKEN
        # The calls that are reserved begin with one about as long as the longest so far.
        self._longest = max(self._longest, prompt)
        left = self._budget.tokens - spent - prompt - (self._longest + _TO_FINISH if calls_reserved else 0)
        if left < _SHORTEST_REPLY:
            raise BudgetSpentError(f"{self._budget.tokens:,} tokens")
        if time.monotonic() >= self._deadline:
            raise self.out_of_time()
        self._in_flight.append(prompt)
        try:
            yield left
        finally:
            self._in_flight.remove(prompt)

    def record(self, model: str, messages: Sequence[ModelMessage], response: ModelResponse) -> None:
        # Some endpoints report no usage, and must not get an endless budget for it.
        self.usage = Usage(
            model_calls=self.usage.model_calls + 1,
            input_tokens=self.usage.input_tokens + (response.usage.input_tokens or estimate_tokens(messages)),
            output_tokens=self.usage.output_tokens + (response.usage.output_tokens or estimate_tokens([response])),
        )
        self.models = list(dict.fromkeys([*self.models, model]))

    def time_limit(self) -> asyncio.Timeout:
        return asyncio.timeout(self._deadline - time.monotonic())

    def out_of_time(self) -> BudgetSpentError:
        return BudgetSpentError(f"{self._budget.seconds:g} seconds")

    def charge(self, state: QuestionState) -> QuestionState:
        totals = {"usage": self.usage, "model": ", ".join(self.models)}
        result = state.result and state.result.model_copy(update=totals)
        return state.but(usage=self.usage, models=self.models, result=result)


def estimate_tokens(messages: Sequence[ModelMessage]) -> int:
    return sum(
        _TOKENS_PER_IMAGE if isinstance(piece, BinaryContent) else len(str(piece)) // _CHARACTERS_PER_TOKEN
        for piece in _pieces(messages)
    )


def _pieces(messages: Sequence[ModelMessage]) -> Iterator[object]:
    for message in messages:
        for part in message.parts:
            content = getattr(part, "content", None) or getattr(part, "args", "")
            yield from content if isinstance(content, list | tuple) else [content]

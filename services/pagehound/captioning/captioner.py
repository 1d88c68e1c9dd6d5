"""Calls to the captioning model. Each distinct request is paid for once in a reading."""

import asyncio
import functools
import hashlib
import threading
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel
from pydantic_ai import Agent, BinaryContent, ModelSettings, NativeOutput

from pagehound_core.llm.failures import InvalidOutputError
from pagehound_core.llm.models import EndpointModel
from pagehound_core.llm.prompting import instructions
from pagehound_core.llm.repair import run_typed
from pagehound_core.reading import Reading

T = TypeVar("T")
Output = TypeVar("Output", bound=BaseModel)

_Replies = list[dict[str, Any]]
"""The one valid reply to a request, or none."""

_SECONDS_BETWEEN_TRIES = 0.02
# Threads of one process may each run an event loop, and asyncio's semaphore serves only one.
_slots = functools.cache(threading.Semaphore)
_in_flight: WeakValueDictionary[tuple[str, str], threading.Semaphore] = WeakValueDictionary()


class Task(Generic[Output]):
    def __init__(self, prompt_file: str, output: type[Output]) -> None:
        self.name = prompt_file
        self.output = output
        self.agent = Agent(
            name="captioner",
            instructions=instructions(__package__, prompt_file),
            output_type=NativeOutput(output, strict=True),
            retries=1,
        )


@dataclass(frozen=True)
class Captioner:
    reading: Reading
    model: EndpointModel

    @classmethod
    async def of(cls, reading: Reading) -> Self:
        endpoint = reading.settings.endpoint("captioning")
        assert endpoint
        assert reading.endpoints
        setting = "PAGEHOUND_CAPTIONING_MODEL" if reading.settings.captioning_model_url else "PAGEHOUND_MODEL"
        return cls(reading, EndpointModel(await reading.endpoints.model(endpoint), endpoint.url, setting))

    async def ask(self, task: Task[Output], prompt: str, jpeg: bytes | None = None) -> Output | None:
        """None if the reply stays invalid. A draft is named by its request, so a repeated logo finds the first's."""
        name = hashlib.sha256(f"{task.name}\n{prompt}\n".encode() + (jpeg or b"")).hexdigest()
        if (kept := await self.reading.find(name, _Replies)) is None:
            async with _holding(_in_flight.setdefault((self.reading.drafts, name), threading.Semaphore())):
                if (kept := await self.reading.find(name, _Replies)) is None:
                    kept = await self._call(task, prompt, jpeg)
                    await self.reading.keep(name, _Replies, kept)
        return task.output.model_validate(kept[0]) if kept else None

    async def _call(self, task: Task[Output], prompt: str, jpeg: bytes | None) -> _Replies:
        settings = self.reading.settings
        pictures = [BinaryContent(jpeg, media_type="image/jpeg")] if jpeg else []
        limits = ModelSettings(max_tokens=settings.model_max_output_tokens)
        try:
            async with _holding(_slots(settings.captioning_concurrency)):
                run = await run_typed(task.agent, prompt, pictures, model=self.model, model_settings=limits)
        except InvalidOutputError:
            return []
        return [run.output.model_dump()]


@asynccontextmanager
async def _holding(semaphore: threading.Semaphore) -> AsyncIterator[None]:
    while not semaphore.acquire(blocking=False):
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
    try:
        yield
    finally:
        semaphore.release()


async def together(calls: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """The first failure ends the rest, and is raised as it is."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(call) for call in calls]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]


def one_line(words: str, longest: int) -> str | None:
    """Whatever the model was asked, a caption may not fill a prompt or start a line of its own."""
    return " ".join(words.split())[:longest] or None

"""Lets long polls and event streams wait for a job without holding a database connection."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Annotated, TypeVar
from uuid import UUID

from fastapi import Query

from pagehound_core.servers.backend import repeat
from pagehound_core.servers.broker import Broker

T = TypeVar("T")
Wait = Annotated[float, Query(ge=0, le=600, description="Seconds to wait for it to end before replying.")]

# In case an announcement is lost.
_POLL_SECONDS = 3


class Changes:
    def __init__(self) -> None:
        self._watchers: dict[UUID, set[asyncio.Event]] = defaultdict(set)
        self._closing = False

    async def follow(self, broker: Broker) -> None:
        """For ever, connecting again whenever the broker comes back."""
        event_loop = asyncio.get_running_loop()
        broker.listen(lambda job: event_loop.call_soon_threadsafe(self._wake, job))
        await repeat("follow_progress", _POLL_SECONDS, lambda: asyncio.to_thread(broker.channel))

    def close(self) -> None:
        """Ends every wait, so that the server can stop. Clients resume on another."""
        self._closing = True
        for job in self._watchers:
            self._wake(job)

    async def ticks(self, job: UUID) -> AsyncGenerator[None, None]:
        """Yields at once, and then whenever the job may have changed."""
        changed = asyncio.Event()
        self._watchers[job].add(changed)
        try:
            yield
            while not self._closing:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _POLL_SECONDS)
                changed.clear()
                yield
        finally:
            self._watchers[job].discard(changed)
            if not self._watchers[job]:
                del self._watchers[job]

    async def wait(
        self, job: UUID, seconds: float, read: Callable[[], Awaitable[T]], ended: Callable[[T], object]
    ) -> T:
        """What `read` gives once the job has ended, or when the time is up."""
        deadline = asyncio.get_running_loop().time() + seconds
        async with aclosing(self.ticks(job)) as ticks:
            await anext(ticks)
            while not ended(latest := await read()):
                try:
                    async with asyncio.timeout_at(deadline):
                        await anext(ticks)
                except (TimeoutError, StopAsyncIteration):
                    break
        return latest

    def _wake(self, job: UUID) -> None:
        for changed in self._watchers.get(job, ()):
            changed.set()

"""What the runner expects of a step's handler."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from pagehound_core.jobs import steps
from pagehound_core.jobs.metrics import Sample
from pagehound_core.jobs.steps import Step
from pagehound_core.servers.backend import OUTAGES, Backend
from pagehound_core.servers.database import Row, Transaction

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

T = TypeVar("T")

_OUTAGE_SECONDS = 30

Commit = Callable[[Transaction], Awaitable[list[Sample]]]
"""Writes a step's rows. It runs only while the lease is held, in the transaction that finishes the step."""


@dataclass(frozen=True)
class Work:
    step: Step
    backend: Backend
    endpoints: "Endpoints | None"
    last_version: Row | None = None

    async def with_lease(self, action: Callable[[Transaction], Awaitable[T]], *, finish: bool = False) -> T:
        """In a transaction that holds the lease. It outlasts a restart of Postgres, which thus loses no paid work."""
        give_up_at = time.monotonic() + _OUTAGE_SECONDS
        while True:
            try:
                async with self.backend.bound_by(partial(steps.hold, step=self.step, finish=finish)) as transaction:
                    return await action(transaction)
            except OUTAGES:
                if time.monotonic() > give_up_at:
                    raise
            await asyncio.sleep(0.5)


Handler = Callable[[Work], Awaitable[Commit]]
"""Does the slow part and writes its objects, holding no database connection while it waits."""

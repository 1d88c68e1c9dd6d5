"""What the runner expects of a step's handler."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pagehound_core.jobs.metrics import Sample
from pagehound_core.jobs.steps import Step
from pagehound_core.servers.backend import Backend
from pagehound_core.servers.database import Transaction

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

Commit = Callable[[Transaction], Awaitable[list[Sample]]]
"""Writes a step's rows. It runs only while the lease is held, in the transaction that finishes the step."""


@dataclass(frozen=True)
class Work:
    step: Step
    backend: Backend
    endpoints: "Endpoints | None"


Handler = Callable[[Work], Awaitable[Commit]]
"""Does the slow part and writes its objects, holding no database connection while it waits."""

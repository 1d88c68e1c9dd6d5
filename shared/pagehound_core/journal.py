"""Where a durable step keeps model replies as they arrive, so that running it again pays for no call twice."""

from contextvars import ContextVar
from typing import Protocol


class Journal(Protocol):
    async def find(self, request_digest: bytes) -> bytes | None: ...

    async def keep(self, request_digest: bytes, body: bytes) -> None: ...


current_journal: ContextVar[Journal | None] = ContextVar("current_journal", default=None)

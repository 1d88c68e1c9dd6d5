"""What a durable step tells the model client: whose request it is, and where replies are kept.

Replies are kept as they arrive, so that running the step again pays for no call twice.
"""

import hashlib
import json
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, Protocol

# These follow the deployment's settings, and a replay must find its replies under others.
_NOT_THE_QUESTION = ("model", "cache_salt", "max_tokens", "max_completion_tokens")


class Reply(NamedTuple):
    status: int
    body: bytes

    def tokens(self, kind: Literal["prompt", "completion", "total"]) -> int:
        """As the endpoint reports them."""
        try:
            return int(json.loads(self.body)["usage"][f"{kind}_tokens"])
        except (ValueError, LookupError, TypeError):
            return 0


class Journal(Protocol):
    async def find(self, request_digest: bytes) -> Reply | None: ...

    async def keep(self, request_digest: bytes, reply: Reply) -> None: ...


current_journal: ContextVar[Journal | None] = ContextVar("current_journal", default=None)
cache_salt: ContextVar[str | None] = ContextVar("cache_salt", default=None)
"""Keeps tenants apart in vLLM's prefix cache, where a quick reply would show what another had sent."""


def request_digest(body: dict[str, Any]) -> bytes:
    essence = {name: value for name, value in body.items() if name not in _NOT_THE_QUESTION}
    return hashlib.sha256(json.dumps(essence, sort_keys=True).encode()).digest()

"""Lets a client repeat a request without creating its resource twice."""

import hashlib
import json
from uuid import UUID

from pagehound_core.errors import ConflictError
from pagehound_core.servers.database import Transaction


class RepeatedRequestError(Exception):
    """Rolls back the repeat, and names what the first request made."""

    def __init__(self, resource: UUID) -> None:
        self.resource = resource


async def take(transaction: Transaction, key: str | None, request: object, new_id: UUID) -> None:
    if key is None:
        return
    digest = hashlib.sha256(json.dumps(request, sort_keys=True, default=str).encode()).digest()
    # The update changes nothing, but waits for a twin in flight and returns its row.
    [stored] = await transaction.all(
        """INSERT INTO idempotency_keys (key, request_digest, resource_id) VALUES (%(key)s, %(digest)s, %(id)s)
           ON CONFLICT (tenant_id, key) DO UPDATE SET key = excluded.key RETURNING request_digest, resource_id""",
        key=key,
        digest=digest,
        id=new_id,
    )
    if stored["request_digest"] != digest:
        raise ConflictError("idempotency_key_reused", "This Idempotency-Key was used for a different request.")
    if stored["resource_id"] != new_id:
        raise RepeatedRequestError(stored["resource_id"])


async def give_back(transaction: Transaction, key: str | None) -> None:
    """After `take`, if it is a later transaction that makes the resource."""
    if key is not None:
        await transaction.run("DELETE FROM idempotency_keys WHERE key = %(key)s", key=key)

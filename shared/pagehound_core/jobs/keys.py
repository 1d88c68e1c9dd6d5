"""API keys. Only their digests are stored; being random, they need no slow hash."""

import hashlib
import secrets
from uuid import UUID

from pagehound_core.errors import InputError
from pagehound_core.servers.database import Queries, Row

_HINT_LENGTH = 9


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


async def create_key(owner: Queries, tenant: str, name: str | None = None) -> str:
    """Also creates the tenant, if it is new."""
    if not (tenant.isprintable() and tenant == tenant.strip() and 0 < len(tenant) <= 200):
        raise InputError(
            "invalid_request", "A tenant's name has 1 to 200 printable characters, and no space at its ends."
        )
    key = f"ph_{secrets.token_urlsafe(32)}"
    await owner.run(
        """WITH tenant AS (
               INSERT INTO tenants (name) VALUES (%(tenant)s)
               ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING tenant_id)
           INSERT INTO api_keys (tenant_id, digest, hint, name)
           SELECT tenant_id, %(digest)s, %(hint)s, %(name)s FROM tenant""",
        tenant=tenant,
        digest=_digest(key),
        hint=key[:_HINT_LENGTH],
        name=name,
    )
    return key


async def list_keys(owner: Queries, tenant: str | None) -> list[Row]:
    return await owner.all(
        """SELECT id, tenants.name AS tenant, hint, api_keys.name, api_keys.created_at, revoked_at
           FROM api_keys JOIN tenants USING (tenant_id)
           WHERE tenants.name = coalesce(%(tenant)s, tenants.name) ORDER BY api_keys.created_at""",
        tenant=tenant,
    )


async def revoke_key(owner: Queries, id_or_key: str) -> None:
    revoked = await owner.run(
        "UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()) WHERE id::text = %(id)s OR digest = %(digest)s",
        id=id_or_key,
        digest=_digest(id_or_key),
    )
    if not revoked:
        raise InputError("not_found", "There is no such key: `pagehound keys list` shows their ids.")


async def tenant_of(queries: Queries, key: str) -> UUID | None:
    tenant: UUID | None = await queries.value("SELECT tenant_of_key(%(digest)s)", digest=_digest(key))
    return tenant

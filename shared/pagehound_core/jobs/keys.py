"""API keys, and who they stand for. Only their digests are stored; being random, they need no slow hash."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from pagehound_core.errors import InputError
from pagehound_core.servers.database import Queries, Row

PREFIX = "ph_"
_HINT_LENGTH = 9


@dataclass(frozen=True)
class Principal:
    tenant: UUID
    actor: str
    """As the audit log names it."""
    scopes: list[str]
    groups: list[str]

    @classmethod
    def of_key(cls, row: Row) -> "Principal":
        return cls(row["tenant_id"], f"key:{row['id']}", row["scopes"], row["groups"])

    def may(self, scope: str) -> bool:
        return bool({scope, "admin"}.intersection(self.scopes))


def digest_of(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


async def create_key(
    owner: Queries,
    tenant: str,
    name: str | None = None,
    *,
    scopes: Sequence[str] = ("read", "write"),
    groups: Sequence[str] = (),
    lifetime: timedelta | None = None,
) -> str:
    """Also creates the tenant, if it is new."""
    for label in (tenant, *groups):
        if not (label.isprintable() and label == label.strip() and 0 < len(label) <= 200):
            rule = "1 to 200 printable characters, and no space at its ends"
            raise InputError("invalid_request", f"The name of a tenant or a group has {rule}.")
    key = PREFIX + secrets.token_urlsafe(32)
    await owner.run(
        """WITH tenant AS (
               INSERT INTO tenants (name) VALUES (%(tenant)s)
               ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING tenant_id)
           INSERT INTO api_keys (tenant_id, digest, hint, name, scopes, groups, expires_at)
           SELECT tenant_id, %(digest)s, %(hint)s, %(name)s, %(scopes)s, %(groups)s, now() + %(lifetime)s::interval
           FROM tenant""",
        tenant=tenant,
        digest=digest_of(key),
        hint=key[:_HINT_LENGTH],
        name=name,
        scopes=list(scopes),
        groups=list(groups),
        lifetime=lifetime,
    )
    return key


async def list_keys(owner: Queries, tenant: str | None) -> list[Row]:
    return await owner.all(
        """SELECT id, tenants.name AS tenant, hint, api_keys.name, scopes, groups, api_keys.created_at, expires_at,
                  CASE WHEN revoked_at IS NOT NULL THEN 'revoked' WHEN expires_at < now() THEN 'expired'
                       ELSE 'active' END AS state
           FROM api_keys JOIN tenants USING (tenant_id)
           WHERE tenants.name = coalesce(%(tenant)s, tenants.name) ORDER BY api_keys.created_at""",
        tenant=tenant,
    )


async def revoke_key(owner: Queries, id_or_key: str) -> None:
    revoked = await owner.run(
        "UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()) WHERE id::text = %(id)s OR digest = %(digest)s",
        id=id_or_key,
        digest=digest_of(id_or_key),
    )
    if not revoked:
        raise InputError("not_found", "There is no such key: `pagehound keys list` shows their ids.")


async def holder_of(queries: Queries, key: str) -> Principal | None:
    row = await queries.one("SELECT * FROM holder_of_key(%(digest)s)", digest=digest_of(key))
    return Principal.of_key(row) if row else None

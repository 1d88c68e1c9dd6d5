"""Browser sessions. Each stands for a key, and ends with it."""

import secrets
from datetime import timedelta
from uuid import UUID

from pagehound_core.errors import InputError
from pagehound_core.jobs.keys import Principal, digest_of
from pagehound_core.servers.database import Queries

LIFETIME = timedelta(days=7)
LINK_MINUTES = 60


async def create_link(owner: Queries, tenant: str, key: UUID | None) -> str:
    """A token that opens one session, for that key or else the tenant's first."""
    token = secrets.token_urlsafe(32)
    if not await owner.run(
        """INSERT INTO sessions SELECT %(digest)s, holder.id, true, now() + %(lifetime)s
           FROM api_keys JOIN tenants USING (tenant_id), holder_of_key(digest) holder
           WHERE coalesce(holder.id = %(key)s::uuid, tenants.name = %(tenant)s) ORDER BY api_keys.created_at LIMIT 1""",
        digest=digest_of(token),
        lifetime=timedelta(minutes=LINK_MINUTES),
        key=key,
        tenant=tenant,
    ):
        raise InputError("not_found", "There is no such active key: `pagehound keys list` shows them.")
    return token


async def open_session(queries: Queries, key_or_link: str) -> str | None:
    secret = secrets.token_urlsafe(32)
    opened = await queries.value(
        "SELECT open_session(%(credential)s, %(session)s, %(lifetime)s)",
        credential=digest_of(key_or_link),
        session=digest_of(secret),
        lifetime=LIFETIME,
    )
    return secret if opened else None


async def holder_of(queries: Queries, secret: str) -> Principal | None:
    row = await queries.one("SELECT * FROM holder_of_session(%(digest)s)", digest=digest_of(secret))
    return Principal.of_key(row) if row else None


async def close(queries: Queries, secret: str) -> None:
    await queries.run("SELECT close_session(%(digest)s)", digest=digest_of(secret))

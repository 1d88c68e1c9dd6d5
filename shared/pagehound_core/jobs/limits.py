"""What each tenant may use. A limit that is not set does not apply."""

from datetime import UTC, datetime
from uuid import UUID

from pydantic import BaseModel, Field

from pagehound_core.errors import InputError, LimitError
from pagehound_core.servers.database import Queries, Row, Transaction

_DAY = 86_400


class Allowances(BaseModel):
    requests_per_minute: int | None
    queued_jobs: int | None = Field(description="Questions, batches and documents that have not ended.")
    stored_bytes: int | None = Field(description="Of uploaded files.")
    tokens_per_day: int | None = Field(description="Of questions, from midnight UTC.")


class Usage(BaseModel):
    queued_jobs: int
    stored_bytes: int
    tokens_today: int
    limits: Allowances


async def set_limits(owner: Queries, tenant: str, limits: dict[str, int | None]) -> None:
    """Changes only the limits that are named."""
    row = await owner.one("SELECT * FROM tenants WHERE name = %(name)s FOR UPDATE", name=tenant)
    if row is None:
        raise InputError("not_found", "There is no such tenant: `pagehound tenants list` shows them.")
    await owner.run(
        """UPDATE tenants SET requests_per_minute = %(requests_per_minute)s, queued_jobs = %(queued_jobs)s,
                              stored_bytes = %(stored_bytes)s, tokens_per_day = %(tokens_per_day)s
           WHERE name = %(name)s""",
        **row | limits,
    )


async def list_tenants(owner: Queries) -> list[Row]:
    return await owner.all(
        "SELECT name, requests_per_minute, queued_jobs, stored_bytes, tokens_per_day FROM tenants ORDER BY name"
    )


async def count_request(queries: Queries, tenant: UUID) -> None:
    if wait := await queries.value("SELECT count_request(%(tenant)s)", tenant=tenant):
        raise LimitError("rate_limit", "The tenant has made too many requests in this minute.", wait)


async def usage(transaction: Transaction) -> Usage:
    return Usage(
        queued_jobs=await _queued_jobs(transaction),
        stored_bytes=await _stored_bytes(transaction),
        tokens_today=await _tokens_today(transaction),
        limits=await _allowances(transaction),
    )


async def admit_job(transaction: Transaction, *, new_bytes: int = 0, spends_tokens: bool = False) -> None:
    """Call it before any row is locked. The job must be added in the same transaction."""
    limits = await _allowances(transaction)
    if limits.queued_jobs or (limits.stored_bytes and new_bytes):
        # Requests that race must not each take the last place.
        await transaction.run("SELECT pg_advisory_xact_lock(hashtextextended(current_tenant()::text, 0))")
    if limits.queued_jobs and await _queued_jobs(transaction) >= limits.queued_jobs:
        raise LimitError("queue_limit", f"The tenant has {limits.queued_jobs:,} jobs at work, which is its limit.", 10)
    if limits.stored_bytes and new_bytes and await _stored_bytes(transaction) + new_bytes > limits.stored_bytes:
        message = f"The tenant may store {limits.stored_bytes:,} bytes, and this file would take it past that."
        raise LimitError("storage_limit", message, 3600)
    if spends_tokens:
        await check_tokens(transaction, limits)


async def check_tokens(transaction: Transaction, limits: Allowances | None = None) -> None:
    most = (limits or await _allowances(transaction)).tokens_per_day
    if most and await _tokens_today(transaction) >= most:
        until_midnight = _DAY - int(datetime.now(UTC).timestamp()) % _DAY
        raise LimitError("token_limit", f"The tenant has used its {most:,} tokens for today.", until_midnight)


async def spend_tokens(transaction: Transaction, tokens: int) -> None:
    await transaction.run(
        """INSERT INTO tokens_spent (day, shard, tokens) VALUES (current_date, pg_backend_pid() %% 16, %(tokens)s)
           ON CONFLICT (tenant_id, day, shard) DO UPDATE SET tokens = tokens_spent.tokens + excluded.tokens""",
        tokens=tokens,
    )


async def _allowances(transaction: Transaction) -> Allowances:
    return Allowances.model_validate(await transaction.one("SELECT * FROM tenants"))


async def _queued_jobs(transaction: Transaction) -> int:
    return int(await transaction.value("SELECT jobs_at_work()"))


async def _stored_bytes(transaction: Transaction) -> int:
    return int(await transaction.value("SELECT coalesce(sum(size), 0) FROM contents"))


async def _tokens_today(transaction: Transaction) -> int:
    return int(await transaction.value("SELECT coalesce(sum(tokens), 0) FROM tokens_spent WHERE day = current_date"))

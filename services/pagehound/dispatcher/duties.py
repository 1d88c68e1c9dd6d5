"""Each duty is safe to run in several dispatchers at once."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from pagehound.dispatcher.retention import enforce_retention
from pagehound.dispatcher.webhooks import deliver_webhooks
from pagehound_core.errors import NotFoundError
from pagehound_core.jobs import batches, metrics, questions
from pagehound_core.jobs.records import Failure
from pagehound_core.roles import WORKER_ROLES
from pagehound_core.servers.backend import Backend, release_steps
from pagehound_core.servers.database import Row

Duty = Callable[[Backend], Awaitable[None]]


async def release(backend: Backend) -> None:
    """Steps whose delay or lease has run out, and any that no commit or claim has released."""
    async with backend.database.system() as queries:
        await queries.run("SELECT revive_steps()")
        backend.publish(await release_steps(queries, WORKER_ROLES))


async def replace_lost_messages(backend: Backend) -> None:
    depths = await asyncio.to_thread(backend.broker.declare)
    async with backend.database.system() as queries:
        for role, depth in depths.items():
            backend.publish(
                await queries.all("SELECT * FROM unclaimed_steps(%(role)s, %(depth)s)", role=role, depth=depth)
            )


async def enforce_deadlines(backend: Backend) -> None:
    async with backend.database.system() as queries:
        overdue = await queries.all("SELECT * FROM overdue_questions()")
    for row in overdue:
        # It may have been deleted meanwhile.
        with suppress(NotFoundError):
            await _end_overdue(backend, row)


async def _end_overdue(backend: Backend, row: Row) -> None:
    async with backend.transaction(row["tenant_id"]) as transaction:
        record = await questions.get(transaction, row["id"], lock=True)
        if record.deadline != row["deadline"]:
            return  # It was retried meanwhile.
        last = f" Last: {record.progress.message}" if record.progress else " It had not begun."
        failure = Failure(code="deadline_exceeded", message=f"The question's deadline passed.{last}")
        await metrics.record(transaction, await questions.end(transaction, [row["id"]], "failed", failure=failure))


async def settle_batches(backend: Backend) -> None:
    async with backend.database.system() as queries:
        changed = await queries.all("SELECT * FROM batches_to_settle()")
    for row in changed:
        async with backend.transaction(row["tenant_id"]) as transaction:
            await batches.settle(transaction, row["id"])


async def sweep(backend: Backend) -> None:
    while True:
        async with backend.database.system() as queries:
            due = await queries.all("SELECT * FROM take_sweeps()")
        if not due:
            return
        for row in due:
            await backend.objects.delete_prefix(row["prefix"])
            async with backend.database.of(row["tenant_id"]) as transaction:
                await transaction.run("DELETE FROM sweeps WHERE id = %(id)s", id=row["id"])


SECONDS_BETWEEN: dict[Duty, float] = {
    release: 0.25,
    replace_lost_messages: 2,
    enforce_deadlines: 1,
    settle_batches: 0.25,
    sweep: 1,
    deliver_webhooks: 0.25,
    enforce_retention: 60,
}

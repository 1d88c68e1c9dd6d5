"""The steps table: a job's pending work.

Whoever changes a job locks its row first and its steps after, so that two changes never deadlock. The whole order is:
idempotency key, the tenant's limits, collections, documents, questions, batches, contents, steps,
and last the totals. Several rows of one table are locked in the order of their ids.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, NamedTuple
from uuid import UUID

from pydantic import TypeAdapter

from pagehound_core.servers.database import Connection, Queries, Row, Transaction

JobKind = Literal["content", "question"]


class LeaseLostError(Exception):
    """The step was handed to another worker, or its job was cancelled or deleted."""


@dataclass(frozen=True)
class Step:
    """A claimed step."""

    id: int
    tenant_id: UUID
    job_id: UUID
    question_id: UUID | None
    name: str
    position: int
    """The version or revision that it will write, or which part of a pass it is."""
    role: str
    priority: int
    turn: datetime
    failures: int
    lost_leases: int
    waits: int
    lease: UUID
    waited: timedelta
    """From being ready to being claimed."""
    traceparent: str | None


class Claim(NamedTuple):
    step: Step
    last_version: Row | None
    released: list[Row]


_STEP = TypeAdapter(Step)


async def add(
    transaction: Transaction,
    kind: JobKind,
    job: UUID,
    name: str,
    role: str,
    positions: list[int],
    *,
    traceparent: str | None,
    priority: int = 0,
    turn: datetime | None = None,
    waiting: bool = False,
    delay: timedelta | None = None,
) -> None:
    await transaction.run(
        """INSERT INTO steps (content_id, question_id, name, position, role, priority, state, traceparent, turn, due_at)
           SELECT %(content)s, %(question)s, %(name)s, unnest(%(positions)s::int[]), %(role)s, %(priority)s,
                  %(state)s, %(traceparent)s, coalesce(%(turn)s, now()), now() + %(delay)s::interval""",
        content=job if kind == "content" else None,
        question=job if kind == "question" else None,
        name=name,
        positions=positions,
        role=role,
        priority=priority,
        turn=turn,
        state="waiting" if waiting else "delayed" if delay else "ready",
        delay=delay,
        traceparent=traceparent,
    )
    transaction.roles_with_work.add(role)


async def claim(queries: Queries, step_id: int, lease_seconds: float) -> Claim | None:
    """None for a duplicate message, or one whose job has ended."""
    found = await queries.value("SELECT claim_step(%(id)s, %(seconds)s)", id=step_id, seconds=lease_seconds)
    if found is None:
        return None
    step = _STEP.validate_python(found["step"] | {"waited": found["waited"]})
    return Claim(step, found["version"], found["released"] or [])


async def renew(queries: Queries, steps: list[Step], lease_seconds: float) -> set[UUID]:
    rows = await queries.all(
        "SELECT renew_leases(%(ids)s::bigint[], %(leases)s, %(seconds)s) AS lease",
        ids=[step.id for step in steps],
        leases=[step.lease for step in steps],
        seconds=lease_seconds,
    )
    return {row["lease"] for row in rows}


async def hold(connection: Connection, step: Step, *, finish: bool) -> Transaction:
    """Lock the step's job and its row, or raise if this worker no longer has the lease."""
    transaction = Transaction(connection, step.tenant_id)
    if not await transaction.value(
        "SELECT hold_step(%(tenant)s, %(job)s, %(id)s, %(lease)s, %(finish)s)",
        tenant=step.tenant_id,
        job=step.job_id,
        id=step.id,
        lease=step.lease,
        finish=finish,
    ):
        raise LeaseLostError
    return transaction


async def wake_continuation(transaction: Transaction, step: Step) -> None:
    """When the last of a document's children has finished, the step that joins them becomes ready."""
    if not step.question_id:
        await _make_ready(
            transaction,
            await transaction.all(
                """SELECT id FROM steps WHERE job_id = %(job)s AND state = 'waiting'
                   AND NOT EXISTS (SELECT FROM steps WHERE job_id = %(job)s AND state <> 'waiting')""",
                job=step.job_id,
            ),
        )


async def wake_questions(transaction: Transaction, content: UUID) -> None:
    await _make_ready(
        transaction,
        await transaction.all(
            """SELECT steps.id FROM documents
               JOIN question_documents ON document_id = documents.id JOIN steps USING (question_id)
               WHERE documents.content_id = %(content)s AND steps.state = 'waiting'
               ORDER BY steps.id FOR UPDATE OF steps""",
            content=content,
        ),
    )


async def delay(transaction: Transaction, step: Step, seconds: float, *, failed: bool) -> None:
    """After `hold`. Waiting out an outage does not count as a failure."""
    await transaction.run(
        """UPDATE steps SET state = 'delayed', lease = NULL, due_at = now() + %(seconds)s * interval '1 second',
                            failures = failures + %(failed)s::int, waits = waits + (NOT %(failed)s)::int
           WHERE id = %(id)s""",
        id=step.id,
        seconds=seconds,
        failed=failed,
    )


async def drop_all(transaction: Transaction, jobs: list[UUID]) -> None:
    """Workers on them find their leases gone within a second, and stop."""
    # Locked in the order in which a reading wakes them.
    await transaction.run(
        """DELETE FROM steps
           WHERE id = ANY (ARRAY(SELECT id FROM steps WHERE job_id = ANY (%(jobs)s) ORDER BY id FOR UPDATE))""",
        jobs=jobs,
    )


async def _make_ready(transaction: Transaction, steps: list[dict[str, int]]) -> None:
    if steps:
        woken = await transaction.all(
            "UPDATE steps SET state = 'ready', ready_at = now() WHERE id = ANY (%(ids)s) RETURNING role",
            ids=[step["id"] for step in steps],
        )
        transaction.roles_with_work.update(step["role"] for step in woken)

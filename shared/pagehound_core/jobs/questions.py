"""Questions: how they wait, end, and are retried or erased."""

from datetime import timedelta
from typing import Literal
from uuid import UUID

from psycopg.types.json import Json

from pagehound_core.errors import ConflictError, NotFoundError
from pagehound_core.jobs import events, metrics, steps, sweeps, webhooks
from pagehound_core.jobs.listing import Filters, page_of
from pagehound_core.jobs.records import Failure, Listing, QuestionProgress, QuestionRecord
from pagehound_core.result import Result
from pagehound_core.servers.database import Transaction
from pagehound_core.servers.telemetry import current_traceparent, emit_round_span

START = "start"
"""The step that waits for the documents and pins their revisions, or picks up where a retried question stopped."""

ERASED = "document_deleted"
PATIENCE = timedelta(hours=24)


async def get(transaction: Transaction, question: UUID, *, lock: bool = False) -> QuestionRecord:
    sql = "SELECT * FROM questions WHERE id = %(id)s" + (" FOR NO KEY UPDATE" if lock else "")
    if (row := await transaction.one(sql, id=question)) is None:
        raise NotFoundError("question", question)
    return QuestionRecord.model_validate(row)


async def page(transaction: Transaction, filters: Filters) -> Listing[QuestionRecord]:
    return await page_of(transaction, "SELECT * FROM questions WHERE batch_id IS NULL", QuestionRecord, filters)


async def report_wait(transaction: Transaction, question: UUID, step: str, cause: str) -> None:
    """Once for each cause, however long the outage lasts."""
    last = (await get(transaction, question)).progress
    progress = QuestionProgress(round=last.round if last else 1, step=step, message=f"Waiting to try again. {cause}")
    if progress != last:
        await events.report_progress(transaction, question, progress)


async def open_round(transaction: Transaction, question: UUID, number: int) -> str | None:
    """Gives the question's trace context."""
    await _close_rounds(transaction, [question])
    traceparent: str | None = await transaction.value(
        """UPDATE questions SET state = 'running', started_at = coalesce(started_at, now()), open_round = %(number)s,
                                round_started_at = clock_timestamp()
           WHERE id = %(id)s RETURNING traceparent""",
        id=question,
        number=number,
    )
    return traceparent


async def note_documents(transaction: Transaction, question: UUID, ids: list[UUID]) -> None:
    await transaction.run("UPDATE questions SET document_ids = %(ids)s WHERE id = %(id)s", id=question, ids=ids)


async def queue(transaction: Transaction, ids: list[UUID]) -> None:
    """Cells take their turns in order, so that a batch fills in row by row."""
    await transaction.run(
        """INSERT INTO steps (question_id, name, position, role, priority, state, traceparent, turn)
           SELECT id, %(name)s, 0, 'belief', priority, 'ready', traceparent,
                  now() + coalesce(cell, 0) * interval '1 microsecond'
           FROM questions WHERE id = ANY (%(ids)s)""",
        ids=ids,
        name=START,
    )
    transaction.roles_with_work.add("belief")
    await events.add(transaction, ids, "queued", {"state": "queued"})


async def end(
    transaction: Transaction,
    ids: list[UUID],
    state: Literal["done", "failed", "cancelled"],
    *,
    result: Result | None = None,
    failure: Failure | None = None,
) -> list[metrics.Sample]:
    """The only way that a question ends. It does nothing to one that has ended already."""
    stored_result = result and result.model_dump(mode="json")
    stored_error = failure and failure.model_dump()
    rows = await transaction.all(
        """UPDATE questions SET state = %(state)s, result = %(result)s, error = %(error)s, progress = NULL,
                                finished_at = clock_timestamp()
           WHERE id = ANY (%(ids)s) AND finished_at IS NULL RETURNING id, batch_id""",
        ids=ids,
        state=state,
        result=stored_result and Json(stored_result),
        error=stored_error and Json(stored_error),
    )
    if not (ended := [row["id"] for row in rows]):
        return []
    await _close_rounds(transaction, ended)
    await steps.drop_all(transaction, ended)
    await events.add(transaction, ended, state, {"state": state, "result": stored_result, "error": stored_error})
    for row in rows:
        if not row["batch_id"]:
            await webhooks.notify(transaction, "question", row["id"], state)
    return [metrics.count("pagehound_questions", len(ended), outcome=result.status if result else state)]


async def retry(transaction: Transaction, question: UUID) -> None:
    record = await get(transaction, question, lock=True)
    if record.state not in ("failed", "cancelled"):
        raise ConflictError(
            "not_retryable", f"Only a failed or cancelled question can be retried; it is {record.state}."
        )
    if record.error and record.error.code == ERASED:
        raise ConflictError("not_retryable", record.error.message)
    await carry_on(transaction, [question], PATIENCE)


async def carry_on(transaction: Transaction, ids: list[UUID], patience: timedelta) -> None:
    """Locked questions that failed or were cancelled go on from their last versions, and reopen their batches."""
    await transaction.run(
        """WITH retried AS (
               UPDATE questions SET state = 'queued', error = NULL, finished_at = NULL, traceparent = %(traceparent)s,
                                    deadline = greatest(deadline, now() + %(patience)s)
               WHERE id = ANY (%(ids)s) RETURNING batch_id
           ), reopened AS (
               UPDATE batches SET state = 'running', finished_at = NULL WHERE id IN (SELECT batch_id FROM retried)
           )
           -- A client that reads the stream from its start would stop at the old ending.
           DELETE FROM events WHERE question_id = ANY (%(ids)s) AND type IN ('failed', 'cancelled')""",
        ids=ids,
        patience=patience,
        traceparent=current_traceparent(),
    )
    # Replaying the replies that made the last step fail would make it fail again.
    await transaction.run(
        """DELETE FROM model_replies WHERE question_id = ANY (%(ids)s)
           AND version > (SELECT max(version) FROM versions WHERE question_id = model_replies.question_id)""",
        ids=ids,
    )
    await queue(transaction, ids)


async def delete(transaction: Transaction, question: UUID) -> None:
    if batch := (await get(transaction, question, lock=True)).batch_id:
        raise ConflictError("part_of_batch", f"It is a cell of the batch {batch}: delete that.")
    await transaction.run("DELETE FROM questions WHERE id = %(id)s", id=question)
    await sweeps.schedule(transaction, [sweeps.question_prefix(transaction.tenant, question)])
    transaction.changed_jobs.add(question)


async def erase(transaction: Transaction, ids: list[UUID], failure: Failure) -> list[metrics.Sample]:
    """Remove all that the locked questions hold of their documents. All become failed."""
    await steps.drop_all(transaction, ids)
    for table in ("versions", "priors", "events", "model_replies"):
        await transaction.run(f"DELETE FROM {table} WHERE question_id = ANY (%(ids)s)", ids=ids)
    erased = await transaction.all(
        """UPDATE questions SET state = 'failed', result = NULL, error = %(error)s WHERE id = ANY (%(ids)s)
           RETURNING id, finished_at""",
        ids=ids,
        error=Json(failure.model_dump()),
    )
    had_ended = [row["id"] for row in erased if row["finished_at"]]
    await events.add(transaction, had_ended, "failed", {"state": "failed", "result": None, "error": dict(failure)})
    await sweeps.schedule(transaction, (sweeps.question_prefix(transaction.tenant, question) for question in ids))
    return await end(transaction, ids, "failed", failure=failure)


async def _close_rounds(transaction: Transaction, ids: list[UUID]) -> None:
    for closed in await transaction.all(
        """UPDATE questions SET open_round = NULL FROM questions before
           WHERE questions.id = before.id AND before.id = ANY (%(ids)s) AND before.open_round IS NOT NULL
           RETURNING before.open_round, before.round_started_at, before.traceparent""",
        ids=ids,
    ):
        emit_round_span(closed["traceparent"], closed["open_round"], closed["round_started_at"])

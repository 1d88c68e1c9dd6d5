"""Questions: how they begin, report progress and end."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal
from uuid import UUID

from psycopg.types.json import Json, Jsonb
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from pagehound_core.errors import ConflictError, InputError, NotFoundError
from pagehound_core.jobs import limits, metrics, steps, sweeps, webhooks
from pagehound_core.jobs.listing import Filters, page_of
from pagehound_core.jobs.records import Failure, Label, Listing, Metadata, QuestionProgress, QuestionRecord
from pagehound_core.result import Result
from pagehound_core.servers.database import Row, Transaction
from pagehound_core.servers.telemetry import current_traceparent, emit_round_span
from pagehound_core.state import Budget, QuestionText, Seed

START = "start"
"""The step that waits for the documents and pins their revisions, or picks up where a retried question stopped."""

_PATIENCE = timedelta(hours=24)


class NewQuestion(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: QuestionText
    document_ids: Annotated[
        list[UUID], Field(min_length=1, max_length=100, description="They may still be being read.")
    ]
    early: bool = Field(False, description="Begin after the text pass, without waiting for the later passes.")
    budget: Budget = Budget()
    seed: Seed = 0
    priority: int = Field(0, ge=-10, le=10, description="Higher goes first.")
    deadline: AwareDatetime | None = Field(
        None, description="It fails if it has not ended by then. Default: in 24 hours."
    )
    external_id: Label | None = None
    metadata: Metadata = {}


async def add(transaction: Transaction, question: UUID, new: NewQuestion) -> QuestionRecord:
    if new.deadline and new.deadline < datetime.now(UTC):
        raise InputError("invalid_request", "The deadline has passed already.")
    await limits.admit_job(transaction, spends_tokens=True)
    documents = list(dict.fromkeys(new.document_ids))
    transaction.subjects += [question, *documents]
    found = await transaction.all("SELECT id FROM documents WHERE id = ANY (%(ids)s) FOR SHARE", ids=documents)
    if missing := set(documents) - {row["id"] for row in found}:
        raise NotFoundError("document", min(missing))
    [row] = await transaction.all(
        """WITH seen AS (
               INSERT INTO question_documents (document_id, question_id, groups)
               SELECT id, %(id)s, groups FROM documents WHERE id = ANY (%(document_ids)s))
           INSERT INTO questions (id, question, document_ids, early, budget, seed, priority, deadline, external_id,
                                  metadata, traceparent)
           VALUES (%(id)s, %(question)s, %(document_ids)s, %(early)s, %(budget)s, %(seed)s, %(priority)s,
                   least(coalesce(%(deadline)s, now() + %(patience)s), now() + interval '10 years'), %(external_id)s,
                   %(metadata)s, %(traceparent)s)
           RETURNING *""",
        **dict(new)
        | {"document_ids": documents, "budget": Jsonb(new.budget.model_dump()), "metadata": Jsonb(new.metadata)},
        id=question,
        patience=_PATIENCE,
        traceparent=current_traceparent(),
    )
    await _queue(transaction, row)
    return QuestionRecord.model_validate(row)


async def get(transaction: Transaction, question: UUID, *, lock: bool = False) -> QuestionRecord:
    sql = "SELECT * FROM questions WHERE id = %(id)s" + (" FOR NO KEY UPDATE" if lock else "")
    if (row := await transaction.one(sql, id=question)) is None:
        raise NotFoundError("question", question)
    return QuestionRecord.model_validate(row)


async def page(transaction: Transaction, filters: Filters) -> Listing[QuestionRecord]:
    return await page_of(transaction, "SELECT * FROM questions", QuestionRecord, filters)


async def add_event(transaction: Transaction, question: UUID, kind: str, data: object) -> None:
    """The counter's row lock makes events commit in the order of their ids, so a resumed stream misses none."""
    await transaction.run(
        """WITH counted AS (UPDATE questions SET last_event = last_event + 1 WHERE id = %(id)s RETURNING last_event)
           INSERT INTO events (question_id, id, type, data)
           SELECT %(id)s, last_event, %(type)s, %(data)s FROM counted""",
        id=question,
        type=kind,
        data=Json(data),
    )
    transaction.changed_jobs.add(question)


async def events_after(transaction: Transaction, question: UUID, last_seen: int) -> list[Row]:
    return await transaction.all(
        "SELECT id, type, data FROM events WHERE question_id = %(id)s AND id > %(last)s::bigint ORDER BY id",
        id=question,
        last=last_seen,
    )


async def report_progress(transaction: Transaction, question: UUID, progress: QuestionProgress) -> None:
    await transaction.run(
        "UPDATE questions SET progress = %(progress)s WHERE id = %(id)s",
        id=question,
        progress=Json(progress.model_dump()),
    )
    await add_event(transaction, question, "progress", progress.model_dump())


async def report_wait(transaction: Transaction, question: UUID, step: str, cause: str) -> None:
    """Once for each cause, however long the outage lasts."""
    last = (await get(transaction, question)).progress
    progress = QuestionProgress(round=last.round if last else 1, step=step, message=f"Waiting to try again. {cause}")
    if progress != last:
        await report_progress(transaction, question, progress)


async def open_round(transaction: Transaction, question: UUID, number: int) -> str | None:
    """Gives the question's trace context."""
    await _close_round(transaction, question)
    traceparent: str | None = await transaction.value(
        """UPDATE questions SET state = 'running', started_at = coalesce(started_at, now()), open_round = %(number)s,
                                round_started_at = clock_timestamp()
           WHERE id = %(id)s RETURNING traceparent""",
        id=question,
        number=number,
    )
    return traceparent


async def end(
    transaction: Transaction,
    question: UUID,
    state: Literal["done", "failed", "cancelled"],
    *,
    result: Result | None = None,
    failure: Failure | None = None,
) -> list[metrics.Sample]:
    """The only way that a question ends. It does nothing to one that has ended already."""
    stored_result = result and result.model_dump(mode="json")
    stored_error = failure and failure.model_dump()
    ended = await transaction.run(
        """UPDATE questions SET state = %(state)s, result = %(result)s, error = %(error)s, progress = NULL,
                                finished_at = clock_timestamp()
           WHERE id = %(id)s AND finished_at IS NULL""",
        id=question,
        state=state,
        result=stored_result and Json(stored_result),
        error=stored_error and Json(stored_error),
    )
    if not ended:
        return []
    await _close_round(transaction, question)
    await steps.drop_all(transaction, question)
    await add_event(transaction, question, state, {"state": state, "result": stored_result, "error": stored_error})
    await webhooks.notify(transaction, "question", question, state)
    return [metrics.count("pagehound_questions", outcome=result.status if result else state)]


async def retry(transaction: Transaction, question: UUID) -> None:
    """It carries on from its last version, with at least a day to do so."""
    record = await get(transaction, question, lock=True)
    if record.state not in ("failed", "cancelled"):
        raise ConflictError(
            "not_retryable", f"Only a failed or cancelled question can be retried; it is {record.state}."
        )
    if record.error and record.error.code == "document_deleted":
        raise ConflictError("not_retryable", record.error.message)
    [row] = await transaction.all(
        """UPDATE questions SET state = 'queued', error = NULL, finished_at = NULL, traceparent = %(traceparent)s,
                                deadline = greatest(deadline, now() + %(patience)s)
           WHERE id = %(id)s RETURNING *""",
        id=question,
        patience=_PATIENCE,
        traceparent=current_traceparent(),
    )
    # Replaying the replies that made the last step fail would make it fail again.
    await transaction.run(
        """DELETE FROM model_replies WHERE question_id = %(id)s
           AND version > (SELECT max(version) FROM versions WHERE question_id = %(id)s)""",
        id=question,
    )
    # A client that reads the stream from its start would stop at the old ending.
    await transaction.run(
        "DELETE FROM events WHERE (question_id, id) = (%(id)s, %(last)s)", id=question, last=row["last_event"]
    )
    await _queue(transaction, row)


async def delete(transaction: Transaction, question: UUID) -> None:
    await get(transaction, question, lock=True)
    await transaction.run("DELETE FROM questions WHERE id = %(id)s", id=question)
    await sweeps.schedule(transaction, [sweeps.question_prefix(transaction.tenant, question)])
    transaction.changed_jobs.add(question)


async def erase(transaction: Transaction, ids: list[UUID], failure: Failure) -> int:
    """Remove all that the locked questions hold of their documents. All become failed.

    Gives the number that were still at work.
    """
    # In the order in which a reading wakes them.
    await transaction.run("SELECT FROM steps WHERE job_id = ANY (%(ids)s) ORDER BY id FOR UPDATE", ids=ids)
    for table in ("versions", "priors", "events", "model_replies"):
        await transaction.run(f"DELETE FROM {table} WHERE question_id = ANY (%(ids)s)", ids=ids)
    erased = await transaction.all(
        """UPDATE questions SET state = 'failed', result = NULL, error = %(error)s WHERE id = ANY (%(ids)s)
           RETURNING id, finished_at""",
        ids=ids,
        error=Json(failure.model_dump()),
    )
    at_work = [row["id"] for row in erased if row["finished_at"] is None]
    for row in erased:
        if row["finished_at"]:
            await add_event(
                transaction, row["id"], "failed", {"state": "failed", "result": None, "error": dict(failure)}
            )
        else:
            await end(transaction, row["id"], "failed", failure=failure)
    await sweeps.schedule(transaction, (sweeps.question_prefix(transaction.tenant, question) for question in ids))
    return len(at_work)


async def add_start(
    transaction: Transaction, question: UUID, traceparent: str | None, priority: int, *, waiting: bool = False
) -> None:
    await steps.add(
        transaction,
        "question",
        question,
        START,
        "belief",
        [0],
        traceparent=traceparent,
        priority=priority,
        waiting=waiting,
    )


async def _queue(transaction: Transaction, row: Row) -> None:
    await add_start(transaction, row["id"], row["traceparent"], row["priority"])
    await add_event(transaction, row["id"], "queued", {"state": "queued"})


async def _close_round(transaction: Transaction, question: UUID) -> None:
    closed = await transaction.one(
        """UPDATE questions SET open_round = NULL FROM questions before
           WHERE questions.id = %(id)s AND before.id = %(id)s AND before.open_round IS NOT NULL
           RETURNING before.open_round, before.round_started_at, before.traceparent""",
        id=question,
    )
    if closed:
        emit_round_span(closed["traceparent"], closed["open_round"], closed["round_started_at"])

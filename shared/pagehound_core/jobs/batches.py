"""Batches: a question for each cell, at a lower priority than any single question.

Statements over all of a batch's cells avoid joins. The planner's statistics predate the cells, so it would choose a
nested loop.
"""

from datetime import timedelta
from uuid import UUID, uuid4

from psycopg.types.json import Json
from pydantic import Field

from pagehound_core.batches.types import MOST_DOCUMENTS, BatchQuestion, BatchRecord, Cell, check_size
from pagehound_core.errors import ConflictError, NotFoundError
from pagehound_core.jobs import access, collections, limits, metrics, questions, steps, sweeps, webhooks
from pagehound_core.jobs.listing import Filters, page_of
from pagehound_core.jobs.records import Failure, Label, Listing
from pagehound_core.jobs.submission import JobOptions
from pagehound_core.servers.database import Row, Transaction

_PATIENCE = timedelta(days=7)
_BELOW_SINGLE_QUESTIONS = -100
_ALL_FAILED = Failure(code="cells_failed", message="Every cell failed. Each has its own error.")
_STATES = ["queued", "running", "done", "failed", "cancelled"]
_COUNTS = ", ".join(f"count(*) FILTER (WHERE state = '{state}') AS {state}" for state in _STATES)
_RECORDS = f"""
    SELECT *, CASE WHEN state = 'failed' THEN '{_ALL_FAILED.model_dump_json()}'::json END AS error,
           ARRAY(SELECT document_id FROM batch_documents WHERE batch_id = batches.id ORDER BY position) AS document_ids,
           (SELECT row_to_json(counts) FROM (
                SELECT count(*) AS total, {_COUNTS} FROM questions WHERE batch_id = batches.id) counts) AS progress,
           (SELECT row_to_json(sums) FROM (
                SELECT sum(model_calls) AS model_calls, sum(input_tokens) AS input_tokens,
                       sum(output_tokens) AS output_tokens
                FROM questions WHERE batch_id = batches.id) sums) AS usage
    FROM batches"""


class NewBatch(JobOptions):
    """Each question is asked of each document alone. The budget is one cell's."""

    name: Label | None = None
    questions: list[BatchQuestion] = Field(min_length=1)
    document_ids: list[UUID] = []


async def add(transaction: Transaction, batch: UUID, new: NewBatch) -> BatchRecord:
    new.check(document_ids=new.document_ids)
    await limits.admit_job(transaction, spends_tokens=True)
    documents = list(dict.fromkeys(new.document_ids))
    if new.collection_id:
        documents = await collections.documents_in(transaction, new.collection_id, new.filter, MOST_DOCUMENTS + 1)
    check_size(len(documents), len(new.questions))
    await access.hold_documents(transaction, documents)
    await _plan_afresh(transaction)
    asked = [question.model_dump() for question in new.questions]
    cells = [(uuid4(), document) for document in documents for _ in asked]
    values = new.columns(_PATIENCE) | {
        "id": batch,
        "questions": Json(asked),
        "texts": [question["question"] for question in asked],
        "types": [question["answer_type"] and Json(question["answer_type"]) for question in asked],
        "documents": documents,
        "cells": [cell for cell, _ in cells],
        "priority": new.priority + _BELOW_SINGLE_QUESTIONS,
    }
    await transaction.run(
        """WITH batch AS (
               INSERT INTO batches (id, name, questions, external_id, metadata, traceparent)
               VALUES (%(id)s, %(name)s, %(questions)s, %(external_id)s, %(metadata)s, %(traceparent)s)
           ), grid_rows AS (
               INSERT INTO batch_documents (batch_id, position, document_id, groups)
               SELECT %(id)s, place - 1, document, (SELECT groups FROM documents WHERE id = document)
               FROM unnest(%(documents)s::uuid[]) WITH ORDINALITY given (document, place)
               RETURNING position, document_id
           ), grid AS (
               SELECT position * cardinality(%(texts)s::text[]) + place AS place, document_id, text, type
               FROM grid_rows, unnest(%(texts)s::text[], %(types)s::json[]) WITH ORDINALITY asked (text, type, place)
           )
           INSERT INTO questions (id, batch_id, cell, question, answer_type, document_ids, early, budget, seed,
                                  priority, deadline, metadata, traceparent)
           SELECT (%(cells)s::uuid[])[place], %(id)s, place - 1, text, type, ARRAY[document_id], %(early)s, %(budget)s,
                  %(seed)s, %(priority)s, %(deadline)s, '{}', %(traceparent)s
           FROM grid""",
        **values,
    )
    await access.tie(transaction, cells)
    await questions.queue(transaction, [cell for cell, _ in cells])
    transaction.subjects.append(batch)
    return await get(transaction, batch)


async def get(transaction: Transaction, batch: UUID) -> BatchRecord:
    if (row := await transaction.one(f"{_RECORDS} WHERE id = %(id)s", id=batch)) is None:
        raise NotFoundError("batch", batch)
    return BatchRecord.model_validate(row)


async def page(transaction: Transaction, filters: Filters) -> Listing[BatchRecord]:
    return await page_of(transaction, _RECORDS, BatchRecord, filters)


async def cells(transaction: Transaction, batch: UUID, first: int, limit: int) -> Listing[Cell]:
    """Row by row. The cursor is the number of the next cell."""
    width = await _width(transaction, batch)
    rows = await transaction.all(
        """SELECT cell / %(width)s AS "row", cell %% %(width)s AS "column", id::text AS question_id, state, result,
                  error, document_ids[1]::text AS document_id,
                  coalesce((SELECT name FROM documents WHERE id = document_ids[1]), '(deleted)') AS document
           FROM questions WHERE batch_id = %(id)s AND cell >= %(first)s ORDER BY cell LIMIT %(limit)s + 1""",
        id=batch,
        width=width,
        first=first,
        limit=limit,
    )
    following = str(first + limit) if len(rows) > limit else None
    return Listing(items=[Cell.model_validate(row) for row in rows[:limit]], next_cursor=following)


async def settle(transaction: Transaction, batch: UUID) -> None:
    """The dispatcher does this, so that cells need not queue for their batch's row as they end."""
    if await transaction.run("SELECT FROM batches WHERE id = %(id)s AND finished_at IS NULL FOR UPDATE", id=batch):
        counts = (await get(transaction, batch)).progress
        ending = "failed" if counts.failed == counts.total else "done"
        await _set_state(transaction, batch, "running" if counts.queued or counts.running else ending)


async def cancel(transaction: Transaction, batch: UUID) -> None:
    # The stopped ones too, or one that is being retried would run on in a cancelled batch.
    undone = await _lock_cells(transaction, batch, ["queued", "running", "failed", "cancelled"])
    await transaction.run("SELECT FROM batches WHERE id = %(id)s FOR UPDATE", id=batch)
    state = (await get(transaction, batch)).state
    if state in ("done", "failed"):
        raise ConflictError("already_ended", f"The batch has ended already: it is {state}.")
    if state != "cancelled":
        await _set_state(transaction, batch, "cancelled")
        await metrics.record(transaction, await questions.end(transaction, [row["id"] for row in undone], "cancelled"))


async def retry(transaction: Transaction, batch: UUID) -> None:
    await limits.admit_job(transaction, spends_tokens=True)
    stopped = await _lock_cells(transaction, batch, ["failed", "cancelled"])
    ids = [row["id"] for row in stopped if not (row["error"] and row["error"]["code"] == questions.ERASED)]
    if not ids:
        raise ConflictError("not_retryable", "The batch has no failed or cancelled cell that can be retried.")
    await questions.carry_on(transaction, ids, _PATIENCE)


async def delete(transaction: Transaction, batch: UUID) -> None:
    held = await _lock_cells(transaction, batch, _STATES)
    begun = [row["id"] for row in held if row["started_at"]]
    await transaction.run("SELECT FROM batches WHERE id = %(id)s FOR UPDATE", id=batch)
    await steps.drop_all(transaction, [row["id"] for row in held])
    await transaction.run("DELETE FROM batches WHERE id = %(id)s", id=batch)
    await sweeps.schedule(transaction, [sweeps.question_prefix(transaction.tenant, cell) for cell in begun])
    transaction.changed_jobs.add(batch)


async def _width(transaction: Transaction, batch: UUID) -> int:
    width: int | None = await transaction.value(
        "SELECT json_array_length(questions) FROM batches WHERE id = %(id)s", id=batch
    )
    if width is None:
        raise NotFoundError("batch", batch)
    return width


async def _lock_cells(transaction: Transaction, batch: UUID, states: list[str]) -> list[Row]:
    await _width(transaction, batch)
    await _plan_afresh(transaction)
    return await transaction.all(
        """SELECT id, error, started_at FROM questions WHERE batch_id = %(id)s AND state = ANY (%(states)s)
           ORDER BY id FOR UPDATE""",
        id=batch,
        states=states,
    )


async def _plan_afresh(transaction: Transaction) -> None:
    """A foreign key's plan from when its table was small would scan that table for each cell."""
    await transaction.run("DISCARD PLANS")


async def _set_state(transaction: Transaction, batch: UUID, state: str) -> None:
    await transaction.run(
        """UPDATE batches SET state = %(state)s, finished_at = CASE WHEN %(ended)s THEN now() END,
                              started_at = (SELECT min(started_at) FROM questions WHERE batch_id = %(id)s)
           WHERE id = %(id)s""",
        id=batch,
        state=state,
        ended=state != "running",
    )
    transaction.changed_jobs.add(batch)
    if state != "running":
        await webhooks.notify(transaction, "batch", batch, state)

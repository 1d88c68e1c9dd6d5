from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Header, Query, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel

from pagehound.api.caller import Caller, IdempotencyKey
from pagehound.api.changes import Wait
from pagehound.api.problems import documented
from pagehound_core.errors import ConflictError, NotFoundError, UnauthorizedError
from pagehound_core.jobs import events, limits, metrics, questions, versions
from pagehound_core.jobs.listing import Filters
from pagehound_core.jobs.records import JobState, Listing, QuestionRecord
from pagehound_core.jobs.submission import NewQuestion, add_question
from pagehound_core.result import Round
from pagehound_core.servers.backend import OUTAGES

router = APIRouter(prefix="/questions", tags=["Questions"])


class QuestionFilters(Filters):
    state: JobState | None = None
    document_id: UUID | None = None


class Rounds(BaseModel):
    items: list[Round]


@router.post("", status_code=202, responses=documented(409))
async def submit_question(
    caller: Caller, new: NewQuestion, response: Response, idempotency_key: IdempotencyKey = None
) -> QuestionRecord:
    """It waits for its documents if they are still being read."""
    record = await caller.create(idempotency_key, new, add_question, questions.get)
    if not caller.principal.may("read"):
        record = record.model_copy(update={"result": None, "progress": None})
    response.headers["Location"] = f"/v1/questions/{record.id}"
    return record


@router.get("")
async def list_questions(caller: Caller, filters: Annotated[QuestionFilters, Query()]) -> Listing[QuestionRecord]:
    """Newest first. A batch's cells are not listed here."""
    async with caller.transaction() as transaction:
        return await questions.page(transaction, filters)


@router.get("/{question_id}")
async def get_question(caller: Caller, question_id: UUID, wait: Wait = 0) -> QuestionRecord:
    """With `wait`, replies as soon as it is `done`, `failed` or `cancelled`."""

    async def read() -> QuestionRecord:
        async with caller.transaction() as transaction:
            return await questions.get(transaction, question_id)

    return await caller.changes.wait(question_id, wait, read, lambda record: record.finished_at)


@router.get("/{question_id}/rounds")
async def get_rounds(caller: Caller, question_id: UUID) -> Rounds:
    """The memory, and every page's alpha and beta, as each round left them."""
    async with caller.transaction() as transaction:
        await questions.get(transaction, question_id)
        return Rounds(items=await versions.rounds(transaction, question_id))


async def _must_exist(caller: Caller, question_id: UUID) -> None:
    """Checked before the stream begins, when the status can still be 404."""
    await get_question(caller, question_id)


@router.get("/{question_id}/events", response_class=EventSourceResponse, dependencies=[Depends(_must_exist)])
async def stream_events(
    caller: Caller,
    question_id: UUID,
    last_event_id: Annotated[int, Header(ge=0, lt=2**31, description="Resume after this event.")] = 0,
) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events: `queued`, `progress` and `round`, and last `done`, `failed` or `cancelled`."""
    async with aclosing(caller.changes.ticks(question_id)) as ticks:
        async for _ in ticks:
            try:
                async with caller.transaction() as transaction:
                    # In this order, so that an ending's event is never missed.
                    ended = (await questions.get(transaction, question_id)).finished_at
                    news = await events.after(transaction, question_id, last_event_id)
            except OUTAGES:
                continue
            except (NotFoundError, UnauthorizedError):
                return
            for event in news:
                last_event_id = event["id"]
                yield ServerSentEvent(id=str(event["id"]), event=event["type"], data=event["data"])
            if ended or (news and news[-1]["type"] in ("done", "failed", "cancelled")):
                return


@router.post("/{question_id}/cancel", responses=documented(409))
async def cancel_question(caller: Caller, question_id: UUID) -> QuestionRecord:
    """No further model call begins, and one in flight is dropped within a second or two."""
    async with caller.transaction() as transaction:
        state = (await questions.get(transaction, question_id, lock=True)).state
        if state in ("done", "failed"):
            raise ConflictError("already_ended", f"The question has ended already: it is {state}.")
        await metrics.record(transaction, await questions.end(transaction, [question_id], "cancelled"))
        return await questions.get(transaction, question_id)


@router.post("/{question_id}/retry", status_code=202, responses=documented(409))
async def retry_question(caller: Caller, question_id: UUID) -> QuestionRecord:
    """A failed or cancelled question carries on from its last finished step."""
    async with caller.transaction() as transaction:
        await limits.admit_job(transaction, spends_tokens=True)
        await questions.retry(transaction, question_id)
        return await questions.get(transaction, question_id)


@router.delete("/{question_id}", status_code=204, responses=documented(409))
async def delete_question(caller: Caller, question_id: UUID) -> None:
    """With its result, rounds and events. It stops if it is running."""
    async with caller.transaction() as transaction:
        await questions.delete(transaction, question_id)

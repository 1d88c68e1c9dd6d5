"""OpenAI's chat interface, in which a model's name is a collection's."""

import asyncio
import hashlib
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from itertools import pairwise
from typing import Any
from uuid import UUID

import anyio
from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, Field

from pagehound.api.caller import Caller, IdempotencyKey
from pagehound.api.chat_text import escaped, markdown
from pagehound.api.problems import documented, problem
from pagehound.api.questions import cancel_question, get_question
from pagehound_core.errors import InputError, NotFoundError, PagehoundError, validated
from pagehound_core.follow_ups import MOST_DOCUMENTS
from pagehound_core.jobs import collections, questions
from pagehound_core.jobs.records import Failure, Label, QuestionRecord
from pagehound_core.jobs.submission import NewQuestion, add_question
from pagehound_core.result import Result
from pagehound_core.retrieval.catalogue import MOST_OPENED
from pagehound_core.servers.backend import OUTAGES
from pagehound_core.state import MOST_TURNS, Turn

router = APIRouter(tags=["Chat"])

_CANCELLED = Failure(code="cancelled", message="The question was cancelled.")


class Part(BaseModel):
    type: str
    text: str = ""


class Message(BaseModel):
    role: str
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.content) if isinstance(self.content, list) else self.content or ""


class StreamOptions(BaseModel):
    include_usage: bool = False


class Chat(BaseModel):
    """System messages, sampling options and tools are ignored."""

    model: Label = Field(description="A collection's name or id.")
    messages: list[Message] = Field(min_length=1)
    stream: bool | None = False
    stream_options: StreamOptions | None = None


@router.get("/models")
async def list_models(caller: Caller) -> dict[str, Any]:
    """The collections, as OpenAI's clients list models."""
    async with caller.transaction() as transaction:
        rows = await transaction.all("SELECT name, created_at FROM collections ORDER BY name")
    models = [
        {"id": row["name"], "object": "model", "created": int(row["created_at"].timestamp()), "owned_by": "pagehound"}
        for row in rows
    ]
    return {"object": "list", "data": models}


@router.get("/models/{name:path}")
async def get_model(caller: Caller, name: str) -> dict[str, Any]:
    """One of them."""
    for model in (await list_models(caller))["data"]:
        if model["id"] == name:
            return dict(model)
    raise NotFoundError("collection", name[:200])


@router.post("/chat/completions", responses=documented(409, 502))
async def complete_chat(caller: Caller, chat: Chat, idempotency_key: IdempotencyKey = None) -> Response:
    """Asks the last user message of the collection. The message lists its sources, and has them as `citations` too."""
    caller.require("read")
    record = await caller.create(idempotency_key, await _question(caller, chat), add_question, questions.get)
    head = {"id": f"chatcmpl-{record.id}", "created": int(record.created_at.timestamp()), "model": chat.model}
    if chat.stream:
        chunks = _chunks(caller, record.id, head, bool(chat.stream_options and chat.stream_options.include_usage))
        headers = {"X-Accel-Buffering": "no"}
        return StreamingResponse(chunks, headers=headers, media_type="text/event-stream")
    async with aclosing(_until_ended(caller, record.id)) as records:
        async for latest in records:
            record = latest
            if await caller.request.is_disconnected():
                break
    if record.result is None:
        failure = record.error or _CANCELLED
        return problem(502, failure.code, failure.message, {"X-Should-Retry": "false"})
    choice = {"index": 0, "message": {"role": "assistant", **_message(record.result)}, "finish_reason": "stop"}
    return JSONResponse(head | {"object": "chat.completion", "choices": [choice], "usage": _usage(record.result)})


async def _question(caller: Caller, chat: Chat) -> NewQuestion:
    """A chat's turns are found again by what was asked so far, so that each follows the one before."""
    asked = [message.text for message in chat.messages if message.role == "user"]
    last = chat.messages[-1]
    if last.role != "user" or (isinstance(last.content, list) and any(part.type != "text" for part in last.content)):
        raise InputError("invalid_request", "The last message must be the user's, and only text.")
    async with caller.backend.database.of(caller.tenant, caller.groups) as transaction:
        collection = await collections.named(transaction, chat.model)
        before, now = (
            "chat:" + hashlib.sha256(json.dumps([caller.principal.actor, collection.hex, turns]).encode()).hexdigest()
            for turns in (asked[:-1], asked)
        )
        # A long chat starts afresh, or it could open no more documents.
        follows = await transaction.value(
            """SELECT CASE WHEN cardinality(document_ids) <= %(most)s THEN id END FROM questions
               WHERE external_id = %(label)s AND collection_id = %(collection)s AND state = 'done'
               ORDER BY created_at DESC LIMIT 1""",
            most=MOST_DOCUMENTS - MOST_OPENED,
            label=before,
            collection=collection,
        )
    pairs = pairwise(chat.messages)
    turns = [
        Turn.of(first.text, then.text) for first, then in pairs if (first.role, then.role) == ("user", "assistant")
    ]
    scope = {"follows": follows} if follows else {"collection_id": collection, "earlier": turns[-MOST_TURNS:]}
    return validated(NewQuestion, question=asked[-1], external_id=now, **scope)


async def _until_ended(caller: Caller, question: UUID) -> AsyncGenerator[QuestionRecord, None]:
    """A question that nobody waits for any longer is cancelled."""
    try:
        async with aclosing(caller.changes.ticks(question)) as ticks:
            async for _ in ticks:
                try:
                    record = await get_question(caller, question)
                except OUTAGES:
                    continue
                yield record
                if record.finished_at:
                    return
    except (GeneratorExit, asyncio.CancelledError):
        with anyio.CancelScope(shield=True), suppress(PagehoundError, *OUTAGES):
            await cancel_question(caller, question)
        raise
    raise PagehoundError("shutting_down", "This server is stopping. Ask again.")


async def _chunks(caller: Caller, question: UUID, head: dict[str, Any], with_usage: bool) -> AsyncIterator[str]:
    def chunk(**fields: Any) -> str:
        return f"data: {json.dumps(head | {'object': 'chat.completion.chunk'} | fields)}\n\n"

    def delta(finish_reason: str | None = None, **fields: Any) -> str:
        return chunk(choices=[{"index": 0, "delta": fields, "finish_reason": finish_reason}])

    yield delta(role="assistant", content="")
    said = None
    try:
        async with aclosing(_until_ended(caller, question)) as records:
            async for record in records:
                line = record.progress.message if record.progress else None
                yield delta(reasoning_content=f"{escaped(line)}\n\n") if line and line != said else ": waiting\n\n"
                said = line
        if record.result is None:
            raise PagehoundError(**dict(record.error or _CANCELLED))
    except PagehoundError as error:
        yield chunk(error={"message": error.sentence, "code": error.code, "type": "server_error"})
        return
    # Whole, since an answer exists only once it has been checked.
    yield delta(**_message(record.result))
    yield delta("stop")
    if with_usage:
        yield chunk(choices=[], usage=_usage(record.result))
    yield "data: [DONE]\n\n"


def _message(result: Result) -> dict[str, Any]:
    return {"content": markdown(result), **result.model_dump(mode="json", include={"status", "citations"})}


def _usage(result: Result) -> dict[str, int]:
    prompt, completion = result.usage.input_tokens, result.usage.output_tokens
    return {"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion}

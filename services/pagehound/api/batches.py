import asyncio
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from pagehound.api.caller import Caller, IdempotencyKey
from pagehound.api.changes import Wait
from pagehound.api.problems import documented
from pagehound_core.batches.export import MEDIA_TYPES, ExportFormat, write_export
from pagehound_core.batches.types import MOST_CELLS, BatchQuestion, BatchRecord, Cell
from pagehound_core.jobs import batches
from pagehound_core.jobs.batches import NewBatch
from pagehound_core.jobs.listing import Filters
from pagehound_core.jobs.records import JobState, Listing

router = APIRouter(prefix="/batches", tags=["Batches"])

_MOST_CELLS_AT_ONCE = 1000


class BatchFilters(Filters):
    state: JobState | None = None


class QuestionList(BaseModel):
    questions: list[BatchQuestion]


@router.post("", status_code=202, responses=documented(409))
async def submit_batch(
    caller: Caller, new: NewBatch, response: Response, idempotency_key: IdempotencyKey = None
) -> BatchRecord:
    """Its cells wait behind all single questions."""
    record = await caller.create(idempotency_key, new, batches.add, batches.get)
    response.headers["Location"] = f"/v1/batches/{record.id}"
    return record


@router.post("/questions")
async def read_question_file(caller: Caller, file: UploadFile) -> QuestionList:
    """The questions in a text, CSV or XLSX file, ready to be sent as a batch's. Nothing is stored."""
    from pagehound.question_files import read_questions

    with tempfile.TemporaryDirectory(prefix="pagehound-upload-") as scratch:
        copy = Path(scratch) / "questions"
        await asyncio.to_thread(copy.write_bytes, await file.read())
        backend = caller.backend
        return QuestionList(questions=await read_questions(copy, backend.library.parsers, backend.settings))


@router.get("")
async def list_batches(caller: Caller, filters: Annotated[BatchFilters, Query()]) -> Listing[BatchRecord]:
    """Newest first."""
    async with caller.transaction() as transaction:
        return await batches.page(transaction, filters)


@router.get("/{batch_id}")
async def get_batch(caller: Caller, batch_id: UUID, wait: Wait = 0) -> BatchRecord:
    """With `wait`, replies as soon as it is `done`, `failed` or `cancelled`."""

    async def read() -> BatchRecord:
        async with caller.transaction() as transaction:
            return await batches.get(transaction, batch_id)

    return await caller.changes.wait(batch_id, wait, read, lambda record: record.finished_at)


@router.get("/{batch_id}/cells")
async def list_cells(
    caller: Caller,
    batch_id: UUID,
    cursor: Annotated[int, Query(ge=0, le=MOST_CELLS, description="The number of the first cell, from 0.")] = 0,
    limit: Annotated[int, Query(ge=1, le=_MOST_CELLS_AT_ONCE)] = 200,
) -> Listing[Cell]:
    """Row by row. Each is a question, with its own rounds and events."""
    async with caller.transaction() as transaction:
        return await batches.cells(transaction, batch_id, cursor, limit)


@router.get(
    "/{batch_id}/export",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
)
async def export_batch(caller: Caller, batch_id: UUID, format: ExportFormat = "csv") -> StreamingResponse:
    """A row for each cell, as it stands."""
    record = await get_batch(caller, batch_id)
    export = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    with tempfile.TemporaryFile() as spool:
        for first in range(0, record.progress.total, _MOST_CELLS_AT_ONCE):
            cells = await list_cells(caller, batch_id, first, _MOST_CELLS_AT_ONCE)
            spool.writelines(cell.model_dump_json().encode() + b"\n" for cell in cells.items)
        spool.seek(0)
        await asyncio.to_thread(write_export, export, format, record.questions, map(Cell.model_validate_json, spool))
    headers = {"Content-Disposition": f'attachment; filename="batch-{batch_id.hex[:8]}.{format}"'}
    return StreamingResponse(_chunks(export), headers=headers, media_type=MEDIA_TYPES[format])


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(1 << 18), b"")


@router.post("/{batch_id}/cancel", responses=documented(409))
async def cancel_batch(caller: Caller, batch_id: UUID) -> BatchRecord:
    """Finished cells keep their results."""
    async with caller.transaction() as transaction:
        await batches.cancel(transaction, batch_id)
        return await batches.get(transaction, batch_id)


@router.post("/{batch_id}/retry", status_code=202, responses=documented(409))
async def retry_batch(caller: Caller, batch_id: UUID) -> BatchRecord:
    """Only the cells that failed or were cancelled run again, each from its last finished step."""
    async with caller.transaction() as transaction:
        await batches.retry(transaction, batch_id)
        return await batches.get(transaction, batch_id)


@router.delete("/{batch_id}", status_code=204)
async def delete_batch(caller: Caller, batch_id: UUID) -> None:
    """With its cells. It stops if it is running."""
    async with caller.transaction() as transaction:
        await batches.delete(transaction, batch_id)

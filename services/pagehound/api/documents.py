from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Form, Query, Response

from pagehound.api.caller import Caller, IdempotencyKey
from pagehound.api.changes import Wait
from pagehound.api.problems import documented
from pagehound.api.uploads import Upload, store_upload
from pagehound_core.errors import ConflictError
from pagehound_core.jobs import documents, limits
from pagehound_core.jobs.idempotency import RepeatedRequestError
from pagehound_core.jobs.listing import Filters
from pagehound_core.jobs.records import DocumentRecord, DocumentState, Listing

uploads = APIRouter(prefix="/documents", tags=["Documents"])
"""Apart, because its bodies may be far larger than any other."""
router = APIRouter(prefix="/documents", tags=["Documents"])


class DocumentFilters(Filters):
    state: DocumentState | None = None
    collection_id: UUID | None = None


@uploads.post("", status_code=202)
async def upload_document(
    caller: Caller,
    upload: Annotated[Upload, Form(media_type="multipart/form-data")],
    response: Response,
    idempotency_key: IdempotencyKey = None,
) -> DocumentRecord:
    """Reading begins at once. The same bytes uploaded twice get two ids, but are read once."""
    try:
        record = await store_upload(caller, upload, idempotency_key)
    except RepeatedRequestError as repeated:
        record = await get_document(caller, repeated.resource)
    response.headers["Location"] = f"/v1/documents/{record.id}"
    return record


@router.get("")
async def list_documents(caller: Caller, filters: Annotated[DocumentFilters, Query()]) -> Listing[DocumentRecord]:
    """Newest first."""
    async with caller.transaction() as transaction:
        return await documents.page(transaction, filters)


@router.get("/{document_id}")
async def get_document(caller: Caller, document_id: UUID, wait: Wait = 0) -> DocumentRecord:
    """With `wait`, replies as soon as it is `ready` or `failed`."""

    async def read() -> DocumentRecord:
        async with caller.transaction() as transaction:
            return await documents.get(transaction, document_id)

    record = await read()
    if not wait or record.finished_at:
        return record
    return await caller.changes.wait(record.content_id, wait, read, lambda latest: latest.finished_at)


@router.post("/{document_id}/retry", status_code=202, responses=documented(409))
async def retry_document(caller: Caller, document_id: UUID) -> DocumentRecord:
    """Read a failed document again."""
    async with caller.transaction() as transaction:
        record = await documents.get(transaction, document_id)
        await limits.admit_job(transaction)
        if not await documents.read_again(transaction, record.content_id, when=["failed"]):
            raise ConflictError("not_retryable", f"Only a failed document can be retried; it is {record.state}.")
        return await documents.get(transaction, document_id)


@router.post("/{document_id}/reread", status_code=202, responses=documented(409))
async def reread_document(caller: Caller, document_id: UUID) -> DocumentRecord:
    """Run the passes again, with the models that are now configured. Earlier answers keep their revision."""
    async with caller.transaction() as transaction:
        record = await documents.get(transaction, document_id)
        await limits.admit_job(transaction)
        if not await documents.read_again(transaction, record.content_id, when=["ready", "failed"]):
            raise ConflictError("document_not_ready", f"{record.name} is still being read.")
        return await documents.get(transaction, document_id)


@router.delete("/{document_id}", status_code=204)
async def delete_document(caller: Caller, document_id: UUID) -> None:
    """Also erases the results, rounds and events of the questions that were asked of it."""
    async with caller.transaction() as transaction:
        await documents.delete(transaction, document_id)

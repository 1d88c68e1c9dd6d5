from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict

from pagehound.api.caller import Caller, IdempotencyKey
from pagehound.api.problems import documented
from pagehound_core.jobs import collections
from pagehound_core.jobs.collections import CollectionChange, DocumentIds, NewCollection
from pagehound_core.jobs.listing import Filters
from pagehound_core.jobs.records import CollectionRecord, Label, Listing

router = APIRouter(prefix="/collections", tags=["Collections"])


class CollectionFilters(Filters):
    name: Label | None = None


class Additions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    document_ids: DocumentIds


@router.post("", status_code=201, responses=documented(409))
async def create_collection(
    caller: Caller, new: NewCollection, response: Response, idempotency_key: IdempotencyKey = None
) -> CollectionRecord:
    """A document may be in any number of collections."""
    record = await caller.create(idempotency_key, new, collections.add, collections.get)
    response.headers["Location"] = f"/v1/collections/{record.id}"
    return record


@router.get("")
async def list_collections(caller: Caller, filters: Annotated[CollectionFilters, Query()]) -> Listing[CollectionRecord]:
    """Newest first."""
    async with caller.transaction() as transaction:
        return await collections.page(transaction, filters)


@router.get("/{collection_id}")
async def get_collection(caller: Caller, collection_id: UUID) -> CollectionRecord:
    """Its documents are listed by `GET /v1/documents?collection_id=`."""
    async with caller.transaction() as transaction:
        return await collections.get(transaction, collection_id)


@router.patch("/{collection_id}", responses=documented(409))
async def change_collection(caller: Caller, collection_id: UUID, changes: CollectionChange) -> CollectionRecord:
    """`metadata` is replaced as a whole."""
    async with caller.transaction() as transaction:
        await collections.change(transaction, collection_id, changes)
        return await collections.get(transaction, collection_id)


@router.delete("/{collection_id}", status_code=204)
async def delete_collection(caller: Caller, collection_id: UUID) -> None:
    """Its documents and the answers about them stay."""
    async with caller.transaction() as transaction:
        await collections.delete(transaction, collection_id)


@router.post("/{collection_id}/documents")
async def add_to_collection(caller: Caller, collection_id: UUID, additions: Additions) -> CollectionRecord:
    """Adding one that is there already changes nothing."""
    async with caller.transaction() as transaction:
        await collections.add_documents(transaction, collection_id, additions.document_ids)
        return await collections.get(transaction, collection_id)


@router.delete("/{collection_id}/documents/{document_id}", status_code=204)
async def remove_from_collection(caller: Caller, collection_id: UUID, document_id: UUID) -> None:
    """The document itself stays."""
    async with caller.transaction() as transaction:
        await collections.remove_document(transaction, collection_id, document_id)

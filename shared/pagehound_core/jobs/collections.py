"""Named sets of documents. Everyone in the tenant sees a collection, but only those of its documents that they may."""

import json
from datetime import datetime
from typing import Annotated, Any, LiteralString
from uuid import UUID

import psycopg
from psycopg.types.json import Jsonb
from pydantic import BaseModel, ConfigDict, Field

from pagehound_core.errors import ConflictError, InputError, NotFoundError
from pagehound_core.jobs.access import hold_documents
from pagehound_core.jobs.listing import Filters, page_of
from pagehound_core.jobs.records import CollectionRecord, DocumentFilter, Label, Listing, Metadata, MetadataText
from pagehound_core.servers.database import Row, Transaction

MEMBERS: LiteralString = """
    SELECT documents.* FROM collection_documents JOIN documents ON documents.id = document_id
    WHERE collection_id = %(collection)s AND (%(filter)s::jsonb = '{}' OR NOT EXISTS (
        SELECT FROM jsonb_each(%(filter)s::jsonb) wanted WHERE NOT coalesce(value ? (metadata ->> key), false)))"""
_RECORDS = """SELECT *, (SELECT count(*) FROM collection_documents JOIN documents ON documents.id = document_id
                         WHERE collection_id = collections.id) AS document_count FROM collections"""

DocumentIds = Annotated[list[UUID], Field(max_length=10_000)]


class CollectionChange(BaseModel):
    """Only the fields that are sent change."""

    model_config = ConfigDict(extra="forbid")

    name: Label = ""
    description: MetadataText | None = None
    external_id: Label | None = None
    metadata: Metadata = {}


class NewCollection(CollectionChange):
    """Its documents may still be being read."""

    name: Label = Field(description="Unique in the tenant. Chat clients use it as the model's name.")
    document_ids: DocumentIds = []


class Scope(BaseModel):
    model_config = ConfigDict(extra="forbid")

    collection_id: UUID | None = Field(None, description="In place of `document_ids`.")
    filter: DocumentFilter = {}

    def check(self, **others: object) -> None:
        if sum(map(bool, [self.collection_id, *others.values()])) != 1:
            raise InputError("invalid_request", f"Give exactly one of {', '.join(others)} and collection_id.")
        if self.filter and not self.collection_id:
            raise InputError("invalid_request", "A filter needs a collection_id.")


def members(collection: UUID, wanted: DocumentFilter) -> dict[str, Any]:
    """The values for MEMBERS. They compare as text, as in lists: 2025 finds "2025"."""
    lists = {key: value if isinstance(value, list) else [value] for key, value in wanted.items()}
    texts = {key: [one if isinstance(one, str) else json.dumps(one) for one in own] for key, own in lists.items()}
    return {"collection": collection, "filter": Jsonb(texts)}


async def add(transaction: Transaction, collection: UUID, new: NewCollection) -> CollectionRecord:
    await _write(
        transaction,
        """INSERT INTO collections (id, name, description, external_id, metadata)
           VALUES (%(id)s, %(name)s, %(description)s, %(external_id)s, %(metadata)s)""",
        dict(new) | {"id": collection},
    )
    await add_documents(transaction, collection, new.document_ids)
    return await get(transaction, collection)


async def change(transaction: Transaction, collection: UUID, changes: CollectionChange) -> None:
    await transaction.run("SELECT FROM collections WHERE id = %(id)s FOR NO KEY UPDATE", id=collection)
    await _write(
        transaction,
        """UPDATE collections SET name = %(name)s, description = %(description)s, external_id = %(external_id)s,
                                  metadata = %(metadata)s WHERE id = %(id)s""",
        dict(await get(transaction, collection)) | changes.model_dump(exclude_unset=True),
    )


async def get(transaction: Transaction, collection: UUID) -> CollectionRecord:
    if (row := await transaction.one(f"{_RECORDS} WHERE id = %(id)s", id=collection)) is None:
        raise NotFoundError("collection", collection)
    return CollectionRecord.model_validate(row)


async def named(transaction: Transaction, name_or_id: str) -> UUID:
    found: UUID | None = await transaction.value(
        "SELECT id FROM collections WHERE name = %(name)s OR id::text = %(name)s ORDER BY name = %(name)s",
        name=name_or_id,
    )
    if found is None:
        raise NotFoundError("collection", name_or_id)
    return found


async def page(transaction: Transaction, filters: Filters) -> Listing[CollectionRecord]:
    return await page_of(transaction, _RECORDS, CollectionRecord, filters)


async def hold(transaction: Transaction, collection: UUID) -> None:
    if not await transaction.run("SELECT FROM collections WHERE id = %(id)s FOR KEY SHARE", id=collection):
        raise NotFoundError("collection", collection)
    transaction.subjects.append(collection)


async def documents_in(transaction: Transaction, collection: UUID, wanted: DocumentFilter, most: int) -> list[UUID]:
    """By name. Raises if there are none."""
    await hold(transaction, collection)
    rows = await transaction.all(
        f"SELECT id FROM ({MEMBERS}) member ORDER BY name, id LIMIT %(most)s", most=most, **members(collection, wanted)
    )
    if not rows:
        raise ConflictError("no_documents", f"The collection has no documents{' that pass the filter' * bool(wanted)}.")
    return [row["id"] for row in rows]


async def not_ready(transaction: Transaction, collection: UUID, wanted: DocumentFilter, before: datetime) -> list[Row]:
    """Counts of the documents that were uploaded before then, by whether they failed and have a revision."""
    return await transaction.all(
        f"""SELECT state = 'failed' AS failed, revision IS NOT NULL AS readable, count(*)
            FROM ({MEMBERS}) member JOIN contents ON contents.id = content_id
            WHERE state <> 'ready' AND created_at < %(before)s GROUP BY failed, readable""",
        before=before,
        **members(collection, wanted),
    )


async def add_documents(transaction: Transaction, collection: UUID, ids: list[UUID]) -> None:
    await hold(transaction, collection)
    await hold_documents(transaction, ids)
    await transaction.run(
        """INSERT INTO collection_documents (collection_id, document_id)
           SELECT %(id)s, unnest(%(ids)s::uuid[]) ON CONFLICT DO NOTHING""",
        id=collection,
        ids=sorted(ids),
    )


async def remove_document(transaction: Transaction, collection: UUID, document: UUID) -> None:
    if not await transaction.run(
        """DELETE FROM collection_documents
           WHERE collection_id = %(id)s AND document_id IN (SELECT id FROM documents WHERE id = %(document)s)""",
        id=collection,
        document=document,
    ):
        raise NotFoundError("document", f"{document} in that collection")


async def delete(transaction: Transaction, collection: UUID) -> None:
    if not await transaction.run("DELETE FROM collections WHERE id = %(id)s", id=collection):
        raise NotFoundError("collection", collection)


async def _write(transaction: Transaction, sql: LiteralString, values: dict[str, Any]) -> None:
    try:
        await transaction.run(sql, **values | {"metadata": Jsonb(values["metadata"])})
    except psycopg.errors.UniqueViolation:
        raise ConflictError("name_taken", f"There is already a collection named {values['name']}.") from None

"""Filters and cursor paging, newest first."""

import base64
from datetime import datetime
from typing import Annotated, Any, LiteralString
from uuid import UUID

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints

from pagehound_core.errors import InputError
from pagehound_core.jobs.records import Item, Label, Listing
from pagehound_core.servers.database import Transaction


class Paging(BaseModel):
    model_config = ConfigDict(extra="forbid")

    limit: int = Field(50, ge=1, le=200)
    cursor: Label | None = Field(None, description="The `next_cursor` of the page before.")
    created_after: AwareDatetime | None = None
    created_before: AwareDatetime | None = None


class Filters(Paging):
    external_id: Label | None = None
    metadata: list[Annotated[str, StringConstraints(pattern=r"^[^:\x00]+:[^\x00]*$")]] = Field(
        [], max_length=20, description="`key:value`. Repeat it to require several."
    )


_CONDITIONS: dict[str, LiteralString] = {
    "state": "state = %(state)s",
    "external_id": "external_id = %(external_id)s",
    "name": "name = %(name)s",
    "collection_id": "id IN (SELECT document_id FROM collection_documents WHERE collection_id = %(collection_id)s)",
    "actor": "actor = %(actor)s",
    "action": "action = %(action)s",
    "resource": "%(resource)s = ANY (resources)",
    "created_after": "created_at > %(created_after)s",
    "created_before": "created_at < %(created_before)s",
    "cursor": "(created_at, id) < (%(last_time)s, %(last_id)s)",
    "document_id": "id IN (SELECT question_id FROM question_documents WHERE document_id = %(document_id)s)",
}


async def page_of(transaction: Transaction, rows: LiteralString, item: type[Item], filters: Paging) -> Listing[Item]:
    values = filters.model_dump() | (_position(filters.cursor) if filters.cursor else {})
    conditions = [condition for name, condition in _CONDITIONS.items() if values.get(name)]
    for number, pair in enumerate(values.get("metadata", [])):
        conditions.append(f"id IN (SELECT owner_id FROM labels WHERE pair = md5(%(pair{number})s)::uuid)")
        values[f"pair{number}"] = pair
    sql = f"""SELECT * FROM ({rows}) job WHERE {" AND ".join(conditions or ["true"])}
              ORDER BY created_at DESC, id DESC LIMIT %(limit)s + 1"""
    # Planned anew each time, since one value of a filter may match everything and the next nothing.
    found = await (await transaction.connection.execute(sql.encode(), values, prepare=False)).fetchall()
    shown = found[: filters.limit]
    transaction.subjects += [row["id"] for row in shown if "state" in row]
    cursor = None
    if len(found) > len(shown):
        cursor = base64.urlsafe_b64encode(f"{shown[-1]['created_at'].isoformat()} {shown[-1]['id']}".encode()).decode()
    return Listing(items=[item.model_validate(row) for row in shown], next_cursor=cursor)


def _position(cursor: str) -> dict[str, Any]:
    try:
        time, identifier = base64.urlsafe_b64decode(cursor).decode().split(" ")
        return {"last_time": datetime.fromisoformat(time), "last_id": UUID(identifier)}
    except ValueError:
        raise InputError("invalid_request", "The cursor is not one that this API gave.") from None

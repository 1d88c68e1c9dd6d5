"""What only a tenant's administrators may do."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, ConfigDict

from pagehound.api.caller import Caller
from pagehound_core.jobs import audit, documents, limits
from pagehound_core.jobs.listing import Paging, page_of
from pagehound_core.jobs.records import DocumentRecord, Groups, Label, Listing


async def _require_admin(caller: Caller) -> None:
    caller.require("admin")


router = APIRouter(tags=["Administration"], dependencies=[Depends(_require_admin)])


class Restriction(BaseModel):
    model_config = ConfigDict(extra="forbid")

    groups: Groups


class AuditFilters(Paging):
    actor: Label | None = None
    action: Label | None = None
    resource: UUID | None = None


@router.put("/documents/{document_id}/groups")
async def restrict_document(caller: Caller, document_id: UUID, restriction: Restriction) -> DocumentRecord:
    """It holds at once, also for the questions that were asked of the document before."""
    async with caller.transaction() as transaction:
        await documents.restrict(transaction, document_id, restriction.groups)
        return await documents.get(transaction, document_id)


@router.get("/audit")
async def list_audit_entries(caller: Caller, filters: Annotated[AuditFilters, Query()]) -> Listing[audit.Entry]:
    """Every request that read or changed something, newest first."""
    async with caller.transaction() as transaction:
        return await page_of(transaction, audit.ROWS, audit.Entry, filters)


@router.get("/usage")
async def get_usage(caller: Caller) -> limits.Usage:
    """What the tenant uses, and its limits."""
    async with caller.transaction() as transaction:
        return await limits.usage(transaction)

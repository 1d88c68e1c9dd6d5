"""A tenant's webhooks, and the events that they are owed."""

import base64
import secrets
from datetime import datetime
from typing import Annotated, Literal, LiteralString, get_args
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from pagehound_core.errors import ConflictError, NotFoundError
from pagehound_core.jobs.listing import Paging, page_of
from pagehound_core.jobs.records import Label, Listing
from pagehound_core.servers.database import Transaction

EventType = Literal[
    "document.ready",
    "document.failed",
    "question.done",
    "question.failed",
    "question.cancelled",
    "batch.done",
    "batch.failed",
    "batch.cancelled",
]

# What a job's owner calls it, and the rows that stand for it.
_SUBJECTS: dict[str, tuple[str, LiteralString]] = {
    "content": ("document", "documents WHERE content_id = %(job)s"),
    "question": ("question", "questions WHERE id = %(job)s"),
    "batch": ("batch", "batches WHERE id = %(job)s"),
}


class NewWebhook(BaseModel):
    model_config = ConfigDict(extra="forbid")

    url: Annotated[str, Field(max_length=2000, description="Each event is a POST to this http or https URL.")]
    events: Annotated[list[EventType], Field(min_length=1, max_length=100)] = list(get_args(EventType))
    description: Label | None = None


class WebhookRecord(BaseModel):
    id: UUID
    url: str
    events: list[EventType]
    description: str | None
    created_at: datetime


class CreatedWebhook(WebhookRecord):
    secret: str = Field(description="For a Standard Webhooks verifier. It is shown only this once.")


async def add(transaction: Transaction, new: NewWebhook, most: int) -> CreatedWebhook:
    # Requests that race must not each take the last place.
    await transaction.run("SELECT pg_advisory_xact_lock(hashtextextended('webhooks ' || current_tenant(), 0))")
    if await transaction.value("SELECT count(*) FROM webhooks") >= most:
        raise ConflictError("webhook_limit", f"A tenant may have {most} webhooks (PAGEHOUND_WEBHOOKS_PER_TENANT).")
    [row] = await transaction.all(
        """INSERT INTO webhooks (url, events, description, secret)
           VALUES (%(url)s, %(events)s, %(description)s, %(secret)s) RETURNING *""",
        url=new.url,
        events=list(dict.fromkeys(new.events)),
        description=new.description,
        secret=f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}",
    )
    transaction.subjects.append(row["id"])
    return CreatedWebhook.model_validate(row)


async def get(transaction: Transaction, webhook: UUID, *, keep: bool = False) -> WebhookRecord:
    """With `keep`, it cannot be deleted until the transaction ends."""
    sql = "SELECT * FROM webhooks WHERE id = %(id)s" + (" FOR KEY SHARE" if keep else "")
    if (row := await transaction.one(sql, id=webhook)) is None:
        raise NotFoundError("webhook", webhook)
    return WebhookRecord.model_validate(row)


async def page(transaction: Transaction, paging: Paging) -> Listing[WebhookRecord]:
    return await page_of(transaction, "SELECT * FROM webhooks", WebhookRecord, paging)


async def delete(transaction: Transaction, webhook: UUID) -> None:
    if not await transaction.run("DELETE FROM webhooks WHERE id = %(id)s", id=webhook):
        raise NotFoundError("webhook", webhook)


async def notify(
    transaction: Transaction, kind: Literal["content", "question", "batch"], job: UUID, state: str
) -> None:
    """In the transaction that ends the job."""
    noun, rows = _SUBJECTS[kind]
    await _owe(transaction, noun, f"SELECT %(state)s::text AS state, id, external_id FROM {rows}", job=job, state=state)


async def notify_if_read(transaction: Transaction, document: UUID) -> None:
    """For a new document, whose content may have been read before it came.

    The content must be locked, so that a reading that ends meanwhile tells of the document exactly once.
    """
    subject = """SELECT state, documents.id, external_id FROM documents JOIN contents ON contents.id = content_id
                 WHERE documents.id = %(document)s AND finished_at IS NOT NULL"""
    await _owe(transaction, "document", subject, document=document)


async def _owe(transaction: Transaction, noun: str, subjects: LiteralString, **values: object) -> None:
    """The lock passes over a webhook that is being deleted, whose foreign key would otherwise fail the job."""
    await transaction.run(
        f"""INSERT INTO deliveries (webhook_id, type, data)
            SELECT webhooks.id, %(prefix)s || subject.state, to_jsonb(subject) FROM webhooks, ({subjects}) subject
            WHERE EXISTS (SELECT FROM webhooks) AND %(prefix)s || subject.state = ANY (events)
            FOR KEY SHARE OF webhooks""",
        prefix=f"{noun}.",
        **values,
    )

"""Deliveries: one event for one webhook, with its schedule and the log of its attempts."""

import random
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from psycopg.types.json import Jsonb
from pydantic import BaseModel, Field

from pagehound_core.errors import NotFoundError
from pagehound_core.jobs import metrics, webhooks
from pagehound_core.jobs.listing import Paging, page_of
from pagehound_core.jobs.records import Failure, Listing
from pagehound_core.servers.database import Queries, Transaction

DeliveryState = Literal["pending", "delivered", "failed"]

_DELAYS = [
    timedelta(seconds=5),
    *(timedelta(minutes=minutes) for minutes in (1, 5, 30)),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20)),
]
_ATTEMPTS_KEPT = 50
_COLUMNS = "*, CASE WHEN lease IS NULL THEN due_at END AS next_attempt_at"


class Attempt(BaseModel):
    started_at: datetime
    seconds: float
    status: int | None = Field(description="Of the endpoint's reply.")
    error: Failure | None = Field(description="Why there was no reply.")

    @property
    def succeeded(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


class Event(BaseModel):
    id: UUID = Field(description="Sent as `webhook-id`, in every attempt.")
    type: webhooks.EventType | Literal["webhook.test"]
    data: dict[str, str | None]
    created_at: datetime


class DeliveryRecord(Event):
    state: DeliveryState
    attempts: list[Attempt] = Field(description=f"The last {_ATTEMPTS_KEPT}, oldest first.")
    next_attempt_at: datetime | None = Field(description="Null during an attempt, and after the last.")


class Claim(Event):
    tenant_id: UUID
    lease: UUID
    url: str
    secret: str = Field(repr=False)


class DeliveryFilters(Paging):
    state: DeliveryState | None = None


class _OfWebhook(DeliveryFilters):
    webhook: UUID


async def page(transaction: Transaction, webhook: UUID, filters: DeliveryFilters) -> Listing[DeliveryRecord]:
    await webhooks.get(transaction, webhook)
    rows = f"SELECT {_COLUMNS} FROM deliveries WHERE webhook_id = %(webhook)s"
    return await page_of(transaction, rows, DeliveryRecord, _OfWebhook(**dict(filters), webhook=webhook))


async def add_test(transaction: Transaction, webhook: UUID) -> DeliveryRecord:
    await webhooks.get(transaction, webhook, keep=True)
    [row] = await transaction.all(
        f"""INSERT INTO deliveries (webhook_id, type, data) VALUES (%(webhook)s, 'webhook.test', %(data)s)
            RETURNING {_COLUMNS}""",
        webhook=webhook,
        data=Jsonb({"id": str(webhook)}),
    )
    return DeliveryRecord.model_validate(row)


async def redeliver(transaction: Transaction, webhook: UUID, delivery: UUID) -> DeliveryRecord:
    """An attempt in flight keeps its lease, and counts as the first of the new schedule."""
    row = await transaction.one(
        f"""UPDATE deliveries SET state = 'pending', tries = 0, finished_at = NULL,
                                  due_at = CASE WHEN lease IS NULL THEN now() ELSE due_at END
            WHERE (id, webhook_id) = (%(id)s, %(webhook)s) RETURNING {_COLUMNS}""",
        id=delivery,
        webhook=webhook,
    )
    if row is None:
        raise NotFoundError("delivery", delivery)
    return DeliveryRecord.model_validate(row)


async def claim(queries: Queries, room: int, each: int, sending: list[UUID], lease_seconds: float) -> list[Claim]:
    """At most `room` that are due, and so that no webhook has more than `each` in flight."""
    rows = await queries.all(
        "SELECT * FROM claim_deliveries(%(room)s, %(each)s, %(sending)s, %(seconds)s)",
        room=room,
        each=each,
        sending=sending,
        seconds=lease_seconds,
    )
    return [Claim.model_validate(row) for row in rows]


async def settle(transaction: Transaction, claimed: Claim, attempt: Attempt) -> None:
    """It does nothing if the webhook has been deleted, or the lease has passed to another dispatcher."""
    tries = await transaction.value(
        "SELECT tries FROM deliveries WHERE (id, lease) = (%(id)s, %(lease)s) FOR UPDATE",
        id=claimed.id,
        lease=claimed.lease,
    )
    if tries is None:
        return
    state = "delivered" if attempt.succeeded else "pending" if tries < len(_DELAYS) else "failed"
    await transaction.run(
        """UPDATE deliveries
           SET state = %(state)s, tries = tries + 1, lease = NULL, due_at = now() + %(delay)s::interval,
               finished_at = CASE WHEN %(state)s <> 'pending' THEN now() END,
               attempts = CASE WHEN jsonb_array_length(attempts) < %(kept)s THEN attempts ELSE attempts - 0 END
                          || %(attempt)s
           WHERE id = %(id)s""",
        id=claimed.id,
        state=state,
        # Spread out, so that an endpoint that comes back does not get its whole backlog at once.
        delay=_DELAYS[tries] * random.uniform(0.9, 1.1) if state == "pending" else None,
        kept=_ATTEMPTS_KEPT,
        attempt=Jsonb([attempt.model_dump(mode="json")]),
    )
    outcome = "retried" if state == "pending" else state
    await metrics.record(transaction, [metrics.count("pagehound_webhook_attempts", outcome=outcome)])

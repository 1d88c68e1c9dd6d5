"""For administrators only, since a webhook reports on every group's jobs."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query, Response

from pagehound.api import administration
from pagehound.api.caller import Caller
from pagehound.api.problems import documented
from pagehound_core.jobs import deliveries, webhooks
from pagehound_core.jobs.deliveries import DeliveryFilters, DeliveryRecord
from pagehound_core.jobs.listing import Paging
from pagehound_core.jobs.records import Listing
from pagehound_core.jobs.webhooks import CreatedWebhook, NewWebhook, WebhookRecord
from pagehound_core.servers.targets import check_url

router = APIRouter(prefix="/webhooks", tags=["Webhooks"], dependencies=administration.router.dependencies)


@router.post("", status_code=201, responses=documented(409))
async def create_webhook(caller: Caller, new: NewWebhook, response: Response) -> CreatedWebhook:
    """It is told of the jobs that end from now on. Keep the `secret`: no other call shows it."""
    settings = caller.backend.settings
    check_url(new.url, settings.webhook_networks)
    async with caller.transaction() as transaction:
        record = await webhooks.add(transaction, new, settings.webhooks_per_tenant)
    response.headers["Location"] = f"/v1/webhooks/{record.id}"
    return record


@router.get("")
async def list_webhooks(caller: Caller, paging: Annotated[Paging, Query()]) -> Listing[WebhookRecord]:
    """Newest first."""
    async with caller.transaction() as transaction:
        return await webhooks.page(transaction, paging)


@router.get("/{webhook_id}")
async def get_webhook(caller: Caller, webhook_id: UUID) -> WebhookRecord:
    """Without its secret."""
    async with caller.transaction() as transaction:
        return await webhooks.get(transaction, webhook_id)


@router.delete("/{webhook_id}", status_code=204)
async def delete_webhook(caller: Caller, webhook_id: UUID) -> None:
    """With its log, and the deliveries that are still pending."""
    async with caller.transaction() as transaction:
        await webhooks.delete(transaction, webhook_id)


@router.post("/{webhook_id}/test", status_code=202)
async def send_test_event(caller: Caller, webhook_id: UUID) -> DeliveryRecord:
    """A `webhook.test` event, which is signed, retried and logged like any other."""
    async with caller.transaction() as transaction:
        return await deliveries.add_test(transaction, webhook_id)


@router.get("/{webhook_id}/deliveries")
async def list_deliveries(
    caller: Caller, webhook_id: UUID, filters: Annotated[DeliveryFilters, Query()]
) -> Listing[DeliveryRecord]:
    """Newest first, each with its attempts."""
    async with caller.transaction() as transaction:
        return await deliveries.page(transaction, webhook_id, filters)


@router.post("/{webhook_id}/deliveries/{delivery_id}/redeliver", status_code=202)
async def redeliver_event(caller: Caller, webhook_id: UUID, delivery_id: UUID) -> DeliveryRecord:
    """Sends it now, with the same `webhook-id` and body, and starts its retries afresh."""
    async with caller.transaction() as transaction:
        return await deliveries.redeliver(transaction, webhook_id, delivery_id)

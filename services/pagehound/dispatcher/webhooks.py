"""Signs and sends the deliveries that are due."""

import asyncio
import logging
import time
from datetime import UTC, datetime
from uuid import UUID

from pydantic_core import to_json
from standardwebhooks import Webhook

from pagehound.dispatcher.outbound import MOST_AT_ONCE, NoReplyError, post
from pagehound_core.jobs import deliveries
from pagehound_core.jobs.deliveries import Attempt, Claim
from pagehound_core.jobs.records import Failure
from pagehound_core.servers.backend import Backend
from pagehound_core.servers.settings import ServerSettings

_AT_ONCE_FOR_A_WEBHOOK = 4
# Past this many in flight, the rest of the room is kept for webhooks that have none.
_CROWDED = 128
_LOOK_SECONDS = 0.25

log = logging.getLogger(__name__)


async def deliver_webhooks(backend: Backend) -> None:
    """Until nothing is in flight. It goes on claiming meanwhile, so that no delivery waits for a slow one."""
    sending: dict[asyncio.Task[None], UUID] = {}
    try:
        while True:
            for claim in await _claim(backend, list(sending.values())):
                sending[asyncio.create_task(_deliver(backend, claim))] = claim.tenant_id
            if not sending:
                return
            done, _ = await asyncio.wait(sending, timeout=_LOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                del sending[task]
                task.result()
    finally:
        # Their leases run out, and they are sent again.
        for task in sending:
            task.cancel()
        await asyncio.gather(*sending, return_exceptions=True)


async def _claim(backend: Backend, sending: list[UUID]) -> list[Claim]:
    settings = backend.settings
    async with backend.database.system() as queries:
        return await deliveries.claim(
            queries,
            room=min(_CROWDED, MOST_AT_ONCE - len(sending)),
            each=_AT_ONCE_FOR_A_WEBHOOK if len(sending) < _CROWDED else 1,
            sending=sending,
            lease_seconds=settings.webhook_seconds + settings.lease_seconds,
        )


async def _deliver(backend: Backend, claim: Claim) -> None:
    attempt = await _attempt(backend.settings, claim)
    async with backend.database.of(claim.tenant_id) as transaction:
        await deliveries.settle(transaction, claim, attempt)


async def _attempt(settings: ServerSettings, claim: Claim) -> Attempt:
    now, began = datetime.now(UTC), time.monotonic()
    status, failure = None, None
    try:
        body = to_json({"type": claim.type, "timestamp": claim.created_at, "data": claim.data})
        headers = {
            "content-type": "application/json",
            "user-agent": "Pagehound",
            "webhook-id": str(claim.id),
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(claim.secret).sign(str(claim.id), now, body),
        }
        status = await post(claim.url, headers, body, settings.webhook_networks, settings.webhook_seconds)
    except NoReplyError as error:
        failure = Failure(code=error.code, message=error.message)
    except Exception:
        # Whatever one endpoint provokes must not stop the deliveries to others.
        log.exception("A delivery failed.", extra={"fields": {"delivery": claim.id}})
        failure = Failure(code="internal_error", message="The dispatcher's log has the cause.")
    return Attempt(started_at=now, seconds=round(time.monotonic() - began, 3), status=status, error=failure)

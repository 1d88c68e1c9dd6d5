"""Checks of Postgres, RabbitMQ and the bucket. They change nothing but one object of their own."""

import asyncio
import logging
from contextlib import closing, suppress
from uuid import uuid4

import urllib3
from pika.exceptions import ChannelClosed

from pagehound.doctor.findings import CheckFailedError, Finding, run_check
from pagehound_core.errors import StoreUnavailableError
from pagehound_core.roles import WORKER_ROLES
from pagehound_core.servers.broker import Broker, queue_name
from pagehound_core.servers.provision import check_database
from pagehound_core.servers.s3 import S3Store
from pagehound_core.servers.settings import ServerSettings

_SECONDS = 5
_S3_ADVICE = "Check that it is running, and PAGEHOUND_S3_URL, PAGEHOUND_S3_ACCESS_KEY and PAGEHOUND_S3_SECRET_KEY"


async def examine(settings: ServerSettings) -> list[Finding]:
    logging.getLogger("pika").setLevel(logging.CRITICAL)
    checks = [
        run_check("Postgres", _postgres(settings), "Check PAGEHOUND_DATABASE_URL, and run `pagehound migrate`"),
        run_check(
            "RabbitMQ", asyncio.to_thread(_rabbitmq, settings), "Check that it is running, and PAGEHOUND_BROKER_URL"
        ),
        run_check("bucket", _bucket(settings), _S3_ADVICE),
    ]
    return await asyncio.gather(*checks)


async def _postgres(settings: ServerSettings) -> str:
    await check_database(settings)
    return "It is migrated, and the services' user cannot bypass row-level security."


def _rabbitmq(settings: ServerSettings) -> str:
    with closing(Broker(settings)) as broker:
        channel = broker.channel()
        try:
            queues = {role: channel.queue_declare(queue_name(role), passive=True).method for role in WORKER_ROLES}
        except ChannelClosed:
            raise CheckFailedError("A queue is missing: run `pagehound migrate`.") from None
    if idle := [role for role, queue in queues.items() if not queue.consumer_count]:
        raise CheckFailedError(f"No worker takes the steps of {', '.join(idle)}: run `pagehound serve {idle[0]}`.")
    return f"All {len(queues)} queues have workers."


async def _bucket(settings: ServerSettings) -> str:
    await asyncio.to_thread(_require_a_reply, str(settings.s3_url))
    store, prefix, data = S3Store(settings), f"doctor/{uuid4()}", b"pagehound doctor"
    key = f"{prefix}/probe"
    try:
        if not await store.has_bucket():
            raise CheckFailedError(f"There is no bucket {settings.s3_bucket}: run `pagehound migrate`.")
        await store.put(key, data)
        try:
            stored = await store.get(key)
        finally:
            await store.delete_prefix(prefix)
        if stored != data or await store.get(key) is not None:
            raise CheckFailedError("A read did not show the last write or deletion: remove any cache in front of it.")
    except StoreUnavailableError as error:
        raise CheckFailedError(f"{error} {_S3_ADVICE}.") from None
    return f"An object in {settings.s3_bucket} was written, read and deleted."


def _require_a_reply(url: str) -> None:
    """The store's own client would wait minutes for a silent server. Any other fault is left for it to name."""
    with suppress(urllib3.exceptions.HTTPError):
        try:
            urllib3.request("HEAD", url, timeout=_SECONDS, retries=False, redirect=False)
        except urllib3.exceptions.TimeoutError:
            raise CheckFailedError(f"The object store does not answer. {_S3_ADVICE}.") from None

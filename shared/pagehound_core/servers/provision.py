"""Makes the three servers ready for Pagehound, and checks that they are."""

import asyncio
import logging

import psycopg
from psycopg.rows import dict_row

from pagehound_core.errors import InputError, StoreUnavailableError
from pagehound_core.jobs.schema import as_owner, migrate, pending_migrations
from pagehound_core.servers.broker import BROKER_ERRORS, Broker
from pagehound_core.servers.database import Queries
from pagehound_core.servers.s3 import S3Store
from pagehound_core.servers.settings import AdminSettings, ServerSettings

log = logging.getLogger(__name__)


async def provision(settings: AdminSettings) -> list[str]:
    """Gives the migrations that it applied."""
    async with as_owner(settings) as owner:
        applied = await migrate(owner, settings)
        # Still under the migration's lock, so that two at once do not race for the bucket.
        await S3Store(settings).create_bucket()
    await declare_queues(settings)
    return applied


async def declare_queues(settings: ServerSettings) -> None:
    broker = Broker(settings)
    try:
        await asyncio.to_thread(broker.declare)
    except BROKER_ERRORS as error:
        raise StoreUnavailableError(
            "store_unavailable", f"RabbitMQ is failing ({type(error).__name__}): check PAGEHOUND_BROKER_URL."
        ) from None
    finally:
        broker.close()


async def check_database(settings: ServerSettings) -> None:
    url = settings.database_url.get_secret_value()
    try:
        async with await psycopg.AsyncConnection.connect(
            url, row_factory=dict_row, autocommit=True, connect_timeout=5
        ) as connection:
            queries = Queries(connection)
            pending = await pending_migrations(queries)
            powerful = await queries.value(
                """SELECT rolsuper OR rolbypassrls OR EXISTS (
                       SELECT FROM pg_class WHERE oid = to_regclass('questions') AND pg_has_role(relowner, 'MEMBER'))
                   FROM pg_roles WHERE rolname = current_user"""
            )
    except psycopg.OperationalError as error:
        raise StoreUnavailableError(
            "store_unavailable", f"Postgres is failing: check PAGEHOUND_DATABASE_URL ({error})."
        ) from None
    if powerful:
        raise InputError(
            "bad_setting",
            "The user in PAGEHOUND_DATABASE_URL can bypass row-level security. Name a user that does not exist yet, "
            "and `pagehound migrate` will create it.",
        )
    if pending:
        raise InputError("not_migrated", f"The database lacks {pending[0]}: run `pagehound migrate`.")


async def wait_for_database(settings: ServerSettings) -> None:
    """A service may start before its database does, but never runs on one that is unsafe or out of date."""
    while True:
        try:
            return await check_database(settings)
        except StoreUnavailableError as outage:
            log.warning("%s", outage)
            await asyncio.sleep(2)

"""One process's connections to the three servers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from uuid import UUID

import psycopg

from pagehound_core.corpus import Library
from pagehound_core.errors import StoreUnavailableError
from pagehound_core.servers.broker import BROKER_ERRORS, Broker
from pagehound_core.servers.database import Connection, Database, Queries, Row, Transaction, bind
from pagehound_core.servers.s3 import S3Store
from pagehound_core.servers.settings import ServerSettings

OUTAGES = (psycopg.OperationalError, psycopg.errors.IdleInTransactionSessionTimeout, StoreUnavailableError)
"""Failures of a store, which say nothing about the work that met them."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backend:
    settings: ServerSettings
    database: Database
    objects: S3Store
    broker: Broker
    library: Library

    def transaction(self, tenant: UUID, groups: list[str] | None = None) -> AbstractAsyncContextManager[Transaction]:
        return self.bound_by(lambda connection: bind(connection, tenant, groups))

    @asynccontextmanager
    async def bound_by(self, binding: Callable[[Connection], Awaitable[Transaction]]) -> AsyncIterator[Transaction]:
        """Once it has committed, publishes the steps that it made ready and announces the jobs that it changed."""
        async with self.database.begin() as connection:
            transaction = await binding(connection)
            yield transaction
            released = [step for role in sorted(transaction.roles_with_work) for step in await _fill(transaction, role)]
        self.publish(released)
        for job in transaction.changed_jobs:
            self.broker.announce(transaction.tenant, job)

    def publish(self, steps: Iterable[Row]) -> None:
        for step in steps:
            self.broker.send_step(step["id"], step["role"], step["traceparent"])


async def release_steps(queries: Queries, roles: Iterable[str]) -> list[Row]:
    """Mark as queued as many ready steps as the roles' shallow queues have room for."""
    return await queries.all("SELECT step.* FROM unnest(%(roles)s::text[]) r, release_steps(r) step", roles=[*roles])


async def _fill(transaction: Transaction, role: str) -> list[Row]:
    """If the tenant has a step in the queue already, claiming that one will release the next."""
    return await transaction.all(
        """SELECT * FROM release_steps(%(role)s)
           WHERE NOT EXISTS (SELECT FROM steps WHERE state = 'queued' AND role = %(role)s)""",
        role=role,
    )


async def repeat(name: str, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    """For ever: no failure may end a background task unseen."""
    while True:
        try:
            await work()
        except (*OUTAGES, *BROKER_ERRORS) as error:
            log.warning("%s waits for a server (%s).", name, type(error).__name__)
        except Exception:
            log.exception("%s failed.", name)
        else:
            await asyncio.sleep(seconds)
            continue
        await asyncio.sleep(max(seconds, 1))


@asynccontextmanager
async def connect(settings: ServerSettings) -> AsyncIterator[Backend]:
    """Servers that are down are not an error here: a service waits for them."""
    objects, broker = S3Store(settings), Broker(settings)
    library = Library(objects, settings)

    tidying = asyncio.create_task(repeat("tidy", 60, lambda: asyncio.to_thread(objects.drop_idle_copies)))
    try:
        async with Database(settings) as database:
            yield Backend(settings, database, objects, broker, library)
    finally:
        tidying.cancel()
        await asyncio.to_thread(broker.close)

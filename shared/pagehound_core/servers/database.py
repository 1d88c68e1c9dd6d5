"""Postgres. Every query about a tenant's rows runs in a transaction that is bound to that tenant."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, LiteralString, Self
from uuid import UUID

import psycopg
from psycopg.rows import DictRow, dict_row
from psycopg_pool import AsyncConnectionPool

from pagehound_core.servers.settings import ServerSettings

Row = dict[str, Any]
Connection = psycopg.AsyncConnection[DictRow]

_WAIT_SECONDS = 10
# So that a silent network partition is an outage within half a minute, and not a hang.
_PATIENCE = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
# Ends the transaction of a frozen worker, whose locks would keep its step from being handed on.
_SESSION_OPTIONS = "-c idle_in_transaction_session_timeout=10s -c timezone=UTC -c jit=off"


@dataclass
class Queries:
    connection: Connection

    async def all(self, sql: LiteralString, **values: Any) -> list[Row]:
        return await (await self.connection.execute(sql, values)).fetchall()

    async def one(self, sql: LiteralString, **values: Any) -> Row | None:
        return await (await self.connection.execute(sql, values)).fetchone()

    async def value(self, sql: LiteralString, **values: Any) -> Any:
        row = await self.one(sql, **values)
        return next(iter(row.values())) if row else None

    async def run(self, sql: LiteralString, **values: Any) -> int:
        return (await self.connection.execute(sql, values)).rowcount


@dataclass
class Transaction(Queries):
    """Row-level security shows it one tenant's rows, and stamps that tenant on the rows it inserts."""

    tenant: UUID
    roles_with_work: set[str] = field(default_factory=set)
    changed_jobs: set[UUID] = field(default_factory=set)
    subjects: list[UUID] = field(default_factory=list)
    """The documents and questions that it made or read, for the audit log."""

    async def see_all_groups(self) -> None:
        await bind(self.connection, self.tenant, None)


async def bind(connection: Connection, tenant: UUID, groups: list[str] | None) -> Transaction:
    """Until the connection's transaction ends. With `groups`, it sees only what they may; with None, everything."""
    await connection.execute(
        """SELECT set_config('pagehound.tenant', %s, true),
                  set_config('pagehound.groups', coalesce(%s::text[]::text, ''), true)""",
        [str(tenant), groups],
    )
    return Transaction(connection, tenant)


class Database:
    def __init__(self, settings: ServerSettings) -> None:
        self._pool: AsyncConnectionPool[Connection] = AsyncConnectionPool(
            settings.database_url.get_secret_value(),
            kwargs={"autocommit": True, "row_factory": dict_row, "options": _SESSION_OPTIONS, **_PATIENCE},
            min_size=1,
            max_size=settings.database_connections,
            timeout=_WAIT_SECONDS,
            # Without this, attempts to reconnect would grow ever further apart during an outage.
            reconnect_timeout=3,
            open=False,
        )

    async def __aenter__(self) -> Self:
        await self._pool.open()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._pool.close()

    @asynccontextmanager
    async def of(self, tenant: UUID, groups: list[str] | None = None) -> AsyncIterator[Transaction]:
        async with self.begin() as connection:
            yield await bind(connection, tenant, groups)

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[Connection]:
        """A transaction that is still to be bound."""
        async with self._connection() as connection, connection.transaction():
            yield connection

    @asynccontextmanager
    async def system(self) -> AsyncIterator[Queries]:
        """No table shows it a row: it can only call the functions that run before a tenant is known."""
        async with self._connection() as connection:
            yield Queries(connection)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        async with self._pool.connection() as connection:
            try:
                yield connection
            except psycopg.OperationalError:
                if connection.broken:
                    # The server restarted, so the pool's other connections are dead too.
                    await self._pool.check()
                raise

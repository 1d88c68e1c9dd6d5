"""Brings a database up to date, and confines the role that the services use."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import LiteralString

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row

from pagehound_core.errors import InputError, StoreUnavailableError
from pagehound_core.servers.database import Queries
from pagehound_core.servers.settings import AdminSettings, OwnerSettings

# What the services may do to a table, where that is less than everything.
_PRIVILEGES: dict[str, LiteralString] = {
    **dict.fromkeys(["revisions", "priors", "versions", "events", "model_replies"], "SELECT, INSERT, DELETE"),
    **dict.fromkeys(["api_keys", "requests_made"], ""),
    "audit_log": "SELECT, INSERT",
    "tenants": "SELECT",
}
_MIGRATION_LOCK = 0x70616765


def migrations() -> dict[str, str]:
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda script: script.name)
    return {script.name: script.read_text(encoding="utf-8") for script in scripts}


@asynccontextmanager
async def as_owner(settings: OwnerSettings) -> AsyncIterator[Queries]:
    """One transaction as the database's owner, who sees every tenant."""
    url = settings.database_admin_url.get_secret_value()
    try:
        async with await psycopg.AsyncConnection.connect(url, row_factory=dict_row, connect_timeout=5) as connection:
            yield Queries(connection)
    except psycopg.OperationalError as error:
        raise StoreUnavailableError("store_unavailable", f"Postgres is failing: {error}") from None
    except psycopg.errors.UndefinedTable:
        raise InputError("not_migrated", "The database has no tables yet: run `pagehound migrate`.") from None


async def migrate(owner: Queries, settings: AdminSettings) -> list[str]:
    """Gives the migrations that it applied. It holds a lock until `owner` commits, so two at once take turns."""
    await owner.run("SELECT pg_advisory_xact_lock(%(lock)s)", lock=_MIGRATION_LOCK)
    await owner.run("SET LOCAL search_path = public")
    await owner.run(
        "CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY, applied_at timestamptz DEFAULT now())"
    )
    known = migrations()
    applied = {row["name"] for row in await owner.all("SELECT name FROM migrations")}
    if newer := applied - known.keys():
        raise InputError("database_too_new", f"The database has had {max(newer)}, from a later release of Pagehound.")
    pending = [name for name in known if name not in applied]
    await _add_pgvector(owner)
    for name in pending:
        await owner.connection.execute(known[name].encode())
        await owner.run("INSERT INTO migrations (name) VALUES (%(name)s)", name=name)
    await owner.connection.execute((files(__package__) / "functions.sql").read_bytes())
    await _confine(owner, await _service_role(owner, settings))
    return pending


async def pending_migrations(queries: Queries) -> list[str]:
    try:
        applied = {row["name"] for row in await queries.all("SELECT name FROM migrations")}
    except psycopg.errors.UndefinedTable:
        applied = set()
    return [name for name in migrations() if name not in applied]


async def _add_pgvector(owner: Queries) -> None:
    try:
        await owner.run("CREATE EXTENSION IF NOT EXISTS vector")
    except (psycopg.errors.InsufficientPrivilege, psycopg.errors.FeatureNotSupported):
        advice = "install pgvector 0.7 or later, and run CREATE EXTENSION vector as a superuser"
        raise InputError("no_pgvector", f"The database lacks the vector extension: {advice}.") from None


async def _service_role(owner: Queries, settings: AdminSettings) -> sql.Identifier:
    login = conninfo_to_dict(settings.database_url.get_secret_value())
    name = str(login.get("user") or "")
    if not name or name == await owner.value("SELECT current_user"):
        raise InputError(
            "bad_setting",
            "PAGEHOUND_DATABASE_URL must name another user than the owner, so that row-level security holds for it.",
        )
    role = sql.Identifier(name)
    if not await owner.value("SELECT true FROM pg_roles WHERE rolname = %(name)s", name=name):
        create = sql.SQL("CREATE ROLE {} LOGIN NOSUPERUSER NOBYPASSRLS PASSWORD {}")
        await owner.connection.execute(create.format(role, login.get("password")))
    return role


async def _confine(owner: Queries, role: sql.Identifier) -> None:
    """Found by their `tenant_id` column, so that a new table cannot be forgotten."""
    tables = await owner.all(
        """SELECT relname, relforcerowsecurity FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
           WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attname = 'tenant_id'"""
    )
    for row in tables:
        name = row["relname"]
        statements = []
        if not row["relforcerowsecurity"]:
            statements += [
                "ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
                "CREATE POLICY own_tenant ON {table} USING (tenant_id = (SELECT current_tenant()))",
                "CREATE POLICY owner ON {table} TO CURRENT_USER USING (true)",
            ]
        if privileges := _PRIVILEGES.get(name, "SELECT, INSERT, UPDATE, DELETE"):
            statements.append(f"GRANT {privileges} ON {{table}} TO {{role}}")
        for statement in statements:
            await owner.connection.execute(sql.SQL(statement).format(table=sql.Identifier(name), role=role))
    # Not pgvector's functions, which may belong to a superuser.
    functions = await owner.value(
        """SELECT string_agg(oid::regprocedure::text, ', ') FROM pg_proc
           WHERE pronamespace = 'public'::regnamespace AND prosecdef AND pg_has_role(proowner, 'USAGE')"""
    )
    grants = """GRANT USAGE ON SCHEMA public TO {role}; GRANT SELECT ON migrations TO {role};
                REVOKE EXECUTE ON FUNCTION {functions} FROM PUBLIC; GRANT EXECUTE ON FUNCTION {functions} TO {role}"""
    await owner.connection.execute(sql.SQL(grants).format(role=role, functions=sql.SQL(functions)))

"""`pagehound serve`, `migrate` and `keys`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

import click

from pagehound.cli.terminal import plain, print_json, say
from pagehound_core.roles import ROLES

if TYPE_CHECKING:
    from pagehound_core.servers.database import Queries
    from pagehound_core.servers.settings import AdminSettings

T = TypeVar("T")


@click.command()
@click.argument("role", type=click.Choice(ROLES))
def serve(role: str) -> None:
    """Run one role, against the servers named in the PAGEHOUND_* variables."""
    import asyncio

    from pagehound_core.servers.provision import wait_for_database
    from pagehound_core.servers.settings import ServerSettings
    from pagehound_core.servers.telemetry import start_telemetry

    settings = ServerSettings.load()
    settings.uses_model()
    traces = start_telemetry(role)
    asyncio.run(wait_for_database(settings))
    if role == "api":
        from pagehound.api.app import serve_api

        serve_api(settings, on_exit=traces.shutdown)
    elif role == "dispatcher":
        from pagehound.dispatcher.serve import serve_dispatcher

        asyncio.run(serve_dispatcher(settings))
    else:
        from pagehound.worker.serve import serve_worker

        serve_worker(role, settings)


@click.command()
def migrate() -> None:
    """Create or upgrade the tables, the services' database user, the bucket and the queues."""
    import asyncio

    from pagehound_core.servers.provision import provision

    applied = asyncio.run(provision(admin_settings()))
    say(f"Applied {', '.join(applied)}." if applied else "Up to date.")


@click.group()
def keys() -> None:
    """Create, list and revoke API keys."""


@keys.command()
@click.option("--tenant", required=True, help="It is created if it is new.")
@click.option("--name", help="A note on what the key is for.")
def create(tenant: str, name: str | None) -> None:
    """Print a new key. It cannot be shown again."""
    from pagehound_core.jobs.keys import create_key

    click.echo(_as_owner(lambda owner: create_key(owner, tenant, name)))


@keys.command("list")
@click.option("--tenant", help="Only this tenant's.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def list_(tenant: str | None, as_json: bool) -> None:
    """List keys, each with its id and its first characters."""
    from pydantic_core import to_jsonable_python

    from pagehound_core.jobs.keys import list_keys

    rows = _as_owner(lambda owner: list_keys(owner, tenant))
    if as_json:
        return print_json(to_jsonable_python(rows))
    for row in rows:
        state = "revoked" if row["revoked_at"] else "active"
        click.echo(
            plain(
                f"{row['id']} {row['hint']}… {row['created_at']:%Y-%m-%d} {state} {row['tenant']} {row['name'] or ''}"
            )
        )
    return None


@keys.command()
@click.argument("id_or_key")
def revoke(id_or_key: str) -> None:
    """Revoke a key at once."""
    from pagehound_core.jobs.keys import revoke_key

    _as_owner(lambda owner: revoke_key(owner, id_or_key))


def use_local_stack() -> None:
    """Unless other servers are configured, the commands act on the stack that `pagehound up` started."""
    import os

    from pagehound.stack import running_environment
    from pagehound.stack.plan import SERVER_VARIABLES
    from pagehound_core.settings import Settings

    running = running_environment(Settings.load())
    # A server's variables go together: one's own URL must not be paired with the local stack's password.
    for names in SERVER_VARIABLES.values():
        if not any(map(os.environ.get, names)):
            os.environ.update({name: running[name] for name in names if name in running})


def admin_settings() -> "AdminSettings":
    from pagehound_core.servers.settings import AdminSettings

    use_local_stack()
    return AdminSettings.load()


def _as_owner(work: "Callable[[Queries], Awaitable[T]]") -> T:
    import asyncio

    from pagehound_core.jobs.schema import as_owner
    from pagehound_core.servers.settings import OwnerSettings

    async def run() -> T:
        async with as_owner(OwnerSettings.load()) as owner:
            return await work(owner)

    use_local_stack()
    return asyncio.run(run())

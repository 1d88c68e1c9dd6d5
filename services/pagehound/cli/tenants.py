"""`pagehound keys`, `tenants` and `jobs`: the operator's view across tenants."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

import click

from pagehound.cli.services import use_local_stack
from pagehound.cli.terminal import plain, print_json

if TYPE_CHECKING:
    from pagehound_core.servers.database import Queries

T = TypeVar("T")

_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_limit = click.IntRange(0, 2**62)


@click.group()
def keys() -> None:
    """Create, list and revoke API keys."""


@keys.command()
@click.option("--tenant", required=True, help="It is created if it is new.")
@click.option("--name", help="A note on what the key is for.")
@click.option(
    "--scope",
    "scopes",
    multiple=True,
    default=["read", "write"],
    show_default=True,
    type=click.Choice(["read", "write", "admin"]),
)
@click.option("--group", "groups", multiple=True, help="It may also see documents restricted to this group.")
@click.option("--expires-in-days", "days", type=click.FloatRange(0, 36_500, min_open=True), help="Default: never.")
def create(tenant: str, name: str | None, scopes: tuple[str, ...], groups: tuple[str, ...], days: float | None) -> None:
    """Print a new key. It cannot be shown again."""
    from pagehound_core.jobs.keys import create_key

    lifetime = timedelta(days=days) if days else None
    click.echo(
        _as_owner(lambda owner: create_key(owner, tenant, name, scopes=scopes, groups=groups, lifetime=lifetime))
    )


@keys.command()
@click.argument("key_id", type=click.UUID, required=False)
@click.option("--tenant", default="default", show_default=True, help="Without KEY_ID, its first key is used.")
@click.option("--url", help="Where browsers reach the API.  [default: the local stack]")
def link(key_id: UUID | None, tenant: str, url: str | None) -> None:
    """Print a link that signs a browser in with a key's permissions. It works once, for an hour."""
    from pagehound.stack.state import status
    from pagehound_core.settings import Settings

    if not (url := url or status(Settings.load()).url):
        raise click.UsageError("No local stack is running: give --url.")
    click.echo(sign_in_link(url, tenant, key_id))


def sign_in_link(url: str, tenant: str, key_id: UUID | None = None) -> str:
    from pagehound_core.jobs.sessions import create_link

    # A fragment is not sent to the server, so it stays out of logs.
    return f"{url.rstrip('/')}/#signin={_as_owner(lambda owner: create_link(owner, tenant, key_id))}"


@keys.command("list")
@click.option("--tenant", help="Only this tenant's.")
@_json
def list_keys(tenant: str | None, as_json: bool) -> None:
    """List keys, each with its id and its first characters."""
    from pagehound_core.jobs import keys

    _print(_as_owner(lambda owner: keys.list_keys(owner, tenant)), as_json)


@keys.command()
@click.argument("id_or_key")
def revoke(id_or_key: str) -> None:
    """Revoke a key at once."""
    from pagehound_core.jobs.keys import revoke_key

    _as_owner(lambda owner: revoke_key(owner, id_or_key))


@click.group()
def tenants() -> None:
    """List tenants and set their limits."""


@tenants.command("list")
@_json
def list_tenants(as_json: bool) -> None:
    """List tenants with their limits."""
    from pagehound_core.jobs import limits

    _print(_as_owner(limits.list_tenants), as_json)


@tenants.command()
@click.argument("tenant")
@click.option("--requests-per-minute", type=_limit)
@click.option("--queued-jobs", type=_limit)
@click.option("--stored-bytes", type=_limit)
@click.option("--tokens-per-day", type=_limit)
def limit(tenant: str, **given: int | None) -> None:
    """Set some of a tenant's limits. 0 lifts one."""
    from pagehound_core.jobs.limits import set_limits

    _as_owner(lambda owner: set_limits(owner, tenant, {name: n or None for name, n in given.items() if n is not None}))


@click.group()
def jobs() -> None:
    """List and retry failed documents and questions."""


@jobs.command()
@click.option("--code", help="Only those with this error code, such as worker_lost.")
@_json
def failed(code: str | None, as_json: bool) -> None:
    """List the latest 1,000 failed jobs, with their causes."""
    from pagehound_core.jobs.failures import list_failed

    _print(_as_owner(lambda owner: list_failed(owner, code)), as_json)


@jobs.command()
@click.argument("ids", type=click.UUID, nargs=-1, required=True)
def retry(ids: tuple[UUID, ...]) -> None:
    """Retry failed jobs."""
    from pagehound_core.jobs.failures import retry_failed

    _as_owner(lambda owner: retry_failed(owner, ids))


def _print(rows: list[dict[str, Any]], as_json: bool) -> None:
    from pydantic_core import to_jsonable_python

    records = to_jsonable_python(rows)
    if as_json:
        print_json(records)
    elif records:
        table = [list(records[0]), *([_cell(value) for value in record.values()] for record in records)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        click.echo("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table))


def _cell(value: object) -> str:
    return plain(",".join(value) if isinstance(value, list) else str(value or "")) or "-"


def _as_owner(work: "Callable[[Queries], Awaitable[T]]") -> T:
    import asyncio

    from pagehound_core.jobs.schema import as_owner
    from pagehound_core.servers.settings import OwnerSettings

    async def run() -> T:
        async with as_owner(OwnerSettings.load()) as owner:
            return await work(owner)

    use_local_stack()
    return asyncio.run(run())

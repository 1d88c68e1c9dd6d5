"""What several commands take."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from pagehound_core.settings import Settings
    from pagehound_core.state import Budget

Command = TypeVar("Command", bound=Callable[..., Any])

LOCAL_MODEL = "local"
_SECONDS_ON_A_LAPTOP = 3600

files = click.argument("files", metavar="FILE...", nargs=-1)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
password = click.option("--password", envvar="PAGEHOUND_PASSWORD", help="For locked PDFs (or PAGEHOUND_PASSWORD).")
quiet = click.option("--quiet", "-q", is_flag=True, help="Print no progress.")
server = click.option(
    "--server", metavar="URL", envvar="PAGEHOUND_SERVER", help="Use this Pagehound, with the key in PAGEHOUND_API_KEY."
)
collection = click.option("--collection", metavar="NAME", help="With --server: a collection, in place of files.")
model = click.option(
    "--model", metavar="NAME", help=f"`{LOCAL_MODEL}` runs a small vision model here. Else, as PAGEHOUND_MODEL."
)
_BUDGET = [
    click.option("--max-rounds", "rounds", type=int, help="Budget of rounds.  [default: 3]"),
    click.option("--max-calls", "model_calls", type=int, help="Budget of model calls.  [default: 60]"),
    click.option("--max-tokens", "tokens", type=int, help="Budget of tokens.  [default: 200000]"),
    click.option("--max-seconds", "seconds", type=float, help="Budget of time, once files are read.  [default: 900]"),
]


def budget(command: Command) -> Command:
    for option in reversed(_BUDGET):
        command = option(command)
    return command


def budget_of(limits: dict[str, Any], model: str | None) -> "Budget":
    from pagehound_core.errors import validated
    from pagehound_core.state import Budget

    slow = {"seconds": _SECONDS_ON_A_LAPTOP} if model == LOCAL_MODEL else {}
    return validated(Budget, **slow | {name: limit for name, limit in limits.items() if limit is not None})


@contextmanager
def settings_with(model: str | None) -> "Iterator[Settings]":
    from pagehound_core.settings import Settings

    settings = Settings.load()
    if model == LOCAL_MODEL:
        from pagehound.local_model import serve_local_model

        with serve_local_model(settings) as served:
            yield served
    else:
        yield settings.model_copy(update={"model": model}) if model else settings


def check_source(files: Sequence[str], server: str | None, collection: str | None, model: str | None) -> None:
    if collection and not server:
        raise click.UsageError("--collection needs --server. Without a server, give a folder.")
    if bool(files) == bool(collection):
        raise click.UsageError("Give files or folders" + ", or else --collection" * bool(server) + ".")
    if model and server:
        raise click.UsageError("A server uses its own model, so --model cannot go with --server or PAGEHOUND_SERVER.")

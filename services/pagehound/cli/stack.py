"""`pagehound up`, `status` and `down`."""

from contextlib import suppress
from dataclasses import asdict

import click

from pagehound.cli.tenants import sign_in_link
from pagehound.cli.terminal import print_json, say

_STATES = {
    "running": "Running at {url}",
    "changing": "Starting or stopping.",
    "abandoned": "The supervisor has died. `pagehound down` or `pagehound up` clears up these processes.",
    "stopped": "Not running. Start it with `pagehound up`.",
}


class _Terminal:
    def say(self, line: str) -> None:
        say(line)

    def ready(self, url: str, first_key: str | None) -> None:
        from pagehound_core.errors import InputError

        click.echo(f"Pagehound is ready at {url}")
        if first_key:
            click.echo(f"Key for the tenant default, shown only this once: {first_key}")
        # The tenant's keys may all have been revoked.
        with suppress(InputError):
            click.echo(f"Sign in to the web app (the link works once): {sign_in_link(url, 'default')}")


@click.command()
@click.option("--detach", "-d", is_flag=True, help="Return once it is ready, and leave it running.")
@click.option(
    "--port", type=click.IntRange(1, 65535), default=8470, envvar="PAGEHOUND_PORT", show_default=True, help="API port."
)
@click.option("--scale", "scales", metavar="ROLE=N", multiple=True, help="Run N processes of a role. May be repeated.")
def up(detach: bool, port: int, scales: tuple[str, ...]) -> None:
    """Run Postgres, RabbitMQ, MinIO and every role on this machine.

    A server whose URL is set (PAGEHOUND_DATABASE_URL, PAGEHOUND_BROKER_URL, PAGEHOUND_S3_URL) is used, not started.
    """
    from pagehound.stack import control
    from pagehound.stack.plan import make_plan
    from pagehound_core.settings import Settings

    settings = Settings.load()
    # Half a model configuration is refused here, rather than by a role after the servers have started.
    settings.uses_model()
    control.up(settings, make_plan(port, scales), _Terminal(), detach=detach)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def status(as_json: bool) -> None:
    """Show the local stack's URL and processes."""
    from pagehound.stack import state
    from pagehound_core.settings import Settings

    found = state.status(Settings.load())
    if as_json:
        print_json(asdict(found))
        return
    click.echo(_STATES[found.state].format(url=found.url))
    for process in found.processes:
        click.echo(f"  {process.role:<11} {process.pid:>7}  {process.log}")


@click.command()
def down() -> None:
    """Stop the local stack. Its data is kept."""
    from pagehound.stack import control
    from pagehound_core.settings import Settings

    say("Stopped." if control.down(Settings.load()) else "Nothing was running.")

"""`pagehound serve` and `migrate`."""

from typing import TYPE_CHECKING

import click

from pagehound.cli.terminal import say
from pagehound_core.roles import ROLES

if TYPE_CHECKING:
    from pagehound_core.servers.settings import AdminSettings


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

"""Starts the servers and the roles, keeps them running, and stops them in order."""

import json
import os
import secrets
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from pagehound.stack.child import Child, stop, wait_until_ready
from pagehound.stack.folder import StackFolder
from pagehound.stack.logs import trim_logs
from pagehound.stack.plan import SERVER_VARIABLES, Plan
from pagehound.stack.records import Record, end, read_records, start_time
from pagehound.stack.restarts import Restarter
from pagehound.stack.roles import role_children, run_admin_command
from pagehound.stack.servers import SERVER_ROLES, Servers, end_servers
from pagehound.stack.state import SUPERVISOR, ReadyStack
from pagehound_core.settings import Settings

# Enough for the roles, and then the servers, to use all of their own grace.
_STOP_SECONDS = 90
_CHECK_SECONDS = 0.25


class Listener(Protocol):
    def say(self, line: str) -> None: ...

    def ready(self, url: str, first_key: str | None) -> None: ...


def supervise(settings: Settings, plan: Plan, listener: Listener) -> None:
    """Runs the stack until SIGINT, SIGTERM or SIGHUP. One that comes before it is ready raises KeyboardInterrupt."""
    folder = StackFolder(settings.home)
    with folder.claim(SUPERVISOR), _stop_signals():
        folder.state.unlink(missing_ok=True)
        own = Record(SUPERVISOR, SUPERVISOR, secrets.token_hex(16), signal.SIGTERM, _STOP_SECONDS, *_own_identity())
        own.save(folder)
        try:
            clear_up(folder)
            plan.check_port()
            if plan.servers:
                listener.say(f"Starting {', '.join(plan.servers)} (downloaded on first use).")
            with Servers(settings.home, settings.downloads, plan.servers) as servers:
                _run_roles(settings, plan, servers, listener)
        finally:
            own.discard(folder)


def clear_up(folder: StackFolder) -> None:
    """Ends what a killed supervisor left. The caller holds the supervisor's claim."""
    with folder.claim("servers"):
        end([record for record in read_records(folder) if record.role not in (SUPERVISOR, *SERVER_ROLES)], folder)
        end_servers(folder)


def _run_roles(settings: Settings, plan: Plan, servers: Servers, listener: Listener) -> None:
    folder = StackFolder(settings.home)
    given = {name: os.environ[name] for names in SERVER_VARIABLES.values() for name in names if os.environ.get(name)}
    addresses = given | servers.environment
    variables = addresses | {"PAGEHOUND_HOME": str(settings.home), "PAGEHOUND_DOWNLOADS": str(settings.downloads)}
    run_admin_command(["migrate"], variables, folder)
    roles = role_children(plan, variables, folder)
    try:
        listener.say("Starting the roles.")
        for role in roles:
            role.launch()
        has_keys = json.loads(run_admin_command(["keys", "list", "--json"], variables, folder))
        wait_until_ready(roles)
        # Made last: a key is shown once, and a start that failed after making it would lose it.
        key = (
            None
            if has_keys
            else run_admin_command(["keys", "create", "--tenant", "default", "--scope", "admin"], variables, folder)
        )
        ReadyStack(plan.url, addresses | {"PAGEHOUND_HOST": plan.host, "PAGEHOUND_PORT": str(plan.port)}).save(folder)
        with suppress(KeyboardInterrupt):
            listener.ready(plan.url, key and key.strip())
            _keep_running(roles, servers, folder, listener)
    finally:
        _ignore_stop_signals()
        folder.state.unlink(missing_ok=True)
        # The terminal may be gone, and that must not keep anything running.
        with suppress(OSError):
            listener.say("Stopping.")
        stop(roles)


def _keep_running(roles: list[Child], servers: Servers, folder: StackFolder, listener: Listener) -> None:
    helpers = [helper for server in servers.running.values() for helper in server.helpers]
    restarters = [Restarter(child, child.launch, listener.say) for child in helpers + roles]
    restarters += [Restarter(server.child, server.launch, listener.say) for server in servers.running.values()]
    while True:
        for restarter in restarters:
            restarter.check()
        trim_logs(folder.logs)
        time.sleep(_CHECK_SECONDS)


def _own_identity() -> tuple[int, float]:
    return os.getpid(), start_time(os.getpid())


def _watched_signals() -> list[signal.Signals]:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])]


def _ignore_stop_signals() -> None:
    for number in _watched_signals():
        signal.signal(number, lambda *_: None)


@contextmanager
def _stop_signals() -> Iterator[None]:
    """Only the first signal interrupts, so that a second cannot cut the clearing up short."""

    def interrupt(*_: object) -> None:
        _ignore_stop_signals()
        raise KeyboardInterrupt

    before = {number: signal.signal(number, interrupt) for number in _watched_signals()}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)

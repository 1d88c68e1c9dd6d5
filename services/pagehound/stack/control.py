"""Brings the stack in one home up or down."""

import time

from pagehound.stack import detached
from pagehound.stack.child import START_SECONDS
from pagehound.stack.folder import StackFolder
from pagehound.stack.plan import Plan
from pagehound.stack.records import end
from pagehound.stack.state import SUPERVISOR, live_supervisor, ready_stack, status
from pagehound.stack.supervisor import Listener, clear_up, supervise
from pagehound_core.errors import PagehoundError
from pagehound_core.settings import Settings

_BUSY = f"{SUPERVISOR}_busy"


def up(settings: Settings, plan: Plan, listener: Listener, *, detach: bool) -> None:
    folder = StackFolder(settings.home)
    deadline = time.monotonic() + 2 * START_SECONDS
    while not (stack := ready_stack(folder)):
        # A supervisor that is starting or stopping is waited for.
        if not live_supervisor(folder):
            try:
                return (detached.start if detach else supervise)(settings, plan, listener)
            except PagehoundError as error:
                if error.code != _BUSY:
                    raise
        if time.monotonic() > deadline:
            raise PagehoundError(_BUSY, "Another `pagehound up` is stuck in this home: run `pagehound down`.")
        time.sleep(0.25)
    listener.say("Already running. To change its port or scale, run `pagehound down` first.")
    return listener.ready(stack.url, None)


def down(settings: Settings) -> bool:
    """Returns whether anything was running."""
    folder = StackFolder(settings.home)
    if not folder.root.exists():
        return False
    was_running = status(settings).state != "stopped"
    deadline = time.monotonic() + START_SECONDS
    while True:
        if supervisor := live_supervisor(folder):
            end([supervisor], folder)
        try:
            with folder.claim(SUPERVISOR):
                folder.state.unlink(missing_ok=True)
                clear_up(folder)
                return was_running
        except PagehoundError as error:
            if error.code != _BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.25)

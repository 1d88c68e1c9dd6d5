"""Starts a process again when it dies, ever more slowly if it keeps dying."""

import time
from collections.abc import Callable

from pagehound.stack.child import Child, stop
from pagehound_core.errors import PagehoundError

_FIRST_DELAY = 0.5
_LONGEST_DELAY = 15.0
_STEADY_SECONDS = 10.0


class Restarter:
    def __init__(self, child: Child, launch: Callable[[], None], say: Callable[[str], None]) -> None:
        self._child = child
        self._launch = launch
        self._say = say
        self._delay = _FIRST_DELAY
        self._launched = time.monotonic()
        self._due: float | None = None

    def check(self) -> None:
        now = time.monotonic()
        if self._child.alive:
            return
        if self._due is None:
            if now - self._launched > _STEADY_SECONDS:
                self._delay = _FIRST_DELAY
            self._say(f"{self._child.name} ended with status {self._child.exit_status}; restart in {self._delay:g} s.")
            # Its orphans go at once.
            stop([self._child], gently=False)
            self._due = now + self._delay
            self._delay = min(2 * self._delay, _LONGEST_DELAY)
        elif now >= self._due:
            self._due, self._launched = None, now
            try:
                self._launch()
            except (OSError, PagehoundError) as error:
                self._say(f"{self._child.name} could not be started: {error}")

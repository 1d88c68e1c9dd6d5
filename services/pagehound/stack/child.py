"""One process of the stack: how to start it, and how to tell that it is ready."""

import secrets
import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pagehound.stack.folder import StackFolder
from pagehound.stack.logs import last_words
from pagehound.stack.records import MARK_VARIABLE, Record, end, start_time
from pagehound_core.errors import PagehoundError

# Far above the usual few seconds, for loaded machines and for recovery after a crash.
START_SECONDS = 240


@dataclass(eq=False)
class Child:
    name: str
    command: Sequence[str | Path]
    environment: dict[str, str] = field(repr=False)
    folder: StackFolder
    is_ready: Callable[[], bool] = lambda: True
    role: str | None = None
    directory: Path | None = None
    stop_signal: int = signal.SIGTERM
    grace_seconds: float = 30
    _process: "subprocess.Popen[bytes] | None" = field(default=None, init=False)
    _record: Record | None = field(default=None, init=False)

    @property
    def log(self) -> Path:
        return self.folder.logs / f"{self.name}.log"

    @property
    def alive(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def exit_status(self) -> int | None:
        return self._process.poll() if self._process else None

    def launch(self) -> None:
        self._launch(output=None)

    def run(self) -> str:
        """Runs a command that ends by itself. Its standard output is returned, and never logged."""
        try:
            process = self._launch(output=subprocess.PIPE)
            output, _ = process.communicate(timeout=START_SECONDS)
        except subprocess.TimeoutExpired:
            raise self.failure(f"did not finish in {START_SECONDS} s") from None
        finally:
            stop([self], gently=False)
        if process.returncode != 0:
            raise self.failure("failed")
        return output.decode()

    def failure(self, what: str) -> PagehoundError:
        return PagehoundError("stack_failed", f"{self.name} {what}: {last_words(self.log)} (see {self.log})")

    def _launch(self, output: int | None) -> "subprocess.Popen[bytes]":
        stop([self], gently=False)
        record = Record(self.name, self.role or self.name, secrets.token_hex(16), self.stop_signal, self.grace_seconds)
        # Saved before the launch as well, so that no process ever exists without a record.
        self._record = record
        record.save(self.folder)
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                self.command,
                env=self.environment | {MARK_VARIABLE: record.mark},
                cwd=self.directory,
                stdin=subprocess.DEVNULL,
                stdout=output or log,
                stderr=log,
                # Ctrl-C must reach only the supervisor, which stops the roles before their servers.
                start_new_session=True,
            )
        self._record = replace(record, pid=self._process.pid, started=start_time(self._process.pid))
        self._record.save(self.folder)
        return self._process


def stop(children: Sequence[Child], *, gently: bool = True) -> None:
    """Ends the children and all that they started, also those that have already died."""
    if children:
        end([child._record for child in children if child._record], children[0].folder, gently=gently)
    for child in children:
        child._record = None
        if child._process:
            child._process.poll()


def wait_until_ready(children: Iterable[Child]) -> None:
    deadline = time.monotonic() + START_SECONDS
    waiting = children = list(children)
    while True:
        waiting = [child for child in waiting if not child.is_ready()]
        for child in children:
            if not child.alive:
                raise child.failure("stopped while starting")
        if not waiting:
            return
        if time.monotonic() > deadline:
            raise waiting[0].failure(f"was not ready in {START_SECONDS} s")
        time.sleep(0.1)

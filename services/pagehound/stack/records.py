"""A record on disk of each started process, by which it can be found after its starter has died."""

import json
import signal
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from pagehound.stack.folder import StackFolder, write_private

# Descendants inherit this variable, so it still identifies them once they are orphans.
MARK_VARIABLE = "PAGEHOUND_PROCESS_MARK"
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Record:
    name: str
    role: str
    mark: str
    stop_signal: int = signal.SIGTERM
    grace_seconds: float = 30
    pid: int | None = None
    started: float | None = None

    def save(self, folder: StackFolder) -> None:
        write_private(self._file(folder), json.dumps(asdict(self)))

    def discard(self, folder: StackFolder) -> None:
        self._file(folder).unlink(missing_ok=True)

    def process(self) -> psutil.Process | None:
        """The recorded process if it still lives, and never another that was given its pid."""
        with suppress(psutil.Error):
            if self.pid is not None and _lives(process := psutil.Process(self.pid)):
                return process if start_time(self.pid) == self.started else None
        return None

    def _file(self, folder: StackFolder) -> Path:
        return folder.records / f"{self.name}.json"


def start_time(pid: int) -> float:
    """With the pid, this names one process. Linux counts from boot, or setting the clock would change it."""
    origin = psutil.boot_time() if psutil.LINUX else 0
    return round(psutil.Process(pid).create_time() - origin, 2)


def read_records(folder: StackFolder) -> list[Record]:
    records = []
    for file in sorted(folder.records.glob("*.json")):
        with suppress(FileNotFoundError):
            records.append(Record(**json.loads(file.read_text())))
    return records


def end(records: Iterable[Record], folder: StackFolder, *, gently: bool = True) -> None:
    """Asks the processes to stop, all at once, then kills what is left of them and their descendants."""
    records = list(records)
    leaders = {record: process for record in records if (process := record.process())}
    family = set(leaders.values())
    for leader in leaders.values():
        with suppress(psutil.Error):
            family.update(leader.children(recursive=True))
    if gently and leaders:
        for record, leader in leaders.items():
            _send(leader, record.stop_signal)
        wait_for_exit(leaders.values(), max(record.grace_seconds for record in leaders))
    marks = {record.mark for record in records}
    # A second pass catches what was forked during the first.
    for _ in range(2 if records else 0):
        family.update(process for process in psutil.process_iter() if _mark_of(process) in marks)
        for process in [*leaders.values(), *family]:
            _send(process, signal.SIGKILL)
        wait_for_exit(family, 10)
    for record in records:
        record.discard(folder)


def wait_for_exit(processes: Iterable[psutil.Process], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while (processes := [process for process in processes if _lives(process)]) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return not processes


def _lives(process: psutil.Process) -> bool:
    try:
        # A zombie's other threads may still hold its ports.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.Error:
        return False


def _mark_of(process: psutil.Process) -> str | None:
    try:
        return process.environ().get(MARK_VARIABLE)
    except (psutil.Error, OSError):
        return None


def _send(process: psutil.Process, number: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process.send_signal(number)

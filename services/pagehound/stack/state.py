"""What a running stack tells other commands about itself."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal

from pagehound.stack.folder import StackFolder, write_private
from pagehound.stack.records import Record, read_records
from pagehound_core.settings import Settings

SUPERVISOR = "supervisor"


@dataclass(frozen=True)
class ReadyStack:
    url: str
    environment: dict[str, str] = field(repr=False)

    def save(self, folder: StackFolder) -> None:
        write_private(folder.state, json.dumps(asdict(self)))


@dataclass(frozen=True)
class Process:
    role: str
    pid: int
    log: str


@dataclass(frozen=True)
class Status:
    state: Literal["running", "changing", "abandoned", "stopped"]
    url: str | None
    supervisor_pid: int | None
    processes: list[Process]


def live_supervisor(folder: StackFolder) -> Record | None:
    return next((record for record in read_records(folder) if record.role == SUPERVISOR and record.process()), None)


def ready_stack(folder: StackFolder) -> ReadyStack | None:
    try:
        return ReadyStack(**json.loads(folder.state.read_text())) if live_supervisor(folder) else None
    except FileNotFoundError:
        return None


def running_environment(settings: Settings) -> dict[str, str]:
    """The variables that reach the stack running in `settings.home`, the admin URL among them. Empty if none runs."""
    stack = ready_stack(StackFolder(settings.home))
    return stack.environment if stack else {}


def status(settings: Settings) -> Status:
    folder = StackFolder(settings.home)
    processes = [
        Process(record.role, process.pid, str(folder.logs / f"{record.name}.log"))
        for record in read_records(folder)
        if record.role != SUPERVISOR and (process := record.process())
    ]
    if not (supervisor := live_supervisor(folder)):
        return Status("abandoned" if processes else "stopped", None, None, processes)
    stack = ready_stack(folder)
    return Status("running" if stack else "changing", stack.url if stack else None, supervisor.pid, processes)

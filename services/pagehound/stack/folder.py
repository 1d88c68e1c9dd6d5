"""Where the local stack keeps its files."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pagehound_core.errors import PagehoundError
from pagehound_core.objects import write_atomically


class StackFolder:
    def __init__(self, home: Path) -> None:
        self.root = home.absolute() / "stack"
        self.logs = self.root / "logs"
        self.records = self.root / "processes"
        self.state = self.root / "running.json"

    def create(self) -> None:
        self.root.parent.mkdir(parents=True, exist_ok=True)
        for folder in (self.root, self.logs, self.records):
            folder.mkdir(mode=0o700, exist_ok=True)

    def subfolder(self, name: str) -> Path:
        (self.root / name).mkdir(mode=0o700, exist_ok=True)
        return self.root / name

    def secret(self, name: str) -> str:
        """Generated on first use, and the same from then on. Safe in URLs and configuration files."""
        file = self.root / "secrets.json"
        known: dict[str, str] = json.loads(file.read_text()) if file.exists() else {}
        if name not in known:
            known[name] = secrets.token_hex(20)
            write_private(file, json.dumps(known, indent=2))
        return known[name]

    @contextmanager
    def claim(self, what: str) -> Iterator[None]:
        """The system drops the claim when its holder dies, so it is never stale."""
        self.create()
        try:
            lock = FileLock(self.root / f"{what}.lock", mode=0o600, thread_local=False).acquire(blocking=False)
        except Timeout:
            raise PagehoundError(f"{what}_busy", f"Another process runs the {what} in {self.root}.") from None
        with lock:
            yield


def write_private(target: Path, text: str) -> None:
    def write(draft: Path) -> None:
        draft.touch(mode=0o600)
        draft.write_text(text)

    write_atomically(target, write)

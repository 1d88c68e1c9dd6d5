"""Log files that processes append to by themselves, so that none depends on the supervisor to write."""

import json
import os
from contextlib import suppress
from pathlib import Path

MAX_LOG_BYTES = 10 * 1024 * 1024
_TAIL_BYTES = 8192


def trim_logs(folder: Path) -> None:
    """Moves the newest part of each full log to NAME.log.1. Writers append, so they carry on at the start."""
    for log in folder.glob("*.log"):
        with suppress(FileNotFoundError):
            if log.stat().st_size > MAX_LOG_BYTES:
                newest = _tail(log, MAX_LOG_BYTES)
                os.truncate(log, 0)
                log.with_suffix(".log.1").write_bytes(newest.partition(b"\n")[2])


def last_words(log: Path) -> str:
    lines = _tail(log, _TAIL_BYTES).decode(errors="replace").strip().splitlines() or ["no output"]
    with suppress(ValueError, KeyError, TypeError):
        return str(json.loads(lines[-1])["message"])[:300]
    return lines[-1].strip()[:300]


def _tail(log: Path, size: int) -> bytes:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - size))
        return file.read()

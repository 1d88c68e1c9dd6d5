"""What a check found."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Literal

from pagehound_core.errors import PagehoundError


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    text: str


class CheckFailedError(PagehoundError):
    def __init__(self, advice: str) -> None:
        super().__init__("check_failed", advice)


async def run_check(subject: str, check: Awaitable[str], advice: str) -> Finding:
    """A check returns what is fine or raises how to fix it. `advice` is for a failure that it did not foresee."""
    try:
        return Finding("ok", subject, await check)
    except PagehoundError as error:
        return Finding("FAIL", subject, error.sentence)
    except Exception as error:  # noqa: BLE001 - one broken dependency must not hide the state of the others
        # Only the type, since a library's message may quote a URL with its password.
        return Finding("FAIL", subject, f"{advice} ({type(error).__name__}).")

"""What happens to a file before it is stored."""

from pathlib import Path

from pagehound.ingestion import pdf_file
from pagehound_core.errors import InputError
from pagehound_core.parsers import ParserPool
from pagehound_core.settings import Settings


def check_size(size: int, settings: Settings) -> None:
    if size == 0:
        raise InputError("empty_file", "the file is empty")
    if size > settings.max_file_megabytes << 20:
        raise InputError(
            "file_too_large", f"it is over {settings.max_file_megabytes} MB (PAGEHOUND_MAX_FILE_MEGABYTES)"
        )


async def unlocked_copy(parsers: ParserPool, file: Path, password: str | None) -> Path | None:
    """A copy beside `file` that opens without the password, which then need not be kept. None if it is not locked."""
    unlocked = file.with_name(f"{file.name}-unlocked")
    return unlocked if await parsers.run(pdf_file.unlock, file, password, unlocked) else None

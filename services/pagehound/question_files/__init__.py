"""A batch's questions, from a text, CSV or XLSX file."""

from pathlib import Path

from pagehound.ingestion import intake
from pagehound_core.batches.types import BatchQuestion
from pagehound_core.errors import InputError
from pagehound_core.parsers import ParserPool
from pagehound_core.settings import Settings

MOST_MEGABYTES = 5


async def read_questions(file: Path, parsers: ParserPool, settings: Settings) -> list[BatchQuestion]:
    """An `InputError` is worded to follow the file's name."""
    size = file.stat().st_size
    if size > MOST_MEGABYTES << 20:
        raise InputError("file_too_large", f"it is over the {MOST_MEGABYTES} MB that a file of questions may have")
    intake.check_size(size, settings)
    return await parsers.run(_parse, file.absolute())


def _parse(file: Path) -> list[BatchQuestion]:
    """Only the parser process pays for importing the readers."""
    from pagehound.question_files.opening import questions_in

    return questions_in(file)

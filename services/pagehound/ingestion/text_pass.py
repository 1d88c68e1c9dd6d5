"""The text pass, in three parts so that a long document can be spread over workers."""

import asyncio
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from pagehound.ingestion.ocr import needs_ocr, recognise
from pagehound.ingestion.outline import build_outline
from pagehound.ingestion.page_labels import page_labels
from pagehound.ingestion.pdf_file import Survey, survey, unlock
from pagehound.ingestion.text_layer import read_text_layers, unreadable_page
from pagehound_core.documents.types import Document, Page
from pagehound_core.errors import InputError
from pagehound_core.parsers import ParserPool
from pagehound_core.settings import Settings

# Small enough that a range of dense scans is read in a few minutes on one core.
_PAGES_PER_RANGE = 25


def check_size(size: int, settings: Settings) -> None:
    if size == 0:
        raise InputError("empty_file", "the file is empty")
    if size > settings.max_file_megabytes << 20:
        raise InputError(
            "file_too_large", f"it is over {settings.max_file_megabytes} MB (PAGEHOUND_MAX_FILE_MEGABYTES)"
        )


async def open_source(
    parsers: ParserPool, file: Path, password: str | None, scratch: Path, settings: Settings
) -> tuple[Path, Survey]:
    """The PDF to keep and to read from: the file itself, or an unlocked copy in `scratch`."""
    try:
        return file, await parsers.run(survey, file, settings.max_pages)
    except InputError as error:
        if error.code != "password_required":
            raise
    unlocked = scratch / "unlocked.pdf"
    await parsers.run(unlock, file, password, unlocked)
    found = await parsers.run(survey, unlocked, settings.max_pages)
    return unlocked, found.model_copy(update={"locked": True})


def page_ranges(page_count: int) -> list[range]:
    firsts = range(1, page_count + 1, _PAGES_PER_RANGE)
    return [range(first, min(first + _PAGES_PER_RANGE, page_count + 1)) for first in firsts]


async def read_range(parsers: ParserPool, file: Path, numbers: range) -> list[Page]:
    """A page that crashes or hangs the parser is marked unreadable; the others are kept."""
    try:
        pages = await parsers.run(read_text_layers, file, numbers)
    except InputError:
        if len(numbers) == 1:
            return [unreadable_page(numbers[0])]
        singly = await asyncio.gather(*(read_range(parsers, file, range(n, n + 1)) for n in numbers))
        return [page for (page,) in singly]
    return await asyncio.gather(*(_with_ocr(parsers, file, page) for page in pages))


async def _with_ocr(parsers: ParserPool, file: Path, page: Page) -> Page:
    if not needs_ocr(page):
        return page
    try:
        return await parsers.run(recognise, file, page)
    except InputError:
        return page.model_copy(update={"source": "unreadable"})


def assemble(survey: Survey, pages: Sequence[Page]) -> Document:
    if all(page.source == "unreadable" for page in pages):
        raise InputError(
            "damaged_file",
            "none of its pages could be read within PAGEHOUND_PARSER_SECONDS and PAGEHOUND_PARSER_MEGABYTES",
        )
    labels = page_labels(pages, survey.labels)
    labelled = [page.model_copy(update={"label": label}) for page, label in zip(pages, labels, strict=True)]
    programs = ["pypdfium2", "rapidocr"] if any(page.source == "ocr" for page in pages) else ["pypdfium2"]
    return Document(
        pages=labelled,
        outline=build_outline(labelled, survey),
        passes={"text": ", ".join(f"{name} {version(name)}" for name in programs)},
        locked=survey.locked,
    )

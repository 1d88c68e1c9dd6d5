"""The text pass: words with boxes, page labels and a first outline."""

import asyncio
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from pagehound.ingestion.ocr import needs_ocr, recognise
from pagehound.ingestion.outline import build_outline
from pagehound.ingestion.page_labels import page_labels
from pagehound.ingestion.pdf_file import Survey, survey
from pagehound.ingestion.text_layer import read_text_layers, unreadable_page
from pagehound_core.documents.types import Document, Page
from pagehound_core.errors import InputError
from pagehound_core.parsers import ParserPool
from pagehound_core.reading import Reading
from pagehound_core.settings import Settings

# Small enough that a range of dense scans is read in a few minutes on one core.
_PAGES_PER_RANGE = 25
# Raise it when this pass learns to read better: cached files are then read again.
_EDITION = 1


def recipe(settings: Settings) -> str:
    """The limits count, since pages that they made unreadable may be read under higher ones."""
    return f"{_EDITION} {settings.parser_seconds} {settings.parser_megabytes}"


async def plan(reading: Reading) -> int:
    found = await reading.library.parsers.run(survey, await reading.file("source"), reading.settings.max_pages)
    await reading.keep("survey", Survey, found)
    return len(page_ranges(found.page_count))


async def do_part(reading: Reading, index: int) -> None:
    name = f"pages-{index}"
    if await reading.find(name, list[Page]) is None:
        numbers = page_ranges((await reading.draft("survey", Survey)).page_count)[index]
        await reading.keep(
            name, list[Page], await read_range(reading.library.parsers, await reading.file("source"), numbers)
        )


async def join(reading: Reading) -> Document:
    found = await reading.draft("survey", Survey)
    parts = [await reading.draft(f"pages-{index}", list[Page]) for index in range(len(page_ranges(found.page_count)))]
    return await asyncio.to_thread(assemble, found, [page for part in parts for page in part])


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
    )

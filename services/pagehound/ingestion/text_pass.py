"""The text pass: words with boxes, page labels and a first outline."""

import asyncio
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from pagehound.ingestion.formats.limits import Limits
from pagehound.ingestion.formats.opening import Edition, open_file
from pagehound.ingestion.ocr_need import needs_ocr
from pagehound.ingestion.outline import build_outline
from pagehound.ingestion.page_labels import page_labels
from pagehound.ingestion.text_layer import read_text_layers, unreadable_page
from pagehound_core.documents.types import Document, Page
from pagehound_core.errors import InputError
from pagehound_core.parsers import ParserPool
from pagehound_core.reading import Reading
from pagehound_core.settings import Settings

# Small enough that a range of dense scans is read in a few minutes on one core.
_PAGES_PER_RANGE = 25
# Raise it when this pass learns to read better: cached files are then read again.
_EDITION = 2
# Smaller pictures are icons and logos.
_PICTURE_WORTH_READING = 0.02


def recipe(settings: Settings) -> str:
    """The limits count, since pages that they made unreadable may be read under higher ones."""
    return f"{_EDITION} {settings.parser_seconds} {settings.parser_megabytes}"


async def plan(reading: Reading) -> int:
    settings, library = reading.settings, reading.library
    limits = Limits(settings.max_pages, settings.max_megapixels, settings.max_unpacked_megabytes)
    with tempfile.TemporaryDirectory() as folder:
        rendition = Path(folder) / "rendition.pdf"
        edition, pages = await library.parsers.run(open_file, await reading.file("source"), rendition, limits)
        if edition.format != "pdf":
            await library.objects.put_file(f"{reading.last.prefix}/{edition.pdf}", rendition)
    ranges = page_ranges(edition.survey.page_count)
    for index, numbers in enumerate(ranges if edition.is_typeset else ()):
        await reading.keep(f"typeset-{index}", list[Page], pages[numbers.start - 1 : numbers.stop - 1])
    await reading.keep("edition", Edition, edition)
    return len(ranges)


async def do_part(reading: Reading, index: int) -> None:
    name, parsers = f"pages-{index}", reading.library.parsers
    if await reading.find(name, list[Page]) is not None:
        return
    edition = await reading.draft("edition", Edition)
    file = await reading.file(edition.pdf)
    if edition.is_typeset:
        typeset = await reading.draft(f"typeset-{index}", list[Page])
        pages = await asyncio.gather(*(_with_ocr(parsers, file, page, is_typeset=True) for page in typeset))
    else:
        pages = await read_range(parsers, file, page_ranges(edition.survey.page_count)[index])
    await reading.keep(name, list[Page], pages)


async def join(reading: Reading) -> Document:
    edition = await reading.draft("edition", Edition)
    count = len(page_ranges(edition.survey.page_count))
    parts = [await reading.draft(f"pages-{index}", list[Page]) for index in range(count)]
    return await asyncio.to_thread(assemble, edition, [page for part in parts for page in part])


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


async def _with_ocr(parsers: ParserPool, file: Path, page: Page, *, is_typeset: bool = False) -> Page:
    if not (page.picture_share > _PICTURE_WORTH_READING if is_typeset else needs_ocr(page)):
        return page
    from pagehound.ingestion.formats.picture_words import with_picture_words
    from pagehound.ingestion.ocr import recognise

    try:
        return await parsers.run(with_picture_words if is_typeset else recognise, file, page)
    except InputError:
        return page.model_copy(update={"source": "unreadable"})


def assemble(edition: Edition, pages: Sequence[Page]) -> Document:
    # A scan that OCR cannot read is kept, since a model may still read its pictures.
    if all(page.source == "unreadable" and not page.picture_share for page in pages) and not edition.is_typeset:
        raise InputError(
            "damaged_file",
            "none of its pages could be read within PAGEHOUND_PARSER_SECONDS and PAGEHOUND_PARSER_MEGABYTES",
        )
    if not edition.is_typeset:
        labels = page_labels(pages, edition.survey.labels)
        pages = [page.model_copy(update={"label": label}) for page, label in zip(pages, labels, strict=True)]
    programs = ["pagehound" if edition.is_typeset else "pypdfium2"]
    programs += ["rapidocr"] if any(page.source == "ocr" for page in pages) else []
    return Document(
        pages=list(pages),
        outline=build_outline(pages, edition.survey),
        format=edition.format,
        pdf=edition.pdf,
        passes={"text": ", ".join(f"{name} {version(name)}" for name in programs)},
    )

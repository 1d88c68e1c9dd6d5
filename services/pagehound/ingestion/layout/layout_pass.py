"""The layout pass: MinerU's blocks, tables and headings, laid over the words of the text pass."""

import asyncio
import io
from importlib.util import find_spec
from pathlib import Path

import pypdfium2 as pdfium

from pagehound.ingestion.layout import flash
from pagehound.ingestion.layout.mapping import lay_out_pages
from pagehound.ingestion.outline import build_outline
from pagehound.ingestion.pdf_file import survey
from pagehound_core.documents.page_refs import page_list
from pagehound_core.documents.rendering import open_pdf
from pagehound_core.documents.types import Document, Frozen, Page
from pagehound_core.errors import InputError
from pagehound_core.reading import Reading
from pagehound_core.settings import Settings

_PAGES_PER_RANGE = 20
_FORMATS_WITH_A_LAYOUT = ("pdf", "png", "jpeg", "tiff")
# Raise it when this pass learns to read better: cached files are then read again.
_EDITION = 1


class _Engine(Frozen):
    program: str
    server_tier: str | None = None


class _Part(Frozen):
    pages: list[Page]
    failure: str | None = None


def recipe(settings: Settings) -> str | None:
    if settings.layout_url:
        return f"{_EDITION} {settings.layout_url}"
    if find_spec("docvortex"):
        return f"{_EDITION} {flash.program()} {settings.parser_seconds} {settings.parser_megabytes}"
    if settings.layout == "on":
        raise InputError("bad_setting", "PAGEHOUND_LAYOUT=on needs pagehound[layout] or PAGEHOUND_LAYOUT_URL")
    return None


async def plan(reading: Reading) -> int:
    ranges = _ranges(await reading.document())
    if ranges:
        await reading.keep("engine", _Engine, await _choose_engine(reading.settings))
    return len(ranges)


async def do_part(reading: Reading, index: int) -> None:
    name = f"layout-{index}"
    if await reading.find(name, _Part) is not None:
        return
    document = await reading.document()
    own = _ranges(document)[index]
    # With the page before, MinerU can tell that a table runs on from it.
    first = max(own.start - 1, 0)
    try:
        pages = await _lay_out(reading, await reading.file(document.pdf), document.pages[first : own.stop])
        part = _Part(pages=pages[own.start - first :])
    except InputError as error:
        part = _Part(pages=document.pages[own.start : own.stop], failure=error.message)
    await reading.keep(name, _Part, part)


async def join(reading: Reading) -> Document:
    document = await reading.document()
    parts = [await reading.draft(f"layout-{index}", _Part) for index in range(len(_ranges(document)))]
    if not parts:
        return document
    if all(part.failure for part in parts):
        raise InputError("layout_failed", f"MinerU could not lay it out: {parts[0].failure}")
    program = (await reading.draft("engine", _Engine)).program
    if missed := [page.number for part in parts if part.failure for page in part.pages]:
        program += f", which failed on pages {page_list(missed)}"
    pages = [page for part in parts for page in part.pages]
    found = await reading.library.parsers.run(survey, await reading.file(document.pdf), reading.settings.max_pages)
    outline = await asyncio.to_thread(build_outline, pages, found)
    return document.model_copy(
        update={"pages": pages, "outline": outline, "passes": document.passes | {"layout": program}}
    )


def _ranges(document: Document) -> list[range]:
    """Of indexes into its pages. Other formats state their own structure."""
    count = len(document.pages) if document.format in _FORMATS_WITH_A_LAYOUT else 0
    return [range(first, min(first + _PAGES_PER_RANGE, count)) for first in range(0, count, _PAGES_PER_RANGE)]


async def _choose_engine(settings: Settings) -> _Engine:
    if not settings.layout_url:
        return _Engine(program=flash.program())
    from pagehound.ingestion.layout.server import connect

    async with connect(settings) as server:
        tier, program = await server.best_tier()
    return _Engine(program=program, server_tier=tier)


async def _lay_out(reading: Reading, file: Path, pages: list[Page]) -> list[Page]:
    parsers = reading.library.parsers
    pdf = await parsers.run(excerpt, file, pages)
    if tier := (await reading.draft("engine", _Engine)).server_tier:
        from pagehound.ingestion.layout.server import connect

        async with connect(reading.settings) as server:
            output = await server.parse(pdf, tier)
    else:
        output = await parsers.run(flash.parse, pdf)
    return await parsers.run(lay_out_pages, pages, output)


def excerpt(file: Path, pages: list[Page]) -> bytes:
    """A PDF of these pages. One that defeated the text pass is left blank, so that it cannot cost the others theirs."""
    saved = io.BytesIO()
    with open_pdf(file) as source, pdfium.PdfDocument.new() as copy:
        if readable := [page.number - 1 for page in pages if page.source != "unreadable"]:
            copy.import_pages(source, readable)
        for index, page in enumerate(pages):
            if page.source == "unreadable":
                copy.new_page(100, 100, index)
        copy.save(saved)
    return saved.getvalue()

"""Checks of what runs on this machine: the home folder, the parser, OCR and the CPU models."""

import asyncio
import shutil
import tempfile
from pathlib import Path

from pagehound.doctor.findings import CheckFailedError, Finding, run_check
from pagehound.doctor.probe_picture import picture_of_a_number
from pagehound.ingestion.ocr import recognise
from pagehound.ingestion.text_layer import read_text_layers
from pagehound_core import encoders
from pagehound_core.parsers import ParserPool
from pagehound_core.settings import Settings

_LEAST_FREE_BYTES = 10**9
_REINSTALL = "Reinstall Pagehound: this part does not run"


async def examine(settings: Settings) -> list[Finding]:
    unwritable = f"Set PAGEHOUND_HOME to a folder that can be written, which {settings.home} is not"
    unloadable = f"They do not run: delete {settings.downloads / 'encoders'} to have them made again"
    home, reading, models = await asyncio.gather(
        run_check("home", asyncio.to_thread(_home, settings.home), unwritable),
        _reading(settings),
        run_check("CPU models", asyncio.to_thread(_cpu_models), unloadable),
    )
    return [home, *reading, models]


def _home(home: Path) -> str:
    # A home that does not exist yet is judged by the folder that it will be made in.
    nearest = next(folder for folder in (home, *home.parents) if folder.exists())
    free = shutil.disk_usage(nearest).free
    if free < _LEAST_FREE_BYTES:
        raise CheckFailedError(f"{home} has only {free / 1e6:,.0f} MB free: make room, or set PAGEHOUND_HOME.")
    tempfile.TemporaryFile(dir=nearest).close()
    return f"{home} can be written, and has {free / 1e9:,.1f} GB free."


async def _reading(settings: Settings) -> list[Finding]:
    parsers = ParserPool(settings.parser_seconds, settings.parser_megabytes)
    picture, number = picture_of_a_number()

    async def parse(scan: Path) -> str:
        picture.save(scan)
        (page,) = await parsers.run(read_text_layers, scan, range(1, 2))
        if not page.picture_share:
            raise CheckFailedError(f"{_REINSTALL}. It found nothing on a test page.")
        return "A child process read a PDF."

    async def read_scan(scan: Path) -> str:
        (page,) = await parsers.run(read_text_layers, scan, range(1, 2))
        if number not in (await parsers.run(recognise, scan, page)).text.replace(" ", ""):
            raise CheckFailedError(f"{_REINSTALL}. It misread a test page.")
        return "It read a scanned page."

    with tempfile.TemporaryDirectory() as folder:
        scan = Path(folder) / "scan.pdf"
        parser = await run_check("parser", parse(scan), _REINSTALL)
        if parser.verdict == "FAIL":
            return [parser]
        return [parser, await run_check("OCR", read_scan(scan), _REINSTALL)]


def _cpu_models() -> str:
    question, passage, unrelated = "When did the bridge open?", "The bridge opened in 1932.", "Cats like warm milk."
    asked, near, far = encoders.embed([question, passage, unrelated])
    relevant, irrelevant = encoders.relevance(question, [passage, unrelated])
    best = encoders.best_spans(question, passage)[0]
    if asked @ near <= asked @ far or relevant <= irrelevant or "1932" not in passage[best.start : best.end]:
        raise ValueError("a model gave a wrong result")
    return "The embedder, the re-ranker and the reader answered a test question."

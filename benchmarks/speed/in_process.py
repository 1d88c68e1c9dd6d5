"""The command and the Python call, beside LlamaIndex."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2

import pagehound
from benchmarks.speed import peers
from benchmarks.speed.figures import Figure, medians
from pagehound.local import Workspace, blocking

FIRST, SECOND = "What was net income for the year?", "Where are the principal executive offices?"
COMMAND = Path(sys.executable).with_name("pagehound")


def command_seconds(home, *arguments):
    """Until it has exited."""
    started = time.perf_counter()
    done = subprocess.run([COMMAND, *arguments], env=os.environ | {"PAGEHOUND_HOME": home}, capture_output=True)
    seconds = time.perf_counter() - started
    assert done.returncode == 0, done.stderr
    assert "--json" not in arguments or json.loads(done.stdout)["citations"]
    return seconds


@blocking
async def indexing_seconds(file, home):
    started = time.perf_counter()
    await (await Workspace(pagehound.Settings(home=home)).open(file)).indexes()
    return time.perf_counter() - started


def timed(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def figures(small, files):
    with tempfile.TemporaryDirectory() as folder:
        peers.llama_index(FIRST, folder, small, online=True)
        pagehound.ask(FIRST, small, settings=pagehound.Settings(home=folder))
        yield Figure("pagehound --help", *medians(lambda: [command_seconds(folder, "--help")], 9), at_most=0.2)
    for file in (small, *files):
        yield from _on_one_file(file, has_targets=file != small)


def _on_one_file(file, has_targets):
    def once():
        with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
            commands = [command_seconds(ours, "ask", question, file, "--json") for question in (FIRST, SECOND)]
            settings = pagehound.Settings(home=Path(ours) / "python")
            python = indexing_seconds(file, settings.home), timed(pagehound.ask, SECOND, file, settings=settings)
            return *commands, *python, *peers.llama_index(FIRST, theirs, file), peers.llama_index(SECOND, theirs)[0]

    first, second, indexing, call, their_first, their_indexing, their_second = medians(once)
    pages = len(pypdfium2.PdfDocument(file))
    name = f"{file.stem[:22]}, {pages} pages"
    yield Figure(f"{name}: command, never seen", first, "s", their_first, 12 * has_targets)
    yield Figure(f"{name}: command, second question", second, "s", their_second, 5 * has_targets)
    yield Figure(f"{name}: text and index", pages / indexing, "pages/s", pages / their_indexing, 2 * has_targets)
    yield Figure(f"{name}: Python, models loaded", call)

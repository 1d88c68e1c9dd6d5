"""`pagehound batch`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pagehound.cli import options
from pagehound.cli.terminal import say, say_downloads

if TYPE_CHECKING:
    from pagehound.folders import Found
    from pagehound_core.batches.types import BatchQuestion, Cell
    from pagehound_core.result import Usage

_INTERRUPTED = 130
_CAUSES_SHOWN = 5


@click.command()
@click.argument("questions_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("files", metavar="FILE_OR_FOLDER...", nargs=-1)
@click.option("--out", "-o", type=click.Path(path_type=Path), help="A .csv, .xlsx or .jsonl file to write.")
@click.option("--format", type=click.Choice(["csv", "xlsx", "jsonl"]), help="[default: as --out ends, or csv]")
@options.password
@options.model
@click.option("--concurrency", type=click.IntRange(min=1), help="Cells at once, without --server.  [default: 8]")
@options.server
@options.collection
@options.budget
@options.quiet
def batch(
    questions_file: Path,
    files: tuple[str, ...],
    out: Path | None,
    format: str | None,
    password: str | None,
    model: str | None,
    concurrency: int | None,
    server: str | None,
    collection: str | None,
    quiet: bool,
    **limits: Any,
) -> None:
    """Ask each question of each file, and write a table.

    QUESTIONS_FILE is text with one question a line, or a CSV or XLSX table with a `question` column and,
    if you like, `name`, `type`, `unit`, `scale` and `choices`. The budget is for one question about one file.
    Ctrl-C writes what is finished.
    """
    import asyncio

    from pagehound.cli import export_target
    from pagehound.cli.served_batch import ServedBatch
    from pagehound.client import Client
    from pagehound.local_batch import LocalBatch
    from pagehound_core.batches.export import write_export

    options.check_source(files, server, collection, model)
    export_format, budget = export_target.format_of(out, format), options.budget_of(limits, model)
    found = _documents(files, questions_file) if collection is None else []
    if out:
        export_target.check_writable(out, [questions_file, *(file.path for file in found)], "--out")
    questions = _questions(questions_file)
    if not quiet:
        say_downloads()
    work = (ServedBatch if server else LocalBatch)(questions, found, password, budget, _silent if quiet else say)
    interrupted = False
    try:
        if isinstance(work, ServedBatch):
            with Client(server) as client:
                work.run(client, collection)
        else:
            with options.settings_with(model) as settings:
                asyncio.run(work.run(settings, concurrency))
    except KeyboardInterrupt:
        interrupted = True
    any_done = any(cell.state == "done" for cell in work.cells)
    # An early Ctrl-C must not replace an earlier table with an empty one.
    if any_done or not (interrupted and out):
        with export_target.writing(out) as target:
            write_export(target, export_format, questions, work.cells)
    _say_failures(work.cells)
    if not quiet:
        say(_totals(work.cells, work.usage))
    click.get_current_context().exit(_INTERRUPTED if interrupted else int(not any_done))


def _documents(files: tuple[str, ...], questions_file: Path) -> "list[Found]":
    """People keep the questions in the folder that they are about."""
    from pagehound.folders import find_files

    questions_path = questions_file.resolve()
    found = [file for file in find_files(files) if not (file.in_folder and file.path.resolve() == questions_path)]
    if not found:
        raise click.UsageError("The folder holds only the questions.")
    return found


def _questions(file: Path) -> "list[BatchQuestion]":
    import asyncio

    from pagehound.file_cache import FileCache
    from pagehound.folders import shown
    from pagehound.question_files import read_questions
    from pagehound_core.errors import InputError
    from pagehound_core.settings import Settings

    settings = Settings.load()
    try:
        return asyncio.run(read_questions(file, FileCache(settings, _silent).library.parsers, settings))
    except InputError as error:
        raise InputError(error.code, f"{shown(file)}: {error}.") from None


def _silent(line: str) -> None:
    pass


def _say_failures(cells: "list[Cell]") -> None:
    causes = Counter(cell.error.message for cell in cells if cell.error and cell.state == "failed")
    for message, count in causes.most_common(_CAUSES_SHOWN):
        say(f"pagehound: {count:,} of {len(cells):,} failed: {message}")


def _totals(cells: "list[Cell]", usage: "Usage") -> str:
    outcomes = Counter(cell.result.status.replace("_", " ") if cell.result else cell.state for cell in cells)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.most_common())
    return f"{counts}; {usage.model_calls:,} model calls, {usage.input_tokens + usage.output_tokens:,} tokens"

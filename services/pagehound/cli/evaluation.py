"""`pagehound eval`, `pagehound ablate` and `pagehound convert-benchmark`."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pagehound.cli.terminal import plain, print_json, say, say_downloads

if TYPE_CHECKING:
    from pagehound.evaluation.runs import Evaluation
    from pagehound.evaluation.setup import Method
    from pagehound_core.settings import Settings

_FILE, _FOLDER = click.Path(dir_okay=False, path_type=Path), click.Path(file_okay=False, path_type=Path)
_folder = click.argument("folder", type=_FOLDER)
_judge = click.option("--judge", is_flag=True, help="Also have a model judge the answers (PAGEHOUND_JUDGE_MODEL_URL).")
_seed = click.option("--seed", type=int, default=0, help="Seed for choosing pages and for the model's sampling.")
_concurrency = click.option(
    "--concurrency", type=click.IntRange(1, 1024), help="Questions at once.  [default: 8 with a model, otherwise 2]"
)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_quiet = click.option("--quiet", "-q", is_flag=True, help="Print no progress.")


@click.command("eval")
@_folder
@click.option("--retrieval-only", is_flag=True, help="Only search: answer nothing.")
@click.option("--out", type=_FILE, metavar="ROWS.jsonl", help="Keep a row for each question here, and resume from it.")
@click.option("--without", metavar="PART", multiple=True, help="Switch off a part of the method, such as reflector.")
@click.option("--baseline", is_flag=True, help="Answer with one model call on the top 5 pages.")
@_judge
@_seed
@_concurrency
@_json
@_quiet
def evaluate(
    folder: Path,
    retrieval_only: bool,
    out: Path | None,
    without: tuple[str, ...],
    baseline: bool,
    judge: bool,
    seed: int,
    concurrency: int | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Measure search and answers on a set of questions.

    FOLDER holds questions.jsonl and documents/. If any question fails, the exit status is 1.
    """
    import asyncio

    from pagehound.evaluation.setup import Setup
    from pagehound.evaluation.tables import report_lines
    from pagehound_core.settings import Settings

    if retrieval_only and (baseline or judge):
        raise click.UsageError("--retrieval-only gives no answers, so it goes with neither --baseline nor --judge.")
    settings = Settings.load()
    evaluation = _evaluation(folder, settings, judge, concurrency, quiet)
    method: Method = "retrieval" if retrieval_only else "baseline" if baseline else "loop"
    report = asyncio.run(evaluation.run(Setup.of(settings, method, without, seed), out))
    if as_json:
        print_json(report.model_dump(mode="json"))
    else:
        _print_aligned(report_lines(report))
    if report.errors:
        raise click.exceptions.Exit(1)


@click.command()
@_folder
@click.option("--out", type=_FOLDER, required=True, help="Keep each run's rows in this folder, and resume from it.")
@click.option("--part", "parts", metavar="PART", multiple=True, help="Switch off only this part.  [default: each]")
@_judge
@_seed
@_concurrency
@_json
@_quiet
def ablate(
    folder: Path,
    out: Path,
    parts: tuple[str, ...],
    judge: bool,
    seed: int,
    concurrency: int | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Compare the method with each ablation and a baseline.

    Runs the set in FOLDER with the full method, without each part in turn, and with one model call
    on the top 5 pages. It needs PAGEHOUND_MODEL_URL.
    """
    import asyncio

    from pagehound.evaluation.tables import comparison_lines
    from pagehound_core.settings import Settings

    reports = asyncio.run(_evaluation(folder, Settings.load(), judge, concurrency, quiet).compare(out, parts, seed))
    if as_json:
        print_json({name: report.model_dump(mode="json") for name, report in reports.items()})
    else:
        _print_aligned(comparison_lines(reports))
    if any(report.errors for report in reports.values()):
        raise click.exceptions.Exit(1)


@click.command("convert-benchmark")
@click.argument("benchmark", type=click.Choice(["mmlongbench", "financebench"]))
@click.argument("source", type=_FILE)
@_folder
@click.option("--documents", type=_FOLDER, help="The PDFs.  [default: where the benchmark's repository has them]")
def convert_benchmark(benchmark: str, source: Path, folder: Path, documents: Path | None) -> None:
    """Lay out a public benchmark in FOLDER, for eval.

    SOURCE is MMLongBench-Doc's samples.json, or FinanceBench's financebench_open_source.jsonl.
    """
    from pagehound.evaluation.converters import convert

    questions, missing = convert(benchmark, source, folder, documents)
    say(f"Questions written to {folder}: {questions}.")
    if missing:
        say(f"Documents not found: {len(missing)}, such as {missing[0]}. Name their folder with --documents.")
        raise click.exceptions.Exit(2)


def _evaluation(folder: Path, settings: "Settings", judge: bool, concurrency: int | None, quiet: bool) -> "Evaluation":
    from pagehound.evaluation.runs import Evaluation

    if not quiet:
        say_downloads()
    return Evaluation(folder, settings, judged=judge, at_once=concurrency, progress=None if quiet else say)


def _print_aligned(lines: list[list[str]]) -> None:
    """Neighbouring lines with as many cells form a table. Ids and kinds come from a file, and so are made plain."""
    text = []
    for _, table in groupby(([plain(cell) for cell in line] for line in lines), key=len):
        rows = list(table)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        text += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    click.echo("\n".join(text).rstrip())

"""`pagehound ask` and `pagehound search`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pagehound.cli import options
from pagehound.cli.terminal import print_json

if TYPE_CHECKING:
    from pagehound_core.result import Round


@click.command()
@click.argument("question")
@options.files
@options.as_json
@click.option(
    "--type", "kind", type=click.Choice(["number", "date", "boolean", "list"]), help="Ask for a value of this type."
)
@click.option("--unit", help="Ask for a number in this unit, such as USD.")
@click.option("--scale", help="Ask for a number in ones, thousands, millions, billions or trillions.")
@click.option("--choice", "choices", multiple=True, help="Ask for one of these. Repeat it for each.")
@click.option("--schema", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A JSON Schema to fill.")
@click.option("--then", "follow_ups", metavar="QUESTION", multiple=True, help="A follow-up. May be repeated.")
@click.option("--explain", is_flag=True, help="Also show each round's memory and page beliefs.")
@click.option(
    "--report",
    "report_path",
    metavar="FILE.html",
    type=click.Path(path_type=Path),
    help="Also write the answer, beside its cited pages, as one HTML file.",
)
@options.password
@options.model
@options.server
@options.collection
@click.option("--seed", type=int, default=0, help="Seed for choosing pages and for the model's sampling.")
@options.budget
@options.quiet
def ask(
    question: str,
    files: tuple[str, ...],
    as_json: bool,
    kind: str | None,
    unit: str | None,
    scale: str | None,
    choices: tuple[str, ...],
    schema: Path | None,
    follow_ups: tuple[str, ...],
    explain: bool,
    report_path: Path | None,
    password: str | None,
    model: str | None,
    server: str | None,
    collection: str | None,
    seed: int,
    quiet: bool,
    **limits: Any,
) -> None:
    """Answer QUESTION from files or folders, with checked citations.

    Set PAGEHOUND_MODEL_URL to an OpenAI-compatible endpoint, or pass --model local, to have a vision-language
    model read and reason. Without one, the built-in reader quotes short answers on the CPU.
    """
    from pagehound.cli import export_target, readable
    from pagehound.cli.sources import open_source
    from pagehound.web.report import Report
    from pagehound_core.errors import validated
    from pagehound_core.state import QuestionState

    answer_type, budget = _answer_type(kind, unit, scale, choices, schema), options.budget_of(limits, model)
    questions = [
        validated(QuestionState, question=text, answer_type=answer_type, budget=budget, seed=seed, documents=[])
        for text in (question, *follow_ups)
    ]
    if report_path:
        _check_report_path(report_path, files, schema)
    with open_source(files, password, server, collection, model, quiet=quiet) as source:
        report = Report(source.page_image)
        for number, state in enumerate(questions):
            rounds: list[Round] = []
            started = time.monotonic()
            result = source.ask(state, rounds.append if explain or report_path else None)
            if as_json:
                history = {"history": [round.model_dump(mode="json") for round in rounds]} if explain else {}
                print_json(result.model_dump(mode="json") | history)
            else:
                heading = [readable.follow_up_text(state.question)] if number else []
                explanation = map(readable.round_text, rounds if explain else [])
                click.echo("\n\n".join([*heading, *explanation, readable.result_text(result)]))
            if report_path:
                report.add(state.question, result, rounds, time.monotonic() - started)
                # After each answer, so that a follow-up that fails loses nothing.
                with export_target.writing(report_path) as target:
                    target.write(report.html().encode())


def _check_report_path(path: Path, files: tuple[str, ...], schema: Path | None) -> None:
    from pagehound.cli import export_target
    from pagehound.folders import find_files

    # `--report a.pdf b.pdf` is a forgotten name, and must not cost a.pdf.
    if path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("end its name in .html.", param_hint="--report")
    inputs = [file.path for file in find_files(files)] if files else []
    export_target.check_writable(path, [*inputs, *filter(None, [schema])], "--report")


def _answer_type(
    kind: str | None, unit: str | None, scale: str | None, choices: tuple[str, ...], schema: Path | None
) -> dict[str, Any] | None:
    import json

    types: dict[str, dict[str, Any]] = {kind: {}} if kind else {}
    if unit or scale:
        types["number"] = {"unit": unit, "scale": scale}
    if choices:
        types["choice"] = {"choices": choices}
    if schema:
        try:
            types["schema"] = {"schema": json.loads(schema.read_bytes())}
        except (ValueError, RecursionError) as error:
            raise click.BadParameter(f"it is not JSON ({error}).", param_hint="--schema") from None
    if len(types) > 1:
        raise click.UsageError(f"An answer has one type, but these options ask for {' and '.join(types)}.")
    return next(({"type": name, **details} for name, details in types.items()), None)


@click.command()
@click.argument("query")
@options.files
@click.option("--top", type=int, default=5, show_default=True, help="How many pages to list.")
@options.as_json
@options.password
@options.server
@options.collection
@options.quiet
def search(
    query: str,
    files: tuple[str, ...],
    top: int,
    as_json: bool,
    password: str | None,
    server: str | None,
    collection: str | None,
    quiet: bool,
) -> None:
    """List the pages of files or folders that best match QUERY."""
    from pagehound.cli import readable
    from pagehound.cli.sources import open_source

    with open_source(files, password, server, collection, None, quiet=quiet) as source:
        hits = source.search(query, top)
    if as_json:
        print_json([hit.model_dump(mode="json") for hit in hits])
    else:
        click.echo("\n\n".join(map(readable.hit_text, hits)))

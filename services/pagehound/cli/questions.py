"""`pagehound ask` and `pagehound search`."""

from typing import TYPE_CHECKING, Any

import click

from pagehound.cli import options
from pagehound.cli.terminal import print_json, say, say_downloads

if TYPE_CHECKING:
    from pagehound_core.result import Round


@click.command()
@click.argument("question")
@options.files
@options.as_json
@options.password
@click.option("--explain", is_flag=True, help="Also show each round's memory and page beliefs.")
@click.option("--seed", type=int, default=0, help="Seed for choosing pages and for the model's sampling.")
@options.budget
@options.quiet
def ask(
    question: str,
    files: tuple[str, ...],
    as_json: bool,
    password: str | None,
    explain: bool,
    seed: int,
    quiet: bool,
    **limits: Any,
) -> None:
    """Answer QUESTION from the files, with checked citations.

    Set PAGEHOUND_MODEL_URL to an OpenAI-compatible endpoint to have a vision-language model read
    and reason. Without it, the built-in reader quotes short answers on the CPU.
    """
    from pagehound import local
    from pagehound.cli import readable

    if not quiet:
        say_downloads()
    rounds: list[Round] = []
    result = local.ask(
        question,
        files,
        password=password,
        budget=options.budget_of(limits),
        seed=seed,
        progress=None if quiet else say,
        on_round=rounds.append if explain else None,
    )
    if as_json:
        history = {"history": [round.model_dump(mode="json") for round in rounds]} if explain else {}
        print_json(result.model_dump(mode="json") | history)
    else:
        click.echo("\n\n".join([*map(readable.round_text, rounds), readable.result_text(result)]))


@click.command()
@click.argument("query")
@options.files
@click.option("--top", type=int, default=5, show_default=True, help="How many pages to list.")
@options.as_json
@options.password
@options.quiet
def search(query: str, files: tuple[str, ...], top: int, as_json: bool, password: str | None, quiet: bool) -> None:
    """List the pages that best match QUERY."""
    from pagehound import local
    from pagehound.cli import readable

    if not quiet:
        say_downloads()
    hits = local.search(query, files, top=top, password=password, progress=None if quiet else say)
    if as_json:
        print_json([hit.model_dump(mode="json") for hit in hits])
    else:
        click.echo("\n\n".join(map(readable.hit_text, hits)))

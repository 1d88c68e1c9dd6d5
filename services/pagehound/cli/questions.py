"""`pagehound ask` and `pagehound search`."""

from typing import TYPE_CHECKING, Any

import click

from pagehound.cli.terminal import print_json, say, say_downloads

if TYPE_CHECKING:
    from pagehound_core.result import Round

_files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_password = click.option("--password", envvar="PAGEHOUND_PASSWORD", help="For locked PDFs (or PAGEHOUND_PASSWORD).")
_quiet = click.option("--quiet", "-q", is_flag=True, help="Print no progress.")


@click.command()
@click.argument("question")
@_files
@_json
@_password
@click.option("--explain", is_flag=True, help="Also show each round's memory and page beliefs.")
@click.option("--seed", type=int, default=0, help="Seed for choosing pages and for the model's sampling.")
@click.option("--max-rounds", "rounds", type=int, help="Budget of rounds.  [default: 3]")
@click.option("--max-calls", "model_calls", type=int, help="Budget of model calls.  [default: 60]")
@click.option("--max-tokens", "tokens", type=int, help="Budget of tokens.  [default: 200000]")
@click.option("--max-seconds", "seconds", type=float, help="Budget of time, once the files are read.  [default: 900]")
@_quiet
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
    from pagehound_core.errors import validated
    from pagehound_core.state import Budget

    if not quiet:
        say_downloads()
    rounds: list[Round] = []
    result = local.ask(
        question,
        files,
        password=password,
        budget=validated(Budget, **{name: limit for name, limit in limits.items() if limit is not None}),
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
@_files
@click.option("--top", type=int, default=5, show_default=True, help="How many pages to list.")
@_json
@_password
@_quiet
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

from dataclasses import asdict
from uuid import UUID

import click

from pagehound.cli.services import admin_settings
from pagehound.cli.terminal import print_json, say


@click.command()
@click.argument("question_id", type=click.UUID)
@click.option(
    "--from-round", type=click.IntRange(1), help="Branch here with the configured model, and print the result."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def replay(question_id: UUID, from_round: int | None, as_json: bool) -> None:
    """Run a finished question again from its stored seed and replies, and confirm that each version matches."""
    import asyncio

    from pagehound.cli.readable import result_text
    from pagehound.replay import branch, check
    from pagehound_core.errors import PagehoundError

    async def announce(line: str) -> None:
        say(line)

    if from_round:
        result = asyncio.run(branch(admin_settings(), question_id, from_round, announce))
        click.echo(result.model_dump_json(indent=2) if as_json else result_text(result))
        return
    comparisons = asyncio.run(check(admin_settings(), question_id, announce))
    if as_json:
        print_json(list(map(asdict, comparisons)))
    else:
        for each in comparisons:
            verdict = f"differs in {', '.join(each.differences)}" if each.differences else "matches"
            click.echo(f"Version {each.version} ({each.step}) {verdict}.")
    if comparisons[-1].differences:
        raise PagehoundError(
            "replay_differs", "The replay differs. It needs the release and settings of the first run."
        )

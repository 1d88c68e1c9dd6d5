"""`pagehound doctor`."""

import click

from pagehound.cli.services import use_local_stack
from pagehound.cli.terminal import plain, say_downloads


@click.command()
@click.pass_context
def doctor(context: click.Context) -> None:
    """Check this machine, the servers and the models, and say how to fix what is wrong."""
    import asyncio
    from contextlib import suppress

    from pagehound.doctor.examination import examine
    from pagehound_core.errors import InputError

    # The base install has no local stack, and a bad setting or home is reported with the other findings.
    with suppress(ModuleNotFoundError, InputError, OSError):
        use_local_stack()
    say_downloads()

    async def report() -> bool:
        failed = False
        async for finding in examine():
            click.echo(f"{finding.verdict:<4}  {plain(finding.subject)}: {plain(finding.text)}")
            failed |= finding.verdict == "FAIL"
        return failed

    context.exit(int(asyncio.run(report())))

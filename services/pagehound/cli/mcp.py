"""`pagehound mcp`."""

import os
from contextlib import ExitStack

import click
from click.core import ParameterSource

from pagehound.cli import options


@click.command()
@click.argument("files", metavar="[FILE_OR_FOLDER]...", nargs=-1, type=click.Path(exists=True))
@options.server
@options.model
@options.password
@click.pass_context
def mcp(
    context: click.Context, files: tuple[str, ...], server: str | None, model: str | None, password: str | None
) -> None:
    """Serve documents to an agent, over MCP on standard input and output.

    With files or folders it works in this process, and reaches only those. Otherwise it uses --server or the
    running local stack, with the permissions of the key in PAGEHOUND_API_KEY.
    """
    if files and context.get_parameter_source("server") is ParameterSource.COMMANDLINE:
        raise click.UsageError("Give files or --server, not both.")
    if model and not files:
        raise click.UsageError("--model is for local files. A server uses its own model.")
    url = None if files else server or _local_stack()

    import asyncio

    from pagehound.client import Client
    from pagehound.mcp_server.file_source import FileSource
    from pagehound.mcp_server.server_source import ServerSource
    from pagehound.mcp_server.tools import serve

    with ExitStack() as held:
        if url:
            # Hosts commonly give a tool call a minute, and should hear the cause before that.
            asyncio.run(serve(ServerSource(held.enter_context(Client(url, retry_seconds=30)))))
        else:
            asyncio.run(serve(FileSource(files, password, lambda: held.enter_context(options.settings_with(model)))))


def _local_stack() -> str:
    from pagehound.stack.folder import StackFolder
    from pagehound.stack.state import ready_stack
    from pagehound_core.settings import Settings

    if os.environ.get("PAGEHOUND_API_KEY") and (stack := ready_stack(StackFolder(Settings.load().home))):
        return stack.url
    raise click.UsageError(
        "Give files or folders, or set PAGEHOUND_API_KEY and either give --server or run `pagehound up`."
    )

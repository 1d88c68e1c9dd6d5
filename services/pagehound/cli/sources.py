"""Where a command's questions are answered: in this process, or by a server."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from pagehound.cli import options
from pagehound.cli.terminal import say, say_downloads
from pagehound_core.result import Citation, Result, Round, SearchHit
from pagehound_core.state import QuestionState


class Source(Protocol):
    def ask(self, asked: QuestionState, on_round: Callable[[Round], None] | None) -> Result:
        """Each question follows the one before."""

    def search(self, query: str, top: int) -> list[SearchHit]: ...

    def page_image(self, citation: Citation, long_side: int) -> bytes:
        """A JPEG of a page that the last answer cites."""


@contextmanager
def open_source(
    files: Sequence[str],
    password: str | None,
    server: str | None,
    collection: str | None,
    model: str | None,
    *,
    quiet: bool,
) -> Iterator[Source]:
    progress = (lambda line: None) if quiet else say
    options.check_source(files, server, collection, model)
    if server:
        from pagehound.cli.remote import Remote
        from pagehound.client import Client

        with Client(server) as client:
            yield Remote(client, files, password, collection, progress)
        return
    from pagehound_core import encoders

    # On another core, while the engine is imported.
    encoders.load_ahead(*encoders.FOR_SEARCH)
    from pagehound.cli.in_process import InProcess

    if not quiet:
        say_downloads()
    with options.settings_with(model) as settings:
        yield InProcess(files, password, progress, settings)

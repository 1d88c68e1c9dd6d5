"""The in-process runner: the steps in turn, over a cache folder, with nothing else running."""

import asyncio
import functools
import os
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from pagehound import loop, passes
from pagehound.file_cache import FileCache
from pagehound_core.corpus import Corpus
from pagehound_core.errors import InputError, validated
from pagehound_core.llm import open_endpoints
from pagehound_core.result import Result, Round, SearchHit
from pagehound_core.settings import Settings
from pagehound_core.state import Budget, Query, QuestionState

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

File = str | os.PathLike[str]
Progress = Callable[[str], None]
P = ParamSpec("P")
T = TypeVar("T")


async def ask_async(
    question: str,
    files: File | Sequence[File],
    *,
    password: str | None = None,
    budget: Budget | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    on_round: Callable[[Round], None] | None = None,
    settings: Settings | None = None,
) -> Result:
    """Answer a question about one or more files."""
    state = validated(QuestionState, question=question, documents=[], seed=seed, budget=budget or Budget())
    workspace = Workspace(settings or Settings.load(), progress)
    async with open_endpoints(workspace.settings, needed=workspace.settings.uses_model()) as endpoints:
        corpus = await workspace.open(files, password)
        return await workspace.answer(state, corpus, endpoints, on_round)


async def search_async(
    query: str,
    files: File | Sequence[File],
    *,
    top: int = 5,
    password: str | None = None,
    progress: Progress | None = None,
    settings: Settings | None = None,
) -> list[SearchHit]:
    """The pages that best match a query: the search that opens a question's first round."""
    checked = validated(Query, query=query, top=top)
    corpus = await Workspace(settings or Settings.load(), progress).open(files, password)
    return await corpus.search(checked.query, checked.top)


def blocking(function: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, T]:
    """A version that waits for its result, also where an event loop is running, as in a notebook."""

    @functools.wraps(function)
    def wait(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(asyncio.run, function(*args, **kwargs)).result()
        return asyncio.run(function(*args, **kwargs))

    return wait


ask = blocking(ask_async)
search = blocking(search_async)


class Workspace:
    """Questions answered over local files."""

    def __init__(self, settings: Settings, progress: Progress | None = None) -> None:
        self.settings = settings
        self._progress = progress or (lambda line: None)
        self._files = FileCache(settings, self._progress)

    async def open(self, files: File | Sequence[File], password: str | None = None) -> Corpus:
        paths = [Path(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]
        if not paths:
            raise InputError("no_documents", "Give at least one file.")
        async with open_endpoints(
            self.settings, needed=passes.recipe("captions", self.settings, in_process=True)
        ) as endpoints:
            refs, warnings = await self._files.read(paths, password, endpoints)
        corpus = await self._files.library.corpus(refs)
        corpus.warnings += warnings
        return corpus

    async def answer(
        self,
        state: QuestionState,
        corpus: Corpus,
        endpoints: "Endpoints | None",
        on_round: Callable[[Round], None] | None = None,
    ) -> Result:
        async def announce(line: str) -> None:
            self._progress(line)

        state = state.but(documents=list(corpus.refs), warnings=corpus.warnings)
        return await loop.run(state, corpus, endpoints, announce, on_round)

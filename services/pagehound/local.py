"""The in-process runner: the steps in turn, over a cache folder, with nothing else running."""

import asyncio
import functools
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from pagehound.folders import File
from pagehound.workspace import Progress as Progress
from pagehound.workspace import Sources
from pagehound.workspace import Workspace as Workspace
from pagehound_core.answers.types import AnswerType
from pagehound_core.errors import InputError, validated
from pagehound_core.follow_ups import following
from pagehound_core.llm import open_endpoints
from pagehound_core.result import Citation, Result, Round, SearchHit
from pagehound_core.settings import Settings
from pagehound_core.state import Budget, Query, QuestionState

AskedType = AnswerType | str | dict[str, Any] | None
P = ParamSpec("P")
T = TypeVar("T")


async def ask_async(
    question: str,
    files: File | Sequence[File],
    *,
    answer_type: AskedType = None,
    password: str | None = None,
    budget: Budget | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    on_round: Callable[[Round], None] | None = None,
    settings: Settings | None = None,
) -> Result:
    """Answer a question about files or folders."""
    conversation = Conversation(files, password=password, progress=progress, settings=settings)
    return await conversation.ask_async(question, answer_type=answer_type, budget=budget, seed=seed, on_round=on_round)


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
    workspace = Workspace(settings or Settings.load(), progress)
    return await workspace.search(await workspace.read(files, password), checked.query, checked.top)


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


class Conversation:
    """Questions about the same files, each starting from the evidence and beliefs of the one before."""

    def __init__(
        self,
        files: File | Sequence[File],
        *,
        password: str | None = None,
        progress: Progress | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.workspace = Workspace(settings or Settings.load(), progress)
        self._read = functools.partial(self.workspace.read, files, password)
        self._sources: Sources | None = None
        self._last: QuestionState | None = None

    async def ask_async(
        self,
        question: str,
        *,
        answer_type: AskedType = None,
        budget: Budget | None = None,
        seed: int = 0,
        on_round: Callable[[Round], None] | None = None,
    ) -> Result:
        state = validated(
            QuestionState,
            question=question,
            answer_type=answer_type,
            documents=[],
            seed=seed,
            budget=budget or Budget(),
        )
        settings = self.workspace.settings
        async with open_endpoints(settings, needed=settings.uses_model()) as endpoints:
            self._sources = self._sources or await self._read()
            state = following(self._last, state) if self._last else state
            self._last = await self.workspace.run(state, self._sources, endpoints, on_round)
        return self._last.outcome

    async def page_image_async(self, citation: Citation, long_side: int) -> bytes:
        """A JPEG of the cited page, with that many pixels on its long side."""
        for ref in self._sources.refs if self._sources else ():
            if ref.id == citation.document_id:
                return await self.workspace.library.image(ref, citation.page, long_side)
        raise InputError("not_found", "The citation is not from an answer in this conversation.")

    ask = blocking(ask_async)
    page_image = blocking(page_image_async)

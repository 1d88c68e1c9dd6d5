"""The in-process runner: the steps in turn, over a cache folder, with nothing else running."""

import asyncio
import functools
import hashlib
import os
import tempfile
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from filelock import AsyncFileLock

from pagehound import loop
from pagehound.ingestion import pdf_file, text_pass
from pagehound_core.corpus import Corpus, Library
from pagehound_core.documents.types import Document, DocumentRef, Page
from pagehound_core.errors import InputError, validated
from pagehound_core.llm import open_endpoints
from pagehound_core.objects import FolderStore
from pagehound_core.parsers import ParserPool
from pagehound_core.result import Result, Round, SearchHit
from pagehound_core.settings import Settings
from pagehound_core.state import Budget, Query, QuestionState

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

File = str | os.PathLike[str]
Progress = Callable[[str], None]
P = ParamSpec("P")
T = TypeVar("T")

_CACHE_FORMAT = 1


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
    async with open_endpoints(workspace.settings) as endpoints:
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


@functools.cache
def _library(folder: Path, parser_seconds: float, parser_megabytes: int) -> Library:
    return Library(FolderStore(folder), ParserPool(parser_seconds, parser_megabytes))


class Workspace:
    """Files read once and cached by content, and questions answered over them."""

    def __init__(self, settings: Settings, progress: Progress | None = None) -> None:
        self.settings = settings
        self._progress = progress or (lambda line: None)
        self._folder = settings.home / f"cache-v{_CACHE_FORMAT}"
        self._library = _library(self._folder, settings.parser_seconds, settings.parser_megabytes)

    async def answer(
        self,
        state: QuestionState,
        corpus: Corpus,
        endpoints: "Endpoints | None",
        on_round: Callable[[Round], None] | None = None,
    ) -> Result:
        async def announce(line: str) -> None:
            self._progress(line)

        state = state.but(documents=list(corpus.refs))
        step: loop.StepName | None = loop.FIRST_STEP
        while step:
            state, following = await loop.advance(step, state, corpus, endpoints, announce)
            if on_round and loop.ends_round(step, following):
                on_round(state.as_round([len(document.pages) for document in corpus.documents]))
            step = following
        assert state.result
        return state.result

    async def open(self, files: File | Sequence[File], password: str | None = None) -> Corpus:
        paths = [Path(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]
        if not paths:
            raise InputError("no_documents", "Give at least one file.")
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # All are checked before any is read, so that a mistyped name does not wait for a long scan.
        digests = []
        for path in paths:
            with _naming(path):
                digests.append(await asyncio.to_thread(self._digest, path))
        refs: dict[str, DocumentRef] = {}
        for path, digest, name in zip(paths, digests, _display_names(paths), strict=True):
            ref = DocumentRef(id=digest[:16], name=name, revision=1, prefix=digest)
            with _naming(path):
                refs.setdefault(digest, await self._read_once(path, ref, password))
        return await self._library.corpus(list(refs.values()))

    def _digest(self, path: Path) -> str:
        try:
            size = path.stat().st_size
            if not path.is_file():
                raise InputError("not_a_file", "it is not a regular file")
            text_pass.check_size(size, self.settings)
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
        except OSError as error:
            raise InputError("unreadable_file", (error.strerror or "it cannot be read").lower()) from None

    async def _read_once(self, path: Path, ref: DocumentRef, password: str | None) -> DocumentRef:
        # The lock only saves a second command from repeating the work; writes are atomic without it.
        async with AsyncFileLock(self._folder / f"{ref.prefix}.lock"):
            cached = await self._library.find(ref)
            if cached is None:
                await self._library.add(ref, await self._read(path, ref, password))
            elif cached[0].locked:
                await self._library.parsers.run(pdf_file.unlock, path.absolute(), password, None)
        return ref

    async def _read(self, path: Path, ref: DocumentRef, password: str | None) -> Document:
        objects, parsers = self._library.objects, self._library.parsers
        with tempfile.TemporaryDirectory(dir=self._folder, prefix=".draft-") as scratch:
            source, survey = await text_pass.open_source(
                parsers, path.absolute(), password, Path(scratch), self.settings
            )
            await objects.put_file(ref.source_key, source)
        if await asyncio.to_thread(self._digest, path) != ref.prefix:
            raise InputError("file_changed", "it changed while it was being read; try again")
        self._progress(f"Reading {ref.name} ({survey.page_count:,} pages)")
        stored = await objects.local_file(ref.source_key)
        pages: list[Page] = []
        reads = [text_pass.read_range(parsers, stored, numbers) for numbers in text_pass.page_ranges(survey.page_count)]
        for read in asyncio.as_completed(reads):
            pages += (part := await read)
            if any(page.source == "ocr" for page in part) and len(pages) < survey.page_count:
                self._progress(f"Read {len(pages):,} of {survey.page_count:,} pages, with OCR")
        return await asyncio.to_thread(text_pass.assemble, survey, sorted(pages, key=lambda page: page.number))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.code, f"{_shown(path)}: {error}.") from None


def _shown(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def _display_names(paths: Sequence[Path]) -> list[str]:
    """File names, or whole paths where two files share a name."""
    distinct = set(paths)
    return [
        _shown(path if sum(other.name == path.name for other in distinct) > 1 else Path(path.name)) for path in paths
    ]

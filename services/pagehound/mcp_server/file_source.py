"""The files and folders that the user named. What a model sends is only looked up among them, never opened."""

import asyncio
import functools
from collections.abc import Callable, Sequence
from pathlib import Path

from pagehound.folders import File, Found, digest_of, document_id, find_files
from pagehound.mcp_server.source import (
    ListedCollection,
    ListedDocument,
    PageView,
    Progress,
    Scope,
    has_in_name,
    unknown,
)
from pagehound_core.answers.types import AnswerType
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.errors import InputError
from pagehound_core.result import Result, SearchHit
from pagehound_core.settings import Settings

_NO_COLLECTIONS = "Local files have no collections. Name documents, or leave both out for all of them."


class FileSource:
    """Folders are listed anew for each call. The readers load on first use, so that the handshake is quick."""

    def __init__(self, given: Sequence[File], password: str | None, open_settings: Callable[[], Settings]) -> None:
        self._given = given
        self._password = password
        self._largest = Settings.load().max_file_megabytes * 2**20
        # With a local model this starts it, which can take minutes.
        self._start = functools.cache(lambda: asyncio.ensure_future(asyncio.to_thread(open_settings)))

    async def documents(self, collection: str | None, name_contains: str, window: slice) -> list[ListedDocument]:
        def listed() -> list[ListedDocument]:
            found = [file for file in find_files(self._given) if has_in_name(name_contains, file.name)]
            return [self._describe(file) for file in found[window]]

        if collection:
            raise InputError("not_found", _NO_COLLECTIONS)
        return await asyncio.to_thread(listed)

    async def collections(self) -> list[ListedCollection]:
        return []

    async def search(self, query: str, scope: Scope, top: int, progress: Progress) -> list[SearchHit]:
        from pagehound.local import search_async

        files, settings = await self._files(scope), await self._settings()
        return await search_async(query, files, top=top, password=self._password, progress=progress, settings=settings)

    async def page(self, document: str, number: int, picture: bool, progress: Progress) -> PageView:
        from pagehound.local import Workspace

        files = await self._files(Scope([document], None))
        corpus = await Workspace(await self._settings(), progress).open(files, self._password)
        name, ref = corpus.refs[0].name, PageRef(1, number)
        if ref not in corpus:
            raise InputError("not_found", f"There is no page {number}: {name} has {len(corpus)}.")
        page = corpus.page(ref)
        jpeg = await corpus.image(ref) if picture else None
        return PageView(name, len(corpus), page.label, page.location, page.text, jpeg)

    async def ask(self, question: str, scope: Scope, answer_type: AnswerType | None, progress: Progress) -> Result:
        from pagehound.local import ask_async

        files, settings = await self._files(scope), await self._settings()
        return await ask_async(
            question, files, answer_type=answer_type, password=self._password, progress=progress, settings=settings
        )

    async def _settings(self) -> Settings:
        try:
            return await asyncio.shield(self._start())
        except Exception:
            self._start.cache_clear()
            raise

    async def _files(self, scope: Scope) -> Sequence[File]:
        if scope.collection:
            raise InputError("not_found", _NO_COLLECTIONS)
        return await asyncio.to_thread(self._look_up, scope.documents) if scope.documents else self._given

    def _look_up(self, wanted: Sequence[str]) -> list[Path]:
        files = find_files(self._given)
        paths = {file.name: file.path for file in files}
        missing = set(wanted) - paths.keys()
        # An id costs a reading of each file, so only as many are read as it takes.
        for file in files:
            if not missing:
                break
            if (identifier := self._describe(file).id) in missing:
                paths[identifier] = file.path
                missing.remove(identifier)
        if missing:
            raise unknown(sorted(missing))
        return [paths[named] for named in wanted]

    def _describe(self, file: Found) -> ListedDocument:
        try:
            status = file.path.stat()
            readable = file.path.is_file() and status.st_size <= self._largest
            identifier = _id_of(file.path, (status.st_size, status.st_mtime_ns)) if readable else None
        except (OSError, InputError):
            return ListedDocument(id=None, name=file.name, size=0)
        return ListedDocument(id=identifier, name=file.name, size=status.st_size)


@functools.lru_cache(maxsize=20_000)
def _id_of(path: Path, version: tuple[int, int]) -> str:
    """The `document_id` that hits and citations give for this content."""
    return document_id(digest_of(path))

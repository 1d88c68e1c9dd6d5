"""Reads local files once, and keeps what was read by their content."""

import asyncio
import functools
import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import AsyncFileLock

from pagehound import passes
from pagehound.folders import Found, digest_of, document_id, shown
from pagehound.ingestion import intake
from pagehound_core.corpus import Library
from pagehound_core.documents.types import DocumentRef
from pagehound_core.errors import InputError, PagehoundError
from pagehound_core.objects import FolderStore
from pagehound_core.reading import Reading
from pagehound_core.settings import Settings

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

_FORMAT = 1
_PARTS_AT_ONCE = 8
_BYTES_A_PARSER = 200_000
_PARSERS_NEED = "pagehound.ingestion.text_layer"
_SECONDS_BETWEEN_REPORTS = 3


@functools.cache
def _library(folder: Path, settings: Settings) -> Library:
    return Library(FolderStore(folder), settings)


class FileCache:
    def __init__(self, settings: Settings, progress: Callable[[str], None]) -> None:
        self._settings = settings
        self._progress = progress
        self._folder = settings.home / f"cache-v{_FORMAT}"
        self.library = _library(self._folder, settings)

    async def read(
        self, files: Sequence[Found], password: str | None, endpoints: "Endpoints | None"
    ) -> tuple[list[DocumentRef], list[str]]:
        """Each distinct file's revision, and warnings about passes that failed and a folder's unreadable files."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # All are checked before any is read, so that a mistyped name does not wait for a long scan.
        distinct: dict[str, Found] = {}
        refs, warnings = [], list[str]()
        for file in files:
            with _naming(file, warnings):
                distinct.setdefault(await asyncio.to_thread(self._digest, file.path), file)
        for digest, file in distinct.items():
            ref = DocumentRef(id=document_id(digest), name=file.name, revision=0, prefix=digest)
            with _naming(file, warnings):
                async with AsyncFileLock(self._folder / f"{digest}.lock"):
                    await self._take_in(file.path.absolute(), ref, password)
                    refs.append(await self._run_passes(ref, file.in_folder, endpoints, warnings))
        if not refs:
            raise InputError("no_documents", f"None of the files could be read. {warnings[0]}")
        return refs, warnings

    def _digest(self, path: Path) -> str:
        return digest_of(path, lambda size: intake.check_size(size, self._settings))

    async def _take_in(self, path: Path, ref: DocumentRef, password: str | None) -> None:
        """A locked file's password is checked every time, though the copy that is kept is unlocked."""
        kept, was_locked = self._folder / ref.source_key, self._folder / ref.prefix / "locked"
        if kept.exists() and not was_locked.exists():
            return
        with tempfile.TemporaryDirectory(dir=self._folder, prefix=".draft-") as scratch:
            copy = await asyncio.to_thread(shutil.copyfile, path, Path(scratch) / "copy")
            if await asyncio.to_thread(self._digest, copy) != ref.prefix:
                raise InputError("file_changed", "it changed while it was being read; try again")
            await self.library.parsers.start(_PARSERS_NEED, 1 + copy.stat().st_size // _BYTES_A_PARSER)
            unlocked = await intake.unlocked_copy(self.library.parsers, copy, password)
            kept.parent.mkdir(exist_ok=True)
            if unlocked:
                was_locked.touch()
            if not kept.exists():
                (unlocked or copy).replace(kept)

    async def _run_passes(
        self, ref: DocumentRef, in_folder: bool, endpoints: "Endpoints | None", warnings: list[str]
    ) -> DocumentRef:
        """A revision is found again by the recipes that made it, so a better model makes a new one."""
        recipes = ""
        for name in passes.PASSES:
            if (recipe := passes.recipe(name, self._settings, in_process=True, in_folder=in_folder)) is None:
                continue
            made_by = hashlib.sha256(f"{recipes}\n{recipe}".encode()).hexdigest()[:16]
            pointer = f"{ref.prefix}/recipes/{made_by}"
            if not (revision := int(await self.library.objects.get(pointer) or 0)):
                reading = Reading(self.library, endpoints, ref, f"{ref.prefix}/drafts/{made_by}")
                try:
                    revision = await self._run_pass(name, reading)
                except PagehoundError as error:
                    if name == passes.TEXT:
                        raise
                    warnings.append(f"{ref.name}: {passes.skipped(name, error.sentence)}")
                    continue
                await self.library.objects.put(pointer, str(revision).encode())
                shutil.rmtree(self._folder / reading.drafts, ignore_errors=True)
            recipes, ref = made_by, ref.model_copy(update={"revision": revision})
        return ref

    async def _run_pass(self, name: str, reading: Reading) -> int:
        work, ref = passes.PASSES[name].work, reading.last
        parts = await work.plan(reading)
        self._progress(f"Reading {ref.name}: {name}")
        waiting, done = iter(range(parts)), 0
        reported = time.monotonic()

        async def do_parts() -> None:
            nonlocal done, reported
            for index in waiting:
                await work.do_part(reading, index)
                done += 1
                if done < parts and time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                    reported = time.monotonic()
                    self._progress(f"Reading {ref.name}: {name}, {done / parts:.0%}")

        workers = [asyncio.create_task(do_parts()) for _ in range(_PARTS_AT_ONCE)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        revision = 1 + len(list((self._folder / ref.prefix).glob("r[0-9]*")))
        await self.library.add(ref.model_copy(update={"revision": revision}), await work.join(reading))
        return revision


@contextmanager
def _naming(file: Found, warnings: list[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not file.in_folder:
            raise InputError(error.code, f"{shown(file.path)}: {error}.") from None
        warnings.append(f"{file.name} was left out: {error}.")

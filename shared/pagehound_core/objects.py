"""Where files, page images and indexes are kept."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Protocol


class ObjectStore(Protocol):
    """A key always names the same bytes, so writers that race are harmless."""

    async def get(self, key: str) -> bytes | None: ...

    async def put(self, key: str, data: bytes) -> None: ...

    async def put_file(self, key: str, file: Path) -> None: ...

    async def local_file(self, key: str) -> Path:
        """The object as a file on this machine, for parsers that need a path."""


class FolderStore:
    def __init__(self, root: Path) -> None:
        self.root = root

    async def get(self, key: str) -> bytes | None:
        try:
            return await asyncio.to_thread((self.root / key).read_bytes)
        except FileNotFoundError:
            return None

    async def put(self, key: str, data: bytes) -> None:
        await asyncio.to_thread(write_atomically, self.root / key, lambda draft: draft.write_bytes(data))

    async def put_file(self, key: str, file: Path) -> None:
        await asyncio.to_thread(write_atomically, self.root / key, lambda draft: shutil.copyfile(file, draft))

    async def local_file(self, key: str) -> Path:
        return self.root / key


def write_atomically(target: Path, write: Callable[[Path], object]) -> None:
    """Readers see the whole file or none of it, even if the writer is killed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
        draft = Path(folder) / target.name
        write(draft)
        draft.replace(target)

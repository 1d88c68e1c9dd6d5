"""Turns the files and folders that a user names into files."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pagehound_core.errors import InputError

File = str | os.PathLike[str]

_MOST_FILES = 10_000
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}


class Found(NamedTuple):
    path: Path
    name: str
    """The file's name, or its whole path where two files share one."""
    in_folder: bool


def find_files(given: File | Sequence[File]) -> list[Found]:
    found: dict[Path, bool] = {}
    for path in map(Path, [given] if isinstance(given, str | os.PathLike) else given):
        if not path.is_dir():
            found[path] = False
            continue
        empty = True
        for file in _files_in(path):
            found.setdefault(file, True)
            empty = False
            if len(found) > _MOST_FILES:
                raise InputError("too_many_files", f"{shown(path)}: that is over {_MOST_FILES:,} files.")
        if empty:
            raise InputError("no_documents", f"{shown(path)}: the folder has no files.")
    if not found:
        raise InputError("no_documents", "Give at least one file or folder.")
    last_named = {path.name: path for path in found}
    shared = {path.name for path in found if last_named[path.name] != path}
    return [Found(path, shown(path if path.name in shared else Path(path.name)), found[path]) for path in found]


def digest_of(path: Path, check_size: Callable[[int], None] | None = None) -> str:
    """Its errors are worded to follow the file's name."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError("not_a_file", "it is not a regular file")
        if check_size:
            check_size(size)
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise InputError("unreadable_file", (error.strerror or "it cannot be read").lower()) from None


def document_id(digest: str) -> str:
    return digest[:16]


def shown(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def _files_in(folder: Path) -> Iterator[Path]:
    """Without hidden files, Office's lock files and links, which could lead out of the folder."""
    for path in sorted(folder.iterdir()):
        if not (path.name.startswith((".", "~$")) or path.name.lower() in _CLUTTER or path.is_symlink()):
            yield from _files_in(path) if path.is_dir() else [path]

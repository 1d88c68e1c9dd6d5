"""Where an export or a report goes. It is checked first, since a batch can take hours."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from pagehound.folders import shown
from pagehound_core.batches.export import MEDIA_TYPES, ExportFormat
from pagehound_core.errors import InputError


def format_of(out: Path | None, chosen: str | None) -> ExportFormat:
    extension = out.suffix[1:].lower() if out else None
    implied = extension if extension in MEDIA_TYPES else None
    if out and not (implied or chosen):
        raise _refusal(out, "end its name in .csv, .xlsx or .jsonl, or give --format")
    if out and implied and chosen and implied != chosen:
        raise _refusal(out, f"its name does not fit --format {chosen}")
    if not out and chosen == "xlsx" and sys.stdout.isatty():
        raise InputError("bad_output", "A terminal cannot show a workbook: give --out FILE.xlsx.")
    return cast(ExportFormat, chosen or implied or "csv")


def check_writable(out: Path, inputs: Iterable[Path], option: str) -> None:
    if out.exists() and not out.is_file():
        raise _refusal(out, "it is not a regular file")
    if out.exists() and any(path.exists() and path.samefile(out) for path in inputs):
        raise _refusal(out, f"it is one of the files to read; give {option} another name or folder")
    try:
        tempfile.TemporaryFile(dir=out.resolve().parent).close()
        if out.exists():
            out.open("ab").close()  # Excel on Windows locks what it has open
    except OSError as error:
        raise _refusal(out, f"it cannot be written ({str(error.strerror).lower()})") from None


@contextmanager
def writing(out: Path | None) -> Iterator[BinaryIO]:
    """A file is replaced whole or not at all."""
    if out is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    out = out.resolve()
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".draft-") as scratch:
        with (draft := Path(scratch) / out.name).open("wb") as target:
            yield target
        if out.exists():
            shutil.copymode(out, draft)
        draft.replace(out)


def _refusal(out: Path, cause: str) -> InputError:
    return InputError("bad_output", f"{shown(out)}: {cause}.")

"""A row for each question, and the file that lets a killed run go on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import ValidationError

from pagehound.evaluation.setup import Setup
from pagehound_core.documents.types import Frozen
from pagehound_core.errors import InputError
from pagehound_core.result import Result

_OPENING = b'{"id":'


class Failure(Frozen):
    code: str
    message: str


class Judgement(Frozen):
    basis: str
    """A digest of the judge and the expected answer: when either changes, the judge is asked again."""
    right: bool | None = None
    error: Failure | None = None


class Row(Frozen):
    id: str | int
    ranked_pages: list[int] = []
    page_count: int | None = None
    search_seconds: float | None = None
    result: Result | None = None
    pages_by_round: list[list[int]] = []
    seconds: float | None = None
    error: Failure | None = None
    judgement: Judgement | None = None
    asked: str
    """A digest of the question and its document: when either changes, the question is asked again."""
    setup: Setup

    def line(self) -> bytes:
        # ASCII, so that no reader takes a separator in a quote for the end of a line.
        return json.dumps(self.model_dump(mode="json", exclude=self._unset())).encode() + b"\n"

    def _unset(self) -> set[str]:
        return {name for name, value in self if value in (None, []) and name != "ranked_pages"}


class Rows:
    """The latest row of each question. Each is appended to the file, if there is one, as it is made."""

    def __init__(self, setup: Setup, path: Path | None = None) -> None:
        self.setup = setup
        self.by_id: dict[str | int, Row] = {}
        self._path = path

    @classmethod
    @contextmanager
    def kept_in(cls, path: Path | None, setup: Setup) -> Iterator[Self]:
        rows = cls(setup, path)
        if path is None:
            yield rows
            return
        if path.exists() and not path.is_file():
            raise InputError("bad_rows", f"{path} is not a regular file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(path.with_name(f".{path.name}.lock")).acquire(timeout=0)
        except Timeout:
            raise InputError("bad_rows", f"Another run is writing {path}.") from None
        with lock:
            rows._load(path)
            rows._rewrite(path)
            try:
                yield rows
            finally:
                rows._rewrite(path)

    def add(self, row: Row) -> None:
        self.by_id[row.id] = row
        if self._path:
            with self._path.open("ab") as file:
                file.write(row.line())

    def _load(self, path: Path) -> None:
        lines = path.read_bytes().split(b"\n") if path.exists() else []
        for number, line in enumerate(lines, 1):
            try:
                row = Row.model_validate_json(line)
            except ValidationError as error:
                is_torn = error.errors()[0]["type"] == "json_invalid" and _OPENING.startswith(line[: len(_OPENING)])
                if not line.strip() or (is_torn and number == len(lines)):
                    continue
                raise InputError("bad_rows", f"{path}, line {number}: this is not a row of an evaluation.") from None
            if differences := row.setup.differences(self.setup):
                advice = "Name another file, or delete this one."
                raise InputError("bad_rows", f"{path} holds rows of another run: {'; '.join(differences)}. {advice}")
            self.by_id[row.id] = row

    def _rewrite(self, path: Path) -> None:
        """Leaves out a torn last line, and rows that later ones replaced."""
        draft = path.resolve().with_name(f".{path.name}.draft")
        draft.write_bytes(b"".join(row.line() for row in self.by_id.values()))
        draft.replace(path.resolve())

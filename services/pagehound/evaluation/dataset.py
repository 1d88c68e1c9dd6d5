"""A benchmark's folder: `documents/` and `questions.jsonl`."""

import json
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from pagehound_core.documents.types import Frozen
from pagehound_core.errors import InputError, describe_faults
from pagehound_core.state import QuestionText

QUESTIONS = "questions.jsonl"
DOCUMENTS = "documents"
Record = TypeVar("Record", bound=BaseModel)


class Question(Frozen):
    """All that the engine is given."""

    id: str | int
    document: str = Field(min_length=1)
    question: QuestionText

    @field_validator("document")
    @classmethod
    def _stays_in_the_folder(cls, name: str) -> str:
        # A set comes from someone else, and must not have a private file sent to a model.
        if PurePath(name).is_absolute() or ".." in PurePath(name).parts or "\x00" in name:
            raise ValueError(f"it must name a file inside {DOCUMENTS}/")
        return name


class Labels(Frozen):
    """What only the scoring and the judge are given."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    answer: str | None = None
    answer_format: str | None = None
    evidence_pages: list[int] | None = None
    evidence_sources: list[str] | None = None
    task: str | None = None
    visual: bool | None = None
    kind: str | None = None

    @field_validator("answer", mode="before")
    @classmethod
    def _as_text(cls, answer: object) -> object:
        if isinstance(answer, bool):
            return "Yes" if answer else "No"
        return repr(answer) if isinstance(answer, list) else answer

    def evidence(self, page_count: int | None) -> set[int]:
        """Empty if a labelled page is outside the file, as the labels then cannot be trusted."""
        pages = set(self.evidence_pages or [])
        return pages if all(1 <= page <= (page_count or page) for page in pages) else set()


class Case(NamedTuple):
    question: Question
    labels: Labels


def read_cases(folder: Path) -> list[Case]:
    path, cases = folder / QUESTIONS, []
    first_use: dict[str, str] = {}
    for place, fields in json_lines(path):
        question = parsed(Question, fields, f"{path}, {place}")
        if (earlier := first_use.setdefault(str(question.id), place)) != place:
            raise InputError("bad_set", f"{path}, {place}: the id {question.id} is already used on {earlier}.")
        cases.append(Case(question, parsed(Labels, fields, f"{path}, {place}")))
    if not cases:
        raise InputError("bad_set", f"{path} holds no questions.")
    return cases


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise InputError("bad_set", f"{path}: {(error.strerror or 'it cannot be read').lower()}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("bad_set", f"{path}, line {line}: this is not UTF-8. Save the file as UTF-8.") from None


def json_lines(path: Path) -> Iterator[tuple[str, Any]]:
    # Not `splitlines`, which also breaks at separators that a JSON string may hold.
    for number, line in enumerate(read_text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip():
            continue
        try:
            # Files that were joined keep a byte order mark where each began.
            yield f"line {number}", json.loads(line.strip().removeprefix("\ufeff"))
        except json.JSONDecodeError as error:
            fault = f"{error.msg} at column {error.colno}. Each line must be one JSON object."
            raise InputError("bad_set", f"{path}, line {number}: {fault}") from None


def parsed(model: type[Record], fields: Any, place: str) -> Record:
    if not isinstance(fields, dict):
        raise InputError("bad_set", f"{place}: this is not a JSON object.")
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise InputError("bad_set", f"{place}: {describe_faults(error.errors())}") from None

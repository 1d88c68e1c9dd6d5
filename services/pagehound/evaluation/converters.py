"""Turns the public MMLongBench-Doc and FinanceBench files into a set's folder."""

import ast
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict

from pagehound.evaluation.dataset import DOCUMENTS, QUESTIONS, Case, Labels, Question, json_lines, parsed, read_text
from pagehound_core.errors import InputError


def _list_in_a_string(value: object) -> object:
    with suppress(SyntaxError, ValueError):
        return ast.literal_eval(value) if isinstance(value, str) else value
    return value


class _MMLongBenchSample(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    doc_id: str
    doc_type: str | None = None
    question: str
    answer: str | list[Any]
    answer_format: str | None
    evidence_pages: Annotated[list[int], BeforeValidator(_list_in_a_string)]
    evidence_sources: Annotated[list[str], BeforeValidator(_list_in_a_string)]


class _FinanceBenchEvidence(BaseModel):
    doc_name: str | None = None
    evidence_page_num: int
    """From 0."""


class _FinanceBenchSample(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    financebench_id: str
    doc_name: str
    question: str
    question_type: str | None = None
    answer: str
    evidence: list[_FinanceBenchEvidence]


def _mmlongbench(source: Path) -> Iterator[Case]:
    try:
        samples = json.loads(read_text(source))
    except json.JSONDecodeError as error:
        raise InputError("bad_set", f"{source}, line {error.lineno}: {error.msg}.") from None
    if not isinstance(samples, list):
        raise InputError("bad_set", f"{source} must hold a list of samples.")
    for index, fields in enumerate(samples):
        place = f"{source}, sample {index + 1}"
        sample = parsed(_MMLongBenchSample, fields, place)
        yield _case(place, **dict(sample), id=f"mmlb-{index:04}", document=sample.doc_id, kind=sample.doc_type)


def _financebench(source: Path) -> Iterator[Case]:
    for line, fields in json_lines(source):
        place = f"{source}, {line}"
        sample = parsed(_FinanceBenchSample, fields, place)
        pages = {item.evidence_page_num + 1 for item in sample.evidence if item.doc_name in (None, sample.doc_name)}
        yield _case(
            place,
            **dict(sample),
            id=sample.financebench_id,
            document=f"{sample.doc_name}.pdf",
            evidence_pages=sorted(pages),
            kind=sample.question_type,
        )


def _case(place: str, /, **fields: object) -> Case:
    return Case(parsed(Question, fields, place), parsed(Labels, fields, place))


class _Benchmark(NamedTuple):
    read: Callable[[Path], Iterator[Case]]
    documents: str
    """Where its repository keeps the PDFs, from the folder of the questions' file."""


BENCHMARKS = {
    "mmlongbench": _Benchmark(_mmlongbench, "documents"),
    "financebench": _Benchmark(_financebench, "../pdfs"),
}


def convert(benchmark: str, source: Path, folder: Path, documents: Path | None = None) -> tuple[int, list[str]]:
    """Gives the number of questions, and the documents that are still to be put in the folder."""
    cases = list(BENCHMARKS[benchmark].read(source))
    if not cases:
        raise InputError("bad_set", f"{source} holds no questions.")
    lines = "".join(
        json.dumps(dict(question) | labels.model_dump(exclude_none=True)) + "\n" for question, labels in cases
    )
    if (folder / QUESTIONS).exists() and read_text(folder / QUESTIONS) != lines:
        raise InputError("bad_set", f"{folder / QUESTIONS} holds other questions. Name another folder.")
    documents = documents or source.parent / BENCHMARKS[benchmark].documents
    missing = []
    for name in sorted({case.question.document for case in cases}):
        original, copy = documents / name, folder / DOCUMENTS / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if original.is_file():
            with suppress(shutil.SameFileError):
                shutil.copyfile(original, copy)
        elif not copy.is_file():
            missing.append(name)
    (folder / QUESTIONS).write_text(lines, encoding="utf-8")
    return len(cases), missing

"""A run's measures, over all its questions and over each kind."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pagehound.evaluation.dataset import Case
from pagehound.evaluation.intervals import Estimate, Share, estimate
from pagehound.evaluation.measures import Shares, kinds_of, measure
from pagehound.evaluation.rows import Failure, Rows
from pagehound.evaluation.setup import Setup
from pagehound_core.documents.types import Frozen


class FailedQuestion(Failure):
    id: str | int


class Group(Frozen):
    questions: int
    documents: int
    measures: dict[str, Estimate]


class Report(Frozen):
    setup: Setup
    models: list[str]
    judge: str | None
    errors: list[FailedQuestion]
    overall: Group
    by_kind: dict[str, Group]
    against_full: dict[str, Estimate] = {}
    """In a comparison: this run's accuracy less the full method's, question by question."""


class _Measured(NamedTuple):
    document: str
    shares: Shares


def report(cases: Sequence[Case], rows: Rows, judge: str | None = None, full: Rows | None = None) -> Report:
    measured = _measure_all(cases, rows, judge)
    by_kind = defaultdict(list)
    for case, own in zip(cases, measured, strict=True):
        for kind in kinds_of(case.labels):
            by_kind[kind].append(own)
    made = [rows.by_id[case.question.id] for case in cases]
    failures = {row.id: row.error or (row.judgement.error if judge and row.judgement else None) for row in made}
    return Report(
        setup=rows.setup,
        models=sorted({row.result.model for row in made if row.result and row.result.model}),
        judge=judge,
        errors=[FailedQuestion(id=name, **dict(failure)) for name, failure in failures.items() if failure],
        overall=_group(measured),
        by_kind={kind: _group(by_kind[kind]) for kind in sorted(by_kind)},
        against_full=_group(_differences(measured, _measure_all(cases, full, judge))).measures if full else {},
    )


def _measure_all(cases: Sequence[Case], rows: Rows, judge: str | None) -> list[_Measured]:
    return [
        _Measured(question.document, measure(labels, rows.by_id[question.id], judged=bool(judge)))
        for question, labels in cases
    ]


def _differences(measured: Sequence[_Measured], full: Sequence[_Measured]) -> list[_Measured]:
    return [
        _Measured(
            document,
            {name: Share(share.part - other.shares[name].part) for name, share in own.items() if "accuracy" in name},
        )
        for (document, own), other in zip(measured, full, strict=True)
    ]


def _group(measured: Sequence[_Measured]) -> Group:
    by_measure = defaultdict(list)
    for document, shares in measured:
        for name, share in shares.items():
            by_measure[name].append((document, share))
    return Group(
        questions=len(measured),
        documents=len({document for document, _ in measured}),
        measures={name: found for name, shares in by_measure.items() if (found := estimate(shares))},
    )

"""Reports as text."""

from collections.abc import Mapping, Sequence

from pagehound.evaluation.intervals import Estimate
from pagehound.evaluation.measures import COSTS, ROUNDS
from pagehound.evaluation.report import Report

_NOTE = "Percentages, and mean costs of a question. In brackets: 95% intervals, by resampling documents."
_BY_KIND = ("recall_at_5", "all_hit_at_5", "accuracy", "judged_accuracy", "tokens")
_COMPARED = ("accuracy", "f1", "judged_accuracy", f"recall_by_round_{ROUNDS[-1]}")
_ERRORS_SHOWN = 10

Cells = Mapping[str, str]


def report_lines(report: Report) -> list[list[str]]:
    """Each line as its cells."""
    setup, overall = report.setup, report.overall
    method = {"retrieval": "Search only", "loop": "The loop", "baseline": "The one-shot baseline"}[setup.method]
    without = f" without {', '.join(setup.without)}" if setup.without else ""
    lines = [[f"{method}{without}. Questions: {overall.questions}. Documents: {overall.documents}."]]
    if report.models:
        lines.append([f"Answered by: {'; '.join(report.models)}."])
    if report.judge:
        lines.append([f"Judged by: {report.judge}."])
    lines += [[_NOTE], []]
    measures = {
        _title(name): {"value": _figure(name, found), "questions": str(found.questions)}
        for name, found in overall.measures.items()
    }
    kinds = {
        kind: {"questions": str(group.questions)} | _figures(group.measures, _BY_KIND)
        for kind, group in report.by_kind.items()
    }
    lines += _table("measure", measures) + _table("kind of question", kinds)
    if report.errors:
        lines.append([f"Failed: {len(report.errors)}. These count as wrong, and are tried again when the run resumes."])
        lines += [[f"{error.id}: {error.message}"] for error in report.errors[:_ERRORS_SHOWN]]
    return lines


def comparison_lines(reports: Mapping[str, Report]) -> list[list[str]]:
    runs = {}
    for name, report in reports.items():
        measures = report.overall.measures
        changes = {f"{_title(key)} change": found.text(form="+.1f") for key, found in report.against_full.items()}
        costs = {
            _title(key): f"{measures[key].value:{_form(key)}}"
            for key in ("tokens", "model_calls", "seconds")
            if key in measures
        }
        runs[name] = _figures(measures, _COMPARED) | costs | {"failed": str(len(report.errors))} | changes
    return [[_NOTE], [], *_table("run", runs)]


def _figures(measures: Mapping[str, Estimate], names: Sequence[str]) -> dict[str, str]:
    return {_title(name): _figure(name, measures[name]) for name in names if name in measures}


def _figure(name: str, found: Estimate) -> str:
    return found.text(1, _form(name)) if name in COSTS else found.text()


def _form(cost: str) -> str:
    return ",.0f" if cost.endswith("tokens") else ".2f"


def _title(name: str) -> str:
    return name.replace("all_hit", "all-hit").replace("f1", "F1").replace("_", " ")


def _table(corner: str, rows: Mapping[str, Cells]) -> list[list[str]]:
    # The fullest row knows the columns' order.
    columns = list(dict.fromkeys(column for cells in sorted(rows.values(), key=len, reverse=True) for column in cells))
    body = [[name, *(cells.get(column, "-") for column in columns)] for name, cells in rows.items()]
    return [[corner, *columns], *body, []] if rows else []

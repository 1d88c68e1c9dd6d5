"""The report's arithmetic, on rows whose figures can be worked out by hand."""

import pytest

from pagehound.evaluation.dataset import Case, Labels, Question
from pagehound.evaluation.intervals import Share, estimate
from pagehound.evaluation.report import report
from pagehound.evaluation.rows import Failure, Row, Rows
from pagehound.evaluation.setup import Setup
from pagehound_core.result import Citation, Result, Usage


def result(status, answer=None, cited=(), **rest):
    where = {"document": "a.pdf", "document_id": "a", "revision": 1, "page_label": None}
    citations = [Citation(id="e1", page=page, kind="text", quote="q", boxes=[], **where) for page in cited]
    usage = Usage(model_calls=3, input_tokens=900, output_tokens=100)
    return Result(status=status, answer=answer, citations=citations, model="m", rounds=1, usage=usage, **rest)


def report_on(*labelled_rows):
    rows, cases = Rows(Setup(method="loop")), []
    for number, (labels, fields) in enumerate(labelled_rows):
        cases.append(Case(Question(id=number, document=f"{number}.pdf", question="?"), Labels(**labels)))
        rows.add(Row(id=number, asked="", setup=rows.setup, **fields))
    return report(cases, rows)


def values(group, *names):
    return [group.measures[name].value for name in names]


def test_recall_by_depth_and_round_leaves_out_labels_outside_the_file():
    found = {"ranked_pages": [4, 1, 2, 3, 5, 9], "page_count": 10, "pages_by_round": [[1, 2], [4], [9]]}
    made = report_on(*(({"evidence_pages": pages}, found) for pages in ([4, 9], [4], [], [0], [4, 11])))
    assert made.overall.measures["recall_at_1"].questions == 2
    assert values(made.overall, "recall_at_1", "recall_at_5", "recall_at_10", "all_hit_at_5") == [0.75, 0.75, 1, 0.5]
    assert values(made.overall, *(f"recall_by_round_{n}" for n in (1, 2, 3)), "all_hit_by_round_2") == [0, 0.75, 1, 0.5]
    assert values(made.by_kind["evidence pages: several"], "recall_at_5") == [0.5]


def test_neither_an_inconclusive_result_nor_a_failure_is_ever_right():
    twelve, none = {"answer": "12", "evidence_pages": [2]}, {"answer": "Not answerable"}
    made = report_on(
        (twelve, {"result": result("answered", "12", cited=[2, 2, 3, 4])}),
        (twelve, {"result": result("inconclusive", cited=[2], best_guess="12")}),
        (twelve, {"result": result("not_answerable")}),
        (twelve, {"error": Failure(code="model_unavailable", message="Down.")}),
        (none, {"result": result("not_answerable")}),
        (none, {"result": result("inconclusive")}),
        (none, {"result": result("answered", "5")}),
    )
    precision, recall = 1 / 2, 1 / 4
    assert values(made.overall, "accuracy", "f1") == pytest.approx([2 / 7, 2 / (1 / precision + 1 / recall)])
    assert values(made.overall, "abstention_recall", "abstention_precision") == pytest.approx([1 / 3, 1 / 2])
    assert values(made.overall, "citation_precision", "tokens", "model_calls") == pytest.approx([1 / 3, 1000, 3])
    assert values(made.by_kind["answerable: yes"], "accuracy", "inconclusive") == [1 / 4, 1 / 4]
    assert [error.id for error in made.errors] == [3]


def test_intervals_resample_documents_and_not_questions():
    apart = estimate([(f"{n}.pdf", Share(n % 2)) for n in range(400)])
    together = estimate([(f"{n % 4}.pdf", Share(n % 2)) for n in range(400)])
    assert apart.interval == pytest.approx((0.451, 0.549), abs=0.01)
    assert (together.value, together.interval) == (0.5, (0, 1))
    assert estimate([("only.pdf", Share(1)), ("only.pdf", Share(0))]).interval is None

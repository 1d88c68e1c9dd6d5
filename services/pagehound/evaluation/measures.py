"""What one question adds to each measure, and the kinds that it belongs to."""

from pagehound.evaluation.dataset import Labels
from pagehound.evaluation.intervals import Share
from pagehound.evaluation.rows import Row
from pagehound.evaluation.scoring import NOT_ANSWERABLE, is_answerable, page_recall, score_as_written
from pagehound_core.state import Budget

DEPTHS = (1, 3, 5, 10)
ROUNDS = range(1, Budget().rounds + 1)
COSTS = ("tokens", "input_tokens", "output_tokens", "model_calls", "rounds", "seconds", "search_seconds")
"""Means for a question. Every other measure runs from 0 to 1."""
Shares = dict[str, Share]


def measure(labels: Labels, row: Row, *, judged: bool = False) -> Shares:
    """A question that failed has found nothing and is wrong, so that failing can never raise a figure."""
    evidence = labels.evidence(row.page_count)
    shares = _retrieval(evidence, row) if evidence else {}
    if row.setup.method != "retrieval":
        if labels.answer is not None:
            shares |= _correctness(labels.answer, labels.answer_format, row, judged)
        status = row.result and row.result.status
        shares |= {name: Share(status == name) for name in ("answered", "not_answerable", "inconclusive")}
        if evidence and row.result and status == "answered":
            cited = {citation.page for citation in row.result.citations}
            shares["citation_precision"] = Share(len(cited & evidence), len(cited))
    return shares | _costs(row)


def _retrieval(evidence: set[int], row: Row) -> Shares:
    found = {f"at_{depth}": row.ranked_pages[:depth] for depth in DEPTHS}
    if row.setup.method != "retrieval":
        found |= {f"by_round_{n}": [page for pages in row.pages_by_round[:n] for page in pages] for n in ROUNDS}
    recalls = {name: page_recall(evidence, pages) for name, pages in found.items()}
    return {f"recall_{name}": Share(recall) for name, recall in recalls.items()} | {
        f"all_hit_{name}": Share(recall == 1) for name, recall in recalls.items()
    }


def _correctness(expected: str, answer_format: str | None, row: Row, judged: bool) -> Shares:
    given = None
    if row.result and row.result.status != "inconclusive":
        given = NOT_ANSWERABLE if row.result.status == "not_answerable" else row.result.answer_text or None
    earned = 0.0 if given is None else score_as_written(given, expected, answer_format)
    answerable = is_answerable(expected)
    answered, abstained = given is not None and is_answerable(given), given is not None and not is_answerable(given)
    marks = {"": earned}
    if judged:
        marks["judged_"] = float(bool(row.judgement and row.judgement.right)) if answered and answerable else earned
    shares = {}
    for prefix, mark in marks.items():
        shares[f"{prefix}accuracy"] = Share(mark)
        # The harmonic mean of right / answered and right / answerable, as a ratio of sums.
        shares[f"{prefix}f1"] = Share(2 * mark * answerable, answered + answerable)
    return shares | {
        "abstention_recall": Share(abstained and not answerable, not answerable),
        "abstention_precision": Share(abstained and not answerable, abstained),
    }


def _costs(row: Row) -> Shares:
    costs: dict[str, float | None] = {}
    if row.result:
        usage = row.result.usage
        costs = {"tokens": usage.input_tokens + usage.output_tokens, **dict(usage), "rounds": row.result.rounds}
    costs |= {"seconds": row.seconds, "search_seconds": row.search_seconds}
    return {name: Share(cost) for name, cost in costs.items() if cost is not None}


def kinds_of(labels: Labels) -> list[str]:
    pages = len(set(labels.evidence_pages or []))
    answerable = None if labels.answer is None else is_answerable(labels.answer)
    kinds = [
        ("answerable", {True: "yes", False: "no", None: None}[answerable]),
        ("evidence pages", {0: None, 1: "one"}.get(pages, "several")),
        ("format", labels.answer_format if answerable else None),
        ("kind", labels.kind),
        ("task", labels.task),
        ("visual", {True: "yes", False: "no", None: None}[labels.visual]),
        *(("source", source) for source in set(labels.evidence_sources or [])),
    ]
    return [f"{name}: {value}" for name, value in kinds if value]

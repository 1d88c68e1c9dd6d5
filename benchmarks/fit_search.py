"""Cross-validates the weights of search's signals by document, then fits them on all and stores them.

Usage: python -m benchmarks.fit_search FOLDER...
"""

import asyncio
import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.page_recall import Case, cases, summary
from pagehound_core.retrieval import search
from pagehound_core.retrieval.lexical import Scores
from pagehound_core.retrieval.query import Query
from pagehound_core.retrieval.shelf import Shelf
from pagehound_core.retrieval.signals import Signals, quick_signals

FOLDS = 8
SHRINKAGE = 0.3
NEWTON_STEPS = 12
LONGEST_STEP = 4


@dataclass
class Example:
    folder: Path
    case: Case
    shelf: Shelf
    signals: Signals
    promise: Scores


def fit(examples: Sequence[Example]) -> search.Weights:
    """Minimises the softmax loss of each evidence page against the pages that are not evidence."""
    names = list(examples[0].signals)
    contests = []
    for example in examples:
        pages = np.stack([example.signals[name] for name in names], axis=1)
        if len(example.case.evidence) < len(pages):
            contests.append((pages[example.case.evidence], np.delete(pages, example.case.evidence, axis=0)))
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        gradient, hessian = SHRINKAGE * weights, SHRINKAGE * np.eye(len(names))
        for evidence, others in contests:
            # A question with many evidence pages says less about each.
            importance = len(evidence) ** -1.5 * min(1, 5 / len(evidence))
            rivalry = np.logaddexp.reduce(others @ weights)
            shares = np.exp(others @ weights - rivalry)
            rival = shares @ others
            losing = 1 / (1 + np.exp(evidence @ weights - rivalry))
            gaps = rival - evidence
            gradient += importance * losing @ gaps
            hessian += importance * (gaps.T * losing * (1 - losing)) @ gaps
            hessian += importance * losing.sum() * ((others.T * shares) @ others - np.outer(rival, rival))
        step = np.linalg.solve(hessian, gradient)
        weights -= step / max(1, float(np.linalg.norm(step)) / LONGEST_STEP)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def cross_validate(examples: Sequence[Example], stage: str) -> list[Scores]:
    """Each example's scores, by weights fitted without its document."""
    documents = np.unique([example.case.document for example in examples], return_inverse=True)[1]
    folded = list(zip(examples, documents % FOLDS, strict=True))
    weights = [fit([example for example, fold in folded if fold != held_out]) for held_out in range(FOLDS)]
    scores = [search.weigh(example.signals, weights[fold]) for example, fold in folded]
    for folder in dict.fromkeys(example.folder for example in examples):
        own = [(e.case, score) for e, score in zip(examples, scores, strict=True) if e.folder == folder]
        print(f"{folder.name}, {stage}: {summary(own)}", flush=True)
    return scores


async def main(folders: Sequence[Path]) -> None:
    examples = []
    for folder in folders:
        async for case, corpus in cases(folder):
            shelf = Shelf(await corpus.indexes())
            examples.append(Example(folder, case, shelf, *quick_signals(shelf, Query.parse(case.question))))
    weights = {"quick": fit(examples)}
    for example, quick in zip(examples, cross_validate(examples, "quick"), strict=True):
        query, meaning = Query.parse(example.case.question), example.signals["meaning"]
        example.signals |= search.close_signals(example.shelf, query, quick, meaning, example.promise)
    cross_validate(examples, "final")
    weights["final"] = fit(examples)
    Path(search.__file__).with_name("weights.json").write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    asyncio.run(main([Path(folder) for folder in sys.argv[1:]] or sys.exit(__doc__)))

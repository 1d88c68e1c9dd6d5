"""The questions that page recall is measured on, for the scripts that fit constants to it."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pagehound.evaluation.dataset import DOCUMENTS, read_cases
from pagehound.evaluation.intervals import Share, estimate
from pagehound.evaluation.scoring import page_recall
from pagehound.local import Workspace
from pagehound_core.corpus import Corpus
from pagehound_core.settings import Settings

DEPTHS = (1, 3, 5, 10)


@dataclass(frozen=True)
class Case:
    document: str
    question: str
    evidence: list[int]
    """Pages, from 0."""

    def recall(self, scores: NDArray[np.float64], depth: int) -> float:
        return page_recall(self.evidence, np.argsort(-scores, kind="stable")[:depth].tolist())


async def cases(folder: Path) -> AsyncIterator[tuple[Case, Corpus]]:
    workspace = Workspace(Settings.load())
    for question, labels in sorted(read_cases(folder), key=lambda case: case.question.document):
        corpus = await workspace.open(folder / DOCUMENTS / question.document)
        if evidence := labels.evidence(len(corpus)):
            yield Case(question.document, question.question, sorted(page - 1 for page in evidence)), corpus


def summary(results: Sequence[tuple[Case, NDArray[np.float64]]]) -> str:
    recalls = {
        depth: estimate([(case.document, Share(case.recall(scores, depth))) for case, scores in results])
        for depth in DEPTHS
    }
    figures = ", ".join(f"at {depth} {recall.text()}" for depth, recall in recalls.items() if recall)
    return f"{len(results)} questions; recall {figures}"

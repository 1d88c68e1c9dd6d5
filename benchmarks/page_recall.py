"""Page recall of the first-round search. Usage: python -m benchmarks.page_recall FOLDER..."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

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
        return float(np.isin(self.evidence, np.argsort(-scores, kind="stable")[:depth]).mean())


async def cases(folder: Path) -> AsyncIterator[tuple[Case, Corpus]]:
    """The questions that have evidence pages, all of them inside the file."""
    workspace = Workspace(Settings.load())
    rows = map(json.loads, (folder / "questions.jsonl").read_text(encoding="utf-8").splitlines())
    for row in sorted(rows, key=lambda row: row["document"]):
        corpus = await workspace.open([folder / "documents" / row["document"]])
        evidence = sorted({page - 1 for page in row["evidence_pages"]})
        if evidence and evidence[0] >= 0 and evidence[-1] < len(corpus.documents[0].pages):
            yield Case(row["document"], row["question"], evidence), corpus


def summary(results: Sequence[tuple[Case, NDArray[np.float64]]]) -> str:
    recalls = {depth: np.array([case.recall(scores, depth) for case, scores in results]) for depth in DEPTHS}
    documents = np.unique([case.document for case, _ in results], return_inverse=True)[1]
    sums, counts = np.bincount(documents, recalls[5]), np.bincount(documents)
    draws = np.random.default_rng(0).integers(len(sums), size=(2000, len(sums)))
    low, high = np.percentile(100 * sums[draws].sum(axis=1) / counts[draws].sum(axis=1), [2.5, 97.5])
    means = ", ".join(f"at {depth} {100 * recall.mean():.1f}" for depth, recall in recalls.items())
    return (
        f"{len(results)} questions; recall {means}; 95% interval at 5 {low:.1f} to {high:.1f}; "
        f"all-hit at 5 {100 * (recalls[5] == 1).mean():.1f}"
    )


async def main(folders: Sequence[Path]) -> None:
    for folder in folders:
        results, seconds = [], []
        async for case, corpus in cases(folder):
            start = time.process_time()
            results.append((case, await corpus.similarity(case.question)))
            seconds.append(time.process_time() - start)
        median, slow = np.percentile(seconds, [50, 95])
        print(f"{folder.name}: {summary(results)}")
        print(f"  CPU seconds a search: median {median:.2f}, 95th percentile {slow:.2f}")


if __name__ == "__main__":
    asyncio.run(main([Path(folder) for folder in sys.argv[1:]] or sys.exit(__doc__)))

"""Simulates three rounds of five pages through the product's belief steps, and tunes their constants.

Usage: python -m benchmarks.belief_rounds FOLDER... [--tune] [--reader QUESTIONS] [--cache FOLDER]

The query never changes, so this measures the beliefs alone, without the reflector's new queries.
"""

import argparse
import asyncio
import hashlib
import itertools
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from benchmarks.page_recall import Case, cases
from pagehound.belief import steps
from pagehound.belief.choice import PAGES_PER_ROUND
from pagehound.evaluation.intervals import Share, estimate
from pagehound.evaluation.scoring import page_recall
from pagehound.explorer.step import explore
from pagehound.refiner.step import refine
from pagehound_core.context import StepContext
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.state import Part, QuestionState

ROUNDS = 3
FOLDS = 8
SEEDS = 5
TUNING_SEEDS = 2
Floats = NDArray[np.float64]
Constants = Mapping[str, float]

PRIOR, ARITHMETIC = "pagehound_core.state", "pagehound.belief.arithmetic"
GRID: dict[str, Sequence[float]] = {
    f"{PRIOR}._PRIOR_STRENGTH": (0.5, 2, 8),
    f"{ARITHMETIC}._LAMBDA_STEP": (0.1, 0.25),
    f"{ARITHMETIC}.GAMMA": (0.25, 0.5, 0.75),
    f"{ARITHMETIC}.RADIUS": (2, 4),
    f"{ARITHMETIC}._SHARPNESS": (1, 4, 32),
}


class Variant(NamedTuple):
    without: Sequence[Part] = ()
    constants: Constants = {}


VARIANTS = {
    "as shipped": Variant(),
    "samples as wide as the paper's": Variant(constants={f"{ARITHMETIC}._SHARPNESS": 1}),
    "no Thompson sampling": Variant(["thompson"]),
    "no propagation": Variant(["propagation"]),
    "no slots for likely pages": Variant(constants={"pagehound.belief.steps._SLOTS_FOR_LIKELY": 0}),
}


@dataclass(frozen=True)
class Trial:
    folder: str
    case: Case
    context: StepContext
    similarity: Floats

    @property
    def plain_recall(self) -> float:
        return self.case.recall(self.similarity, ROUNDS * PAGES_PER_ROUND)


Feedback = Callable[[Trial, QuestionState], Awaitable[list[PageRef]]]
"""Names the useful pages among those selected."""


def from_labels(error: float) -> Feedback:
    async def useful(trial: Trial, state: QuestionState) -> list[PageRef]:
        # A page is misjudged in every variant or in none, so that variants differ by their own doing.
        flips = np.random.default_rng(state.seed).random(len(trial.similarity)) < error
        return [ref for ref in state.selected if (ref.page - 1 in trial.case.evidence) != flips[ref.page - 1]]

    return useful


async def from_reader(trial: Trial, state: QuestionState) -> list[PageRef]:
    state = await refine(await explore(state, trial.context), trial.context)
    return [ref for ref in state.useful if ref in state.selected]


async def simulate(trial: Trial, feedback: Feedback, without: Sequence[Part], seed: int) -> float:
    state = QuestionState(question=trial.case.question, documents=[], seed=seed, without=list(without))
    state = await steps.select(state, trial.context)
    while state.round < ROUNDS:
        useful = await feedback(trial, state)
        irrelevant = [ref for ref in state.selected if ref not in useful]
        state = state.but(useful=useful, irrelevant=irrelevant, read=state.read + state.selected)
        state = await steps.select(await steps.update(state, trial.context), trial.context)
    return page_recall(trial.case.evidence, (ref.page - 1 for ref in state.read + state.selected))


@contextmanager
def using(constants: Constants) -> Iterator[None]:
    with ExitStack() as patches:
        for name, value in constants.items():
            patches.enter_context(patch(name, value))
        yield


async def recalls(trials: Sequence[Trial], feedback: Feedback, variant: Variant, seeds: range) -> Floats:
    with using(variant.constants):
        runs = [
            [await simulate(trial, feedback, variant.without, run * len(trials) + n) for n, trial in enumerate(trials)]
            for run in seeds
        ]
    return np.array(runs).mean(axis=0)


def show(title: str, trials: Sequence[Trial], found: Sequence[float] | Floats) -> None:
    for folder in dict.fromkeys(trial.folder for trial in trials):
        own = [(trial, recall) for trial, recall in zip(trials, found, strict=True) if trial.folder == folder]
        recall = estimate([(trial.case.document, Share(recall)) for trial, recall in own])
        gain = estimate([(trial.case.document, Share(recall - trial.plain_recall)) for trial, recall in own])
        if recall and gain:
            print(f"{folder} ({len(own)}), {title}: {recall.text()}, gain {gain.text(form='+.1f')}", flush=True)


async def tune(trials: Sequence[Trial], feedbacks: Mapping[str, Feedback]) -> None:
    """Each fold is scored with the constants that did best on the other folds' documents, and with new seeds."""
    grid = [dict(zip(GRID, values, strict=True)) for values in itertools.product(*GRID.values())]
    merit = np.zeros((len(grid), len(trials)))
    for (row, constants), feedback in itertools.product(enumerate(grid), feedbacks.values()):
        merit[row] += await recalls(trials, feedback, Variant((), constants), range(SEEDS, SEEDS + TUNING_SEEDS))
    folds = np.unique([trial.case.document for trial in trials], return_inverse=True)[1] % FOLDS
    chosen = np.array([merit[:, folds != fold].sum(axis=1).argmax() for fold in range(FOLDS)])
    for name, feedback in feedbacks.items():
        found = {row: await recalls(trials, feedback, Variant((), grid[row]), range(SEEDS)) for row in set(chosen)}
        show(f"{name}, cross-validated", trials, [found[row][index] for index, row in enumerate(chosen[folds])])
    for row, times in Counter(chosen).most_common():
        print(f"Chosen by {times} of {FOLDS} folds: {grid[row]}")
    print(f"Best on all: {grid[merit.sum(axis=1).argmax()]}")


async def load(folder: Path, cache: Path | None) -> list[Trial]:
    async def say_nothing(line: str) -> None:
        pass

    trials = []
    async for case, corpus in cases(folder):
        name = hashlib.sha256(f"{corpus.refs[0].id} {case.question}".encode()).hexdigest()
        kept = cache and cache / f"{name}.npy"
        similarity = np.load(kept) if kept and kept.exists() else await corpus.similarity(case.question)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            np.save(kept, similarity)

        async def searched_once(query: str, scores: Floats = similarity) -> Floats:
            return scores

        corpus.similarity = searched_once  # type: ignore[method-assign]
        trials.append(Trial(folder.name, case, StepContext(corpus, None, say_nothing), similarity))
    return trials


async def main(options: argparse.Namespace) -> None:
    trials = [trial for folder in options.folders for trial in await load(folder, options.cache)]
    feedbacks = {f"labels at {error:.0%} error": from_labels(error) for error in (0, 0.1)}
    show("plain top 15", trials, [trial.plain_recall for trial in trials])
    if options.tune:
        await tune(trials, feedbacks)
    elif options.reader:
        sample = random.Random(0).sample(trials, min(options.reader, len(trials)))
        show("plain top 15, the sample", sample, [trial.plain_recall for trial in sample])
        show("the built-in reader", sample, await recalls(sample, from_reader, Variant(), range(1)))
    else:
        for (name, feedback), (title, variant) in itertools.product(feedbacks.items(), VARIANTS.items()):
            show(f"{name}, {title}", trials, await recalls(trials, feedback, variant, range(SEEDS)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--tune", action="store_true", help="Cross-validate the grid of constants by document.")
    parser.add_argument("--reader", type=int, help="Take feedback from the built-in reader, on this many questions.")
    parser.add_argument("--cache", type=Path, help="Keep the search's scores here. Empty it when search changes.")
    asyncio.run(main(parser.parse_args()))

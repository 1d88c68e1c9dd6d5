"""Runs the built-in reader on a benchmark, then fits and cross-validates its confidence model.

Usage: python -m benchmarks.builtin_reader FOLDER, where FOLDER has questions.jsonl and documents/.
"""

import argparse
import asyncio
import json
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pagehound.evaluation.scoring import is_answerable, score
from pagehound.explorer.builtin.confidence import Signals, confidence, is_a_guess
from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.reading import read
from pagehound.local import Workspace
from pagehound_core.citations.quotes import quoted_text
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.result import Result, Round
from pagehound_core.settings import Settings
from pagehound_core.state import QuestionState

TARGET_PRECISION = 0.8
RIDGE = 1.0
NEWTON_STEPS = 25
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Trial:
    label: dict[str, Any]
    result: Result
    signals: Floats
    """A row for each candidate."""
    scores: Floats
    seconds: float
    """Spent reading, without the page search."""

    @property
    def is_text_lookup(self) -> bool:
        label = self.label
        return label.get("task") == "lookup" and not label["visual"] and is_answerable(label["answer"])


Answer = tuple[Trial, float]
"""A question that was answered, and the answer's score."""


def mark(answer: str, label: dict[str, Any]) -> float:
    return score(answer, label["answer"], label.get("answer_format"))


async def attempt(workspace: Workspace, folder: Path, label: dict[str, Any]) -> Trial:
    corpus = await workspace.open(folder / "documents" / label["document"])
    rounds: list[Round] = []
    result = await workspace.answer(
        QuestionState(question=label["question"], documents=[]), corpus, None, rounds.append
    )
    # A result keeps only the winner, so the same pages are read again for every candidate's signals.
    pages = [PageRef(1, belief.page) for belief in rounds[0].beliefs if belief.selected]
    started = time.monotonic()
    found = read(Question.parse(label["question"]), corpus, pages).candidates
    seconds = time.monotonic() - started
    scores = [mark(quoted_text(corpus.page(candidate.ref), candidate.answer), label) for candidate in found]
    return Trial(label, result, np.reshape(list(found.values()), (-1, len(Signals._fields))), np.array(scores), seconds)


@dataclass(frozen=True)
class Model:
    weights: Floats
    bias: float

    @classmethod
    def fit(cls, trials: Sequence[Trial]) -> "Model":
        """Ridge logistic regression over every candidate, on standardised signals."""
        signals = np.vstack([trial.signals for trial in trials])
        right = np.concatenate([trial.scores for trial in trials]) > 0
        mean, spread = signals.mean(axis=0), signals.std(axis=0).clip(min=1e-9)
        design = np.column_stack([np.ones(len(signals)), (signals - mean) / spread])
        penalty, fitted = np.diag([0.0] + [RIDGE] * len(mean)), np.zeros(design.shape[1])
        for _ in range(NEWTON_STEPS):
            chance = 1 / (1 + np.exp(-design @ fitted))
            curvature = (design.T * chance * (1 - chance)) @ design + penalty
            fitted -= np.linalg.solve(curvature, design.T @ (chance - right) + penalty @ fitted)
        weights = fitted[1:] / spread
        return cls(weights, float(fitted[0] - weights @ mean))

    def best(self, trial: Trial) -> tuple[float, float]:
        """The confidence and the score of the candidate that it prefers."""
        chances = 1 / (1 + np.exp(-trial.signals @ self.weights - self.bias))
        best = chances.argmax()
        declined = is_a_guess(Signals(*trial.signals[best]), Question.parse(trial.label["question"]))
        return 0.0 if declined else float(chances[best]), float(trial.scores[best])

    def threshold(self, trials: Sequence[Trial]) -> float:
        """The lowest that would still meet the target with one more wrong answer."""
        chances, scores = np.array([*sorted(map(self.best, trials), reverse=True), (0, 0)]).T
        meets = (np.cumsum(scores) / (np.arange(len(scores)) + 2) >= TARGET_PRECISION) & (scores > 0)
        last = np.flatnonzero(meets).max(initial=-1)
        return float(chances[last : last + 2].mean()) if last >= 0 else 1.0


def cross_validate(trials: Sequence[Trial]) -> list[Answer]:
    """Each document's questions get the weights and the threshold that the other documents give."""
    answers = []
    for document in sorted({trial.label["document"] for trial in trials}):
        others = [trial for trial in trials if trial.label["document"] != document]
        model = Model.fit(others)
        threshold = model.threshold(others)
        held_out = [(trial, *model.best(trial)) for trial in trials if trial.label["document"] == document]
        answers += [(trial, earned) for trial, chance, earned in held_out if chance >= threshold]
    return answers


def summary(answers: Sequence[Answer], trials: Sequence[Trial]) -> str:
    lookups = sum(trial.is_text_lookup for trial in trials)
    return (
        f"answered {len(answers)} of {len(trials)}, right {sum(earned > 0 for _, earned in answers)}, "
        f"summed score {sum(earned for _, earned in answers):.2f}, "
        f"text lookups answered {sum(trial.is_text_lookup for trial, _ in answers)} of {lookups}"
    )


def report(trials: Sequence[Trial]) -> None:
    answers = [(trial, mark(trial.result.answer, trial.label)) for trial in trials if trial.result.answer]
    for trial, earned in answers:
        print(f"{earned:.2f} {trial.label['id']}: {trial.result.answer!r}, expected {trial.label['answer'][:60]!r}")
    print("As shipped:", summary(answers, trials))
    print(f"Questions with a right candidate: {sum(trial.scores.any() for trial in trials)}")
    declined = [trial for trial in trials if len(trial.scores) and not trial.result.answer]
    guesses = [trial.scores[np.argmax([confidence(Signals(*row)) for row in trial.signals])] for trial in declined]
    print(f"Best candidates declined: {len(guesses)}, right {sum(earned > 0 for earned in guesses)}")
    shown = [
        any(citation.page in trial.label["evidence_pages"] for citation in trial.result.citations)
        for trial in trials
        if trial.result.status == "inconclusive" and trial.label["evidence_pages"]
    ]
    print(f"Inconclusive results that cite an evidence page: {sum(shown)} of {len(shown)}")
    usable = [trial for trial in trials if len(trial.scores)]
    if len({trial.label["document"] for trial in usable if trial.scores.any()}) < 2:
        print("Too few right candidates to fit a model.")
        return
    print(f"Median seconds reading a question with candidates: {statistics.median(t.seconds for t in usable):.2f}")
    print("Cross-validated:", summary(cross_validate(usable), trials))
    model = Model.fit(usable)
    print(f"WEIGHTS = {Signals(*model.weights.round(3).tolist())}")
    print(f"BIAS = {model.bias:.3f}\nTHRESHOLD = {model.threshold(usable):.3f}")


async def run(folder: Path) -> list[Trial]:
    workspace = Workspace(Settings.load())
    labels = map(json.loads, (folder / "questions.jsonl").read_text().splitlines())
    return [await attempt(workspace, folder, label) for label in labels]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    report(asyncio.run(run(parser.parse_args().folder)))

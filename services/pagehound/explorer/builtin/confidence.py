"""How likely a candidate is to be right, by a logistic model over a few signals."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pagehound.explorer.builtin.candidates import Candidate
from pagehound.explorer.builtin.mismatches import is_ruled_out
from pagehound.explorer.builtin.question import CONTACT_DETAILS, Question
from pagehound.explorer.builtin.wording import coverage, unbroken, words
from pagehound_core.corpus import Corpus

# Beyond these, a logit says nothing more about being right.
_LOWEST_MARGIN, _HIGHEST_MARGIN, _HIGHEST_LEAD = -5.0, 15.0, 10.0
# More than this is a running header or boilerplate, not more evidence.
_MOST_READINGS = 4
_NAMED_OUTRIGHT = 0.75
_LEAST_COVERAGE = 0.25


class Signals(NamedTuple):
    margin: float
    """How far the span reader prefers the answer to none."""
    lead: float
    """Its margin less that of the best different answer."""
    agreement: float
    """The logarithm of the number of readings that gave the same answer."""
    coverage: float
    """The share of the question's words in its sentence and around it, rare words counting more."""
    names: float
    """The same share of the question's names, except those on the document's cover."""
    elsewhere: float
    """The share of the question's words that are on its page but not near it, so that the answer is probably there."""
    echo: float
    """The share of its words that repeat the question."""
    labelled: float
    """1 for a table cell or a field."""


# Printed by benchmarks/builtin_reader.py.
WEIGHTS = Signals(
    margin=0.032, lead=0.142, agreement=1.5, coverage=3.162, names=0.984, elsewhere=-6.283, echo=-2.844, labelled=1.088
)
BIAS = -4.008
THRESHOLD = 0.543


def is_a_guess(signals: Signals, question: Question) -> bool:
    """The span reader always picks something, and reading one passage twice makes its pick agree with itself."""
    shows_what_it_is = signals.labelled or question.answer_type in CONTACT_DETAILS
    return not shows_what_it_is and (signals.margin < 0 or signals.coverage < _LEAST_COVERAGE)


def confidence(signals: Signals) -> float:
    logit = BIAS + sum(weight * signal for weight, signal in zip(WEIGHTS, signals, strict=True))
    return 1 / (1 + math.exp(-logit))


def signals_of(
    found: Sequence[Candidate], question: Question, weights: dict[str, float], corpus: Corpus
) -> dict[Candidate, Signals]:
    """For each candidate that is not ruled out. One that is still counts as a rival: its loss makes no other right."""
    kept = [candidate for candidate in found if not is_ruled_out(candidate, question, corpus)]
    answers = {candidate: unbroken(corpus.page(candidate.ref).text[slice(*candidate.answer)]) for candidate in found}
    margins = {candidate: min(max(candidate.margin, _LOWEST_MARGIN), _HIGHEST_MARGIN) for candidate in found}
    named = {other for other in kept if other.is_labelled and coverage(weights, other.statement) >= _NAMED_OUTRIGHT}
    signals = {}
    for candidate in kept:
        answer = answers[candidate]
        rivals = [other for other in answers if differ(answer, answers[other])]
        # Prose that disagrees with the very cell asked for is about a part of it, or a footnote to it.
        if not candidate.is_labelled and named.intersection(rivals):
            continue
        rival = max((margins[other] for other in rivals), default=_LOWEST_MARGIN)
        on_page = coverage(weights, f"{corpus.page(candidate.ref).text} {candidate.context}")
        off_cover = question.names - words(corpus.document(candidate.ref).pages[0].text)
        names = {name: weight for name, weight in weights.items() if name in off_cover}
        signals[candidate] = Signals(
            margin=margins[candidate],
            lead=min(max(margins[candidate] - rival, _LOWEST_MARGIN), _HIGHEST_LEAD),
            agreement=math.log(min(len(set(kept).difference(rivals)), _MOST_READINGS)),
            coverage=_nearby(weights, candidate),
            names=_nearby(names, candidate) if names else 1.0,
            elsewhere=on_page - coverage(weights, candidate.context),
            echo=len(words(answer) & question.words) / len(words(answer)),
            labelled=float(candidate.is_labelled),
        )
    return signals


def _nearby(weights: dict[str, float], candidate: Candidate) -> float:
    """A word counts in full in the sentence itself, and half around it."""
    return (coverage(weights, candidate.statement) + coverage(weights, candidate.context)) / 2


def differ(answer: str, other: str) -> bool:
    return not (words(answer) <= words(other) or words(other) <= words(answer))

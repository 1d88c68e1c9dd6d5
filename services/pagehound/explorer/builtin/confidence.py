"""How likely a candidate is to be right: a few checks that rule it out, then a logistic model."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from pagehound.explorer.builtin.candidates import Candidate
from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.wording import coverage, unbroken, words
from pagehound_core.corpus import Corpus
from pagehound_core.encoders import relevance

_YEAR = re.compile(r"(?:19|20)\d\d")
_NEGATION = re.compile(r"\b(?:not|never|neither|cannot)\b|n['’]t\b")
_CHANGE = re.compile(r"\b(?:in|de)creas|\b(?:ris|ros|gr[eo]w|f[ae]ll|drop|declin|chang|reduc)", re.IGNORECASE)
_BY_HOW_MUCH = re.compile(rf"(?:{_CHANGE.pattern})\w*\s(?:(?:by|of)\s)?$", re.IGNORECASE)
# Beyond these, a logit says nothing more about being right.
_LOWEST_MARGIN, _HIGHEST_MARGIN, _HIGHEST_LEAD = -5.0, 15.0, 10.0


class Signals(NamedTuple):
    margin: float
    """How far the span reader prefers the answer to none."""
    lead: float
    """Its margin less that of the best different answer."""
    relevance: float
    """The cross-encoder's logit for its sentence."""
    coverage: float
    """The share of the question's words in its sentence and around it, rare words counting more."""
    names: float
    """The same share of the question's names, except those on the document's cover."""
    length: float
    """The logarithm of its number of words."""


# Printed by benchmarks/builtin_reader.py.
WEIGHTS = Signals(margin=0.039, lead=0.17, relevance=0.03, coverage=2.877, names=1.914, length=-0.556)
BIAS = -4.402


def confidence(signals: Signals) -> float:
    logit = BIAS + sum(weight * signal for weight, signal in zip(WEIGHTS, signals, strict=True))
    return 1 / (1 + math.exp(-logit))


def signals_of(
    found: Sequence[Candidate], question: Question, weights: dict[str, float], corpus: Corpus
) -> dict[Candidate, Signals]:
    """For each candidate that is not ruled out."""
    kept = [candidate for candidate in found if not _is_ruled_out(candidate, question, corpus)]
    answers = {candidate: unbroken(corpus.page(candidate.ref).text[slice(*candidate.answer)]) for candidate in kept}
    margins = {candidate: min(max(candidate.margin, _LOWEST_MARGIN), _HIGHEST_MARGIN) for candidate in kept}
    logits = relevance(question.text, [unbroken(candidate.statement) for candidate in answers])
    signals = {}
    for (candidate, answer), logit in zip(answers.items(), logits.tolist(), strict=True):
        rival = max((margins[other] for other in kept if _differ(answer, answers[other])), default=_LOWEST_MARGIN)
        off_cover = question.names - words(corpus.document(candidate.ref).pages[0].text)
        names = {name: weight for name, weight in weights.items() if name in off_cover}
        signals[candidate] = Signals(
            margin=margins[candidate],
            lead=min(max(margins[candidate] - rival, _LOWEST_MARGIN), _HIGHEST_LEAD),
            relevance=logit,
            coverage=_nearby(weights, candidate),
            names=_nearby(names, candidate) if names else 1.0,
            length=math.log(len(answer.split())),
        )
    return signals


def _is_ruled_out(candidate: Candidate, question: Question, corpus: Corpus) -> bool:
    """Whether it is about another year, number or name, or is denied, or is a change where a level was asked for."""
    page = corpus.page(candidate.ref)
    lead_in = page.text[candidate.sentence[0] : candidate.answer[0]]
    stated, nearby = words(candidate.statement), words(f"{candidate.statement} {candidate.surroundings}")
    asked_years, stated_years = (set(filter(_YEAR.fullmatch, some)) for some in (question.exact, stated))
    # A document's subject is named on its cover, and need not be named again.
    named = f"{candidate.surroundings} {page.text} {corpus.document(candidate.ref).pages[0].text}"
    return (
        not question.exact <= nearby
        or bool(asked_years and stated_years and not asked_years & stated_years)
        or ("total" in question.exact and "total" not in stated)
        or bool(_BY_HOW_MUCH.search(lead_in) and not _CHANGE.search(question.text))
        or any(not coverage({name: 1.0}, named) for name in question.names)
        or bool(_NEGATION.search(candidate.statement) and not _NEGATION.search(question.text))
    )


def _nearby(weights: dict[str, float], candidate: Candidate) -> float:
    """A word counts in full in the sentence itself, and half around it."""
    around = f"{candidate.statement} {candidate.surroundings}"
    return (coverage(weights, candidate.statement) + coverage(weights, around)) / 2


def _differ(answer: str, other: str) -> bool:
    return not (words(answer) <= words(other) or words(other) <= words(answer))

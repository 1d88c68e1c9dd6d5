"""Reads a few pages for a question: the closest passages, and the candidate answers in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pagehound.explorer.builtin import candidates
from pagehound.explorer.builtin.candidates import Candidate
from pagehound.explorer.builtin.confidence import Signals, signals_of
from pagehound.explorer.builtin.passages import Window, windows_on
from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.wording import coverage, rarities, unbroken
from pagehound_core.citations.quotes import Span
from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.encoders import relevance
from pagehound_core.encoders.runtime import in_parallel

# Each stage costs more for a passage than the one before, and so gets fewer.
_WINDOWS_RANKED = 16
_WINDOWS_READ = 5
_SENTENCES_RANKED = 10
_SENTENCES_READ = 3
_MOST_CELLS = 6


class Passage(NamedTuple):
    window: Window
    span: Span

    @property
    def text(self) -> str:
        return self.window.page.text[slice(*self.span)]


@dataclass(frozen=True)
class Reading:
    sentences: list[Passage]
    """The closest first."""
    candidates: dict[Candidate, Signals]


def read(question: Question, corpus: Corpus, pages: Sequence[PageRef]) -> Reading:
    weights = rarities(question.words, corpus.documents)
    on_pages = [Passage(window, window.span) for ref in pages for window in windows_on(corpus.document(ref), ref)]
    windows = _closest(question, weights, on_pages, _WINDOWS_RANKED)[:_WINDOWS_READ]
    # Windows overlap: a sentence that is in two goes with the closer one.
    in_windows = {
        (window.ref, span): Passage(window, span) for window, _ in reversed(windows) for span in window.sentences
    }
    sentences = _closest(question, weights, list(in_windows.values())[::-1], _SENTENCES_RANKED)
    if question.needs:
        return Reading(sentences, {})
    # A sentence is also read alone, because its neighbours can distract the span reader.
    parts = dict.fromkeys(windows + sentences[:_SENTENCES_READ])
    spans = filter(None, in_parallel(lambda part: candidates.span_in(*part, question), parts))
    found = [span for span in spans if not candidates.is_among_figures(corpus.document(span.ref), span)]
    found += [field for window, _ in windows for field in candidates.fields_named(window, question)]
    cells = [(ref, *cell) for ref in pages for cell in candidates.cells_named(corpus.document(ref), ref, question)]
    found += in_parallel(lambda cell: candidates.cell_candidate(*cell, question), cells[:_MOST_CELLS])
    return Reading(sentences, signals_of(found, question, weights, corpus))


def _closest(question: Question, weights: dict[str, float], passages: list[Passage], ranked: int) -> list[Passage]:
    """Those that share the most with the question's words, in the cross-encoder's order."""
    shortlist = sorted(passages, key=lambda passage: -coverage(weights, passage.text))[:ranked]
    logits = relevance(question.text, [unbroken(passage.text) for passage in shortlist])
    return [shortlist[place] for place in (-logits).argsort(kind="stable")]

"""Reads a few pages for a question: the closest passages, and the candidate answers in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pagehound.explorer.builtin import candidates, cells
from pagehound.explorer.builtin.candidates import Candidate
from pagehound.explorer.builtin.confidence import Signals, signals_of
from pagehound.explorer.builtin.passages import Window, windows_on
from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.wording import coverage, rarities, unbroken, words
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
# A document's subject is named on its cover, and mostly goes without saying after that.
_SUBJECT_WEIGHT = 0.25


class Passage(NamedTuple):
    window: Window
    span: Span

    @property
    def text(self) -> str:
        return self.window.page.text[slice(*self.span)]


@dataclass(frozen=True)
class Reading:
    pages: list[PageRef]
    sentences: list[Passage]
    """The closest first."""
    candidates: dict[Candidate, Signals]


def read(question: Question, corpus: Corpus, pages: Sequence[PageRef]) -> Reading:
    weights = _weights(question, corpus)
    on_pages = [Passage(window, window.span) for ref in pages for window in windows_on(corpus.document(ref), ref)]
    windows = _closest(question, weights, on_pages, _WINDOWS_RANKED)[:_WINDOWS_READ]
    # Windows overlap: a sentence that is in two goes with the closer one.
    in_windows = {
        (window.ref, span): Passage(window, span) for window, _ in reversed(windows) for span in window.sentences
    }
    worded = [sentence for sentence in reversed(in_windows.values()) if any(map(str.isalpha, sentence.text))]
    sentences = _closest(question, weights, worded, _SENTENCES_RANKED)
    if question.needs:
        return Reading(list(pages), sentences, {})
    # A sentence is also read alone, because its neighbours can distract the span reader.
    parts = dict.fromkeys(windows + sentences[:_SENTENCES_READ])
    spans = filter(None, in_parallel(lambda part: candidates.span_in(*part, question), parts))
    found = [span for span in spans if not cells.is_among_columns(corpus.document(span.ref), span)]
    found += [field for window, _ in windows for field in candidates.fields_named(window, question)]
    found += [detail for window, _ in windows for detail in candidates.contact_details(window, question)]
    pages = list(dict.fromkeys([*pages, *cells.pages_with_row(question, weights, corpus)]))
    found += filter(None, [cells.best_cell(question, weights, corpus, pages)])
    return Reading(pages, sentences, signals_of(found, question, weights, corpus))


def _weights(question: Question, corpus: Corpus) -> dict[str, float]:
    subjects = question.names & words(" ".join(document.pages[0].text for document in corpus.documents))
    weights = rarities(question.words, corpus.documents)
    return {word: weight * (_SUBJECT_WEIGHT if word in subjects else 1) for word, weight in weights.items()}


def _closest(question: Question, weights: dict[str, float], passages: list[Passage], ranked: int) -> list[Passage]:
    """Those that share the most with the question's words, in the cross-encoder's order."""
    shortlist = sorted(passages, key=lambda passage: -coverage(weights, passage.text))[:ranked]
    logits = relevance(question.text, [unbroken(passage.text) for passage in shortlist])
    return [shortlist[place] for place in (-logits).argsort(kind="stable")]

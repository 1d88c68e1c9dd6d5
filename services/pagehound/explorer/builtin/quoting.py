"""Quotes a short answer from some pages, or the closest passages."""

from collections.abc import Sequence

from pagehound.explorer.builtin.confidence import THRESHOLD, confidence, is_a_guess
from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.reading import Reading, read
from pagehound.explorer.builtin.wording import unbroken
from pagehound_core.citations.quotes import quoted_text
from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.memory import Evidence
from pagehound_core.state import Exploration

_PASSAGES = 3


def quote(question: Question, corpus: Corpus, pages: Sequence[PageRef]) -> Exploration:
    reading = read(question, corpus, pages)
    findings = _best_answer(question, reading, corpus)
    for window, sentence in reading.sentences:
        span = window.readable(sentence)
        passage = Evidence.quoting(corpus.document(window.ref), *window.ref, span, "A passage close to the question.")
        if len(findings) < _PASSAGES and not any(_overlap(passage, other) for other in findings):
            findings.append(passage)
    return Exploration(
        actions=[f"Read {corpus.describe(reading.pages)}."],
        findings=findings,
        notes=f"The question needs {question.needs}, and the built-in reader only quotes." if question.needs else "",
        seen=reading.pages,
    )


def _best_answer(question: Question, reading: Reading, corpus: Corpus) -> list[Evidence]:
    """One or none. Below the threshold the best is nearly always wrong, so it is not offered as a guess."""
    chances = {candidate: confidence(signals) for candidate, signals in reading.candidates.items()}
    best = max(chances, key=chances.__getitem__, default=None)
    if best is None or chances[best] < THRESHOLD or is_a_guess(reading.candidates[best], question):
        return []
    evidence = Evidence.quoting(corpus.document(best.ref), *best.ref, best.sentence, unbroken(best.statement))
    answer = quoted_text(corpus.page(best.ref), best.answer)
    return [evidence.model_copy(update={"answer": answer, "confidence": round(chances[best], 4)})]


def _overlap(first: Evidence, second: Evidence) -> bool:
    shorter, longer = sorted((first.quote or "", second.quote or ""), key=len)
    return shorter in longer

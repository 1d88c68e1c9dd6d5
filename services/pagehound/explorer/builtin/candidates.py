"""Possible answers outside tables: the span reader's picks, labelled fields and addresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pagehound.explorer.builtin.passages import Window
from pagehound.explorer.builtin.question import CONTACT_DETAILS, Question
from pagehound.explorer.builtin.wording import spelled_out, words
from pagehound_core.citations.quotes import Span
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.encoders import best_spans

_WORD = re.compile(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+|(?<=\d)[.,:/]\d+)*")
_AMOUNT = re.compile(r"[$€£¥(−-]*\d+(?:[.,]\d+)*\)?(?:\s?(?:%|per\s?cent|thousand|million|billion|trillion))?")
_FIELD = re.compile(r"^(?P<label>[^\W\d][^:\n]{1,40}): (?P<value>[^:\n]{0,59}[^:,\s])$(?!\n[a-z])", re.MULTILINE)
# A signature's mark, and the name typed again under it.
_SIGNED = re.compile(r"(?:/s/\s?)?(?P<name>.+?)(?:\n(?P=name))?", re.DOTALL)
_EDGE_MARKS = ' \n.,;:"“”•'


@dataclass(frozen=True)
class Candidate:
    ref: PageRef
    sentence: Span
    """The sentence or row to quote."""
    answer: Span
    statement: str
    """The sentence, or the cell put into words with its row label and column header."""
    surroundings: str
    margin: float
    """How far the span reader prefers this answer to none, in logits."""
    is_labelled: bool = False
    """Whether the layout says what it is, as for a table cell or a field."""

    @property
    def context(self) -> str:
        return f"{self.statement} {self.surroundings}"


def span_in(window: Window, part: Span, question: Question) -> Candidate | None:
    """The best answer of the right type in a part of the window."""
    text = window.page.text
    for span in best_spans(question.text, text[slice(*part)]):
        start, end = part[0] + span.start, part[0] + span.end
        # What follows a full stop is no part of a short answer.
        stops = [stop for _, stop in window.sentences if start < stop < end and text[stop - 1] == "."]
        start, end = _tidied(text, start, min(stops, default=end), question)
        if start < end and question.admits(text[start:end]):
            sentence = window.sentence_around(start, end)
            return Candidate(window.ref, sentence, (start, end), text[slice(*sentence)], window.text, span.score)
    return None


def _tidied(text: str, start: int, end: int, question: Question) -> Span:
    """Whole words and numbers with no punctuation around them, or only the amount or address if one was asked for."""
    for word in _WORD.finditer(text):
        if word.start() < end and start < word.end():
            start, end = min(start, word.start()), max(end, word.end())
    answer = text[start:end]
    start, end = end - len(answer.lstrip(_EDGE_MARKS)), start + len(answer.rstrip(_EDGE_MARKS))
    if signed := _SIGNED.fullmatch(text, start, end):
        start, end = signed.span("name")
    if shape := _AMOUNT if question.answer_type == "percentage" else CONTACT_DETAILS.get(question.answer_type):
        values = [found for found in shape.finditer(text) if found.start() < end and start < found.end()]
        if len(values) == 1:
            opening, closing = values[0].span()
            return opening + (text[opening] == "(" and shape is _AMOUNT), closing
    return start, end


def fields_named(window: Window, question: Question) -> Iterator[Candidate]:
    """Lines such as "Tel: 555 0100", whose label the question names."""
    for field in _FIELD.finditer(window.page.text, *window.span):
        label = words(field["label"])
        if label and label <= words(question.text) and question.admits(field["value"]):
            subject = f"The {spelled_out(field['label'])}"
            statement, margin = judged(subject, field["value"], question)
            yield Candidate(
                window.ref, field.span(), field.span("value"), statement, window.text, margin, is_labelled=True
            )


def contact_details(window: Window, question: Question) -> Iterator[Candidate]:
    """An e-mail or web address shows by its form what it is, so a letterhead need not label it."""
    if question.answer_type not in ("email address", "website"):
        return
    for detail in CONTACT_DETAILS[question.answer_type].finditer(window.page.text, *window.span):
        statement, margin = judged(f"The {question.answer_type}", detail[0], question)
        yield Candidate(
            window.ref, window.sentence_around(*detail.span()), detail.span(), statement, window.text, margin
        )


def judged(subject: str, value: str, question: Question) -> tuple[str, float]:
    """The models were trained on prose, so they judge a labelled value as a sentence."""
    statement = f"{subject} was {value}."
    margins = [span.score for span in best_spans(question.text, statement) if span.start > len(subject)]
    return statement, max(margins, default=0.0)

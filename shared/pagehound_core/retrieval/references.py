"""Resolves a question's pointers: "page 12", "the last slide", "Table 3", "Appendix B"."""

import re

import numpy as np

from pagehound_core.documents.types import Document
from pagehound_core.retrieval.lexical import Scores

_CARDINALS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {word: n for words in (_CARDINALS, _ORDINALS) for n, word in enumerate(words.split(), 1)}
_NUMBER = rf"(?:\d{{1,5}}|{_CARDINALS.replace(' ', '|')})\b"
_ORDINAL = rf"{_ORDINALS.replace(' ', '|')}|\d{{1,5}}(?:st|nd|rd|th)|last|final"
_PAGE_LIST = re.compile(
    rf"\b(?:pages?|slides?|pp?\.|pg\.?|seite)\s*(?:no\.?|number|#|\()?\s*"
    rf"({_NUMBER}(?:\s*(?:,|,? ?and|&|or|to|through|[-–])\s*{_NUMBER})*)"
)
_RANGE = re.compile(rf"({_NUMBER})(?:\s*(?:to|through|[-–])\s*({_NUMBER}))?")
_LABEL = r"(?:\d+(?:[.-]\d+)*[a-z]?|[a-z]|[ivx]+)\b"
_EXHIBIT = re.compile(rf"\b(fig|tab|chart|exhibit|map)(?:ure|le|\.)?s?\s+({_LABEL}(?:(?:,|,? and) \d+\b)*)")
_PART = re.compile(rf"\b(section|chapter|appendix|part|unit|item|note|article)s?\s+({_LABEL})")
_APPENDIX = re.compile(r"(?i:appendi)|A\.? [A-Z]")


def reference_signals(document: Document, question: str) -> dict[str, Scores]:
    """For each kind of pointer, 1 on the pages that it names."""
    question = question.lower()
    numbers = _page_numbers(document, question)
    return {
        "physical_page": np.array([page.number in numbers for page in document.pages], float),
        "printed_page": np.array([any(map(page.is_printed_as, numbers)) for page in document.pages], float),
        "exhibit": _exhibit_pages(document, question),
        "section": _section_pages(document, question),
    }


def _page_numbers(document: Document, question: str) -> set[int]:
    count = len(document.pages)
    named = {
        number
        for listed in _PAGE_LIST.findall(question)
        for first, last in _RANGE.findall(listed)
        for number in range(_value(first), min(_value(last or first), _value(first) + 50) + 1)
    }
    named |= {int(number) for number in re.findall(r"(\d{1,5}) ?(?:页|頁|ページ|페이지|쪽)", question)}
    named |= {_value(word, count) for word in re.findall(rf"\b({_ORDINAL}) (?:page|slide)", question)}
    if re.search(r"\bback cover\b", question):
        named.add(count)
    elif re.search(r"\b(?:the|front) cover\b|\b(?:cover|title|front) (?:page|slide)", question):
        named.add(1)
    return named


def _exhibit_pages(document: Document, question: str) -> Scores:
    found = np.zeros(len(document.pages))
    for kind, labels in _EXHIBIT.findall(question):
        for label in re.split(r",? and |, ", labels):
            caption = re.compile(rf"^{kind}\w*\.? ?{re.escape(label)}(?!\.?\w)", re.IGNORECASE | re.MULTILINE)
            pages = [exhibit.page for exhibit in document.outline.exhibits if caption.match(exhibit.name)]
            pages = pages or [page.number for page in document.pages if caption.search(page.text)]
            found[[page - 1 for page in pages]] = 1
    for ordinal, kind in re.findall(rf"\b({_ORDINAL}) (figure|table)", question):
        pages = [exhibit.page for exhibit in document.outline.exhibits if exhibit.kind == kind]
        place = _value(ordinal, len(pages))
        found[[page - 1 for page in pages[place - 1 : place]]] = 1
    return found


def _section_pages(document: Document, question: str) -> Scores:
    titles = [rf"(?:{kind} )?{re.escape(label)}(?!\.?\w)" for kind, label in _PART.findall(question)]
    found = np.zeros(len(document.pages))
    for section in document.outline.sections:
        if any(re.match(title, section.title.lower()) for title in titles):
            found[section.first_page - 1 : section.last_page] = 1
    if "appendi" in question and not found.any():
        for section in document.outline.sections:
            if _APPENDIX.match(section.title) and section.first_page > len(found) / 4:
                found[section.first_page - 1 :] = 1
    return found


def _value(word: str, last: int = 0) -> int:
    if word in ("last", "final"):
        return last
    return _NUMBERS.get(word) or int(word.rstrip("stndrh"))

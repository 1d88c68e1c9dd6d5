"""Printed page numbers: from the file's labels, or else from its headers and footers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pagehound.ingestion.words import with_words, words_of
from pagehound_core.documents.types import Page

_MARGIN = 0.14
_EDGE_LINES = 3
_LONGEST_GAP = 4
_FOOTER_CHARACTERS = 60
_NUMERAL = re.compile(r"(?P<prefix>[A-Z]-)?(?P<digits>[0-9]{1,5})|(?P<roman>[ivxl]{1,7}|[IVXL]{1,7})")
_PAGE_OF = re.compile(r"\b(?:page|seite|p\.)\s*(\w+)|\b(\d+)\s*(?:/|of)\s*\d+\b|第\s*(\d+)\s*[页頁]", re.IGNORECASE)
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN_TENS = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"]
_ROMAN = [tens + units for tens in _ROMAN_TENS for units in _ROMAN_UNITS]


class Numbering(NamedTuple):
    """A run of pages whose printed number keeps in step with file order."""

    style: str
    """`i`, `I`, or the prefix of an Arabic number, which is usually empty."""
    offset: int

    def label(self, page_number: int) -> str:
        value = page_number + self.offset
        if self.style in ("i", "I"):
            return _ROMAN[value] if self.style == "i" else _ROMAN[value].upper()
        return f"{self.style}{value}"


def page_labels(pages: Sequence[Page], file_labels: Sequence[str]) -> list[str | None]:
    # Many producers write labels that only count the pages, whatever is printed on them.
    if any(label not in ("", str(number)) for number, label in enumerate(file_labels, 1)):
        return [label or None for label in file_labels]
    labels: list[str | None] = [None] * len(pages)
    # The longest runs go last, so that they win over a chance sequence in a table or a footnote.
    for numbering, run in sorted(_runs(pages), key=lambda found: len(found[1])):
        for number in range(run[0], run[-1] + 1):
            labels[number - 1] = numbering.label(number)
    return [_facing_numbers(page) or label for page, label in zip(pages, labels, strict=True)]


def with_left_page_first(page: Page) -> Page:
    """Parts two printed pages that share a sheet."""
    if not _facing_numbers(page):
        return page
    left, right = _halves(page)
    return with_words(page, words_of(left) + words_of(right))


def _halves(page: Page) -> tuple[Page, Page]:
    lines = words_of(page)
    left = [[word for word in line if word[1][0] < 0.5] for line in lines]
    right = [[word for word in line if word[1][0] >= 0.5] for line in lines]
    return with_words(page, left), with_words(page, right)


def _facing_numbers(page: Page) -> str | None:
    """Such as `12-13`, for a wide sheet with a clear fold and consecutive numbers on its two sides."""
    if page.width < page.height or ((page.boxes[:, 0] < 0.505) & (page.boxes[:, 2] > 0.495)).any():
        return None
    left, right = (_numberings(half, in_margins_only=True) for half in _halves(page))
    for numbering in sorted(left):
        following = Numbering(numbering.style, numbering.offset + 1)
        # Two years, side by side over a table's columns, are no page numbers.
        if following in right and page.number + numbering.offset < 1900:
            return f"{numbering.label(page.number)}-{following.label(page.number)}"
    return None


def _runs(pages: Sequence[Page]) -> list[tuple[Numbering, list[int]]]:
    runs: dict[Numbering, list[list[int]]] = defaultdict(list)
    for page in pages:
        for numbering in sorted(_numberings(page)):
            known = runs[numbering]
            if known and page.number - known[-1][-1] <= _LONGEST_GAP:
                known[-1].append(page.number)
            else:
                known.append([page.number])
    return [
        (numbering, run)
        for numbering, known in runs.items()
        for run in known
        if len(run) >= 3 or (len(run) == 2 and (numbering.style or len(pages) <= 4))
    ]


def _numberings(page: Page, *, in_margins_only: bool = False) -> set[Numbering]:
    lines = sorted(page.lines(), key=lambda line: line.box[1])
    header = [line for line in lines[:_EDGE_LINES] if line.box[3] < _MARGIN]
    footer = [line for line in lines[-_EDGE_LINES:] if line.box[1] > 1 - _MARGIN]
    # A short page of a filing has its number right under the text, far from the bottom.
    last = [line for line in lines[-1:] if len(line.text) <= _FOOTER_CHARACTERS and not in_margins_only]
    found = set()
    for line in header + footer + last:
        words = line.text.strip("-–—|[]() ").split()
        named = [word for groups in _PAGE_OF.findall(line.text) for word in groups]
        for word in words[:1] + words[-1:] + named:
            if numbering := _numbering(word, page.number):
                found.add(numbering)
    return found


def _numbering(word: str, page_number: int) -> Numbering | None:
    numeral = _NUMERAL.fullmatch(word)
    if numeral and numeral["digits"]:
        return Numbering(numeral["prefix"] or "", int(numeral["digits"]) - page_number)
    if numeral and word.lower() in _ROMAN:
        return Numbering("i" if word.islower() else "I", _ROMAN.index(word.lower()) - page_number)
    return None

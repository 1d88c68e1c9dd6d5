"""What a page is like, and which questions care."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from pagehound_core.documents.types import Page


@dataclass(frozen=True)
class Trait:
    measure: Callable[[Page], float]
    """From 0 to 1."""
    asked_by: str = ""
    """A pattern for the questions that it bears on; all of them if empty."""


def _has(pattern: str) -> Callable[[Page], float]:
    compiled = re.compile(pattern, re.MULTILINE)
    return lambda page: compiled.search(page.text) is not None


def _numbers(page: Page) -> float:
    words = page.text.split()
    return min(1, 3 * sum(word.lstrip("$(-")[:1].isdigit() for word in words) / (len(words) + 10))


def _pictures(page: Page) -> float:
    return min(1, 2 * math.sqrt(page.picture_share))


def _drawings(page: Page) -> float:
    return min(1, math.log1p(page.drawings) / 5)


def _contents(page: Page) -> float:
    lines = page.text.split("\n")
    if not re.search(r"(?i)\b(?:contents?|index|agenda)\b", page.text[:300]):
        return 0
    entries = sum(line[-1:].isdigit() and sum(map(str.isdigit, line[-12:])) <= 3 for line in lines)
    return min(1, 2 * entries / (len(lines) + 3))


_PICTURES = r"pictur|photo|image|logo|icon|colou?r|figure|screenshot|map|diagram|people (?:are|appear)"
_CHARTS = r"chart|graph|plot|figure|diagram|axis|percent|%"
_NUMBERS = r"table|chart|how much|percent|%|ratio|rate|highest|lowest|total"
_CONTACTS = r"e-?mail|(?:tele)?phone n|contact|fax"
_FRONT_MATTER = r"author|presenter|title|publish|date|who\b|th(?:is|e) document|company"

TRAITS = {
    "early": Trait(lambda page: page.number**-0.5),
    "pictures": Trait(_pictures),
    "drawings": Trait(_drawings),
    "contents": Trait(_contents),
    "contents_asked": Trait(_contents, r"chapters|sections|contents|parts"),
    "pictures_asked": Trait(_pictures, _PICTURES),
    "drawings_asked": Trait(_drawings, _CHARTS),
    "numbers_asked": Trait(_numbers, _NUMBERS),
    "link_asked": Trait(_has(r"https?://|www\."), r"urls?\b|website|links?\b"),
    "contact_asked": Trait(_has(r"@\w+\.\w|\d{3}[-.) ]+\d{3}[-. ]\d{4}"), _CONTACTS),
    "front_asked": Trait(lambda page: 1 / page.number, _FRONT_MATTER),
}


def page_traits(page: Page) -> list[float]:
    return [float(trait.measure(page)) for trait in TRAITS.values()]


def asked_traits(question: str) -> list[bool]:
    return [
        not trait.asked_by or re.search(rf"\b(?:{trait.asked_by})", question.lower()) is not None
        for trait in TRAITS.values()
    ]

"""Compares the words of a question with those of a passage."""

import difflib
import functools
import math
import re
from collections.abc import Iterable, Sequence

from pagehound_core.documents.types import Document
from pagehound_core.retrieval import terms

_ABBREVIATIONS = {
    "amt": "amount",
    "avg": "average",
    "dept": "department",
    "ft": "feet",
    "max": "maximum",
    "min": "minimum",
    "phone": "telephone",
    "qty": "quantity",
    "sq": "square",
    "tel": "telephone",
    "url": "website",
}
_ABBREVIATION = re.compile(rf"\b({'|'.join(_ABBREVIATIONS)})\b\.?", re.IGNORECASE)
_PAGES_SAMPLED = 100
_SHORTEST_MISTYPED = 6


def spelled_out(text: str) -> str:
    return _ABBREVIATION.sub(lambda short: _ABBREVIATIONS.get(short[1].lower(), short[0]), text)


@functools.lru_cache(maxsize=2048)
def words(text: str) -> frozenset[str]:
    """Stems, without stop words."""
    return frozenset(terms(spelled_out(text)))


def rarities(wanted: Iterable[str], documents: Sequence[Document]) -> dict[str, float]:
    """A weight for each word. One on every page, such as the company's name, goes without saying."""
    texts = [page.text for document in documents for page in document.pages]
    pages = [words(text) for text in texts[:: math.ceil(len(texts) / _PAGES_SAMPLED)]]
    return {word: math.log((len(pages) + 2) / (sum(word in page for page in pages) + 1)) for word in sorted(wanted)}


def coverage(weights: dict[str, float], text: str) -> float:
    """The share of the weight that is in the text."""
    total, present = sum(weights.values()), words(text)
    return sum(weight for word, weight in weights.items() if _is_among(word, present)) / total if total else 0.0


def mentions(text: str, word: str) -> bool:
    return all(_is_among(stem, words(text)) for stem in words(word))


def _is_among(word: str, present: frozenset[str]) -> bool:
    """A long word may be mistyped, but not at its start, where a prefix can reverse its meaning."""
    if word in present or len(word) < _SHORTEST_MISTYPED or not word.isalpha():
        return word in present
    return bool(difflib.get_close_matches(word, [other for other in present if other[:3] == word[:3]], 1, 0.85))


def unbroken(text: str) -> str:
    """On one line, with the words that were split between lines made whole."""
    return " ".join(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text).split())

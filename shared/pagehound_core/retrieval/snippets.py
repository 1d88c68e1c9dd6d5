"""The part of a page to show beside a search result."""

import math
from bisect import bisect_right
from collections import Counter

from pagehound_core.documents.types import Page
from pagehound_core.retrieval.analysis import terms

_STEPS_IN_A_WINDOW = 8


def snippet(page: Page, query: str, length: int = 240) -> str:
    """The verbatim stretch of at most `length` characters that best matches the query."""
    if length <= 0:
        return ""
    # Text without spaces is one long word, so long words are cut.
    longest = max(min(length, 30), length // _STEPS_IN_A_WINDOW)
    spans = [(cut, min(cut + longest, end)) for start, end in page.word_spans for cut in range(start, end, longest)]
    if not spans:
        return ""
    wanted = set(terms(query))
    hits = [wanted.intersection(terms(page.text[start:end])) for start, end in spans]
    frequency = Counter(term for found in hits for term in found)
    ends = [end for _, end in spans]

    def window(first: int) -> range:
        return range(first, bisect_right(ends, spans[first][0] + length))

    def merit(first: int) -> tuple[float, bool, float]:
        places = [place for place in window(first) if hits[place]]
        found = {term for place in places for term in hits[place]}
        rarity = math.fsum(1 + 1 / frequency[term] for term in found)
        opens_line = first == 0 or page.text[spans[first][0] - 1] == "\n"
        # What answers a query tends to follow its words, so they are best near the start.
        return rarity, opens_line, -(places[0] - first if places else first)

    best = window(max(range(len(spans)), key=merit))
    return page.text[spans[best[0]][0] : ends[best[-1]]]

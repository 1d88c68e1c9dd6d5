"""Names for pages among several documents."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel


class PageRef(NamedTuple):
    document: int
    """From 1, in the order of the question's documents."""
    page: int


class NamedPage(BaseModel):
    document: int = 1
    page: int


def by_document(refs: Iterable[PageRef]) -> dict[int, list[int]]:
    pages: dict[int, list[int]] = {}
    for document, page in sorted(refs):
        pages.setdefault(document, []).append(page)
    return pages


def page_list(numbers: Iterable[int]) -> str:
    """Such as `1-3, 7`."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and number == runs[-1][-1] + 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ", ".join("-".join(map(str, run)) for run in runs)

"""Cuts pages into the pieces that search compares."""

import math
import re
from collections import Counter

from pagehound_core.documents.types import Document

# Bounded in characters, since some scripts have no spaces.
_CHUNK = re.compile(r"\S(?:.{180,300}(?=\n)|.{0,300}(?!\S)|.{0,300})", re.DOTALL)
_DIGITS = re.compile(r"\d+")
_TOP_LINES = 3
_HEADING_CHARACTERS = 160
_DIGEST_WORDS = 64
_DIGEST_OPENING_WORDS = 16


def chunk_spans(text: str) -> list[tuple[int, int]]:
    """Stretches of a few lines. An empty page has one too, so that every page has a best chunk."""
    return [chunk.span() for chunk in _CHUNK.finditer(text)] or [(0, 0)]


def page_bodies(document: Document) -> list[list[str]]:
    """Each page's lines, without running headers and footers."""

    def shape(line: str) -> str:
        return _DIGITS.sub("", line).strip()

    pages = [page.text.split("\n") for page in document.pages]
    edges = Counter(line for lines in pages for line in {*map(shape, lines[:4] + lines[-3:])})
    running = {line for line, count in edges.items() if count > max(3, len(pages) / 4)} | {""}
    return [[line for line in lines if shape(line) not in running] or lines for lines in pages]


def page_top(body: list[str]) -> str:
    return " ".join(body[:_TOP_LINES])[:_HEADING_CHARACTERS]


def page_digests(bodies: list[list[str]]) -> list[str]:
    """Each page's opening and its most distinctive words, in order: whole pages take too long to embed."""
    pages = [[word for line in body for word in line.split() if word[0].isalpha()] for body in bodies]
    spread = Counter(word for words in pages for word in {*map(str.lower, words)})

    def digest(words: list[str]) -> list[str]:
        opening, rest = words[:_DIGEST_OPENING_WORDS], Counter(map(str.lower, words[_DIGEST_OPENING_WORDS:]))
        by_merit = sorted(rest, key=lambda w: (1 + math.log(rest[w])) * math.log(spread[w] / (len(pages) + 1)))
        chosen = set(by_merit[: _DIGEST_WORDS - len(opening)])
        return [*opening, *(word for word in rest if word in chosen)]

    return [" ".join(digest(words) if len(words) > _DIGEST_WORDS else words) for words in pages]


def page_titles(document: Document) -> list[str]:
    """The section titles and captions printed on each page."""
    titles: dict[int, list[str]] = {page.number: [] for page in document.pages}
    for section in document.outline.sections:
        titles.get(section.first_page, []).append(section.title)
    for exhibit in document.outline.exhibits:
        titles.get(exhibit.page, []).append(exhibit.caption[:_HEADING_CHARACTERS])
    return ["\n".join(lines) for lines in titles.values()]


def page_sections(document: Document) -> list[str]:
    """The titles and topics of the sections that each page is part of."""
    titles: list[list[str]] = [[] for _ in document.pages]
    for section in document.outline.sections:
        for inside in titles[section.first_page - 1 : section.last_page]:
            inside.append(f"{section.title} {section.topic or ''}")
    return ["\n".join(lines) for lines in titles]

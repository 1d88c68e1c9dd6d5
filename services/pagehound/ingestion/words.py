"""Lines of words on their way into a page."""

from itertools import chain

import numpy as np

from pagehound_core.documents.types import Box, Page, pack_boxes

Word = tuple[str, Box]
WordLine = list[Word]


def with_words(page: Page, lines: list[WordLine]) -> Page:
    lines = [line for line in lines if line]
    text = "\n".join(" ".join(word for word, _ in line) for line in lines)
    boxes = pack_boxes(np.fromiter(chain.from_iterable([box for line in lines for _, box in line]), float))
    return Page(**page.model_dump() | {"text": text, "packed_boxes": boxes})


def words_of(page: Page) -> list[WordLine]:
    boxes = iter(page.boxes.tolist())
    return [[(word, tuple(next(boxes))) for word in line.split()] for line in page.text.splitlines()]


def extent(words: WordLine) -> Box:
    lefts, tops, rights, bottoms = zip(*(box for _, box in words), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)

"""Reads the words off a page's picture where its text layer is of no use."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pagehound.ingestion.garbled import is_garbled
from pagehound.ingestion.ocr_models import Quad, ReadLine, elongation, find_lines, read_line
from pagehound.ingestion.page_labels import with_left_page_first
from pagehound.ingestion.reading_order import Piece, in_reading_order
from pagehound.ingestion.words import WordLine, with_words, words_of
from pagehound_core.documents.rendering import draw, open_pdf
from pagehound_core.documents.types import COMMENT_MARK, Page, enclose

_PIXELS = 2200
_TRIAL_LINES = 3
_LEAST_CONFIDENCE = 0.6
# A page is unreadable with this share of its lines in doubt, if they are more than a logo, in line heights.
_DOUBTFUL_SHARE, _DOUBTFUL_LENGTH = 0.4, 14


def recognise(file: Path, page: Page) -> Page:
    """Runs in a parser process. Real text is kept, since it is exact; OCR fills in around it."""
    with open_pdf(file) as pdf:
        image = draw(pdf[page.number - 1], _PIXELS)
    garbled = is_garbled(page.text)
    kept = [line for line in words_of(page) if not garbled or line[0][0] == COMMENT_MARK]
    printed = np.array([box for line in kept if line[0][0] != COMMENT_MARK for _, box in line]).reshape(-1, 4)
    printed = printed * np.tile(image.size, 2)
    quads = find_lines(image)
    lines, angle = _read(image, [quad for quad in quads if _share_printed(quad, printed) < 0.75])
    doubtful = sum(elongation(line.quad) for line in lines if not line.is_sure)
    if doubtful > max(_DOUBTFUL_LENGTH, _DOUBTFUL_SHARE * sum(_length(quad) for quad in quads)):
        return with_words(page.model_copy(update={"source": "unreadable"}), kept)
    added = in_reading_order(_pieces(lines, angle, printed, image.size))
    if (kept and not added and not garbled) or (garbled and _confirms(added, page)):
        return page
    source = "unreadable" if garbled and not added else "ocr"
    return with_left_page_first(with_words(page.model_copy(update={"source": source}), added + kept))


def _read(image: Image.Image, quads: list[Quad]) -> tuple[list[ReadLine], float]:
    """The lines, and the angle at which most of them run."""
    if not quads:
        return [], 0
    # The detector cannot tell which way up a line is. The longest lines are tried, and an upright page keeps them.
    quads = sorted(quads, key=_length, reverse=True)
    turn = int(sum(_length(quad) * (1 if elongation(quad) < 1 else -1) for quad in quads) > 0)
    trial = [read_line(image, _turned(quad, turn)) for quad in quads[:_TRIAL_LINES]]
    if not all(line.is_sure for line in trial):
        flipped = [read_line(image, _turned(quad, turn + 2)) for quad in quads[:_TRIAL_LINES]]
        if sum(map(_merit, flipped)) > sum(map(_merit, trial)):
            trial, turn = flipped, turn + 2
    lines = trial + [read_line(image, _turned(quad, turn)) for quad in quads[_TRIAL_LINES:]]
    across, down = np.sum([line.quad[1] - line.quad[0] for line in lines], axis=0)
    return [_best_way_round(image, line) for line in lines], math.atan2(down, across)


def _best_way_round(image: Image.Image, line: ReadLine) -> ReadLine:
    """An axis label or a note in the margin runs across the other lines."""
    if elongation(line.quad) > 0.5:
        return line
    return max([line, *(read_line(image, _turned(line.quad, turn)) for turn in (1, 3))], key=_merit)


def _merit(line: ReadLine) -> float:
    return line.confidence**4 * sum(len(word) for word, _ in line.words)


def _turned(quad: Quad, quarters: int) -> Quad:
    return np.roll(quad, -quarters, axis=0)


def _length(quad: Quad) -> float:
    return max(elongation(quad), elongation(_turned(quad, 1)))


def _share_printed(quad: Quad, printed: NDArray[np.float64]) -> float:
    """How much of a line's or a word's middle lies on real words of about its size."""
    quad = quad if elongation(quad) >= 1 else _turned(quad, 1)
    thickness = np.linalg.norm(quad[3] - quad[0])
    # A watermark's box lies over lines that it does not hold.
    alike = printed[(printed[:, 2:] - printed[:, :2]).min(axis=1) < 3 * thickness]
    points = np.linspace((quad[0] + quad[3]) / 2, (quad[1] + quad[2]) / 2, 22)[1:-1, None]
    slack = thickness / 5
    return float(((points >= alike[:, :2] - slack) & (points <= alike[:, 2:] + slack)).all(axis=2).any(axis=1).mean())


def _pieces(
    lines: Sequence[ReadLine], angle: float, printed: NDArray[np.float64], size: tuple[int, int]
) -> list[Piece]:
    to_upright = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    pieces = []
    for line in lines:
        new = [(word, quad) for word, quad in line.words if _share_printed(quad, printed) < 0.5]
        if new and line.confidence >= _LEAST_CONFIDENCE:
            words = [(word, enclose(np.tile(quad / size, 2))) for word, quad in new]
            pieces.append(Piece(words, enclose(np.tile(line.quad @ to_upright, 2))))
    return pieces


def _confirms(read: list[WordLine], page: Page) -> bool:
    """The picture shows the same odd words, so the text layer is right after all."""
    seen, words = {word for line in read for word, _ in line}, page.text.split()
    return sum(len(word) for word in words if word in seen) > sum(map(len, words)) / 2

"""Reads the words off a page's picture where its text layer is of no use."""

import functools
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pagehound.ingestion.words import WordLine, with_words, words_of
from pagehound_core.documents.rendering import draw, open_pdf
from pagehound_core.documents.types import Box, Page, enclose

_PORTRAIT_PIXELS = 1600
_SLIDE_PIXELS = 1280
_FEW_WORDS = 5
# A stamp or a footer over a scan: a page-sized picture with hardly any text on it.
_SCAN_SHARE, _STAMP_WORDS = 0.5, 40
_GARBAGE_SHARE = 0.3


def needs_ocr(page: Page) -> bool:
    if page.source == "unreadable":
        return False
    words = len(page.boxes)
    if words < _FEW_WORDS and (page.picture_share > 0 or page.drawings > 0):
        return True
    return (page.picture_share > _SCAN_SHARE and words < _STAMP_WORDS) or _is_garbage(page.text)


def _is_garbage(text: str) -> bool:
    """A broken font map yields replacement, private-use and unassigned characters."""
    if text.isascii():
        return False
    sample = "".join(text[:4000].split())
    broken = sum(char == "\ufffd" or unicodedata.category(char) in ("Co", "Cn", "Cc") for char in sample)
    return broken > _GARBAGE_SHARE * len(sample)


def recognise(file: Path, page: Page) -> Page:
    """Runs in a parser process. Real text is kept, since it is exact; OCR fills in around it."""
    with open_pdf(file) as pdf:
        image = draw(pdf[page.number - 1], _SLIDE_PIXELS if page.width > page.height else _PORTRAIT_PIXELS)
    output = _engine()(image, return_word_box=True)
    found = [
        _word_line(text, pieces, image.size)
        for text, pieces in zip(output.txts or (), output.word_results, strict=False)
    ]
    kept = [] if _is_garbage(page.text) else words_of(page)
    printed = [box for line in kept for _, box in line]
    added = [[word for word in line if not _covered(word[1], printed)] for line in found]
    if kept and not any(added):
        return page
    return with_words(page.model_copy(update={"source": "ocr"}), added + kept)


@functools.cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
            # Batches are padded to their longest line, which costs more than they save on a CPU.
            "Rec.rec_batch_num": 1,
        }
    )


def _word_line(text: str, pieces: Sequence[tuple[str, float, Any]], size: tuple[int, int]) -> WordLine:
    """The recogniser's pieces are words or single ideographs; the line's text knows the spaces."""
    corners = [np.asarray(quad) / size for _, _, quad in pieces]
    boxes = [(*points.min(axis=0), *points.max(axis=0)) for points in corners]
    by_character = [box for (piece, _, _), box in zip(pieces, boxes, strict=True) for _ in "".join(piece.split())]
    line, position = [], 0
    for word in text.split():
        line.append((word, enclose(by_character[position : position + len(word)] or boxes[-1:])))
        position += len(word)
    return line


def _covered(box: Box, others: list[Box]) -> bool:
    x0, y0, x1, y1 = box
    middle = (y0 + y1) / 2
    return any(left < x1 and x0 < right and top <= middle <= bottom for left, top, right, bottom in others)

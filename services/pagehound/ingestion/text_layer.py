"""The words that a PDF page holds as text, with their boxes. Runs in a parser process."""

import ctypes
import re
from collections import deque
from itertools import compress, pairwise, repeat
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import ArrayLike, NDArray

from pagehound.ingestion import quick_pdfium as quick
from pagehound.ingestion.annotations import Annotation, read_annotations, with_annotations
from pagehound.ingestion.page_labels import with_left_page_first
from pagehound.ingestion.reading_order import with_columns_apart
from pagehound.ingestion.right_to_left import RIGHT_TO_LEFT, typed_order
from pagehound.ingestion.words import WordLine, with_words
from pagehound_core.documents.rendering import open_pdf
from pagehound_core.documents.types import Page

# PDFium marks a hyphen at the end of a line with U+0002 or U+FFFE, and drops the line break.
_LINE = re.compile(r"[^\n\x02\ufffe]+[\x02\ufffe]?")
_WORD = re.compile(r"[^\s\x00\x02\ufffe]+[\x02\ufffe]?")
_LINE_END_HYPHENS = "\x02\ufffe"
_CLEANED = {
    **dict.fromkeys([*range(32), 0x7F], "\ufffd"),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0xFEFF], None),
    **dict.fromkeys(map(ord, _LINE_END_HYPHENS), "-"),
    **dict(zip(range(0xFB00, 0xFB07), ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True)),
}
_RULE_THICKNESS = 2.5

Boxes = NDArray[np.float64]


def read_text_layers(file: Path, numbers: range) -> list[Page]:
    with open_pdf(file) as pdf:
        return [_read_page(pdf, number) for number in numbers]


def unreadable_page(number: int) -> Page:
    return Page(number=number, width=612, height=792, source="unreadable")


def _read_page(pdf: pdfium.PdfDocument, number: int) -> Page:
    try:
        page = pdf[number - 1]
        text_page = page.get_textpage()
    except pdfium.PdfiumError:
        return unreadable_page(number)
    width, height = page.get_size()
    picture_area, drawings = _graphics(page)
    lines = with_columns_apart(_lines(page, text_page), width, height)
    if annotations := _annotations(page):
        lines = with_annotations(lines, annotations)
    page.close()
    share = round(min(picture_area / (width * height), 1), 3)
    blank = Page(number=number, width=width, height=height, picture_share=share, drawings=drawings)
    return with_left_page_first(with_words(blank, lines))


def _annotations(page: pdfium.PdfPage) -> list[Annotation]:
    found = list(read_annotations(page))
    boxes = _as_displayed(page, [annotation.box for annotation in found])
    return [
        Annotation(kind, " ".join(map(_clean, text.split())), tuple(box))
        for (kind, text, _), box in compress(zip(found, boxes.tolist(), strict=True), _are_visible(boxes))
    ]


def _characters(text_page: pdfium.PdfTextPage) -> str:
    """One character for each of PDFium's indexes, which its own text call does not promise."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range()
    if len(text) == count:
        return text
    codes = (pdfium_c.FPDFText_GetUnicode(text_page, index) for index in range(count))
    return "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)


def _lines(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage) -> list[WordLine]:
    words, points, line_numbers = _words_in_points(text_page)
    boxes = _as_displayed(page, points)
    words = words if all(map(str.isprintable, words)) and "".join(words).isascii() else list(map(_clean, words))
    kept = _are_visible(boxes) & np.array(list(map(bool, words)), bool)
    boxes = boxes[kept]
    placed = list(zip(compress(words, kept), map(tuple, boxes.tolist()), strict=True))
    # PDFium sometimes runs a line on into words that stand elsewhere, such as a footer.
    breaks = np.flatnonzero((np.diff(line_numbers[kept]) != 0) | _are_apart(boxes[:-1], boxes[1:])) + 1
    return [placed[start:end] for start, end in pairwise([0, *breaks.tolist(), len(placed)])]


def _words_in_points(text_page: pdfium.PdfTextPage) -> tuple[list[str], Boxes, NDArray[np.int64]]:
    """The words, their boxes, and the number of each one's line."""
    text, handle = _characters(text_page), text_page.raw
    lines = [line.span() for line in _LINE.finditer(text)]
    spans = [word.span() for word in _WORD.finditer(text)]
    starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
    first, last = _character_boxes(text_page, starts.tolist()), _character_boxes(text_page, (ends - 1).tolist())
    boxes = np.hstack([np.minimum(first, last)[:, :2], np.maximum(first, last)[:, 2:]])
    words = [text[start:end] for start, end in spans]
    line_numbers = np.searchsorted([end for _, end in lines], starts, side="right")
    # PDFium's own reordering of such lines differs between files, and often gets them backwards.
    for number, line in reversed(list(enumerate(lines))) if RIGHT_TO_LEFT.search(text) else ():
        start, end = line_numbers.searchsorted([number, number + 1])
        if RIGHT_TO_LEFT.search(text, *line) and _is_level(text_page, int(starts[start])):
            printed = [index for index in range(*line) if not pdfium_c.FPDFText_IsGenerated(handle, index)]
            placed = zip(printed, _character_boxes(text_page, printed).tolist(), strict=True)
            typed = typed_order([(text[index], tuple(box)) for index, box in placed])
            words[start:end] = [word for word, _ in typed]
            boxes = np.vstack([boxes[:start], np.array([box for _, box in typed]).reshape(-1, 4), boxes[end:]])
            line_numbers = np.hstack([line_numbers[:start], np.full(len(typed), number), line_numbers[end:]])
    return words, boxes, line_numbers


def _character_boxes(text_page: pdfium.PdfTextPage, indexes: list[int]) -> Boxes:
    """PDFium writes straight into the array, since making a Python object for each corner takes most of the time."""
    rects = np.zeros((len(indexes), 4), np.float32)
    places = range(rects.ctypes.data, rects.ctypes.data + rects.nbytes, 4 * rects.itemsize)
    handle = quick.address(text_page.raw)
    deque(map(quick.character_box, repeat(handle), indexes, places), maxlen=0)
    # From left, top, right, bottom.
    return rects[:, [0, 3, 2, 1]].astype(np.float64)


def _is_level(text_page: pdfium.PdfTextPage, index: int) -> bool:
    matrix = pdfium_c.FS_MATRIX()
    pdfium_c.FPDFText_GetMatrix(text_page, index, matrix)
    return bool(matrix.a > abs(matrix.b))


def _are_visible(boxes: Boxes) -> NDArray[np.bool_]:
    visible: NDArray[np.bool_] = (boxes[:, 2] > 0) & (boxes[:, 3] > 0) & (boxes[:, 0] < 1) & (boxes[:, 1] < 1)
    return visible


def _are_apart(one: Boxes, other: Boxes) -> NDArray[np.bool_]:
    """Neither in a row nor, as turned words are, in a column."""
    gaps = np.maximum(other[:, :2] - one[:, 2:], one[:, :2] - other[:, 2:])
    return (gaps[:, 1] > one[:, 3] - one[:, 1]) & (gaps[:, 0] > 0)


def _clean(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    # Characters outside the basic plane arrive as two surrogates.
    return word.translate(_CLEANED).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _as_displayed(page: pdfium.PdfPage, boxes: ArrayLike) -> Boxes:
    points = np.array(boxes).reshape(-1, 2, 2)
    left, bottom, right, top = page.get_bbox()
    x = (points[..., 0] - left) / (right - left)
    y = (top - points[..., 1]) / (top - bottom)
    for _ in range(page.get_rotation() // 90):
        x, y = 1 - y, x
    return np.stack([np.minimum(*x.T), np.minimum(*y.T), np.maximum(*x.T), np.maximum(*y.T)], axis=1)


def _graphics(page: pdfium.PdfPage) -> tuple[float, int]:
    """The area of the page's bitmaps, and the number of its shapes that are more than a rule."""
    bounds = (ctypes.c_float * 4)()
    corners = [ctypes.addressof(bounds) + index * ctypes.sizeof(ctypes.c_float) for index in range(4)]
    matrix = pdfium_c.FS_MATRIX()
    area, drawings = 0.0, 0
    pending = [(quick.page_object, quick.address(page.raw), pdfium_c.FPDFPage_CountObjects(page), 1.0)]
    while pending:
        get_object, holder, count, scale = pending.pop()
        for item in map(get_object, repeat(holder), range(count)):
            kind = quick.object_type(item)
            if kind == pdfium_c.FPDF_PAGEOBJ_FORM:
                quick.object_matrix(item, ctypes.addressof(matrix))
                inner = scale * abs(matrix.a * matrix.d - matrix.b * matrix.c)
                pending.append((quick.form_object, item, quick.form_size(item), inner))
            elif kind != pdfium_c.FPDF_PAGEOBJ_TEXT and quick.object_bounds(item, *corners):
                width, height = bounds[2] - bounds[0], bounds[3] - bounds[1]
                if kind == pdfium_c.FPDF_PAGEOBJ_IMAGE:
                    area += width * height * scale
                else:
                    drawings += min(width, height) > _RULE_THICKNESS
    return area, drawings

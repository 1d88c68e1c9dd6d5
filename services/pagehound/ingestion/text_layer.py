"""The words that a PDF page holds as text, with their boxes. Runs in a parser process."""

import ctypes
import re
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from pagehound.ingestion.words import WordLine, with_words
from pagehound_core.documents.rendering import open_pdf
from pagehound_core.documents.types import Page

# PDFium marks a hyphen at the end of a line with U+0002 or U+FFFE, and drops the line break.
_WORD_OR_BREAK = re.compile(r"[^\s\x00\x02\ufffe]+[\x02\ufffe]?|\n")
_LINE_END_HYPHENS = "\x02\ufffe"
_CLEANED = {
    **dict.fromkeys([*range(32), 0x7F], "\ufffd"),
    **dict.fromkeys([0x200B, 0xFEFF], None),
    **dict.fromkeys(map(ord, _LINE_END_HYPHENS), "-"),
    **dict(zip(range(0xFB00, 0xFB07), ["ff", "fi", "fl", "ffi", "ffl", "st", "st"], strict=True)),
}
_RULE_THICKNESS = 2.5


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
    lines = _lines(page, text_page)
    page.close()
    share = round(min(picture_area / (width * height), 1), 3)
    return with_words(Page(number=number, width=width, height=height, picture_share=share, drawings=drawings), lines)


def _characters(text_page: pdfium.PdfTextPage) -> str:
    """One character for each of PDFium's indexes, which its own text call does not promise."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range()
    if len(text) == count:
        return text
    codes = (pdfium_c.FPDFText_GetUnicode(text_page, index) for index in range(count))
    return "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)


def _lines(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage) -> list[WordLine]:
    rect, handle = pdfium_c.FS_RECTF(), text_page.raw
    words, line_numbers, corners, line_number = [], [], [], 0
    for match in _WORD_OR_BREAK.finditer(_characters(text_page)):
        word = match.group()
        if word != "\n":
            words.append(word)
            line_numbers.append(line_number)
            for index in (match.start(), match.end() - 1):
                pdfium_c.FPDFText_GetLooseCharBox(handle, index, rect)
                corners += [rect.left, rect.top, rect.right, rect.bottom]
        line_number += word[-1] in "\n\x02\ufffe"
    points = _as_displayed(page, np.array(corners).reshape(-1, 4, 2))
    boxes = np.hstack([points.min(axis=1), points.max(axis=1)]).tolist()
    lines: list[WordLine] = [[] for _ in range(line_number + 1)]
    for word, line_number, (x0, y0, x1, y1) in zip(words, line_numbers, boxes, strict=True):
        visible = x1 > 0 and y1 > 0 and x0 < 1 and y0 < 1
        if visible and (cleaned := _clean(word)):
            lines[line_number].append((cleaned, (x0, y0, x1, y1)))
    return lines


def _clean(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    # Characters outside the basic plane arrive as two surrogates.
    return word.translate(_CLEANED).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _as_displayed(page: pdfium.PdfPage, points: NDArray[np.float64]) -> NDArray[np.float64]:
    left, bottom, right, top = page.get_bbox()
    x = (points[..., 0] - left) / (right - left)
    y = (top - points[..., 1]) / (top - bottom)
    for _ in range(page.get_rotation() // 90):
        x, y = 1 - y, x
    return np.stack([x, y], axis=-1)


def _graphics(page: pdfium.PdfPage) -> tuple[float, int]:
    """The area of the page's bitmaps, and the number of its shapes that are more than a rule."""
    left, bottom, right, top = bounds = [ctypes.c_float() for _ in range(4)]
    matrix = pdfium_c.FS_MATRIX()
    area, drawings = 0.0, 0
    count = pdfium_c.FPDFPage_CountObjects(page)
    pending = [(pdfium_c.FPDFPage_GetObject(page.raw, index), 1.0) for index in range(count)]
    while pending:
        item, scale = pending.pop()
        kind = pdfium_c.FPDFPageObj_GetType(item)
        if kind == pdfium_c.FPDF_PAGEOBJ_FORM:
            pdfium_c.FPDFPageObj_GetMatrix(item, matrix)
            scale *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
            count = pdfium_c.FPDFFormObj_CountObjects(item)
            pending += [(pdfium_c.FPDFFormObj_GetObject(item, index), scale) for index in range(count)]
        elif kind != pdfium_c.FPDF_PAGEOBJ_TEXT and pdfium_c.FPDFPageObj_GetBounds(item, *bounds):
            width, height = right.value - left.value, top.value - bottom.value
            if kind == pdfium_c.FPDF_PAGEOBJ_IMAGE:
                area += width * height * scale
            else:
                drawings += min(width, height) > _RULE_THICKNESS
    return area, drawings

"""The words that a PDF page holds as text, with their boxes. Runs in a parser process."""

import ctypes
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pagehound.ingestion.annotations import Annotation, read_annotations, with_annotations
from pagehound.ingestion.page_labels import with_left_page_first
from pagehound.ingestion.reading_order import with_columns_apart
from pagehound.ingestion.right_to_left import RIGHT_TO_LEFT, typed_order
from pagehound.ingestion.words import Word, WordLine, extent, with_words
from pagehound_core.documents.rendering import open_pdf
from pagehound_core.documents.types import Box, Page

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
        Annotation(kind, " ".join(map(_clean, text.split())), box)
        for (kind, text, _), box in zip(found, boxes, strict=True)
        if _is_visible(box)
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
    found = list(_lines_in_points(text_page))
    boxes = iter(_as_displayed(page, [box for line in found for _, box in line]))
    lines: list[WordLine] = []
    for line in found:
        lines.append([])
        for (word, _), box in zip(line, boxes, strict=False):
            if _is_visible(box) and (cleaned := _clean(word)):
                # PDFium sometimes runs a line on into words that stand elsewhere, such as a footer.
                if lines[-1] and _are_apart(lines[-1][-1][1], box):
                    lines.append([])
                lines[-1].append((cleaned, box))
    return lines


def _lines_in_points(text_page: pdfium.PdfTextPage) -> Iterator[WordLine]:
    rect, handle, text = pdfium_c.FS_RECTF(), text_page.raw, _characters(text_page)

    def character(index: int) -> Word:
        pdfium_c.FPDFText_GetLooseCharBox(handle, index, rect)
        return text[index], (rect.left, rect.bottom, rect.right, rect.top)

    for line in _LINE.finditer(text):
        words = list(_WORD.finditer(text, *line.span()))
        # PDFium's own reordering of such lines differs between files, and often gets them backwards.
        if RIGHT_TO_LEFT.search(line.group()) and _is_level(text_page, words[0].start()):
            printed = (index for index in range(*line.span()) if not pdfium_c.FPDFText_IsGenerated(handle, index))
            yield typed_order([character(index) for index in printed])
        else:
            yield [(word.group(), extent([character(word.start()), character(word.end() - 1)])) for word in words]


def _is_level(text_page: pdfium.PdfTextPage, index: int) -> bool:
    matrix = pdfium_c.FS_MATRIX()
    pdfium_c.FPDFText_GetMatrix(text_page, index, matrix)
    return bool(matrix.a > abs(matrix.b))


def _is_visible(box: Box) -> bool:
    return box[2] > 0 and box[3] > 0 and box[0] < 1 and box[1] < 1


def _are_apart(one: Box, other: Box) -> bool:
    """Neither in a row nor, as turned words are, in a column."""
    gap = max(other[1] - one[3], one[1] - other[3])
    return gap > one[3] - one[1] and (other[0] > one[2] or one[0] > other[2])


def _clean(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    # Characters outside the basic plane arrive as two surrogates.
    return word.translate(_CLEANED).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _as_displayed(page: pdfium.PdfPage, boxes: list[Box]) -> list[Box]:
    points = np.array(boxes).reshape(-1, 2, 2)
    left, bottom, right, top = page.get_bbox()
    x = (points[..., 0] - left) / (right - left)
    y = (top - points[..., 1]) / (top - bottom)
    for _ in range(page.get_rotation() // 90):
        x, y = 1 - y, x
    return list(map(tuple, np.stack([x.min(axis=1), y.min(axis=1), x.max(axis=1), y.max(axis=1)], axis=1).tolist()))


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

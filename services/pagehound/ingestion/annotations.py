"""What people add to a PDF page: the values of form fields, and comments."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pagehound.ingestion.words import WordLine, extent
from pagehound_core.documents.types import COMMENT_MARK, Box

_UNSEEN = pdfium_c.FPDF_ANNOT_FLAG_HIDDEN | pdfium_c.FPDF_ANNOT_FLAG_NOVIEW
# A pop-up repeats its parent's words, and a link's are a description for screen readers.
_NO_COMMENTS = (pdfium_c.FPDF_ANNOT_POPUP, pdfium_c.FPDF_ANNOT_LINK)
_TICKED = (pdfium_c.FPDF_FORMFIELD_CHECKBOX, pdfium_c.FPDF_FORMFIELD_RADIOBUTTON)
_CHOSEN = (pdfium_c.FPDF_FORMFIELD_COMBOBOX, pdfium_c.FPDF_FORMFIELD_LISTBOX)


class Annotation(NamedTuple):
    kind: Literal["field", "comment"]
    text: str
    box: Box


def read_annotations(page: pdfium.PdfPage) -> Iterator[Annotation]:
    """Boxes are in the page's own coordinates."""
    rect = pdfium_c.FS_RECTF()
    for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        handle = pdfium_c.FPDFPage_GetAnnot(page, index)
        subtype = pdfium_c.FPDFAnnot_GetSubtype(handle)
        seen = not pdfium_c.FPDFAnnot_GetFlags(handle) & _UNSEEN and pdfium_c.FPDFAnnot_GetRect(handle, rect)
        box = (rect.left, rect.bottom, rect.right, rect.top)
        if seen and subtype == pdfium_c.FPDF_ANNOT_WIDGET:
            yield Annotation("field", _field_value(page.formenv, handle), box)
        elif seen and subtype not in _NO_COMMENTS:
            yield Annotation("comment", _string(pdfium_c.FPDFAnnot_GetStringValue, handle, b"Contents"), box)
        pdfium_c.FPDFPage_CloseAnnot(handle)


def _field_value(form: Any, field: Any) -> str:
    if not form:
        # Tools that merge or split files often drop the form and keep its fields.
        return _string(pdfium_c.FPDFAnnot_GetStringValue, field, b"V")
    kind = pdfium_c.FPDFAnnot_GetFormFieldType(form, field)
    if kind in _TICKED:
        return "[x]" if pdfium_c.FPDFAnnot_IsChecked(form, field) else "[ ]"
    if kind in _CHOSEN:
        options = range(pdfium_c.FPDFAnnot_GetOptionCount(form, field))
        if chosen := [option for option in options if pdfium_c.FPDFAnnot_IsOptionSelected(form, field, option)]:
            return ", ".join(_string(pdfium_c.FPDFAnnot_GetOptionLabel, form, field, option) for option in chosen)
    elif pdfium_c.FPDFAnnot_GetFormFieldFlags(form, field) & pdfium_c.FPDF_FORMFLAG_TEXT_PASSWORD:
        return ""
    return _string(pdfium_c.FPDFAnnot_GetFormFieldValue, form, field)


def _string(read: Callable[..., int], *arguments: object) -> str:
    size = read(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    read(*arguments, ctypes.cast(buffer, ctypes.POINTER(pdfium_c.FPDF_WCHAR)), size)
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\x00")


def with_annotations(lines: list[WordLine], annotations: list[Annotation]) -> list[WordLine]:
    """A value joins its label's line, or follows the line above it. Comments come last."""
    lines, comments = [list(line) for line in lines if line], []
    for kind, text, box in sorted(annotations, key=lambda annotation: annotation.box[1]):
        words = [(word, box) for word in text.split()]
        if words and kind == "comment":
            comments.append([(COMMENT_MARK, box), *words])
        elif words:
            _place(words, box, lines)
    return lines + comments


def _place(value: WordLine, box: Box, lines: list[WordLine]) -> None:
    left, top, right, bottom = box
    extents = [extent(line) for line in lines]
    gaps = [max(x0 - right, left - x1, 0) for x0, _, x1, _ in extents]
    if beside := [index for index, (_, y0, _, y1) in enumerate(extents) if top <= (y0 + y1) / 2 <= bottom]:
        # A label stands before its field, except that of a tick box, which is close behind it.
        line = lines[min(beside, key=lambda index: gaps[index] * (4 if extents[index][0] > left else 1))]
        position = sum(x0 < left for _, (x0, _, _, _) in line)
        line[position:position] = value
    else:
        above = [index for index, (_, y0, _, _) in enumerate(extents) if y0 < top]
        lines.insert(min(above, key=lambda index: top - extents[index][3] + gaps[index], default=-1) + 1, value)

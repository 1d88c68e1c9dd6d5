"""What a PDF says about itself. Runs in a parser process."""

from collections.abc import Callable
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pagehound_core.documents.rendering import open_pdf
from pagehound_core.documents.types import Frozen
from pagehound_core.errors import InputError


class Heading(Frozen):
    title: str
    level: int
    page: int


class Survey(Frozen):
    page_count: int
    title: str | None
    bookmarks: list[Heading]
    labels: list[str]
    """The file's own page labels; empty strings where it has none."""


def survey(file: Path, max_pages: int) -> Survey:
    try:
        with open_pdf(file) as pdf:
            if len(pdf) > max_pages:
                raise InputError(
                    "too_many_pages",
                    f"it has {len(pdf):,} pages, over the limit of {max_pages:,} (PAGEHOUND_MAX_PAGES)",
                )
            return Survey(
                page_count=len(pdf),
                title=_words(pdf.get_metadata_value, "Title") or None,
                bookmarks=_bookmarks(pdf),
                labels=[_words(pdf.get_page_label, index) for index in range(len(pdf))],
            )
    except pdfium.PdfiumError as error:
        raise _refusal(error, password=None) from None


def unlock(file: Path, password: str | None, unlocked: Path) -> bool:
    """Write a copy that opens without the password. False if none is needed, or if this is no PDF."""
    try:
        with open_pdf(file):
            return False
    except pdfium.PdfiumError as error:
        if error.err_code != pdfium_c.FPDF_ERR_PASSWORD:
            return False
    try:
        with open_pdf(file, password) as pdf:
            pdf.save(unlocked, flags=pdfium_c.FPDF_REMOVE_SECURITY)
    except pdfium.PdfiumError as error:
        raise _refusal(error, password) from None
    return True


def _bookmarks(pdf: pdfium.PdfDocument) -> list[Heading]:
    headings = []
    for bookmark in pdf.get_toc():
        target = bookmark.get_dest()
        index = target.get_index() if target else None
        title = _words(bookmark.get_title)
        if title and index is not None and index < len(pdf):
            headings.append(Heading(title=title, level=bookmark.level + 1, page=index + 1))
    return headings


def _words(read: Callable[..., str], *arguments: object) -> str:
    """A broken title or label is no reason to refuse the file."""
    try:
        return " ".join(read(*arguments).replace("\x00", " ").split())
    except UnicodeDecodeError:
        return ""


def _refusal(error: pdfium.PdfiumError, password: str | None) -> InputError:
    if error.err_code == pdfium_c.FPDF_ERR_PASSWORD:
        if password:
            return InputError("wrong_password", "the password does not unlock it")
        return InputError("password_required", "it is locked; give its password")
    if error.err_code == pdfium_c.FPDF_ERR_SECURITY:
        return InputError("unsupported_protection", "it is locked by a certificate or DRM; export an open copy")
    return InputError("damaged_file", "the PDF is damaged, cut short or has no pages; export or download it again")

"""Reads the words in the pictures on a typeset page. Runs in a parser process."""

import tempfile
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pagehound.ingestion.ocr import recognise
from pagehound.ingestion.words import with_words, words_of
from pagehound_core.documents.rendering import open_pdf
from pagehound_core.documents.types import Page


def with_picture_words(file: Path, page: Page) -> Page:
    """OCR sees only the pictures. Its words go last, so that the offsets of table cells still hold."""
    with open_pdf(file) as pdf, pdfium.PdfDocument.new() as copy, tempfile.TemporaryDirectory() as folder:
        copy.import_pages(pdf, [page.number - 1])
        bare = copy[0]
        for item in list(bare.get_objects([pdfium_c.FPDF_PAGEOBJ_TEXT, pdfium_c.FPDF_PAGEOBJ_PATH])):
            bare.remove_obj(item)
            item.close()
        bare.gen_content()
        copy.save(pictures := Path(folder) / "pictures.pdf")
        seen = recognise(pictures, Page(number=1, width=page.width, height=page.height))
    if not seen.text:
        return page
    return with_words(page.model_copy(update={"source": "ocr"}), words_of(page) + words_of(seen))

"""Small PDFs and pages made for one test."""

from reportlab.lib import pdfencrypt
from reportlab.pdfgen.canvas import Canvas

from pagehound.ingestion.words import with_words
from pagehound_core.documents.types import Page


def write_pdf(path, pages, *, password=None, footers=None):
    """Each page is a text, a line of the page for each of its lines."""
    canvas = Canvas(str(path), invariant=True, encrypt=password and pdfencrypt.StandardEncryption(password))
    for index, text in enumerate(pages):
        for row, line in enumerate(text.splitlines()):
            canvas.drawString(72, 700 - 16 * row, line)
        if footers and footers[index]:
            canvas.drawString(280, 40, footers[index])
        canvas.showPage()
    canvas.save()
    return path


def page_of(text, number=1):
    """A page set in a grid: 100 characters across and 50 lines down."""
    lines = []
    for row, line in enumerate(text.splitlines()):
        column, words = 0, []
        for word in line.split(" "):
            if word:
                words.append((word, (column / 100, row / 50, (column + len(word)) / 100, (row + 1) / 50)))
            column += len(word) + 1
        lines.append(words)
    return with_words(Page(number=number, width=600, height=800), lines)

"""The way in for a file of any format. Runs in a parser process."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from pagehound.ingestion.formats.limits import Limits
from pagehound.ingestion.formats.recognition import container_of
from pagehound.ingestion.pdf_file import Survey, survey
from pagehound_core.documents.types import Frozen, Page


class Edition(Frozen):
    """The PDF that has a file's pages."""

    format: str
    pdf: str
    survey: Survey
    is_typeset: bool = False


class Opened(NamedTuple):
    edition: Edition
    typeset_pages: list[Page]


def open_file(source: Path, rendition: Path, limits: Limits) -> Opened:
    """Writes `rendition` unless the source is a PDF."""
    if (container := container_of(source)) == "pdf":
        return Opened(Edition(format="pdf", pdf="source", survey=survey(source, limits.pages)), [])
    from pagehound.ingestion.formats.rendition import render

    name, headings, pages = render(source, container, rendition, limits)
    with rendition.open("rb") as stream:
        pdf = f"rendition-{hashlib.file_digest(stream, 'sha256').hexdigest()[:32]}.pdf"
    found = survey(rendition, limits.pages).model_copy(update={"title": None, "bookmarks": headings})
    return Opened(Edition(format=name, pdf=pdf, survey=found, is_typeset=bool(pages)), pages)

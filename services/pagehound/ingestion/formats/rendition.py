"""Gives any supported file pages. Runs in a parser process."""

import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

import chardet
from lxml import etree

from pagehound.ingestion.formats import docx, pictures, pptx, text, xlsx
from pagehound.ingestion.formats.content import Part
from pagehound.ingestion.formats.limits import Limits
from pagehound.ingestion.formats.package import Package
from pagehound.ingestion.formats.paper import Paper
from pagehound.ingestion.formats.recognition import seeming_kind, unsupported
from pagehound.ingestion.formats.typesetter import Typesetter
from pagehound.ingestion.pdf_file import Heading
from pagehound_core.documents.types import Page
from pagehound_core.errors import InputError

_OFFICE = {"word": ("docx", docx.read), "ppt": ("pptx", pptx.read), "xl": ("xlsx", xlsx.read)}
_PICTURE_PAGE_POINTS = 792


class Rendition(NamedTuple):
    format: str
    headings: list[Heading]
    pages: list[Page]
    """Empty for a picture, whose words are still to be found."""


def render(source: Path, container: str, pdf: Path, limits: Limits) -> Rendition:
    paper = Paper(pdf, limits)
    if container in ("zip", "text"):
        name, parts = read_office(source, limits) if container == "zip" else _text(source, limits)
        typesetter = Typesetter(paper, limits)
        for part in parts:
            typesetter.set(part)
        if not any(page.text or page.picture_share for page in paper.pages):
            raise InputError("empty_file", "it has no text or pictures to read")
        rendition = Rendition(name, typesetter.headings, paper.pages)
    else:
        _paste_frames(source, container, paper, limits)
        rendition = Rendition(container, [], [])
    paper.save()
    return rendition


def _paste_frames(source: Path, name: str, paper: Paper, limits: Limits) -> None:
    try:
        for frame in pictures.frames(source, limits):
            scale = _PICTURE_PAGE_POINTS / max(frame.width, frame.height)
            paper.paste(frame, 0, 0, scale)
            paper.end_page(frame.width * scale, frame.height * scale)
    except (OSError, SyntaxError, EOFError, TypeError, UserWarning):
        raise _damaged(f"the {name.upper()} picture") from None


def read_office(source: Path, limits: Limits) -> tuple[str, list[Part]]:
    try:
        with zipfile.ZipFile(source) as archive:
            package = Package(archive, limits)
            for main in package.linked("", "officeDocument"):
                if (folder := main.partition("/")[0]) in _OFFICE and main.endswith(".xml"):
                    name, read = _OFFICE[folder]
                    return name, read(package, main)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, etree.XMLSyntaxError):
        raise _damaged("the Office or ZIP file") from None
    with source.open("rb") as stream:
        raise unsupported(seeming_kind(stream.read(8192)))


def decoded(source: Path) -> str:
    data = source.read_bytes()
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data), prefer_superset=True)
    if found["encoding"] is None:
        raise unsupported(seeming_kind(data))
    return data.decode(found["encoding"], "replace")


def _text(source: Path, limits: Limits) -> tuple[str, list[Part]]:
    name, items = text.read(decoded(source), limits)
    return name, [Part(items)]


def _damaged(what: str) -> InputError:
    return InputError("damaged_file", f"{what} is damaged or cut short; export or download it again")

import os
import time

import numpy as np
import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagehound.ingestion import text_pass
from pagehound.ingestion.page_labels import page_labels
from pagehound.ingestion.text_layer import read_text_layers
from pagehound.local import Workspace
from pagehound_core.citations.quotes import boxes_of, find_quote
from pagehound_core.documents.rendering import draw
from pagehound_core.errors import InputError
from pagehound_core.parsers import ParserPool
from tests.support.pdfs import page_of, write_pdf


def test_printed_numbers_are_inferred_from_footers(corpus):
    labels = [page.label for page in corpus.documents[0].pages]
    assert labels == [None, "ii", "iii", *map(str, range(1, 18))]


def test_only_the_scan_goes_through_ocr(corpus):
    [scan] = [page for page in corpus.documents[0].pages if page.source != "text"]
    assert scan.number == 16
    [span] = find_quote("The laboratory tested 9,412 samples during 2025.", scan.text)
    [(x0, y0, x1, y1)] = boxes_of(scan, span)
    assert 0.3 < x1 - x0 < 0.8
    assert 0.005 < y1 - y0 < 0.04


def test_the_outline_has_bookmarks_and_captions(corpus):
    outline = corpus.documents[0].outline
    assert {section.level for section in outline.sections} == {1, 2}
    assert (outline.sections[-1].title, outline.sections[-1].first_page) == ("Glossary", 20)
    assert {("Figure 1", 8), ("Table 1", 10), ("Table 2", 11)} <= {(item.name, item.page) for item in outline.exhibits}


async def test_without_bookmarks_the_outline_comes_from_headings(settings, tmp_path):
    pages = ["Item 1. Business\nWe make pumps.", "They are good pumps.", "Item 2. Properties\nWe own a shed."]
    corpus = await Workspace(settings).open(write_pdf(tmp_path / "filing.pdf", pages))
    sections = [(part.title, part.first_page, part.last_page) for part in corpus.documents[0].outline.sections]
    assert sections == [("Item 1. Business", 1, 2), ("Item 2. Properties", 3, 3)]


@given(st.integers(0, 5), st.integers(1, 900), st.sampled_from(["{}", "Page {} of 950", "- {} -", "Report 2024 {}"]))
def test_any_steady_numbering_is_found_and_bridges_an_unnumbered_page(unnumbered, first, style):
    footers = [""] * unnumbered + [style.format(first + n) if n != 3 else "" for n in range(7)]
    pages = [page_of("Some words here" + "\n" * 48 + footer, n) for n, footer in enumerate(footers, 1)]
    assert page_labels(pages, [""] * len(pages)) == [None] * unnumbered + [str(first + n) for n in range(7)]


def test_the_files_own_labels_win_unless_they_only_count_pages():
    pages = [page_of("Words" + "\n" * 48 + str(number + 10), number) for number in (1, 2, 3)]
    assert page_labels(pages, ["A-1", "A-2", "A-3"]) == ["A-1", "A-2", "A-3"]
    assert page_labels(pages, ["1", "2", "3"]) == ["11", "12", "13"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("crop", [None, (50, 400, 400, 780)])
def test_boxes_land_on_the_ink(tmp_path, rotation, crop):
    pdf = pdfium.PdfDocument(write_pdf(tmp_path / "plain.pdf", ["Hydrology"]))
    pdf[0].set_rotation(rotation)
    if crop:
        pdf[0].set_cropbox(*crop)
    pdf.save(tmp_path / "turned.pdf")
    [page] = read_text_layers(tmp_path / "turned.pdf", range(1, 2))
    image = draw(pdfium.PdfDocument(tmp_path / "turned.pdf")[0], 1000)
    rows, columns = np.nonzero(np.asarray(image.convert("L")) < 128)
    ink = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / np.tile(image.size, 2)
    assert page.boxes[0] == pytest.approx(ink, abs=0.012)


@pytest.mark.parametrize(
    ("task", "argument", "code"),
    [(os._exit, 1, "parser_crashed"), (time.sleep, 60, "parser_timeout"), (bytearray, 2 << 30, "parser_crashed")],
)
async def test_a_parser_that_dies_costs_only_its_task(task, argument, code):
    parsers = ParserPool(seconds=5, megabytes=1024)
    with pytest.raises(InputError) as caught:
        await parsers.run(task, argument)
    assert caught.value.code == code
    assert await parsers.run(abs, -1) == 1


async def test_a_page_that_kills_the_parser_is_listed_and_the_rest_are_read(tmp_path):
    class DiesOnPageTwo:
        async def run(self, task, file, numbers):
            if 2 in numbers:
                raise InputError("parser_crashed", "crashed")
            return task(file, numbers)

    file = write_pdf(tmp_path / "three.pdf", ["one", "two", "three"])
    pages = await text_pass.read_range(DiesOnPageTwo(), file, range(1, 4))
    assert [(page.text, page.source) for page in pages] == [("one", "text"), ("", "unreadable"), ("three", "text")]


async def test_a_broken_title_or_page_does_not_cost_the_file(settings, tmp_path):
    file = write_pdf(tmp_path / "odd.pdf", ["Good words", "Lost words"])
    pdf = pdfium.PdfDocument(file.read_bytes().replace(b"/Title (untitled)", b"/Title <FEFFD83D>"))
    pdf[1].set_cropbox(5000, 5000, 6000, 6000)
    pdf.save(file)
    [document] = (await Workspace(settings).open(file)).documents
    assert (document.pages[0].text, document.unreadable_pages) == ("Good words", [2])

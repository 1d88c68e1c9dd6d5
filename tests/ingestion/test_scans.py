from importlib.resources import files

import numpy as np
import pypdfium2 as pdfium
import pytest

from pagehound.ingestion import ocr
from pagehound.ingestion.text_layer import read_text_layers
from pagehound.local import Workspace
from pagehound_core.citations.quotes import boxes_of, find_quote
from pagehound_core.documents.rendering import draw
from tests.support.font_maps import write_mapped_pdf
from tests.support.pdfs import write_pdf
from tests.support.scans import picture_of, worn, write_scan

LINES = ["The pump was tested on 4 March.", "It moved 9,412 litres an hour.", "No leak was found."]
TEXTS = [(40, 60 + 18 * row, line) for row, line in enumerate(LINES)]
PROSE = [
    "The board reviewed every contract signed during the winter and found that",
    "several suppliers had raised their prices without giving written notice,",
    "which the purchasing manager promised to discuss before autumn begins.",
]


@pytest.fixture(scope="module")
def read(settings):
    """One workspace, so that the OCR models are loaded once."""
    workspace = Workspace(settings)

    async def first_page(file):
        return (await workspace.open(file)).documents[0].pages[0]

    return first_page


def ink_of(image):
    rows, columns = np.nonzero(np.asarray(image.convert("L")) < 128)
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / np.tile(image.size, 2)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, 3, -4, 92])
async def test_a_turned_scan_is_read_in_order_with_boxes_on_its_words(read, tmp_path, degrees):
    scan, line = (picture_of(texts).rotate(degrees, expand=True, fillcolor=255) for texts in (TEXTS, TEXTS[1:2]))
    page = await read(write_scan(tmp_path / "scan.pdf", worn(scan)))
    assert (page.source, page.text.splitlines()) == ("ocr", LINES)
    [span] = find_quote(LINES[1], page.text)
    assert boxes_of(page, span)[0] == pytest.approx(ink_of(line), abs=0.02)


def test_an_upright_scan_has_each_line_read_once(tmp_path, monkeypatch):
    calls, read_line = [], ocr.read_line
    monkeypatch.setattr(ocr, "read_line", lambda *arguments: calls.append(1) or read_line(*arguments))
    file = write_scan(tmp_path / "scan.pdf", picture_of(TEXTS))
    ocr.recognise(file, *read_text_layers(file, range(1, 2)))
    assert len(calls) == len(LINES)


async def test_a_rotated_and_cropped_scan_has_boxes_on_its_words(read, tmp_path):
    pdf = pdfium.PdfDocument(write_scan(tmp_path / "scan.pdf", picture_of(TEXTS[:1])))
    pdf[0].set_rotation(270)
    pdf[0].set_cropbox(25, 90, 330, 280)
    pdf.save(tmp_path / "cropped.pdf")
    page = await read(tmp_path / "cropped.pdf")
    [span] = find_quote(LINES[0], page.text)
    shown = draw(pdfium.PdfDocument(tmp_path / "cropped.pdf")[0], 800)
    assert boxes_of(page, span)[0] == pytest.approx(ink_of(shown), abs=0.03)


async def test_scanned_columns_are_read_in_turn_and_a_skewed_table_row_by_row(read, tmp_path):
    left = ["The river rose in the night", "and covered the low road", "before the town was awake."]
    right = ["By noon the water had gone", "and the market was opened", "as on any other Saturday."]
    rows = [("Northern district office", "1,204", "87"), ("Southern district office", "3,550", "19")] * 2
    texts = [(30, 20, "A report on the flood of last spring and on what it cost")]
    texts += [(x, 50 + 15 * row, line) for x, side in ((30, left), (215, right)) for row, line in enumerate(side)]
    texts += [(30, 110, "The table below gives the claims made in each of the districts.")]
    texts += [
        (x, 140 + 16 * n, cell) for n, row in enumerate(rows) for x, cell in zip((30, 240, 340), row, strict=True)
    ]
    page = await read(write_scan(tmp_path / "scan.pdf", picture_of(texts).rotate(2.5, fillcolor=255)))
    assert page.text.splitlines()[1:7] == left + right
    assert page.text.splitlines()[8:] == [" ".join(row) for row in rows]


@pytest.mark.parametrize(("stamp_lines", "strips"), [(1, 1), (5, 1), (1, 12)])
async def test_a_stamp_does_not_hide_the_scan_under_it(read, tmp_path, stamp_lines, strips):
    stamp = [(30, 230 + 8 * row, f"Copy {row} is filed by the clerk of the court") for row in range(stamp_lines)]
    page = await read(write_scan(tmp_path / "scan.pdf", picture_of(TEXTS), strips=strips, overprint=stamp))
    assert page.text.splitlines() == LINES + [words for _, _, words in stamp]


async def test_a_scan_with_an_invisible_text_layer_is_not_read_twice(read, tmp_path):
    page = await read(write_scan(tmp_path / "scan.pdf", picture_of(TEXTS), overprint=TEXTS, invisible=True))
    assert (page.source, page.text.splitlines()) == ("text", LINES)


@pytest.mark.parametrize("shift", [0xE000, 3, -29])
async def test_a_broken_font_map_is_read_from_the_picture(read, tmp_path, shift):
    meanings = {code: chr(code + shift) for code in range(33, 123)}
    page = await read(write_mapped_pdf(tmp_path / "broken.pdf", [line.encode() for line in PROSE], meanings))
    assert (page.source, page.text.splitlines()) == ("ocr", PROSE)


async def test_odd_words_that_are_really_printed_keep_their_text_layer(read, tmp_path):
    cipher = "\n".join("".join(chr(ord(c) + 1) if c.isalpha() else c for c in line) for line in PROSE)
    page = await read(write_pdf(tmp_path / "cipher.pdf", [cipher]))
    assert (page.source, page.text) == ("text", cipher)


@pytest.mark.parametrize(
    "line",
    ["Выручка компании выросла на 12 процентов в 2024 году", "ارتفعت إيرادات الشركة بنسبة 12 في المائة هذا العام"],
)
async def test_a_scan_in_a_script_that_ocr_lacks_is_listed_as_unreadable(settings, tmp_path, line):
    picture = picture_of([(20, 40, line), (20, 60, line)], font=files("ziafont") / "fonts" / "DejaVuSans.ttf")
    pdf = pdfium.PdfDocument(write_scan(tmp_path / "scan.pdf", picture))
    pdf.import_pages(pdfium.PdfDocument(write_pdf(tmp_path / "cover.pdf", ["A letter"])))
    pdf.save(tmp_path / "both.pdf")
    [document] = (await Workspace(settings).open(tmp_path / "both.pdf")).documents
    assert (document.unreadable_pages, document.pages[0].text) == ([1], "")

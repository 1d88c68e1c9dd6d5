"""Formatting that changes what the text says."""

import openpyxl
import pptx
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from pagehound.local import Workspace
from tests.support.office import paragraph, run, write_docx


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file"


@pytest.fixture
def text(settings, file):
    async def text():
        return (await Workspace(settings).open(file)).documents[0].pages[0].text

    return text


async def test_word_runs(file, text):
    def styled(style, *pieces):
        return "".join(f"<w:r><w:rPr><w:{style}/></w:rPr><w:t>{piece}</w:t></w:r>" for piece in pieces)

    fee = styled("strike", "$4", "0") + styled('strike w:val="false"', " $55")
    write_docx(file, paragraph(run("Fee ") + fee + styled('vertAlign w:val="superscript"', "1,2")))
    assert await text() == "Fee [struck out: $40] $55¹,²"


async def test_slide_runs(file, text):
    deck = pptx.Presentation()
    line = deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text_frame.paragraphs[0]
    for piece, style in [("$40", {"strike": "sngStrike"}), (" $55", {"baseline": "0"}), ("1", {"baseline": "30000"})]:
        (added := line.add_run()).text = piece
        added.font._element.attrib.update(style)
    deck.save(file)
    assert await text() == "[struck out: $40] $55¹"


async def test_workbook_cells(file, text):
    book = openpyxl.Workbook()
    book.active.append([40, CellRichText("55", TextBlock(InlineFont(vertAlign="superscript"), "1"))])
    book.active["A1"].font = Font(strike=True)
    book.save(file)
    assert await text() == "Sheet\n[struck out: 40] 55¹"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<p><s>$20</s> $15</p>", "[struck out: $20] $15"),
        ('<p><span style="text-decoration: line-through">$20</span> $15</p>', "[struck out: $20] $15"),
        ('<p>250<sup><a href="#n">2</a></sup> at 10<sup>-3</sup> on 1<sup>st</sup></p>', "250² at 10⁻³ on 1st"),
        ("<p><input type=checkbox checked>Driver <input type=radio>Smoker</p>", "[x] Driver [ ] Smoker"),
        ("<p>Colour: <select><option>Red<option selected>Blue</select></p>", "Colour: Blue"),
        ("# A\n\n~~30~~ 60", "A\n[struck out: 30] 60"),
        (
            "# A\n\n<b>Put</b> <your-token> in List<String> or <title>.",
            "A\nPut <your-token> in List<String> or <title>.",
        ),
        ("# A\n\n```\nx = 1\ny = 2\n```", "A\nx = 1\ny = 2"),
        ("---\ntitle: Runbook\nowner: Dana Fox\n---\n# A", "title: Runbook\nowner: Dana Fox\nA"),
    ],
)
async def test_html_and_markdown(file, text, content, expected):
    file.write_text(content)
    assert await text() == expected

import base64
import io

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import pagehound
from pagehound.explorer.desk import Desk
from pagehound.explorer.opening import opening
from pagehound.explorer.outline_view import outline_text
from pagehound.local import Workspace
from pagehound_core.documents.blocks import Block
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.types import WHOLE_PAGE, Document, Outline, Page, Section
from pagehound_core.state import Allowance, QuestionState
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import calls, decides, keeps, reports


@pytest.fixture
def use(model, model_settings, sample_report):
    """Makes the calls in one turn. Gives their replies and the images that they added."""

    def run(*named_arguments, file=sample_report):
        model.script(explorer=[calls(*named_arguments), reports()], refiner=[keeps()], reflector=[decides("explore")])
        pagehound.ask("Who sits on the board?", file, settings=model_settings, budget=pagehound.Budget(rounds=1))
        before, after = model.asked("explorer")
        replies = [message["content"] for message in after.body["messages"] if message["role"] == "tool"]
        added = after.images[len(before.images) :]
        return replies, [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in added]

    return run


def test_several_calls_in_one_turn_show_both_page_numbers(use):
    (found, read, section, result), _ = use(
        ("search", {"query": "laboratory certificate"}),
        ("read_pages", {"pages": [10]}),
        ("read_section", {"title": "glossary"}),
        ("calculate", {"expression": "33,690 + (4,625)"}),
    )
    assert "page 16 (printed 13)" in found
    assert "page 10 (printed 7)" in read
    assert "Revenue | 184,250 | 171,900" in read
    assert "page 20 (printed 17)" in section
    assert result == "29065"


def test_a_table_is_read_across_its_page_break(use):
    [table], _ = use(("read_table", {"page": 12}))
    assert "Reservoir | Region | Capacity | Storage 2024 | Storage 2025" in table
    on_11, on_12 = table.split("Rows on page 12 (printed 9)")
    assert "(in million litres)" in on_11
    assert "Alder Creek | North | 12,400" in on_11
    assert "Wren Hollow | South | 7,300" in on_12


def test_exact_search_counts_every_match(use, model, tmp_path):
    file = write_pdf(tmp_path / "pumps.pdf", ["A pump, a Pump and pumpkins."] * 40)
    [reply], _ = use(("find_exact", {"text": "pump"}), file=file)
    assert "Total: 80, on 40 pages." in reply
    assert "40 (2)" in reply
    assert "found 80× in all" in model.asked("refiner")[0].text


def test_pages_and_close_ups_are_sent_as_pictures(use):
    _, (page, close_up) = use(("view_page", {"page": 8}), ("zoom", {"page": 8, "region": [0, 250, 1000, 500]}))
    assert page.size == (725, 1024)
    assert close_up.width == pytest.approx(1500, abs=2)
    assert close_up.width / close_up.height == pytest.approx(595 / (842 / 4), rel=0.01)


def test_mistakes_are_explained(use):
    replies, images = use(
        ("view_page", {"page": 21}),
        ("read_pages", {"pages": [1], "document": 2}),
        ("zoom", {"page": 1, "region": [500, 500, 100, 100]}),
        ("calculate", {"expression": "1 / 0"}),
    )
    expected = ["from 1 to 20", "no document 2", "x0, y0, x1, y1", "divides by zero"]
    assert all(words in reply for words, reply in zip(expected, replies, strict=True))
    assert not images


def test_the_outline_of_a_huge_document_fits_and_reaches_its_end():
    sections = [
        Section(title=f"Heading {page}", level=1 if page % 50 == 1 else 2, first_page=page, last_page=page)
        for page in range(1, 2001)
    ]
    pages = [Page(number=number, width=1, height=1) for number in range(1, 2001)]
    text = outline_text(Document(pages=pages, outline=Outline(sections=sections), passes={}), 3000)
    assert len(text) < 3100
    assert "Heading 1951" in text


@pytest.fixture
def sales(tmp_path):
    return write_pdf(tmp_path / "sales.pdf", ["Sales rose."] * 3)


async def opening_pictures(settings, file, question, **of_each_page):
    """The last page is taken for the likeliest."""

    async def announce(line):
        pass

    corpus = await Workspace(settings).open(file)
    [document] = corpus.documents
    pages = [page.model_copy(update=of_each_page) for page in document.pages]
    corpus.documents = [document.model_copy(update={"pages": pages})]
    desk = Desk(corpus, Allowance(images=12, characters=50_000), announce)
    selected = [PageRef(1, page.number) for page in reversed(pages)]
    await opening(QuestionState(question=question, documents=corpus.refs, selected=selected), desk)
    return desk.pictures


async def test_close_ups_are_of_the_likeliest_pages_and_do_not_repeat_each_other(settings, sales):
    boxes = [(0.2, 0.2, 0.4, 0.3), (0.1, 0.1, 0.9, 0.4), (0.1, 0.6, 0.9, 0.8)]
    pictures = await opening_pictures(
        settings, sales, "Sales?", blocks=tuple(Block(kind="chart", box=box) for box in boxes)
    )
    assert [ref.page for ref, box in pictures if box == WHOLE_PAGE] == [3, 2, 1]
    assert [ref.page for ref, box in pictures if box != WHOLE_PAGE] == [3, 3, 2, 2]


@pytest.mark.parametrize(
    ("question", "count"),
    [("What is on the cover?", 3), ("Which infographic?", 3), ("Who designed the geographic coverage of silicon?", 0)],
)
async def test_pages_of_text_come_as_pictures_only_for_a_question_about_looks(settings, sales, question, count):
    assert len(await opening_pictures(settings, sales, question)) == count


@pytest.mark.parametrize(("lines_of_prose", "count"), [(1, 0), (20, 1)])
async def test_a_table_accounts_for_the_shapes_on_a_page_that_it_fills(settings, tmp_path, lines_of_prose, count):
    canvas = Canvas(str(file := tmp_path / "stock.pdf"))
    for row in range(12):
        for x, cell in [(72, f"Depot {chr(65 + row)}"), (300, str(100 + row)), (400, str(200 + row))]:
            canvas.drawString(x, 760 - 16 * row, cell)
    for row in range(lines_of_prose):
        canvas.drawString(72, 400 - 16 * row, "Stock is counted once a year.")
    canvas.save()
    blocks = (Block(kind="margin", box=(0, 0, 1, 0.05)),)
    assert len(await opening_pictures(settings, file, "Stock?", blocks=blocks, drawings=12)) == count

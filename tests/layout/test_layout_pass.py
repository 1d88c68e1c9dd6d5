import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import httpx2
import pypdfium2 as pdfium
import pytest
from reportlab.pdfgen.canvas import Canvas

from pagehound.explorer.desk import Desk
from pagehound.explorer.opening import opening
from pagehound.explorer.tools.read_table import read_table
from pagehound.ingestion.layout import flash, layout_pass
from pagehound.ingestion.layout.server import connect
from pagehound.local import Workspace
from pagehound_core.documents.blocks import is_centred_in
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.tables import table_context, tables_on
from pagehound_core.documents.types import WHOLE_PAGE
from pagehound_core.errors import InputError, ModelError, ModelUnavailableError
from pagehound_core.settings import Settings
from tests.support.mineru_server import mineru_server
from tests.support.pdfs import write_pdf

KEY = "layout-test-key"


async def read(settings, file, **changes):
    return await Workspace(Settings(home=settings.home, **{"layout": "on"} | changes)).open(file)


@pytest.fixture
async def laid_out(settings, survey_pdf):
    corpus = await read(settings, survey_pdf)
    assert not corpus.warnings
    return corpus


@pytest.fixture(scope="module")
def mineru_url(settings, tmp_path_factory):
    with mineru_server(settings.downloads, tmp_path_factory.mktemp("mineru"), KEY) as url:
        yield url


def desk_for(corpus, images=12):
    async def announce(line):
        pass

    return Desk(corpus, SimpleNamespace(characters=50_000, images=images), announce)


async def test_the_words_are_those_of_the_text_pass_and_headings_are_added(settings, survey_pdf, laid_out):
    (plain,), (document,) = (await read(settings, survey_pdf, layout="off")).documents, laid_out.documents
    for before, after in zip(plain.pages, document.pages, strict=True):
        placed = [sorted(zip(page.text.split(), page.boxes.tolist(), strict=True)) for page in (before, after)]
        assert placed[0] == placed[1]
    assert not plain.outline.sections
    assert [section.title for section in document.outline.sections] == ["Survey Method", "Stock Levels"]
    assert "MinerU flash" in document.passes["layout"]
    (chart,) = (block for block in document.pages[3].blocks if block.kind == "figure" and not block.is_decoration)
    assert chart.caption == "Figure 1: Deliveries by day"


async def test_a_table_keeps_its_header_over_a_page_break(laid_out):
    (document,) = laid_out.documents
    start = document.pages[2].text.index("548")
    context = table_context(document, 3, start, start + 3)
    assert (context.caption, context.row_label) == ("Table 1: Stock by depot", "Depot 48")
    assert [(cell.column, cell.value) for cell in context.cells] == [("Barrels", "548")]
    written = await read_table(SimpleNamespace(deps=desk_for(laid_out)), 2)
    columns, second_page, third_page = written.split("Rows on")
    assert "Depot | Crates | Barrels" in columns
    assert "Depot 0 | 100 | 500" in second_page
    assert "Depot 44 |  | 544" in third_page


async def test_a_wrapped_cell_is_one_cell(laid_out):
    (table,) = tables_on(laid_out.documents[0], 4)
    cells = [(table.column_of(cell), cell.text) for cell in table.rows[0]]
    assert cells == [("Role", "Keeper"), ("Duty", "Counts the stock"), ("Place", "North yard")]


async def test_a_logo_earns_no_picture_and_a_busy_page_earns_close_ups(settings, survey_pdf, laid_out):
    async def pictures(corpus, *pages):
        desk, selected = desk_for(corpus), [PageRef(1, page) for page in pages]
        await opening(
            SimpleNamespace(
                earlier=[], answer_type=None, question="How much stock?", guidance=None, selected=selected, without=[]
            ),
            desk,
        )
        return [(ref.page, box == WHOLE_PAGE) for ref, box in desk.pictures]

    assert await pictures(await read(settings, survey_pdf, layout="off"), 1) == [(1, True)]
    assert await pictures(laid_out, 1, 4) == [(4, True), (4, False), (4, False)]


@pytest.mark.parametrize("rotation", [0, 90, 180])
async def test_blocks_land_on_the_words_of_a_cropped_and_turned_page(settings, tmp_path, rotation):
    canvas = Canvas(str(tmp_path / "turned.pdf"), pagesize=(900, 900), invariant=True)
    canvas.setPageRotation(rotation)
    canvas.setCropBox((160, 40, 880, 760))
    canvas.translate(450, 450)
    canvas.rotate(rotation)
    for row in range(6):
        canvas.drawString(-200, 200 - 14 * row, "The depots were surveyed in spring, and each reported its stock.")
    canvas.save()
    (page,) = (await read(settings, tmp_path / "turned.pdf")).documents[0].pages
    texts = [block.box for block in page.blocks if block.kind != "figure"]
    assert len(page.boxes) == 66
    assert all(any(is_centred_in(word, box) for box in texts) for word in page.boxes.tolist())


def crash_on_a_short_range(pdf):
    return os._exit(1) if len(pdfium.PdfDocument(pdf)) < 5 else flash.parse(pdf)


async def test_a_range_that_crashes_costs_only_its_layout(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(layout_pass, "flash", SimpleNamespace(parse=crash_on_a_short_range, program=flash.program))
    file = write_pdf(tmp_path / "long.pdf", [f"This is the text of sheet {n} in a long file." for n in range(22)])
    (document,) = (await read(settings, file)).documents
    assert [page.number for page in document.pages if not page.blocks] == [21, 22]
    assert "sheet 21" in document.pages[21].text
    assert "failed on pages 21" in document.passes["layout"]


def test_without_mineru_the_pass_is_left_out_unless_it_was_asked_for(monkeypatch):
    monkeypatch.setattr(layout_pass, "find_spec", lambda name: None)
    assert layout_pass.recipe(Settings()) is None
    with pytest.raises(InputError, match="PAGEHOUND_LAYOUT_URL"):
        layout_pass.recipe(Settings(layout="on"))


async def test_minerus_server_agrees_with_the_cpu_route_and_lists_no_file_after(
    settings, survey_pdf, laid_out, mineru_url
):
    corpus = await read(settings, survey_pdf, layout_url=mineru_url, layout_api_key=KEY)
    assert not corpus.warnings
    assert corpus.documents[0].passes["layout"].startswith("MinerU flash (mineru-")
    assert corpus.documents[0].pages == laid_out.documents[0].pages
    assert httpx2.get(f"{mineru_url}/v1/files", headers={"Authorization": f"Bearer {KEY}"}).json()["data"] == []


async def test_the_servers_refusals_name_their_cause(mineru_url):
    async with connect(Settings(layout_url=mineru_url, layout_api_key="wrong")) as server:
        with pytest.raises(ModelError, match="PAGEHOUND_LAYOUT_API_KEY"):
            await server.parse(b"%PDF-", "flash")
    async with connect(Settings(layout_url=mineru_url, layout_api_key=KEY)) as server:
        with pytest.raises(InputError, match="failed on it"):
            await server.parse(b"%PDF-1.4 and no more", "flash")


@contextmanager
def answering(status, body=b""):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if status:
                self.send_response(status)
                self.send_header("Location", "/elsewhere")
                self.end_headers()
                self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield Settings(layout_url=f"http://127.0.0.1:{http.server_port}"), asked
        http.shutdown()


@pytest.mark.parametrize(
    ("status", "error"),
    [(307, ModelError), (200, ModelError), (503, ModelUnavailableError), (0, ModelUnavailableError)],
)
async def test_an_outage_can_be_retried_and_a_redirect_is_not_followed(status, error):
    with answering(status) as (settings, asked), pytest.raises(ModelError) as raised:
        async with connect(settings) as server:
            await server.best_tier()
    assert (type(raised.value), asked) == (error, ["/v1/tiers"])


async def test_the_best_tier_on_offer_is_chosen():
    with answering(200, b'{"data": [{"id": "flash"}, {"id": "standard"}, {"id": "basic"}]}') as (settings, _):
        async with connect(settings) as server:
            assert (await server.best_tier())[0] == "standard"

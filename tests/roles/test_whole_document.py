"""Inventories, contact sheets and sweeps; and the two ways in which a model helps to choose pages."""

import asyncio
import base64
import io
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import pagehound
from pagehound import Budget, Settings, loop
from pagehound.local import Workspace
from pagehound_core.llm import open_endpoints
from pagehound_core.state import QuestionState
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import calls, decides, keeps, reports, says

BURSTS = (2, 9, 10, 29)
SWEEP = calls(("sweep", {"find": "bursts", "first_page": 1, "last_page": 99, "pictures": False}))


@pytest.fixture
def log(tmp_path):
    return write_pdf(
        tmp_path / "log.pdf", [f"Day {n}: {'a main burst' if n in BURSTS else 'calm'}." for n in range(1, 31)]
    )


def honest_sweeper(request):
    found = re.findall(r"Day (\d+): a main burst", request.text)
    return says(
        {
            "quotes": [
                {"page": int(n), "quote": f"Day {n}: a main burst", "fact": "A burst."} for n in dict.fromkeys(found)
            ]
        }
    )


def count(model, model_settings, log, answer, sweeper=honest_sweeper, **options):
    closing = says({})
    model.script(
        explorer=[SWEEP, lambda request: closing if "response_format" in request.body else reports()],
        sweeper=[sweeper],
        refiner=[keeps("e1")],
        reflector=[decides("answer", answer, "e1")],
    )
    return pagehound.ask("How many bursts were there?", log, settings=model_settings, **options)


def test_a_sweep_is_counted_by_code_and_states_its_coverage(model, model_settings, log):
    result = count(model, model_settings, log, "4")
    assert (result.status, result.coverage.read[0].pages) == ("answered", list(range(1, 31)))
    assert (
        result.citations[0].fact == "Pages 1-30 were each checked for “bursts”: 4 found in all. Pages (4): 2, 9-10, 29."
    )
    assert len(model.asked("sweeper")) == 5
    assert count(model, model_settings, log, "5", budget=Budget(rounds=1)).status == "inconclusive"


def test_a_sweep_keeps_to_the_budget_and_says_what_it_left_out(model, model_settings, log):
    result = count(model, model_settings, log, "3", budget=Budget(model_calls=6))
    assert result.usage.model_calls == len(model.requests) == 6
    assert result.citations[0].fact.startswith("Pages 1-12 were each checked")
    assert "Not covered, for want of budget or of a usable reply: pages 13-30" in model.asked("explorer")[1].text


def test_pages_with_an_invented_item_count_as_not_covered(model, model_settings, log):
    def inventive(request):
        invented = says({"quotes": [{"page": 20, "quote": "Day 20: a flood", "fact": "A flood."}]})
        return invented if "Day 20" in request.text else honest_sweeper(request)

    assert count(model, model_settings, log, "4", inventive).citations[0].fact.startswith("Pages 1-18, 25-30 were")


def test_an_inventory_and_contact_sheets_cover_a_range(model, model_settings, sample_report):
    everything = {"first_page": 1, "last_page": 20}
    seen = {"page": 20, "region": [0, 0, 1000, 1000], "fact": "A page of text"}
    model.script(
        explorer=[
            calls(("inventory", everything | {"kind": "tables"}), ("contact_sheet", everything)),
            reports(visual_facts=[seen]),
        ],
        refiner=[keeps("e1")],
        reflector=[decides("answer", "Text", "e1")],
    )
    assert pagehound.ask("When did the plant open?", sample_report, settings=model_settings).citations[0].page == 20
    before, after = model.asked("explorer")
    assert "page 11 (printed 8): Table 2: Reservoir capacity" in after.text
    assert "page 12 (printed 9): (possible)" not in after.text
    assert re.search(r"a table or part of one: .*\b1[01]-12\b", after.text)
    sheets = [
        Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in after.images[len(before.images) :]
    ]
    assert [round(sheet.height / sheets[1].height) for sheet in sheets] == [4, 1]


def test_thumbnails_support_an_absence_that_says_so(model, model_settings, tmp_path):
    file = write_pdf(tmp_path / "log.pdf", [f"Day {n}." for n in range(20)])
    absences = [{"pages": list(range(1, last + 1)), "looked_for": "a map"} for last in (10, 20)]
    model.script(
        explorer=[calls(("contact_sheet", {"first_page": 1, "last_page": 10})), reports(absences=absences)],
        refiner=[keeps("e1")],
        reflector=[decides("answer", "0", "e1")],
    )
    result = pagehound.ask("How many maps are there?", file, settings=model_settings)
    [absence] = result.coverage.absences
    assert (result.answer, absence.pages) == ("0", list(range(1, 11)))
    assert "judged from thumbnails" in absence.looked_for
    assert "e2" not in model.asked("refiner")[0].text


@pytest.mark.parametrize(("without", "first_page"), [([], 7), (["reranking"], 1)])
async def test_a_model_reorders_close_candidates_by_their_summaries(
    model, model_settings, tmp_path, without, first_page
):
    corpus = await Workspace(model_settings).open(write_pdf(tmp_path / "same.pdf", ["Annual figures."] * 9))
    pages = [page.model_copy(update={"summary": f"Line {page.number}."}) for page in corpus.documents[0].pages]
    corpus.documents = [corpus.documents[0].model_copy(update={"pages": pages})]
    corpus.similarity = lambda query: asyncio.sleep(0, np.full(9, 0.5))
    model.script(
        **{
            "page ranker": [
                lambda request: says({"best": [int(re.search(r"(\d+)\. page 7: Line 7", request.text)[1]), 99]})
            ]
        }
    )
    state = QuestionState(question="Which?", documents=corpus.refs, without=without)
    async with open_endpoints(model_settings) as endpoints:
        state, _ = await loop.advance("select", state, corpus, endpoints, lambda line: asyncio.sleep(0))
    assert (state.selected[0].page, len(state.selected)) == (first_page, 5)


class Pooling(BaseHTTPRequestHandler):
    """Speaks vLLM's pooling protocol. A picture's vectors are its colours, and a text's the colour that it names."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        assert (self.path, body["task"]) == ("/pooling", "token_embed")
        if "messages" in body:
            url = body["messages"][0]["content"][0]["image_url"]["url"]
            picture = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).resize((2, 2))
            vectors = np.asarray(picture).reshape(4, 3).tolist()
        else:
            vectors = [[float(colour in body["input"]) for colour in ("red", "green", "blue")]]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": [{"data": vectors}]}).encode())

    def log_message(self, *args):
        pass


def test_visual_retrieval_finds_a_page_that_the_text_cannot_tell_apart(settings, tmp_path):
    canvas = Canvas(str(tmp_path / "paint.pdf"))
    for page in range(1, 21):
        canvas.setFillColor({3: "red", 18: "blue"}.get(page, "lightgrey"))
        canvas.rect(0, 0, 600, 850, fill=True)
        canvas.drawString(72, 72, "A sample of our paint on a wall.")
        canvas.showPage()
    canvas.save()
    with ThreadingHTTPServer(("127.0.0.1", 0), Pooling) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        seeing = Settings(home=settings.home, visual_url=f"http://127.0.0.1:{server.server_port}/v1")
        best = [
            pagehound.search(f"{colour} paint", tmp_path / "paint.pdf", settings=seeing)[0].page
            for colour in ("red", "blue")
        ]
        server.shutdown()
    assert best == [3, 18]
    assert pagehound.search("blue paint", tmp_path / "paint.pdf", settings=settings)[0].page != 18

import threading
import time

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import pagehound
from pagehound.captioning import caption_pass
from pagehound.file_cache import FileCache
from pagehound.local import Workspace, blocking
from pagehound_core.documents.blocks import Block
from pagehound_core.llm import open_endpoints
from pagehound_core.reading import Reading
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, fails, keeps, reports, says


def describe(request):
    schema = request.body["response_format"]["json_schema"]["name"]
    if schema == "Nature":
        return says({"document_type": "field guide", "topic": "Waterworks."})
    if schema == "SectionTopics":
        return says({"sections": [{"number": 0, "topic": "pumping"}, {"number": 99, "topic": "nowhere"}]})
    return says(
        {"description": "A photograph of a heron." if "Sheet 3" in request.text or request.images else "Prose."}
    )


@pytest.fixture
def captioning(model, tmp_path):
    model.script(captioner=[describe])
    own = {"home": tmp_path / "home", "captioning_model_url": model.url, "captioning_model": "first", "layout": "off"}
    return lambda **changes: pagehound.Settings(**own | {"model_retries": 0} | changes)


@pytest.fixture
def guide(tmp_path):
    return write_pdf(tmp_path / "guide.pdf", ["Item 1. Pumps\nSheet 1", *(f"Sheet {n}" for n in range(2, 21))])


def read(settings, file):
    return blocking(Workspace(settings).open)(file)


def test_it_writes_the_schema_memory_and_sends_no_picture_of_plain_text(model, captioning, guide):
    [document] = read(captioning(), guide).documents
    assert (document.passes["captions"], document.outline.document_type) == ("first", "field guide")
    assert [section.topic for section in document.outline.sections] == ["pumping"]
    assert [page.summary for page in document.pages[1:3]] == ["Prose.", "A photograph of a heron."]
    assert (len(model.requests), any(request.images for request in model.requests)) == (22, False)


def test_a_caption_is_found_and_shown_as_a_models_but_never_quoted(model, captioning, guide):
    [hit] = pagehound.search("heron", guide, top=1, settings=captioning())
    assert (hit.page, hit.snippet) == (3, "Sheet 3")
    model.script(
        explorer=[reports((3, "A photograph of a heron."))],
        refiner=[keeps("e1")],
        reflector=[decides("answer", "A heron", "e1")],
    )
    result = pagehound.ask(
        "Is there a heron?", guide, settings=captioning(model_url=model.url), budget=pagehound.Budget(rounds=1)
    )
    assert result.status == "inconclusive"
    assert not any("heron" in citation.quote for citation in result.citations)
    shown = model.asked("explorer")[0].text
    assert 'never quote it">\nA photograph of a heron.' in shown
    assert "field guide" in shown


async def test_a_repeated_picture_is_described_once(model, captioning, tmp_path):
    canvas, logo = Canvas(str(tmp_path / "logos.pdf")), ImageReader(Image.linear_gradient("L").convert("RGB"))
    for number in range(4):
        canvas.drawImage(logo, 150, 400, 250, 250)
        for line in range(12):
            canvas.drawString(
                72, 330 - 16 * line, f"Sheet {number} says that the pumps were serviced on time once more."
            )
        canvas.showPage()
    canvas.save()
    settings = captioning(captions="off")
    library, [ref] = FileCache(settings, print).library, (await Workspace(settings).open(tmp_path / "logos.pdf")).refs
    # MinerU's CPU tier drops a recurring picture by itself, so its block is put in here.
    blocks, plain = (Block(kind="figure", box=(0.25, 0.22, 0.68, 0.53)),), await library.document(ref)
    ref = ref.model_copy(update={"revision": 2})
    await library.add(
        ref, plain.model_copy(update={"pages": [page.model_copy(update={"blocks": blocks}) for page in plain.pages]})
    )
    async with open_endpoints(settings) as endpoints:
        reading = Reading(library, endpoints, ref, "drafts")
        await caption_pass.do_part(reading, 0)
        document = await caption_pass.join(reading)
    figures = [block.description for page in document.pages for block in page.blocks if block.kind == "figure"]
    assert figures == ["A photograph of a heron."] * 4
    assert sum(bool(request.images) for request in model.requests) == 1


def test_calls_overlap_within_the_limit(model, captioning, guide):
    open_calls, most, lock = set(), [], threading.Lock()

    def slowly(request):
        with lock:
            open_calls.add(id(request))
            most.append(len(open_calls))
        time.sleep(0.1)
        open_calls.discard(id(request))
        return describe(request)

    model.script(captioner=[slowly])
    read(captioning(captioning_concurrency=3), guide)
    assert max(most) == 3


def test_a_failed_pass_is_named_and_its_finished_calls_are_not_repeated(model, captioning, guide):
    model.script(captioner=[describe] * 12 + [fails(503, "restarting")])
    corpus = read(captioning(captioning_concurrency=1), guide)
    assert (list(corpus.documents[0].passes), "captions pass failed" in corpus.warnings[0]) == (["text"], True)
    model.requests.clear()
    model.script(captioner=[describe])
    assert read(captioning(), guide).warnings == []
    assert len(model.requests) == 22 - 12


def test_a_reply_that_stays_invalid_costs_one_caption(model, captioning, guide):
    model.script(captioner=[lambda request: says("{") if "Sheet 7\n" in request.text else describe(request)])
    assert [page.number for page in read(captioning(), guide).documents[0].pages if not page.summary] == [7]


def test_another_model_makes_another_revision_and_the_old_one_stays(model, captioning, guide):
    corpora = [read(captioning(captioning_model=name), guide) for name in ("first", "better", "first")]
    made = [(corpus.refs[0].revision, corpus.documents[0].passes["captions"]) for corpus in corpora]
    assert made == [(2, "first"), (3, "better"), (2, "first")]

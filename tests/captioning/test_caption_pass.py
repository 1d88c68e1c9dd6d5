"""The captions pass, on a scripted model."""

import asyncio
import base64
import io
import re
import threading
import time

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import pagehound
from pagehound.captioning import caption_pass
from pagehound.explorer.desk import NOT_TO_QUOTE
from pagehound.explorer.outline_view import LEGEND, outline_text, part_text
from pagehound.local import Workspace
from pagehound_core.corpus import Library
from pagehound_core.documents.blocks import Block
from pagehound_core.documents.types import Document, DocumentRef, Outline, Page, Section
from pagehound_core.errors import InputError, ModelError, ModelUnavailableError
from pagehound_core.llm import open_endpoints
from pagehound_core.objects import FolderStore
from pagehound_core.reading import Reading
from pagehound_core.settings import Settings
from tests.support.pdfs import page_of, write_pdf
from tests.support.scripted_model import calls, decides, fails, keeps, reports, says

ZEBRA = "A zebra drinks at a waterhole."
LOGO, CHART = (0.8, 0.0, 1.0, 0.1), (0.1, 0.5, 0.9, 0.9)


def colour_in(request):
    image = Image.open(io.BytesIO(base64.b64decode(request.images[0].partition(",")[2])))
    middle = image.getpixel((image.width // 2, image.height // 2))
    return ["red", "green", "blue"][middle.index(max(middle))]


def describe(request):
    if "label sections" in request.text:
        numbers = [*map(int, re.findall(r'<section number="(\d+)"', request.text)), 99_999]
        return says({"sections": [{"number": number, "topic": f"topic {number}"} for number in numbers]})
    if "what a document is" in request.text:
        return says({"document_type": "field guide", "topic": "Wildlife of the plains."})
    if "Describe this picture" in request.text:
        return says({"description": f"A {colour_in(request)} shape."})
    if page := re.search(r"<page>\n(.*)", request.text):
        return says({"description": ZEBRA if request.images else f"About\n{page[1]}"})
    return says({"description": "A table of prices."})


def write_illustrated(path, colours):
    """Each page has the same red logo, and a chart if it is given a colour."""
    canvas = Canvas(str(path), pagesize=(600, 800), invariant=True)
    for number, colour in enumerate(colours, 1):
        canvas.drawString(72, 650, f"Notes from day {number} of the trip.")
        canvas.setFillColor("red")
        canvas.rect(490, 730, 100, 60, fill=True)
        if colour:
            canvas.drawImage(ImageReader(Image.new("RGB", (8, 8), colour)), 60, 80, 480, 320)
        canvas.showPage()
    canvas.save()
    return path


@pytest.fixture
def configured(model, tmp_path):
    model.script(captioner=[describe])
    return lambda **more: Settings(home=tmp_path, captioning_model_url=model.url, layout="off", model_retries=0, **more)


@pytest.fixture
def read(configured, tmp_path):
    """Runs the pass over pages made by hand. Running it again is a restart: only the store is shared."""

    async def run(pages, sections=(), pdf=None, name="d", **more):
        settings = configured(**more)
        library = Library(FolderStore(tmp_path), settings)
        ref = DocumentRef(id=name, name=name, revision=1, prefix=name)
        await library.add(ref, Document(pages=pages, outline=Outline(sections=sections), passes={"text": "t"}))
        if pdf:
            await library.objects.put_file(ref.source_key, pdf)
        async with open_endpoints(settings) as endpoints:
            reading = Reading(library, endpoints, ref, f"{name}/drafts")
            parts = range(await caption_pass.plan(reading))
            for start in parts[::2]:
                await asyncio.gather(*(caption_pass.do_part(reading, index) for index in parts[start : start + 2]))
            return await caption_pass.join(reading)

    return run


def plain_pages(count):
    return [page_of(f"Entry {number}", number) for number in range(1, count + 1)]


def test_without_an_endpoint_the_pass_is_off_or_an_error():
    assert caption_pass.recipe(Settings()) is None
    with pytest.raises(InputError, match="PAGEHOUND_CAPTIONING_MODEL_URL"):
        caption_pass.recipe(Settings(captions="on"))


async def test_blocks_pages_and_sections_are_described_and_a_logo_only_once(read, model, tmp_path):
    colours = [None, "green", *[None] * 7, "blue"]
    pages = [
        page.model_copy(
            update={"blocks": (Block(kind="figure", box=LOGO), *[Block(kind="chart", box=CHART)] * bool(colour))}
        )
        for page, colour in zip(plain_pages(10), colours, strict=True)
    ]
    table = (Block(kind="paragraph", box=(0, 0, 1, 0.02)), Block(kind="table", box=(0, 0.02, 1, 0.1)))
    pages[2] = page_of("Prices </page>\nTea 4\nCoffee 5", 3).model_copy(update={"blocks": table})
    sections = [Section(title="Start", level=1, first_page=1, last_page=10)]
    document = await read(pages, sections, write_illustrated(tmp_path / "trip.pdf", colours))

    described = [[block.description for block in page.blocks] for page in document.pages]
    assert described[:3] == [["A red shape."], ["A red shape.", "A green shape."], [None, "A table of prices."]]
    assert described[9] == ["A red shape.", "A blue shape."]
    assert (document.pages[4].summary, document.pages[4].text) == ("About Entry 5", "Entry 5")
    assert (document.outline.document_type, document.outline.sections[0].topic) == ("field guide", "topic 0")
    assert document.passes == {"text": "t", "captions": "scripted"}
    assert sorted(colour_in(request) for request in model.requests if request.images) == ["blue", "green", "red"]
    assert len(model.requests) == 3 + 1 + 10 + 2
    assert any("<table>\nTea 4\nCoffee 5" in request.text for request in model.requests)
    assert all(request.text.count("</page>") <= 1 for request in model.requests)
    assert all(request.body["response_format"]["json_schema"]["strict"] for request in model.requests)


async def test_the_limit_on_calls_holds_across_event_loops(read, model):
    running, peaks, lock = set(), [], threading.Lock()

    def slowly(request):
        with lock:
            running.add(id(request))
            peaks.append(len(running))
        time.sleep(0.2)
        running.remove(id(request))
        return describe(request)

    model.script(captioner=[slowly])
    readings = (read(plain_pages(6), name=name, captioning_concurrency=3) for name in "ab")
    await asyncio.gather(*(asyncio.to_thread(asyncio.run, reading) for reading in readings))
    assert max(peaks) == 3


@pytest.mark.parametrize(("status", "error"), [(503, ModelUnavailableError), (401, ModelError)])
async def test_an_outage_or_a_refusal_raises_and_a_restart_repeats_no_finished_call(read, model, status, error):
    def fail_late(request):
        time.sleep(0.3)
        return fails(status, "no")

    model.script(captioner=[describe, describe, describe, fail_late])
    with pytest.raises(error):
        await read(plain_pages(6), captioning_concurrency=1)
    finished = {request.text for request in model.requests[:3]}
    model.script(captioner=[describe])
    document = await read(plain_pages(6))
    assert all(page.summary for page in document.pages)
    assert sum(request.text in finished for request in model.requests) == 3


@pytest.mark.parametrize("bad", [says("not JSON"), says('{"descr', "length")])
async def test_a_reply_that_stays_invalid_costs_one_caption(read, model, bad):
    model.script(captioner=[lambda request: bad if "<page>\nEntry 2" in request.text else describe(request)])
    document = await read(plain_pages(3))
    assert [page.summary for page in document.pages] == ["About Entry 1", None, "About Entry 3"]


async def test_prompts_and_calls_for_the_outline_are_bounded(read, model):
    pages = [page_of("the same long line " * 40 * (number % 5 == 1), number) for number in range(1, 2001)]
    sections = [
        Section(title=f"Heading {at} " * 30, level=1 + (at % 50 > 0), first_page=at + 1, last_page=2000)
        for at in range(0, 2000, 2)
    ]
    document = await read(pages, sections)
    assert max(len(request.text) for request in model.requests) < 20_000
    assert len(model.requests) == 1 + 20 + 1
    assert all(section.topic for section in document.outline.sections if section.level == 1)


def test_a_caption_is_found_and_shown_as_a_models_but_cannot_be_quoted(configured, model, tmp_path):
    file = write_illustrated(tmp_path / "trip.pdf", [None, None, "green", None])
    settings = configured(model_url=model.url)
    best = pagehound.search("zebra", file, settings=settings)[0]
    assert (best.page, best.snippet) == (3, "Notes from day 3 of the trip.")
    assert sum(bool(request.images) for request in model.requests) == 1

    model.script(
        explorer=[calls(("search", {"query": "zebra"}), ("read_section", {"title": "pages 2-3"})), reports((3, ZEBRA))],
        refiner=[keeps("e1")],
        reflector=[decides("answer", "A zebra", "e1")],
    )
    result = pagehound.ask("Which animal drinks?", file, settings=settings, budget=pagehound.Budget(rounds=1))
    assert result.status != "answered"
    assert not any("zebra" in (citation.quote or "") for citation in result.citations)
    opening, tools, repair = model.asked("explorer")[:3]
    assert f"{LEGEND}\nType ~ field guide\nTopic ~ Wildlife of the plains." in opening.text
    assert f'<descriptions note="{NOT_TO_QUOTE}">\n{ZEBRA}' in opening.text
    assert not any("zebra" in page for page in re.findall(r"(?s)<page id.*?</page>", opening.text))
    found, part = (message["content"] for message in tools.body["messages"] if message["role"] == "tool")
    assert f"day 3 of the trip.\n  ({NOT_TO_QUOTE}: {ZEBRA})" in found
    assert re.findall(r"\[(\d)\] ~", part) == ["2", "3"]
    assert "is not in the text of file page 3" in repair.text


async def test_another_model_makes_a_new_revision_and_the_old_one_still_opens(configured, model, tmp_path):
    file = write_pdf(tmp_path / "note.pdf", ["The tide turns at noon."])
    old, new, again = [await Workspace(configured(captioning_model=name)).open(file) for name in ("s", "l", "s")]
    assert [corpus.refs[0].revision for corpus in (old, new, again)] == [2, 3, 2]
    assert [request.body["model"] for request in model.requests] == ["s", "s", "l", "l"]
    library = Library(FolderStore(next(tmp_path.glob("cache-*"))), configured())
    assert [(await library.document(corpus.refs[0])).passes["captions"] for corpus in (old, new)] == ["s", "l"]


def long_document(sections):
    pages = [Page(number=number, width=1, height=1, summary=f"Line {number}. " * 9) for number in range(1, 2001)]
    outline = Outline(document_type="manual", topic="Pumps.", sections=sections)
    return Document(pages=pages, outline=outline, passes={"captions": "m"})


@hypothesis_settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 150)), max_size=12), st.integers(300, 6000))
def test_an_outline_fits_its_room_in_whole_lines(shapes, room):
    sections = [
        Section(title="t" * length, level=level, first_page=page, last_page=page + 5, topic="about it")
        for page, (level, length) in enumerate(shapes * 100, 1)
    ]
    document = long_document(sections)
    for text in (outline_text(document, room), part_text(document, range(1, 900), room)):
        assert len(text) < room
        assert text.startswith(LEGEND)


def test_a_long_outline_keeps_its_chapters_topics_and_opens_to_what_it_left_out():
    sections = [
        Section(title=f"Part {page}", level=1 + (page % 50 != 1), first_page=page, last_page=page, topic=f"on {page}")
        for page in range(1, 2001)
    ]
    whole = outline_text(long_document(sections), 5600)
    assert "Part 1951 [1951] ~ on 1951" in whole
    assert "Part 1977" not in whole
    assert "Part 1977 [1977] ~ on 1977" in part_text(long_document(sections), range(1951, 2001), 4000)

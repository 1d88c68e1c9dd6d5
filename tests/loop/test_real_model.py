"""A real server and a real vision model. The model is tiny: it proves the wiring, not the reasoning."""

import json
from typing import Literal

import pytest
from pydantic import BaseModel
from pydantic_ai import Agent, BinaryContent, NativeOutput
from reportlab.pdfgen.canvas import Canvas

import pagehound
from pagehound.local import Workspace
from pagehound_core.citations.quotes import find_quote
from pagehound_core.llm import open_endpoints
from tests.support.llama_server import smolvlm_server

# So small a model goes on with a JSON list until it is cut off. These tokens are three forms of `},`, and `[],`.
CLOSE_LISTS = {6663: -9, 7950: -9, 24885: -9, 15261: 4}
COME_TO_AN_END = {"logit_bias": CLOSE_LISTS, "frequency_penalty": 0.7, "repeat_last_n": 256}


@pytest.fixture(scope="module")
def llama(settings):
    with smolvlm_server(settings.downloads) as url:
        yield pagehound.Settings(
            home=settings.home,
            model_url=url,
            model_extra_body=json.dumps(COME_TO_AN_END),
            model_max_output_tokens=700,
            layout="off",
        )


def painted(path, colour, text=""):
    canvas = Canvas(str(path), pagesize=(400, 400))
    canvas.setFillColor(colour)
    canvas.rect(0, 0, 400, 400, fill=True)
    canvas.setFillColor("white")
    canvas.drawString(20, 20, text)
    canvas.save()
    return path


class Seen(BaseModel):
    colour: Literal["red", "green", "blue"]


@pytest.mark.parametrize("colour", ["red", "blue"])
async def test_the_model_sees_a_rendered_page_and_keeps_to_a_schema(llama, tmp_path, colour):
    workspace = Workspace(llama)
    corpus = await workspace.open(painted(tmp_path / "page.pdf", colour))
    picture = BinaryContent(await corpus.image(corpus.ref_at(0)), media_type="image/jpeg")
    async with open_endpoints(llama) as endpoints:
        model = await endpoints.model(llama.endpoint("explorer"))
        agent = Agent(model, output_type=NativeOutput(Seen, template=False), model_settings={"temperature": 0})
        assert (await agent.run([picture, "What colour is this image?"])).output.colour == colour


async def test_the_whole_loop_runs_and_cites_only_what_is_on_the_page(llama, tmp_path):
    text = "The reservoir at Wren Hollow holds 7,300 million litres."
    file = painted(tmp_path / "note.pdf", "blue", text)
    question = "How much does the reservoir in the picture hold?"
    result = await pagehound.ask_async(question, file, settings=llama, budget=pagehound.Budget(rounds=1))
    assert "SmolVLM" in result.model
    assert result.usage.model_calls >= 3
    assert result.usage.input_tokens > 1000
    assert all(citation.boxes for citation in result.citations)
    assert all(find_quote(citation.quote, text) for citation in result.citations if citation.kind == "text")

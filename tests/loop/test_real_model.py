"""A real server and a real vision model. The model is tiny: it proves the wiring, not the reasoning."""

import json
from typing import Literal

import pytest
from pydantic import BaseModel
from pydantic_ai import Agent, BinaryContent, NativeOutput
from reportlab.pdfgen.canvas import Canvas

import pagehound
from pagehound.local import Workspace
from pagehound.local_model import serve_local_model
from pagehound_core.llm import open_endpoints
from tests.support import command
from tests.support.llama_server import NAME, smolvlm_settings

# So small a model goes on until it is cut off, so it is steered to the shortest reply that each schema allows.
CLOSING = dict.fromkeys([15261, 4389, 14069, 1270], 100)  # ` [],` ` []` `.",` `."`
COMPACT = dict.fromkeys([39428, 1799, 1627, 109], 50)  # `{"` `":` `,"` `}`
EXPLORE = {13403: 50}  # `expl`: the one verdict that needs no evidence, and so no repair.
# The stop ends the explorer's first reply, which has no schema and would be a row of empty lists.
BRIEFLY = {"temperature": 0, "logit_bias": CLOSING | COMPACT | EXPLORE, "stop": ["] ["]}


@pytest.fixture(scope="module")
def smolvlm(settings):
    with pytest.MonkeyPatch.context() as patch:
        # Two threads spin waiting for each other whenever the machine has other work.
        patch.setenv("LLAMA_ARG_THREADS", "1")
        patch.setenv("MKL_NUM_THREADS", "1")
        yield smolvlm_settings(settings.downloads) | {"layout": "off"}


@pytest.fixture(scope="module")
def llama(settings, smolvlm):
    with serve_local_model(pagehound.Settings(home=settings.home, **smolvlm)) as served:
        yield served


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


def test_ask_runs_every_agent_on_the_local_model_and_on_no_other(settings, smolvlm, model, tmp_path):
    text = "The reservoir at Wren Hollow holds 7,300 million litres."
    file = painted(tmp_path / "note.pdf", "blue", text)
    question = "How much does the reservoir in the picture hold?"
    others = dict.fromkeys(["model_url", "refiner_model_url", "captioning_model_url", "embedding_url"], model.url)
    run = command.run(
        *("ask", question, file, "--model", "local", "--max-rounds", 1, "--json", "--explain"),
        home=settings.home,
        model_extra_body=json.dumps(BRIEFLY),
        model_max_output_tokens=150,
        **smolvlm | others,
    )
    assert run.returncode == 0, run.stderr
    assert f"Starting {NAME}" in run.stderr
    result = json.loads(run.stdout)
    assert result["model"] == NAME
    # A role without a valid reply fails the command, and only the reflector's verdict ends a question in this way.
    assert result["reason"]["code"] == "evidence_missing"
    assert len(result["history"]) == 1
    assert result["usage"]["model_calls"] == 4  # The explorer takes two: its turn, then its report.
    assert result["usage"]["input_tokens"] > 3000
    # There would be a warning had the server refused the page's picture.
    assert result["warnings"] == []
    assert model.requests == []

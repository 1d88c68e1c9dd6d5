"""Each switch changes what the model is sent, in the way that its name says."""

import re
from typing import get_args

import numpy as np
import pytest

from pagehound.evaluation.runs import Evaluation
from pagehound.evaluation.setup import Setup
from pagehound_core.corpus import Corpus, Library
from pagehound_core.documents.blocks import Block
from pagehound_core.state import Part
from tests.support.scripted_model import decides, keeps, reports, says

QUOTE = "The quay is 410 metres long."
TABLES = tuple(Block(kind="table", box=(0.1, top, 0.9, top + 0.3)) for top in (0.1, 0.5))
# What the second round's explorer is told by the full method, and not without the part.
LEFT_OUT = {
    "outline": ["<outline"],
    "evidence": [QUOTE],
    "reasoning": ["The evidence states it."],
    "episodic": ["A-SUMMARY", "A-NEED"],
    "structure": [QUOTE, "The evidence states it.", "A-NEED"],
    "refiner": ["A-SUMMARY", "A-NEED"],
}


@pytest.fixture
def requests_without(folder, model, model_settings, monkeypatch):
    """Three rounds on a file where only page 3 stands out, so that beliefs decide the rest."""
    questions = folder / "questions.jsonl"
    questions.write_text(questions.read_text().splitlines()[0])
    open_plainly = Library.document

    async def open_with_layout_and_captions(library, ref):
        document = await open_plainly(library, ref)
        pages = [
            page.model_copy(update={"summary": "A page.", "blocks": TABLES * (page.number == 3)})
            for page in document.pages
        ]
        return document.model_copy(update={"pages": pages})

    async def similarity(corpus, query, **options):
        return np.array([0.9 if index == 2 else 0.1 + index / 10_000 for index in range(len(corpus))])

    monkeypatch.setattr(Library, "document", open_with_layout_and_captions)
    monkeypatch.setattr(Corpus, "similarity", similarity)

    async def requests_without(*parts):
        model.requests = []
        model.script(
            explorer=[reports((3, QUOTE)), reports()],
            refiner=[keeps("e1", findings="A-SUMMARY", needs=["A-NEED"]), keeps()],
            reflector=[decides("explore", guidance="Look further.", queries=["berths"])],
            **{"page ranker": [says({"best": [9]})]},
        )
        report = await Evaluation(folder, model_settings).run(Setup.of(model_settings, "loop", parts))
        assert not report.errors
        return {role: model.asked(role) for role in ("explorer", "refiner", "reflector", "page ranker")}

    return requests_without


def pages_shown(request):
    return [int(page) for page in re.findall(r'<page id="page (\d+)', request.text)]


@pytest.mark.parametrize("part", get_args(Part))
async def test_a_switch_changes_what_the_model_is_sent(requests_without, part):
    full, ablated = await requests_without(), await requests_without(part)
    second = ablated["explorer"][-1 if part == "reflector" else 1]
    match part:
        case "reflector":
            assert (len(full["explorer"]), len(ablated["explorer"])) == (3, 1)
        case "reranking":
            assert (len(full["page ranker"]), len(ablated["page ranker"])) == (2, 0)
        case "crops":
            assert len(ablated["explorer"][0].images) == len(full["explorer"][0].images) - len(TABLES)
        case "beliefs" | "propagation":
            assert {2, 4} & set(pages_shown(full["explorer"][1]))
            assert not {2, 4} & set(pages_shown(second))
        case "thompson":
            assert pages_shown(second)[1:] == [4, 2, 5, 1] != pages_shown(full["explorer"][1])[1:]
        case _:
            assert all(words in full["explorer"][1].text for words in LEFT_OUT[part])
            assert not any(words in second.text for words in LEFT_OUT[part])
            assert ("A-SUMMARY" in second.text) == ("A-SUMMARY" not in LEFT_OUT[part])

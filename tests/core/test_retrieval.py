import asyncio
import json
import os
import random
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from pagehound_core.documents.types import WHOLE_PAGE, Document, Exhibit, Outline, Page, Section
from pagehound_core.objects import FolderStore
from pagehound_core.retrieval import PageIndex, build_index, similarity, snippet, terms
from pagehound_core.retrieval.abbreviations import defined_abbreviations, other_forms
from pagehound_core.retrieval.query import Query
from pagehound_core.retrieval.references import reference_signals

SUBJECTS = ["The committee", "Our warehouse", "The orchestra", "A surveyor", "The library", "Each tenant"]
VERBS = ["reviewed", "postponed", "repainted", "catalogued", "insured", "measured"]
THINGS = ["the budget", "the staircase", "several maps", "the timetable", "a courtyard", "the ledgers"]


def filler(count: int, seed: int = 0) -> list[str]:
    choose = random.Random(seed).choice
    return ["\n".join(f"{choose(SUBJECTS)} {choose(VERBS)} {choose(THINGS)}." for _ in range(12)) for _ in range(count)]


def page(text: str, number: int = 1, label: str | None = None) -> Page:
    return Page(number=number, label=label, width=612, height=792, text=text)


def document(texts: Sequence[str]) -> Document:
    pages = [page(text, number) for number, text in enumerate(texts, 1)]
    return Document(pages=pages, outline=Outline(), passes={})


async def index(folder: Path, texts: Sequence[str], prefix: str = "r1") -> PageIndex:
    await build_index(document(texts), FolderStore(folder), prefix)
    return await PageIndex.open(document(texts), FolderStore(folder), prefix)


async def best_page(folder: Path, texts: Sequence[str], query: str) -> int:
    return int((await similarity([await index(folder, texts)], query)).argmax()) + 1


async def test_a_page_that_shares_no_word_with_the_query_is_found(tmp_path: Path) -> None:
    query, texts = "Which doctor treats sick dogs?", filler(60)
    texts[41] += "\nA veterinarian cares for ill puppies at the animal clinic."
    assert not set(terms(query)) & set(terms(texts[41]))
    assert await best_page(tmp_path, texts, query) == 42


async def test_a_rare_identifier_is_found(tmp_path: Path) -> None:
    texts = [f"{text}\nPart ZX-{4400 + number} was ordered." for number, text in enumerate(filler(30), 1)]
    assert await best_page(tmp_path, texts, "ZX-4423") == 23


@pytest.mark.parametrize(
    ("query", "others", "wanted"),
    [
        ("公司的研发费用是多少？", "董事会在北京召开了年度会议。", "本年度研发费用为三亿元。"),
        ("売上高はいくらですか", "本社は大阪にあります。", "当期の売上高は五億円でした。"),
        ("매출은 얼마인가요?", "본사는 서울에 있습니다.", "올해 매출이 크게 늘었습니다."),
        ("Wie hoch sind die Rechnungen?", "Der Vorstand tagte in Bonn.", "Die Rechnung beträgt 40 Euro."),
        ("ما هي الإيرادات؟", "يقع المقر في عمان.", "بلغت إيرادات الشركة مليون دينار."),
    ],
)
async def test_other_languages(tmp_path: Path, query: str, others: str, wanted: str) -> None:
    assert set(terms(query)) & set(terms(wanted))
    assert await best_page(tmp_path, [others, others, wanted, others], query) == 3


async def test_a_ratio_leads_to_the_statement_with_its_inputs(tmp_path: Path) -> None:
    texts = filler(20)
    texts[4] += "\nA quick look at the ratio of staff to visitors."
    texts[13] = (
        "Consolidated Balance Sheets\nCash and equivalents 120 95\nInventories 40 38\n"
        "Total current assets 260 230\nTotal assets 900 870\nAccounts payable 70 66\n"
        "Total current liabilities 150 140\nRetained earnings 300 280\nTotal equity 500 480"
    )
    assert await best_page(tmp_path, texts, "What is the quick ratio?") == 14


async def test_a_named_page_comes_first(tmp_path: Path) -> None:
    assert await best_page(tmp_path, filler(20), "What colour is the van on page 17?") == 17


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What is on page 3?", {"physical_page": [3], "printed_page": [5]}),
        ("Compare slides two and 7-8", {"physical_page": [2, 7, 8], "printed_page": [4]}),
        ("Who signed the last page?", {"physical_page": [8]}),
        ("What does Table 1 list?", {"exhibit": [2]}),
        ("What does the second table list?", {"exhibit": [6]}),
        ("Summarise section 2.1", {"section": [4, 5]}),
        ("Is page 99999 like table 7 or the ninth figure?", {}),
    ],
)
def test_references(question: str, expected: dict[str, list[int]]) -> None:
    outline = Outline(
        sections=[
            Section(title="2.1 Method", level=2, first_page=4, last_page=5),
            Section(title="2.10 Limits", level=2, first_page=7, last_page=7),
        ],
        exhibits=[
            Exhibit(kind="table", name=name, caption=name, page=number, caption_box=WHOLE_PAGE)
            for name, number in [("Table 1", 2), ("Table 12", 6)]
        ],
    )
    pages = [page("", number, str(number - 2) if number > 2 else None) for number in range(1, 9)]
    signals = reference_signals(Document(pages=pages, outline=outline, passes={}), question)
    found = {name: (np.flatnonzero(signal) + 1).tolist() for name, signal in signals.items() if signal.any()}
    assert found == expected


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("Who chairs it? Write the answer as a list like ['a'].", "Who chairs it?"),
        ("According to the report, what were FY21 sales (round to one place)?", "what were 2021 sales?"),
        ("Look at the map. Name the rivers that answer to it.", "Look at the map. Name the rivers that answer to it."),
        ("[draft]", "[draft]"),
    ],
)
def test_instructions_are_dropped_and_the_subject_is_kept(question: str, topic: str) -> None:
    assert Query.parse(question).topic == topic


def test_abbreviations_are_learned_from_their_definitions() -> None:
    learned = defined_abbreviations('Our Bureau of Tidal\nResearch ("BTR") has moved to Leeds (UK).')
    assert learned == {"BTR": "Bureau of Tidal Research"}
    assert other_forms(learned, "Who leads the BTR?") == ["Bureau of Tidal Research"]
    assert other_forms(learned, "Who leads the bureau of tidal research?") == ["BTR"]


async def test_scores_compare_across_documents(tmp_path: Path) -> None:
    def report(firm: str, seed: int) -> list[str]:
        texts = [f"{text}\nThis was noted at {firm}." for text in filler(6, seed)]
        texts[3] = "Staff\nWe employ 240 people in three countries."
        return texts

    north, south = [await index(tmp_path, report(f, n), f) for n, f in enumerate(["Norvik", "Sudara"])]
    scores = await similarity([north, south], "How many people does Sudara employ?")
    assert scores.argmax() == 6 + 3
    assert scores[9] > scores[3] + 0.01
    assert scores[9] > 0.5 > np.median(scores) > 0
    swapped = await similarity([south, north], "How many people does Sudara employ?")
    assert np.allclose(np.roll(swapped, 6), scores)


@pytest.mark.parametrize("texts", [[], [""], ["", "7", ""], ["字" * 3000, "x" * 3000, "one tide"]])
async def test_empty_documents_and_odd_queries(tmp_path: Path, texts: list[str]) -> None:
    indexes = [await index(tmp_path, texts), await index(tmp_path, [], "none")]
    for query in ["", " ", "?", "the of", "(*[\\", "page 0 to 99999", "0th table", "tide " * 3000, "\ud800🙂²"]:
        scores = await similarity(indexes, query)
        assert scores.shape == (len(texts),)
        assert ((scores >= 0) & (scores <= 1)).all()
    assert (await similarity([], "tide")).size == 0


async def test_scores_do_not_depend_on_caches_threads_or_earlier_queries(tmp_path: Path) -> None:
    texts, query = filler(25), "Who insured the staircase?"
    used = await index(tmp_path / "used", texts)
    with ThreadPoolExecutor(3) as threads:
        runs = threads.map(lambda text: asyncio.run(similarity([used], text)), ["maps", query, "budget", query])
    _, first, _, second = runs

    (tmp_path / "document.json").write_text(document(texts).model_dump_json())
    script = f"""
import asyncio, pathlib
from pagehound_core.documents.types import Document
from pagehound_core.objects import FolderStore
from pagehound_core.retrieval import PageIndex, similarity
document = Document.model_validate_json(pathlib.Path("document.json").read_bytes())
index = asyncio.run(PageIndex.open(document, FolderStore(pathlib.Path("fresh")), "r1"))
print(asyncio.run(similarity([index], {query!r})).tolist())
"""
    one_core = os.environ | {"LOKY_MAX_CPU_COUNT": "1", "OPENBLAS_NUM_THREADS": "1"}
    fresh = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=one_core))
    assert first.tolist() == second.tolist() == fresh
    stored = [[file.read_bytes() for file in (tmp_path / name / "r1").iterdir()] for name in ("used", "fresh")]
    assert stored[0] == stored[1] != []


async def test_a_stored_index_is_never_overwritten(tmp_path: Path) -> None:
    await index(tmp_path, ["tide"])
    (file,) = (tmp_path / "r1").iterdir()
    before = file.read_bytes()
    await build_index(document(["ebb"]), FolderStore(tmp_path), "r1")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("before", "wanted", "query"),
    [
        (filler(1)[0] + "\n", "The lighthouse keeper retired in 1962.", "When did the keepers retire?"),
        ("董事会召开了年度会议。" * 40, "研发费用为三亿元", "研发费用"),
    ],
)
def test_a_snippet_is_the_verbatim_stretch_that_matches(before: str, wanted: str, query: str) -> None:
    text = f"{before}{wanted}\n{before}"
    found = snippet(page(text), query, 120)
    assert wanted in found
    assert found in text
    assert len(found) <= 120


def test_a_snippet_without_a_match_is_the_top_of_the_page() -> None:
    assert snippet(page("alpha beta gamma"), "zebra", 10) == "alpha beta"
    assert snippet(page(""), "zebra") == ""


def test_terms_ignore_case_inflection_accents_and_separators() -> None:
    assert terms("The Cafés were ﬁnanc-\ning 1,200") == terms("cafe finances 1200") == ["cafe", "financ", "1200"]

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import huggingface_hub
import numpy as np
import onnxruntime
import pytest
from tokenizers import Tokenizer

from pagehound_core.encoders import best_spans, checkpoints, embed, relevance
from pagehound_core.errors import ModelError

TEXTS = [
    "The harbour was dredged in 1987 so that larger ferries could dock.",
    "Operating income fell 12% to $4,625 million.",
    "Feed the kitten twice a day and keep its water fresh.",
    "Zürich's café prices: 中文 " * 12,
]


def test_the_converted_embedder_agrees_with_an_independent_export() -> None:
    def fetch(file: str) -> str:
        commit = "751bff37182d3f1213fa05d7196b954e230abad9"
        return huggingface_hub.hf_hub_download("Xenova/all-MiniLM-L6-v2", file, revision=commit)

    reference = onnxruntime.InferenceSession(fetch("onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(fetch("tokenizer.json")).compile()
    for text, vector in zip(TEXTS, embed(TEXTS), strict=True):
        ids = np.array([tokenizer.encode(text, padding=None, truncation=None).ids])
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        expected = reference.run(None, feed)[0][0].mean(axis=0)
        assert vector @ expected / np.linalg.norm(expected) > 0.97


def test_an_output_does_not_depend_on_the_batch_or_the_thread() -> None:
    with ThreadPoolExecutor(4) as threads:
        vectors = list(threads.map(lambda text: embed([text])[0], TEXTS))
        logits = list(threads.map(lambda text: relevance("ferries", [text])[0], TEXTS))
    assert np.array_equal(vectors, embed(TEXTS))
    assert np.array_equal(logits, relevance("ferries", TEXTS))


def test_only_the_passage_that_answers_is_relevant() -> None:
    logits = relevance("When was the harbour dredged?", TEXTS)
    assert logits[0] > 5
    assert logits[1:].max() < -5


@pytest.mark.parametrize("before", ["", "Ærø 港口 🙂 <mask> </s>\n\n", "The gulls were loud that day. " * 120])
def test_a_span_has_the_offsets_of_the_answer(before: str) -> None:
    passage = before + "The bridge was designed by\nRenée Müller, and opened in 1931."
    best = best_spans("Who designed the bridge?", passage)[0]
    assert passage[best.start : best.end] == "Renée Müller"
    assert best.score > 0


def test_a_passage_without_the_answer_scores_below_silence() -> None:
    assert best_spans("Who designed the bridge?", TEXTS[2])[0].score < 0


def test_empty_overlong_and_malformed_texts_are_accepted() -> None:
    odd = ["", "word " * 5000, "\ud800\x00"]
    assert embed([]).shape == (0, 384)
    assert np.isfinite(embed(odd)).all()
    assert np.isfinite(relevance("why " * 900, odd)).all()
    assert best_spans("Who?", " \n") == []


def test_a_failed_download_is_one_clear_line(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    def refuse(*args: object, **options: object) -> str:
        raise ConnectionError("a long\nexplanation")

    monkeypatch.setenv("PAGEHOUND_DOWNLOADS", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    with pytest.raises(ModelError, match=r"^Could not download nobody/nothing[^\n]*$"):
        checkpoints.converted_folder(checkpoints.Checkpoint("nobody/nothing", "0" * 40, "relevance"))


def test_two_processes_convert_a_model_once(tmp_path: Path) -> None:
    script = (
        "import logging; logging.basicConfig(level='INFO');"
        "from pagehound_core.encoders import embed; print(embed(['tide'])[0].tolist())"
    )
    environment = os.environ | {"PAGEHOUND_DOWNLOADS": str(tmp_path)}

    def run(_: int) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-c", script]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)

    with ThreadPoolExecutor(2) as threads:
        runs = list(threads.map(run, range(2)))
    assert sum(run.stderr.count("Converting") for run in runs) == 1
    assert [json.loads(run.stdout) for run in runs] == [embed(["tide"])[0].tolist()] * 2

import json
import os
import shutil

import pytest

from tests.support.command import finish, run, start
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, fails, keeps, reports

QUESTION = "When did the Alder Creek treatment plant open?"


def test_ask_prints_the_answer_and_its_source(settings, sample_report):
    done = run("ask", QUESTION, sample_report, home=settings.home)
    assert done.returncode == 0
    assert done.stdout.startswith("March 2025\n")
    assert "report.pdf, page 5 (printed 2)" in done.stdout
    assert "Round 1" in done.stderr


def test_explain_adds_each_rounds_memory_and_beliefs(settings, sample_report):
    result = json.loads(run("ask", QUESTION, sample_report, "--json", "--explain", home=settings.home).stdout)
    [first] = result["history"]
    assert result["citations"][0]["id"] in [item["id"] for item in first["memory"]["evidence"]]
    assert [belief["page"] for belief in first["beliefs"]] == list(range(1, 21))
    assert "Beta(" in run("ask", QUESTION, sample_report, "--explain", home=settings.home).stdout


def test_search_lists_pages(settings, sample_report):
    hits = json.loads(run("search", "WQ-7731", sample_report, "--top", 3, "--json", home=settings.home).stdout)
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)
    assert (len(hits), hits[0]["document"], hits[0]["page"]) == (3, "report.pdf", 16)
    assert "WQ-7731" in hits[0]["snippet"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path, sample: None, "no such file"),
        (lambda path, sample: path.mkdir(), "the folder has no files"),
        (lambda path, sample: os.mkfifo(path), "not a regular file"),
        (lambda path, sample: path.touch(), "empty"),
        (lambda path, sample: path.write_bytes(sample.read_bytes()[:5000]), "damaged"),
        (lambda path, sample: path.write_bytes(bytes(range(256)) * 9), "the supported formats are PDF"),
        (lambda path, sample: write_pdf(path, ["Secret"], password="sesame"), "locked"),
    ],
)
def test_a_bad_file_gets_one_line_and_status_2(settings, sample_report, tmp_path, make, cause):
    make(tmp_path / "bad.pdf", sample_report)
    done = run("ask", QUESTION, tmp_path / "bad.pdf", home=settings.home)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert "bad.pdf" in line
    assert cause in line


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        ([" "], {}, "question"),
        ([QUESTION, "--max-rounds", 0], {}, "rounds"),
        ([QUESTION], {"model_url": "localhost:8000"}, "PAGEHOUND_MODEL_URL"),
        ([QUESTION], {"max_pages": 19}, "20 pages, over the limit of 19"),
    ],
)
def test_bad_usage_names_its_cause(sample_report, tmp_path, arguments, variables, cause):
    done = run("ask", *arguments, sample_report, home=tmp_path, **variables)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_locked_file_needs_its_password_even_once_cached(tmp_path):
    file = write_pdf(tmp_path / "locked.pdf", ["The vault code is 4417."], password="sesame")
    assert "4417" in run("search", "vault", file, "--password", "sesame", home=tmp_path / "home").stdout
    assert "does not unlock" in run("search", "vault", file, "--password", "wrong", home=tmp_path / "home").stderr
    assert run("search", "vault", file, home=tmp_path / "home").returncode == 2


def test_a_file_is_read_once_whatever_its_name_and_however_many_ask(sample_report, tmp_path):
    copies = [shutil.copy(sample_report, tmp_path / f"copy-{n}.pdf") for n in range(3)]
    started = [start("search", "leakage", copy, "--json", home=tmp_path / "home") for copy in copies]
    done = list(map(finish, started))
    assert sum("Reading" in each.stderr for each in done) == 1
    rankings = [[(hit["page"], hit["score"]) for hit in json.loads(each.stdout)] for each in done]
    assert rankings[0] == rankings[1] == rankings[2]


def test_a_failing_endpoint_is_status_1_and_no_result(model, settings, sample_report):
    model.script(explorer=[fails(500, "out of memory")])
    done = run("ask", QUESTION, sample_report, "-q", "--json", home=settings.home, model_url=model.url)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "out of memory" in line


def test_a_models_words_cannot_control_the_terminal(model, settings, sample_report):
    model.script(
        explorer=[reports((5, "opened in March 2025"))],
        refiner=[keeps("e1")],
        reflector=[decides("answer", "March\x1b]title\x07", "e1")],
    )
    done = run("ask", QUESTION, sample_report, home=settings.home, model_url=model.url)
    assert done.stdout.startswith("March\ufffd]title\ufffd")

import csv
import io
import json
import signal
import threading

import openpyxl
import pytest
from click.testing import CliRunner

from pagehound.cli.main import main
from pagehound.local_batch import batch
from pagehound_core.errors import InputError
from pagehound_core.settings import Settings
from tests.support import command
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, fails, keeps, reports

NOTE = "The spillway at Wren Hollow is 84 metres wide."
WIDTH = "How wide is the spillway?"


@pytest.fixture
def folder(tmp_path, model):
    model.script(explorer=[reports((1, NOTE))], refiner=[keeps("e1")], reflector=[decides("answer", "84", "e1")])
    (folder := tmp_path / "dams").mkdir()
    write_pdf(folder / "a.pdf", [NOTE, "Anglers need a permit."])
    (folder / "questions.txt").write_text(f"1. {WIDTH}\n2. In metres, how wide is it?\n")
    return folder


@pytest.fixture
def variables(settings, model):
    return {"home": settings.home, "model_url": model.url, "model_retries": 0, "layout": "off"}


def test_an_unreadable_file_fails_its_own_cells(folder, variables):
    (folder / "b.pdf").touch()
    (folder / "copy.pdf").write_bytes((folder / "a.pdf").read_bytes())
    done = command.run("batch", folder / "questions.txt", folder, **variables)
    rows = list(csv.DictReader(io.StringIO(done.stdout.lstrip("\ufeff"))))
    assert [(row["document"], row["status"], row["answer"], row["page"], row["quote"]) for row in rows] == [
        *2 * [("a.pdf", "answered", "84", "1", NOTE)],
        *2 * [("b.pdf", "failed", "", "", "")],
        *2 * [("copy.pdf", "answered", "84", "1", NOTE)],
    ]
    assert [row["question"] for row in rows[:2]] == [WIDTH, "In metres, how wide is it?"]
    assert "the file is empty" in rows[2]["reason"]
    assert done.returncode == 0
    assert done.stderr.splitlines()[-1] == "4 answered, 2 failed; 12 model calls, 13,200 tokens"


def test_the_built_in_reader_fills_a_workbook(tmp_path, settings, sample_report):
    (questions := tmp_path / "q.csv").write_text("name;question\nRevenue;What was revenue in 2024?\n")
    done = command.run("batch", questions, sample_report, "-q", "--out", tmp_path / "out.xlsx", home=settings.home)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert (book["grid"]["B1"].value, book["answers"]["C2"].value) == ("Revenue", "answered")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.xlsx", "q.csv"]


def test_ctrl_c_writes_what_is_finished(folder, variables, model, tmp_path):
    reached, released = threading.Event(), threading.Event()
    model.script(explorer=[reports((1, NOTE)), lambda request: reached.set() or (released.wait(60) and reports())])
    out = tmp_path / "out.jsonl"
    process = command.start("batch", folder / "questions.txt", folder, "--concurrency", 1, "--out", out, **variables)
    assert reached.wait(120)
    process.send_signal(signal.SIGINT)
    done = command.finish(process)
    released.set()
    assert [json.loads(line)["status"] for line in out.read_text().splitlines()] == ["answered", "cancelled"]
    assert done.returncode == 130
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "dams/a.pdf", "--format", "csv"], "one of the files to read"),
        (["--out", "dams/../dams/questions.txt", "--format", "csv"], "one of the files to read"),
        (["--out", "nowhere/out.csv"], "cannot be written"),
        (["--out", "out.xls"], "give --format"),
        (["--out", "out.xlsx", "--format", "csv"], "does not fit"),
        (["--collection", "dams"], "needs --server"),
    ],
)
def test_a_wrong_option_is_refused_before_any_work(folder, monkeypatch, options, message):
    monkeypatch.chdir(folder.parent)
    done = CliRunner().invoke(main, ["batch", "dams/questions.txt", "dams", *options])
    assert done.exit_code == 2
    assert message in done.stderr


@pytest.fixture
def impatient(variables):
    return Settings(**variables)


def copies(folder, count):
    return [write_pdf(folder / f"{number}.pdf", [NOTE, f"This is dam number {number}."]) for number in range(count)]


def test_a_dead_endpoint_is_given_up_on(folder, model, impatient):
    model.script(explorer=[fails(503, "down")])
    cells = batch([WIDTH] * 100, copies(folder, 6), settings=impatient)
    assert [(cell.state, cell.error.code) for cell in cells] == [("failed", "model_unavailable")] * 600
    assert "Not asked" in cells[-1].error.message
    assert len(model.requests) <= 60


def test_a_file_that_upsets_the_model_does_not_end_the_batch(folder, model, impatient):
    model.script(explorer=[lambda request: fails(500, "bad") if "number 0" in request.text else reports((1, NOTE))])
    cells = batch([WIDTH] * 30, copies(folder, 2), settings=impatient)
    assert [cell.result and cell.result.answer for cell in cells] == [None] * 30 + ["84"] * 30


def test_cells_run_together_within_the_limit(folder, model, impatient):
    together, waiting = threading.Barrier(3, timeout=60), []

    def reply(request):
        waiting.append(len(model.asked("explorer")) - len(model.asked("reflector")))
        together.wait()
        return reports((1, NOTE))

    model.script(explorer=[reply])
    cells = batch([WIDTH] * 6, folder / "a.pdf", concurrency=3, settings=impatient)
    assert ([cell.state for cell in cells], max(waiting)) == (["done"] * 6, 3)


@pytest.mark.parametrize("questions", [[], [" "], [{"question": WIDTH, "answer_type": "money"}], [WIDTH] * 501])
def test_bad_questions_are_refused(folder, settings, questions):
    with pytest.raises(InputError):
        batch(questions, folder, settings=settings)

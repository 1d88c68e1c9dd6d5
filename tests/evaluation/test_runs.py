"""Whole runs, on a scripted model."""

import json
import threading

import psutil
import pytest

import pagehound
from pagehound.evaluation.rows import Rows
from pagehound.evaluation.runs import Evaluation
from pagehound.evaluation.setup import Setup
from pagehound_core.errors import InputError
from pagehound_core.settings import Settings
from tests.support import command
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, fails, keeps, reports, says


def explorer(request):
    if "How long is the quay?" in request.text:
        return reports((3, "The quay is 410 metres long."))
    return reports((2, "The oven is heated with beech wood.")) if "Which fuel" in request.text else reports()


def reflector(request):
    if "moon" in request.text:
        return decides("not_in_document")
    return decides("answer", "410 metres" if "quay" in request.text else "It burns beech", "e1")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "rows.jsonl"


@pytest.fixture
def evaluate(folder, model, model_settings, out):
    model.script(explorer=[explorer], refiner=[lambda r: keeps() if "moon" in r.text else keeps("e1")])
    model.script(reflector=[reflector])

    def evaluate(method="loop", without=(), settings=model_settings, **options):
        return Evaluation(folder, settings, **options).run(Setup.of(settings, method, without), out)

    return evaluate


def rows_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def edit_questions(folder, old, new):
    path = folder / "questions.jsonl"
    path.write_text(path.read_text().replace(old, new))


def test_the_command_writes_the_ranking_that_users_get_even_without_labels(folder, settings, out):
    arguments = ["eval", folder, "--retrieval-only", "--out", out]
    labelled = command.run(*arguments, home=settings.home)
    assert labelled.returncode == 0, labelled.stderr
    assert ["recall", "at", "1", "100.0", "1"] in [line.split() for line in labelled.stdout.splitlines()]

    out.unlink()
    edit_questions(folder, '"answer"', '"note"')
    edit_questions(folder, '"evidence_pages"', '"other"')
    (folder / "documents" / "bakery.pdf").unlink()
    bare = command.run(*arguments, "--json", home=settings.home)
    report, (quay, oven, _) = json.loads(bare.stdout), rows_in(out)
    assert (bare.returncode, list(report["overall"]["measures"])) == (1, ["search_seconds"])
    assert [error["id"] for error in report["errors"]] == ["oven"]
    assert "bakery.pdf" in oven["error"]["message"]
    hits = pagehound.search("How long is the quay?", folder / "documents" / "port.pdf", top=20, settings=settings)
    assert quay["ranked_pages"] == [hit.page for hit in hits]
    assert "result" not in quay


async def test_questions_run_together_and_the_model_never_sees_a_label(evaluate, folder, model, out):
    edit_questions(folder, "Beech wood", "SECRET-LABEL")
    both = threading.Barrier(2, timeout=60)

    def once_both_have_asked(request):
        both.wait()
        return explorer(request)

    model.script(explorer=[once_both_have_asked, once_both_have_asked, explorer])
    report = await evaluate(at_once=2)
    assert [row["result"]["status"] for row in rows_in(out)] == ["answered", "answered", "not_answerable"]
    assert report.overall.measures["accuracy"].value == pytest.approx(2 / 3)
    assert report.overall.measures["recall_by_round_1"].value == 1
    assert not both.broken
    assert not any("SECRET-LABEL" in json.dumps(request.body) for request in model.requests)


async def test_resuming_asks_only_what_failed_was_torn_or_has_changed(evaluate, folder, model, out):
    async def asked_again():
        model.requests.clear()
        assert not (await evaluate()).errors
        assert [row["id"] for row in rows_in(out)] == ["quay", "oven", "moon"]
        asked = [request.text for request in model.asked("reflector")]
        return {word for word in ("quay", "oven", "moon") if any(word in text for text in asked)}

    model.script(explorer=[lambda request: fails(400, "no") if "Which fuel" in request.text else explorer(request)])
    assert [(error.id, error.code) for error in (await evaluate()).errors] == [("oven", "model_rejected")]
    assert rows_in(out)[1]["ranked_pages"] == [2, 1]
    model.script(explorer=[explorer])
    assert await asked_again() == {"oven"}
    assert await asked_again() == set()
    out.write_bytes(out.read_bytes()[:-40])
    assert await asked_again() == {"moon"}
    edit_questions(folder, "quay?", "quay? In metres.")
    write_pdf(folder / "documents" / "bakery.pdf", ["Closed on Mondays.", "The oven is heated with beech wood."])
    assert await asked_again() == {"quay", "oven"}


def test_a_killed_run_keeps_its_finished_rows(folder, model, settings, out):
    second, never = threading.Event(), threading.Event()

    def hang(request):
        second.set()
        never.wait(60)
        return fails(400, "late")

    model.script(other=[says({"analysis": "", "answer": "Beech wood"}), hang])
    arguments = ["eval", folder, "--baseline", "--concurrency", 1, "--out", out]
    process = command.start(*arguments, home=settings.home, model_url=model.url, layout="off")
    reached = second.wait(200)
    # Its parsers would otherwise hold the pipes open until they time out.
    for started in [process, *psutil.Process(process.pid).children(recursive=True)]:
        started.kill()
    never.set()
    errors = command.finish(process).stderr
    assert reached, errors
    assert [(row["id"], row["result"]["answer"]) for row in rows_in(out)] == [("oven", "Beech wood")]


async def test_rows_of_another_run_and_other_files_are_refused_and_left_alone(evaluate, folder, model_settings, out):
    await evaluate(without=("reflector",))
    kept = out.read_bytes()
    with pytest.raises(InputError, match=r"without was \['reflector'\] and is now \[\]"):
        await evaluate()
    with pytest.raises(InputError, match="PAGEHOUND_MODEL was unset and is now larger"):
        await evaluate(without=("reflector",), settings=model_settings.model_copy(update={"model": "larger"}))
    with (
        Rows.kept_in(out, Setup.of(model_settings, "loop", ("reflector",))),
        pytest.raises(InputError, match="Another"),
    ):
        await evaluate(without=("reflector",))
    assert out.read_bytes() == kept
    out.write_text('{"id": "quay", "question": "Mine"}')
    with pytest.raises(InputError, match="line 1: this is not a row"):
        await evaluate()
    assert "Mine" in out.read_text()


def test_a_row_holds_no_secret():
    settings = Settings(model_url="http://user:SECRET@127.0.0.1:1/v1?key=SECRET", model_api_key="SECRET", layout="off")
    setup = Setup.of(settings, "loop")
    assert setup.settings["PAGEHOUND_MODEL_URL"] == "http://127.0.0.1:1/v1"
    assert "SECRET" not in setup.model_dump_json()


async def test_the_judge_sees_each_answer_once_and_is_asked_again_after_a_failure(evaluate, model, monkeypatch):
    monkeypatch.setenv("PAGEHOUND_JUDGE_MODEL", "strict")
    model.script(other=[fails(400, "no"), says({"analysis": "The same.", "right": True})])
    assert [error.id for error in (await evaluate(judged=True, at_once=1)).errors] == ["quay"]
    await evaluate(judged=True)
    measures = (await evaluate(judged=True)).overall.measures
    assert (measures["accuracy"].value, measures["judged_accuracy"].value) == pytest.approx((2 / 3, 1))
    _, oven, _ = model.asked("other")
    assert oven.body["model"] == "strict"
    assert "Beech wood" in oven.text
    assert "It burns beech" in oven.text


async def test_the_baseline_is_one_call_on_the_top_five_pages_and_their_pictures(evaluate, model, out):
    model.script(other=[lambda r: says({"analysis": "Read.", "answer": "410" if "How long" in r.text else None})])
    report = await evaluate("baseline")
    quay = rows_in(out)[0]
    [request] = [request for request in model.requests if "How long" in request.text]
    assert (len(model.requests), len(request.images), request.text.count("<page ")) == (3, 5, 5)
    assert "410 metres" in request.text
    assert quay["pages_by_round"] == [quay["ranked_pages"][:5]]
    assert report.overall.measures["accuracy"].value == pytest.approx(2 / 3)


@pytest.mark.usefixtures("evaluate")
def test_one_command_sets_ablations_and_the_baseline_beside_the_full_method(folder, model, settings, tmp_path):
    model.script(other=[says({"analysis": "", "answer": None})])
    arguments = ["ablate", folder, "--out", tmp_path / "runs", "--part", "refiner"]
    done = command.run(*arguments, home=settings.home, model_url=model.url, layout="off")
    assert done.returncode == 0, done.stderr
    table = {line.split()[0]: line for line in done.stdout.splitlines()[3:]}
    assert {name: line.split()[1] for name, line in table.items()} == {
        "full": "66.7",
        "without-refiner": "66.7",
        "baseline": "33.3",
    }
    assert "-33.3 (" in table["baseline"]
    assert rows_in(tmp_path / "runs" / "without-refiner.jsonl")[0]["result"]["usage"]["model_calls"] == 2

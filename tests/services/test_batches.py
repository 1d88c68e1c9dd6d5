import csv
import io
import json

import pytest

from tests.services.conftest import NOTE
from tests.support.deployment import eventually
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, fails

QUESTIONS = [{"question": "How wide is it?", "answer_type": "number"}, {"question": "=How broad is it?"}]


@pytest.fixture
def notes(api, note, tmp_path):
    return [note, api.add(write_pdf(tmp_path / "other.pdf", [NOTE]))]


def submit(api, documents, questions=QUESTIONS):
    body = {"document_ids": [document["id"] for document in documents], "questions": questions}
    return "/v1/batches/" + api.post("/v1/batches", json=body).raise_for_status().json()["id"]


def test_only_failed_cells_are_retried_and_everything_is_counted_and_exported(api, model, notes):
    answer = decides("answer", "84", "e1")
    model.script(reflector=[lambda request: fails(403, "No.") if "other.pdf" in request.text else answer])
    url = submit(api, notes)
    batch = api.get(f"{url}?wait=60").json()
    assert (batch["state"], batch["progress"]["done"], batch["progress"]["failed"]) == ("done", 2, 2)
    assert batch["usage"] == {"model_calls": 10, "input_tokens": 10_000, "output_tokens": 1000}
    assert api.get("/v1/questions").json()["items"] == []

    model.script(reflector=[answer])
    model.requests.clear()
    assert api.post(f"{url}/retry").json()["state"] == "running"
    assert api.get(f"{url}?wait=60").json()["progress"]["done"] == 4
    assert [request.role for request in model.requests] == ["reflector"] * 2
    assert api.post(f"{url}/retry").status_code == api.post(f"{url}/cancel").status_code == 409

    rows = csv.DictReader(io.StringIO(api.get(f"{url}/export?format=csv").content.decode("utf-8-sig")))
    assert [[row[name] for name in ("document", "question", "status", "answer", "page", "quote")] for row in rows] == [
        [name, question, "answered", "84", "1", NOTE]
        for name in ("note.pdf", "other.pdf")
        for question in ("How wide is it?", "'=How broad is it?")
    ]
    first = api.get(f"{url}/cells?limit=3").json()
    [last] = api.get(f"{url}/cells?cursor={first['next_cursor']}").json()["items"]
    assert (last["row"], last["column"]) == (1, 1)
    assert api.delete(f"/v1/questions/{last['question_id']}").json()["code"] == "part_of_batch"

    api.delete(f"/v1/documents/{notes[1]['id']}").raise_for_status()
    *_, erased = map(json.loads, api.get(f"{url}/export?format=jsonl").text.splitlines())
    assert (erased["document"], erased["status"], erased["result"]) == ("(deleted)", "failed", None)
    assert api.post(f"{url}/retry").status_code == 409
    api.delete(url).raise_for_status()
    assert api.get(f"/v1/questions/{last['question_id']}").status_code == 404


def test_a_single_question_overtakes_a_batch_which_is_one_job_and_can_be_cancelled(api, deployment, model, notes):
    deployment.command("tenants", "limit", api.tenant, "--queued-jobs", "2")
    url = submit(api, notes, [{"question": f"How wide is part {number}?"} for number in range(300)])
    eventually(lambda: api.get(url).json()["progress"]["done"])
    assert api.ask("How wide is it?", notes[1], priority=-10)["state"] == "done"
    cancelled = api.post(f"{url}/cancel").json()
    assert cancelled["state"] == "cancelled"
    assert cancelled["progress"]["cancelled"] == 600 - cancelled["progress"]["done"] > 300
    assert not deployment.sql("SELECT FROM steps JOIN questions ON questions.id = job_id WHERE batch_id IS NOT NULL")


def test_a_batch_of_a_collection_fails_only_if_every_cell_does(api, model):
    collection = api.post("/v1/collections", json={"name": "broken"}).json()["id"]
    api.upload(b"%PDF-1.7 and no more", collection_id=collection)
    listed = api.post("/v1/batches/questions", files={"file": ("q.txt", b"1. How wide?\r\n2. How deep?")}).json()
    batch = api.post("/v1/batches", json={"collection_id": collection, **listed}).json()
    assert [each["question"] for each in batch["questions"]] == ["How wide?", "How deep?"]
    assert api.get(f"/v1/batches/{batch['id']}?wait=60").json()["error"]["code"] == "cells_failed"
    too_many = {"collection_id": collection, "questions": [{"question": "Q?"}] * 501}
    assert api.post("/v1/batches", json=too_many).json()["code"] == "batch_too_large"


def test_a_schema_may_hold_any_character_but_not_any_depth(api, note):
    def status(schema):
        asked = {"question": "Q?", "answer_type": {"type": "schema", "schema": schema}}
        body = json.dumps({"document_ids": [note["id"]], "questions": [asked]})
        reply = api.post("/v1/batches", content=body, headers={"Content-Type": "application/json"})
        if reply.is_success:
            api.get(f"{reply.headers['location']}/export?format=xlsx").raise_for_status()
            api.delete(reply.headers["location"]).raise_for_status()
        return reply.status_code

    deep = json.loads("[" * 250 + "]" * 250)
    assert [status({"title": "\0"}), status({"title": "\ud800"}), status({"const": deep})] == [202, 422, 422]

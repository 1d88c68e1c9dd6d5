import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

import pagehound
from tests.support.deployment import eventually
from tests.support.scripted_model import calls, decides, fails, keeps, reports

WIDTH = "How wide is the spillway?"


def events(api, question, **headers):
    with api.stream("GET", f"/v1/questions/{question['id']}/events", headers=headers) as stream:
        fields = {}
        for line in stream.raise_for_status().iter_lines():
            name, _, value = line.partition(": ")
            fields[name] = value
            if not line and "data" in fields:
                yield int(fields["id"]), fields["event"], json.loads(fields.pop("data"))


def test_the_services_and_the_command_give_the_same_result_and_rounds(api, model, model_settings, sample_report):
    def script():
        model.requests.clear()
        model.script(
            explorer=[calls(("view_page", {"page": 8})), reports(), reports((6, "employed 1,284 people"))],
            refiner=[keeps(), keeps("e1")],
            reflector=[decides("explore", queries=["staff", "workforce"]), decides("answer", "1,284", "e1")],
        )

    script()
    rounds = []
    local = pagehound.ask(
        "How many work there?", sample_report, seed=11, settings=model_settings, on_round=rounds.append
    )
    local_requests = [request.body for request in model.requests]
    script()
    document = api.upload(sample_report).json()
    question = api.ask("How many work there?", document, seed=11)

    def as_served(value):
        return json.loads(value.model_dump_json().replace(local.citations[0].document_id, document["id"]))

    assert (question["state"], local.rounds) == ("done", 2)
    assert question["result"] == as_served(local)
    assert api.get(f"/v1/questions/{question['id']}/rounds").json()["items"] == list(map(as_served, rounds))
    assert [{**request.body, "cache_salt": None} for request in model.requests] == [
        {**body, "cache_salt": None} for body in local_requests
    ]


def test_versions_are_small_and_unbroken(api, deployment, note):
    question = api.ask(WIDTH, note)
    rows = deployment.sql("SELECT * FROM versions WHERE question_id = %s ORDER BY version", question["id"])
    assert [(row["version"], row["step"]) for row in rows] == list(
        enumerate(["start", "select", "explore", "refine", "update", "reflect"])
    )
    assert not any("exploration" in row["state"] or "prior" in row["state"]["beliefs"] for row in rows)
    assert deployment.objects(rows[2]["trace_key"])
    assert not deployment.sql("SELECT 1 FROM steps WHERE job_id = %s", question["id"])


def test_events_arrive_live_and_resume(api, model, note):
    seen_live = threading.Event()
    model.script(refiner=[lambda request: keeps("e1") if seen_live.wait(60) else fails(400, "never seen")])
    question = api.submit(WIDTH, note)
    received = []
    for event in events(api, question):
        received.append(event)
        if event[1] == "progress":
            assert api.get(f"/v1/questions/{question['id']}", params={"wait": 0.1}).json()["state"] == "running"
            seen_live.set()
    assert [(number, kind) for number, kind, _ in received] == list(
        enumerate(["queued", "progress", "round", "done"], 1)
    )
    assert received[-1][2]["result"]["answer"] == "84"
    assert list(events(api, question, **{"Last-Event-ID": "2"})) == received[2:]
    assert list(events(api, question, **{"Last-Event-ID": "4"})) == []


def test_cancelling_stops_the_spending_and_a_retry_carries_on(api, model, note):
    release = threading.Event()
    model.script(refiner=[lambda request: release.wait(60) and keeps("e1")])
    question = api.submit(WIDTH, note)
    url = f"/v1/questions/{question['id']}"
    eventually(lambda: model.asked("refiner"))
    assert api.post(f"{url}/cancel").json()["state"] == api.post(f"{url}/cancel").json()["state"] == "cancelled"
    release.set()
    time.sleep(2)
    assert (model.asked("reflector"), api.get(url).json()["state"]) == ([], "cancelled")

    assert api.post(f"{url}/retry").status_code == 202
    assert api.finished(question)["result"]["answer"] == "84"
    assert len(model.asked("explorer")) == 1
    assert "cancelled" not in [kind for _, kind, _ in events(api, question)]
    assert [api.post(f"{url}/{action}").status_code for action in ("cancel", "retry")] == [409, 409]


def test_a_refusal_fails_the_question_until_it_is_retried(api, model, note):
    model.script(reflector=[fails(401, "bad key"), decides("answer", "84", "e1")])
    failed = api.ask(WIDTH, note)
    assert (failed["state"], failed["error"]["code"], failed["result"]) == ("failed", "model_rejected", None)
    api.post(f"/v1/questions/{failed['id']}/retry")
    assert (api.finished(failed)["state"], api.finished(failed)["error"]) == ("done", None)


def test_an_outage_of_the_model_is_waited_out_until_the_deadline(api, model, note):
    model.script(refiner=[fails(503, "loading")] * 3 + [keeps("e1")])
    assert api.ask(WIDTH, note)["state"] == "done"
    model.script(refiner=[fails(503, "loading")])
    late = api.ask(WIDTH, note, deadline=(datetime.now(UTC) + timedelta(seconds=5)).isoformat())
    assert late["error"]["code"] == "deadline_exceeded"
    assert "loading" in late["error"]["message"]


def test_a_question_keeps_to_its_budget(api, model, note):
    model.script(reflector=[decides("explore", guidance="A NUL \x00 is stored too.")])
    result = api.ask(WIDTH, note, budget={"rounds": 2})["result"]
    assert (result["status"], result["rounds"]) == ("inconclusive", 2)


def test_a_submission_can_be_repeated_safely_even_at_once(api, note):
    body, key = {"question": WIDTH, "document_ids": [note["id"]], "metadata": {"case": "7"}}, {"Idempotency-Key": "k"}
    with ThreadPoolExecutor(6) as threads:
        replies = list(threads.map(lambda _: api.post("/v1/questions", json=body, headers=key).json(), range(6)))
    [listed] = api.get("/v1/questions", params={"metadata": "case:7", "document_id": note["id"]}).json()["items"]
    assert {reply["id"] for reply in replies} == {listed["id"]}
    assert api.post("/v1/questions", json=body | {"seed": 1}, headers=key).json()["code"] == "idempotency_key_reused"
    assert api.finished(listed)["state"] == "done"


@pytest.mark.parametrize(
    "change",
    [
        {"question": " "},
        {"question": "a\x00b"},
        {"question": "\ud800"},
        {"document_ids": []},
        {"seed": 2**64},
        {"budget": {"round": 1}},
        {"deadline": "2001-01-01T00:00:00Z"},
        {"priorty": 1},
    ],
    ids=str,
)
def test_a_bad_question_is_refused_naming_the_field(api, note, change):
    body = json.dumps({"question": WIDTH, "document_ids": [note["id"]]} | change)
    refusal = api.post("/v1/questions", content=body, headers={"Content-Type": "application/json"})
    assert refusal.status_code == 422
    assert next(iter(change)) in refusal.json()["detail"]


def test_deleting_a_document_erases_what_quotes_it_even_in_flight(api, deployment, model, note):
    answered = api.ask(WIDTH, note)
    release = threading.Event()
    model.script(refiner=[lambda request: release.wait(60) and keeps("e1")])
    running = api.submit(WIDTH, note)
    eventually(lambda: len(model.asked("refiner")) == 2)
    [row] = deployment.sql("SELECT tenant_id FROM documents WHERE id = %s", note["id"])
    api.delete(f"/v1/documents/{note['id']}").raise_for_status()
    release.set()
    for question in (answered, running):
        assert [kind for _, kind, _ in events(api, question)] == ["failed"]
        erased = api.finished(question)
        assert (erased["state"], erased["result"], erased["error"]["code"]) == ("failed", None, "document_deleted")
    eventually(lambda: not deployment.objects(str(row["tenant_id"])))
    for table in deployment.sql("SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id'"):
        rows = deployment.sql(f"SELECT * FROM {table['table_name']} WHERE tenant_id = %s", row["tenant_id"])
        assert "Wren Hollow" not in str(rows)

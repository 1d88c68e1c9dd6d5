import csv
import io
import json
import subprocess
import sys
import time
from uuid import uuid4

import pytest

import pagehound
from pagehound.client import ServerUnavailableError
from pagehound_core.errors import ConflictError, InputError, LimitError, ModelError, NotFoundError, UnauthorizedError
from tests.services.conftest import NOTE
from tests.support.flaky_proxy import FlakyProxy, cut_after, lose_reply, pass_on, refuse
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import fails, keeps

WIDTH = "How wide is the spillway?"


@pytest.fixture
def proxy(deployment):
    with FlakyProxy(deployment.url) as flaky:
        yield flaky


@pytest.fixture
def key(api):
    return api.headers["Authorization"].removeprefix("Bearer ")


@pytest.fixture
def client(proxy, key):
    with pagehound.Client(proxy.url, key) as connected:
        yield connected


@pytest.fixture
def document(client, note_file):
    return client.wait(client.upload(note_file, metadata={"year": 2024, "final": True}, external_id="n-1"))


def error_from(kind, action, *arguments, **options):
    with pytest.raises(kind) as raised:
        action(*arguments, **options)
    return raised.value


def test_it_imports_neither_the_server_nor_the_readers():
    script = "import pagehound, sys; pagehound.Client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "pagehound.client" in loaded
    assert not {"psycopg", "fastapi", "celery", "pydantic_ai", "onnxruntime", "pagehound.local"} & set(loaded)


def test_a_document_is_uploaded_read_searched_and_asked_about(client, api, document, note_file):
    assert document.model_dump(mode="json", by_alias=True) == api.get(f"/v1/documents/{document.id}").json()
    assert (document.state, document.page_count, document.name) == ("ready", 2, "note.pdf")
    assert [one.id for one in client.documents(metadata={"year": 2024, "final": True})] == [document.id]
    assert list(client.documents(external_id="other")) == []
    assert client.page_text(document, 1).text == NOTE
    assert client.page_image(str(document.id), 1, size=256).startswith(b"\xff\xd8")
    assert client.outline(document).exhibits == []
    client.download(document, copy := io.BytesIO())
    assert copy.getvalue() == note_file.read_bytes()
    assert [hit.page for hit in client.search("permit for anglers", document, top=1)] == [2]

    result = client.ask(WIDTH, [document.id], budget=pagehound.Budget(rounds=2), seed=7)
    assert (result.answer, result.citations[0].quote) == ("84", NOTE)
    [question] = client.questions(document)
    assert (question.seed, question.budget.rounds, client.wait(str(question.id)).result) == (7, 2, result)
    assert [one.round for one in client.rounds(question)] == [1]


def test_lost_replies_make_one_document_one_question_and_one_deletion(client, proxy, note_file):
    proxy.faults = [lose_reply, refuse(502)]
    document = client.upload(note_file)
    assert len({request.headers["Idempotency-Key"] for request in proxy.requests}) == 1
    assert [note_file.read_bytes() in request.body for request in proxy.requests] == [True] * 3
    proxy.faults = [lose_reply, pass_on, lose_reply]
    assert client.ask(WIDTH, document).answer == "84"
    assert [one.id for one in client.documents()] == [document.id]
    assert len(list(client.questions())) == 1

    proxy.faults = [lose_reply]
    client.delete(document)
    assert error_from(NotFoundError, client.delete, document).code == "not_found"


def test_a_broken_stream_resumes_with_each_event_once(client, proxy, document):
    question = client.submit(WIDTH, document)
    proxy.faults = [cut_after(b"id: 2\n\n")]
    events = list(client.stream(question))
    assert [event.id for event in events] == list(range(1, len(events) + 1))
    assert [request.headers["Last-Event-ID"] for request in proxy.requests if "events" in request.path] == ["0", "2"]
    assert [event.type for event in events if event.type != "progress"] == ["queued", "round", "done"]
    assert events[-1].result.answer == "84"
    assert list(client.stream(question, after=events[-1].id)) == []


def test_a_question_times_out_is_cancelled_and_is_retried(client, proxy, model, document, gate):
    model.script(refiner=[lambda request: gate.wait(60) and keeps("e1")])
    question = client.submit(WIDTH, document)
    assert error_from(TimeoutError, client.wait, question, timeout=0.2).job.id == question.id
    assert client.cancel(question.id).state == "cancelled"
    assert error_from(pagehound.PagehoundError, client.result, question).code == "cancelled"
    gate.set()
    proxy.faults = [lose_reply]
    assert client.result(client.retry(question)).answer == "84"
    assert list(client.stream(question))[-1].type == "done"
    assert error_from(ConflictError, client.retry, question).code == "not_retryable"


def test_failures_keep_their_codes(client, proxy, model, document, tmp_path):
    locked = write_pdf(tmp_path / "locked.pdf", ["The vault code is 4417."], password="sesame")
    assert error_from(InputError, client.upload, locked, password="wrong").code == "wrong_password"
    assert error_from(InputError, client.ask, WIDTH, client.upload(locked)).code == "document_failed"
    assert error_from(InputError, client.upload, tmp_path / "absent.pdf").code == "unreadable_file"
    assert error_from(InputError, client.upload, tmp_path).code == "not_a_file"
    assert error_from(InputError, client.ask, " ", document).code == "invalid_request"
    assert error_from(InputError, client.get_document, "../usage").code == "invalid_request"
    assert error_from(NotFoundError, client.wait, uuid4()).code == "not_found"
    model.script(explorer=[fails(400, "no")])
    assert error_from(ModelError, client.ask, WIDTH, document).code == "model_rejected"
    with pagehound.Client(proxy.url, "ph_wrong") as stranger:
        assert error_from(UnauthorizedError, stranger.get_document, document).code == "unauthorized"


def test_a_file_past_the_limit_is_refused_at_once(deployment, key, tmp_path):
    (large := tmp_path / "large.pdf").write_bytes(bytes(40 << 20))
    with pagehound.Client(deployment.url, key, retry_seconds=0) as direct:
        assert error_from(InputError, direct.upload, large).code == "request_too_large"


def test_retries_heed_retry_after_and_end_in_time(client, proxy, key):
    problem = json.dumps({"code": "rate_limit", "detail": "Too many."}).encode()
    proxy.faults = [refuse(429, problem, Retry_After=1)]
    begun = time.monotonic()
    assert list(client.documents()) == []
    assert time.monotonic() - begun >= 1
    proxy.faults = [refuse(429, problem, Retry_After=3600)]
    assert error_from(LimitError, list, client.documents()).retry_after == 3600

    proxy.faults = [refuse(503)] * 100
    with pagehound.Client(proxy.url, key, retry_seconds=0.7) as hasty:
        assert "503" in str(error_from(ServerUnavailableError, list, hasty.documents()))
    assert 90 < len(proxy.faults) < 99


def test_a_redirect_is_not_followed(client, proxy):
    proxy.faults = [refuse(307, Location=f"{proxy.url}/elsewhere")]
    assert error_from(InputError, list, client.documents()).code == "redirected"
    assert len(proxy.requests) == 1


def test_the_url_and_key_come_from_the_environment_or_are_asked_for(deployment, key, monkeypatch):
    assert error_from(InputError, pagehound.Client).code == "no_server"
    assert error_from(InputError, pagehound.Client, "pagehound.example.com", key).code == "no_server"
    monkeypatch.setenv("PAGEHOUND_SERVER", f"{deployment.url}/")
    assert error_from(InputError, pagehound.Client).code == "no_key"
    monkeypatch.setenv("PAGEHOUND_API_KEY", key)
    with pagehound.Client() as client:
        assert list(client.questions()) == []


def test_collections_are_named_filled_filtered_and_emptied(client, proxy, document, tmp_path):
    proxy.faults = [lose_reply]
    dams = client.create_collection("Dams & weirs", document, description="Ours")
    other = write_pdf(tmp_path / "weir.pdf", ["The spillway of the weir is narrow."])
    weir = client.wait(client.upload(other, collection="Dams & weirs", metadata={"year": 2020}))
    assert [(one.id, one.document_count) for one in client.collections()] == [(dams.id, 2)]
    assert {hit.document for hit in client.search("spillway", collection=dams, filter={"year": [2020]})} == {"weir.pdf"}
    first = client.submit(WIDTH, collection="Dams & weirs", filter={"year": 2024})
    assert client.result(first).answer == "84"
    assert client.wait(client.submit("And in metres?", follows=first)).follows == first.id

    client.remove_from_collection(dams, weir)
    assert [one.id for one in client.documents(str(dams.id))] == [document.id]
    client.add_to_collection(dams, [weir])
    assert client.get_collection("Dams & weirs").document_count == 2
    changed = client.change_collection(dams, description=None, metadata={"team": "civil"})
    assert (changed.name, changed.description, changed.metadata) == ("Dams & weirs", None, {"team": "civil"})
    client.delete_collection(dams)
    assert "Dams & weirs" in str(error_from(NotFoundError, client.get_collection, "Dams & weirs"))


def test_a_batch_is_run_once_and_exported_whole(client, proxy, document, tmp_path):
    proxy.faults = [lose_reply]
    batch = client.batch([WIDTH, {"question": "What is the spillway's width?", "name": "Width"}], document, name="Dams")
    assert (batch.state, batch.progress.done, [one.id for one in client.batches()]) == ("done", 2, [batch.id])
    assert [(cell.column, cell.result.answer) for cell in client.cells(batch.id)] == [(0, "84"), (1, "84")]

    proxy.faults = [cut_after(b"Width")]
    client.export(batch, table := io.BytesIO())
    rows = csv.DictReader(io.StringIO(table.getvalue().decode("utf-8-sig")))
    assert [(row["name"], row["answer"]) for row in rows] == [("", "84"), ("Width", "84")]
    client.export(batch, tmp_path / "out.xlsx")
    assert (tmp_path / "out.xlsx").read_bytes().startswith(b"PK")
    error_from(InputError, client.export, batch, tmp_path / "out.doc")
    assert not (tmp_path / "out.doc").exists()
    client.delete(batch.id)
    assert list(client.batches()) == []

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tests.support.deployment import eventually
from tests.support.pdfs import write_pdf


def content_of(deployment, document):
    [row] = deployment.sql("SELECT tenant_id, content_id FROM documents WHERE id = %s", document["id"])
    return f"{row['tenant_id']}/contents/{row['content_id']}/"


def test_a_document_is_read_and_served(api, sample_report):
    accepted = api.upload(sample_report, "C:\\Users\\me\\보고서.pdf", external_id="r-1", metadata='{"year": 2025}')
    assert (accepted.status_code, accepted.json()["state"]) == (202, "queued")
    url = accepted.headers["location"]
    document = api.get(url, params={"wait": 120}).json()
    expected = {
        "state": "ready",
        "name": "보고서.pdf",
        "page_count": 20,
        "external_id": "r-1",
        "metadata": {"year": 2025},
    }
    assert expected.items() <= document.items()
    assert document["created_at"] <= document["started_at"] <= document["finished_at"]
    assert api.get(f"{url}/file").content == sample_report.read_bytes()
    assert "Glossary" in [section["title"] for section in api.get(f"{url}/outline").json()["sections"]]
    scan = api.get(f"{url}/pages/16/text").json()
    assert (scan["page_label"], scan["source"]) == ("13", "ocr")
    assert "9,412" in [word["text"] for word in scan["words"]]
    assert Image.open(io.BytesIO(api.get(f"{url}/pages/8/image", params={"size": 500}).content)).height == 512
    assert [api.get(f"{url}/pages/{page}/image").status_code for page in (0, 21, "x")] == [404] * 3
    hits = api.post("/v1/search", json={"query": "WQ-7731", "document_ids": [document["id"]], "top": 2}).json()
    assert [hit["page"] for hit in hits["items"]][:1] == [16]


def test_a_long_document_is_split_and_joined_in_order(api, deployment, tmp_path):
    def ranges_read():
        return sum(line["step"] == "text:part" for line in deployment.steps_begun())

    before = ranges_read()
    document = api.add(write_pdf(tmp_path / "long.pdf", [f"Sheet {number}" for number in range(1, 111)]))
    assert ranges_read() - before == 5
    texts = [api.get(f"/v1/documents/{document['id']}/pages/{page}/text").json()["text"] for page in (1, 26, 110)]
    assert texts == ["Sheet 1", "Sheet 26", "Sheet 110"]


def test_the_same_bytes_are_read_once_and_outlive_one_deletion(api, deployment, note_file):
    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(api.add, [note_file] * 4)
    assert len({document["id"] for document in [first, *others]}) == 4
    [prefix] = {content_of(deployment, document) for document in [first, *others]}
    assert len({document["finished_at"] for document in [first, *others]}) == 1
    assert content_of(deployment, deployment.new_tenant().add(note_file)) != prefix

    assert api.delete(f"/v1/documents/{first['id']}").status_code == 204
    assert api.get(f"/v1/documents/{first['id']}").status_code == 404
    assert api.ask("How wide is it?", others[0])["result"]["answer"] == "84"
    for other in others:
        api.delete(f"/v1/documents/{other['id']}")
    eventually(lambda: not deployment.objects(prefix.split("/")[0]))


def test_a_failed_document_says_why_fails_its_questions_and_can_be_retried(api, note, sample_report):
    broken = api.upload(sample_report.read_bytes()[:5000], "broken.pdf").json()
    question = api.ask("How wide is it?", note, broken)
    assert (question["state"], question["error"]["code"]) == ("failed", "document_failed")
    assert "broken.pdf" in question["error"]["message"]
    url = f"/v1/documents/{broken['id']}"
    failed = api.get(url).json()
    assert failed["error"]["code"] == "damaged_file"
    assert api.get(f"{url}/outline").status_code == 409
    assert api.post(f"{url}/retry").json()["state"] == "queued"
    assert api.get(url, params={"wait": 60}).json()["finished_at"] > failed["finished_at"]
    assert api.post(f"/v1/documents/{note['id']}/retry").status_code == 409


def test_a_password_unlocks_only_the_upload_that_gave_it(api, tmp_path):
    locked = write_pdf(tmp_path / "locked.pdf", ["The vault code is 4417."], password="sesame")
    assert api.upload(locked, password="wrong").json()["code"] == "wrong_password"
    opened = api.add(locked, password="sesame")
    assert "4417" in api.get(f"/v1/documents/{opened['id']}/pages/1/text").json()["text"]
    assert api.add(locked)["error"]["code"] == "password_required"


@pytest.mark.parametrize(
    ("data", "fields", "status", "code"),
    [
        (b"", {}, 422, "empty_file"),
        (b"x" * (6 << 20), {}, 413, "request_too_large"),
        (b"x", {"metadata": "[1]"}, 422, "invalid_request"),
        (b"x", {"metadata": '{"a": "\\u0000"}'}, 422, "invalid_request"),
        (b"x", {"metdata": "{}"}, 422, "invalid_request"),
    ],
    ids=["empty", "huge", "not an object", "NUL", "misspelt"],
)
def test_a_bad_upload_is_refused_and_leaves_nothing(api, data, fields, status, code):
    refusal = api.upload(data, **fields)
    assert (refusal.status_code, refusal.json()["code"]) == (status, code)
    assert refusal.headers["content-type"] == "application/problem+json"
    assert api.get("/v1/documents").json()["items"] == []


def test_a_second_file_in_one_upload_is_refused_and_not_dropped(api):
    assert (
        api.post("/v1/documents", files=[("file", ("a.txt", b"one")), ("file", ("b.txt", b"two"))]).status_code == 422
    )


def test_lists_page_and_filter(api, note_file):
    made = [
        api.add(note_file, external_id=f"x{n}", metadata=json.dumps({"n": n, "even": n % 2 == 0, "at": "a:b"}))["id"]
        for n in range(5)
    ]

    def listed(**filters):
        found, cursor = [], {}
        while True:
            page = api.get("/v1/documents", params={"limit": 2, **filters, **cursor}).raise_for_status().json()
            found += [made.index(item["id"]) for item in page["items"]]
            if not page["next_cursor"]:
                return found
            cursor = {"cursor": page["next_cursor"]}

    assert listed() == listed(state="ready", metadata="at:a:b") == [4, 3, 2, 1, 0]
    assert listed(metadata="even:true") == [4, 2, 0]
    assert listed(metadata=["even:true", "n:2"]) == listed(external_id="x2") == [2]
    assert listed(state="failed") == listed(metadata="absent:1") == listed(external_id="' OR true --") == []
    assert [api.get("/v1/documents", params=bad).status_code for bad in [{"cursor": "x"}, {"stat": "ready"}]] == [
        422
    ] * 2


def test_an_upload_can_be_repeated_safely(api, note_file):
    key = {"Idempotency-Key": "once"}
    assert api.upload(note_file, headers=key).json()["id"] == api.upload(note_file, headers=key).json()["id"]
    assert api.upload(b"%PDF-other", "note.pdf", headers=key).json()["code"] == "idempotency_key_reused"
    assert len(api.get("/v1/documents").json()["items"]) == 1

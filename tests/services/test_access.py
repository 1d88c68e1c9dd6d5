"""Scopes, groups, tokens, the audit log, limits and retention."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.deployment import eventually
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, fails, keeps

WIDTH = "How wide is the spillway?"


def question_about(*documents):
    return {"question": WIDTH, "document_ids": [document["id"] for document in documents]}


def test_a_key_does_only_what_its_scopes_allow_and_only_until_it_expires(api, deployment, note):
    reader, writer = (deployment.new_key(api.tenant, scopes=[scope]) for scope in ("read", "write"))
    search = {"query": "permit", "document_ids": [note["id"]]}

    def statuses(client):
        replies = [client.get("/v1/documents"), client.post("/v1/search", json=search)]
        replies += [client.post("/v1/questions", json=question_about(note)), client.get("/v1/audit")]
        return [reply.status_code for reply in replies]

    assert statuses(reader) == [200, 200, 403, 403]
    assert statuses(writer) == [403, 403, 202, 403]
    assert reader.delete(f"/v1/documents/{note['id']}").status_code == 403
    assert statuses(deployment.new_key(api.tenant, lifetime=timedelta(microseconds=1))) == [401] * 4
    api.finished(api.get("/v1/questions").json()["items"][0])


def test_withdrawing_access_ends_a_stream_and_hides_earlier_answers(api, deployment, model, note, note_file, gate):
    lawyer = deployment.new_key(api.tenant, groups=["legal", 'odd,"name'])
    assert lawyer.upload(note_file, groups=["board"]).status_code == 403
    contract = lawyer.add(note_file, groups=['odd,"name'])
    answered = lawyer.ask(WIDTH, contract, note)
    model.script(refiner=[lambda request: gate.wait(60) and keeps("e1")])
    running = lawyer.submit(WIDTH, contract)
    with lawyer.stream("GET", f"/v1/questions/{running['id']}/events") as stream:
        api.put(f"/v1/documents/{contract['id']}/groups", json={"groups": ["board"]})
        gate.set()
        assert "Wren Hollow" not in stream.read().decode()
    assert api.finished(running)["state"] == "done"
    assert lawyer.get(f"/v1/questions/{answered['id']}").status_code == 404
    assert lawyer.get("/v1/questions").json()["items"] == []

    # Deleting a document also erases a hidden answer that quotes it, and spares the hidden twin of its bytes.
    lawyer.delete(f"/v1/documents/{note['id']}").raise_for_status()
    assert api.finished(answered)["result"] is None
    assert api.get(f"/v1/documents/{contract['id']}/file").content == note_file.read_bytes()
    api.delete(f"/v1/documents/{contract['id']}")
    assert lawyer.get("/v1/questions").json()["items"] == []


def test_the_audit_log_says_who_did_what(api, deployment, note_file):
    clerk = deployment.new_key(api.tenant, name="clerk")
    note = clerk.add(note_file)
    question = clerk.ask(WIDTH, note)
    clerk.get(f"/v1/documents/{note['id']}/pages/1/image")
    clerk.delete(f"/v1/documents/{note['id']}")
    [key] = deployment.sql(
        "SELECT id FROM api_keys JOIN tenants t USING (tenant_id) WHERE t.name = %s AND api_keys.name = 'clerk'",
        api.tenant,
    )
    entries = api.get("/v1/audit", params={"resource": note["id"]}).json()["items"][::-1]
    actions = ["upload_document", "get_document", "submit_question", "get_page_image", "delete_document"]
    assert [(entry["actor"], entry["action"]) for entry in entries] == [(f"key:{key['id']}", name) for name in actions]
    assert entries[2]["resources"] == [question["id"], note["id"]]


@pytest.fixture
def provider(deployment, tmp_path):
    """An identity provider's key, with an API that trusts it."""
    key = rsa.generate_private_key(65537, 2048)
    public = jwt.algorithms.RSAAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": "one", "alg": "RS256"}
    (tmp_path / "jwks.json").write_text(json.dumps({"keys": [public]}))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        deployment.kill("api")
        url = f"http://127.0.0.1:{server.server_port}/jwks.json"
        deployment.start(
            "api", PAGEHOUND_OIDC_JWKS_URL=url, PAGEHOUND_OIDC_ISSUER="idp", PAGEHOUND_OIDC_AUDIENCE="hound"
        )
        yield key
        server.shutdown()


def test_an_identity_providers_token_is_accepted_only_if_everything_in_it_holds(deployment, provider, api, note_file):
    secret = api.add(note_file, groups=["legal"])
    claims = {"iss": "idp", "aud": "hound", "sub": "u1", "exp": time.time() + 600, "tenant": api.tenant}
    claims |= {"scope": "openid pagehound:read", "groups": ["legal"]}

    def status(key=provider, algorithm="RS256", **changes):
        given = {name: value for name, value in (claims | changes).items() if value is not None}
        token = jwt.encode(given, key, algorithm, headers={"kid": "one"})
        return deployment.api(token).get(f"/v1/documents/{secret['id']}").status_code

    assert status() == 200
    assert api.get("/v1/audit").json()["items"][0]["actor"] == "oidc:u1"
    assert (status(groups=["sales"]), status(tenant=deployment.new_tenant().tenant), status(scope="read")) == (
        404,
        404,
        403,
    )
    forged = [
        {"key": rsa.generate_private_key(65537, 2048)},
        {"key": "k" * 32, "algorithm": "HS256"},
        {"key": None, "algorithm": "none"},
    ]
    wrong = [{"iss": "other"}, {"aud": "other"}, {"exp": time.time() - 600}, {"exp": None}, {"tenant": "unknown"}]
    assert [status(**change) for change in forged + wrong] == [401] * 8


def assert_limited(reply, code):
    assert (reply.status_code, reply.json()["code"]) == (429, code)
    assert int(reply.headers["retry-after"]) > 0


def test_the_rate_limit_holds_for_its_tenant_alone(api, deployment):
    deployment.command("tenants", "limit", api.tenant, "--requests-per-minute", "3")
    assert [api.get("/v1/documents").status_code for _ in range(3)] == [200] * 3
    assert_limited(api.get("/v1/documents"), "rate_limit")
    assert deployment.new_tenant().get("/v1/documents").is_success
    deployment.sql("UPDATE requests_made SET since = since - interval '1 minute'")
    assert api.get("/v1/documents").is_success


def test_queued_jobs_and_stored_bytes_are_limited_even_in_a_race(api, deployment, model, note, tmp_path, gate):
    deployment.command("tenants", "limit", api.tenant, "--queued-jobs", "2", "--stored-bytes", str(note["size"] + 9))
    assert_limited(api.upload(write_pdf(tmp_path / "more.pdf", ["More"])), "storage_limit")
    model.script(refiner=[lambda request: gate.wait(60) and keeps("e1")])
    with ThreadPoolExecutor(6) as threads:
        replies = list(threads.map(lambda _: api.post("/v1/questions", json=question_about(note)), range(6)))
    accepted = [reply.json() for reply in replies if reply.is_success]
    assert len(accepted) == 2
    assert_limited(next(reply for reply in replies if not reply.is_success), "queue_limit")
    gate.set()
    assert [api.finished(question)["state"] for question in accepted] == ["done"] * 2
    usage = api.get("/v1/usage").json()
    assert (usage["queued_jobs"], usage["stored_bytes"], usage["tokens_today"]) == (0, note["size"], 6600)


def test_a_question_waits_at_the_token_limit_until_it_is_raised(api, deployment, model, note):
    deployment.command("tenants", "limit", api.tenant, "--tokens-per-day", "1000")
    question = api.submit(WIDTH, note)
    eventually(lambda: "1,000 tokens" in str(api.get(f"/v1/questions/{question['id']}").json()["progress"]))
    assert_limited(api.post("/v1/questions", json=question_about(note)), "token_limit")
    assert len(model.requests) == 1
    deployment.command("tenants", "limit", api.tenant, "--tokens-per-day", "0")
    assert api.finished(question)["state"] == "done"


def test_what_is_past_its_retention_is_deleted(api, deployment, note, note_file):
    young = api.add(note_file)
    old_question, kept_question = api.ask(WIDTH, young), api.ask(WIDTH, young)
    deployment.sql("UPDATE documents SET created_at = now() - interval '31 days' WHERE id = %s", note["id"])
    deployment.sql("UPDATE questions SET created_at = now() - interval '8 days' WHERE id = %s", old_question["id"])
    deployment.sql("UPDATE audit_log SET created_at = now() - interval '2 days' WHERE %s = ANY (resources)", note["id"])
    deployment.kill("dispatcher")
    days = {"DOCUMENTS": "30", "QUESTIONS": "7", "AUDIT": "1"}
    deployment.start("dispatcher", **{f"PAGEHOUND_KEEP_{kind}_DAYS": value for kind, value in days.items()})
    entries = eventually(
        lambda: api.get("/v1/audit", params={"resource": note["id"], "actor": "retention"}).json()["items"]
    )
    assert api.get("/v1/audit", params={"resource": note["id"]}).json()["items"] == entries
    assert [item["id"] for item in api.get("/v1/documents").json()["items"]] == [young["id"]]
    assert [item["id"] for item in api.get("/v1/questions").json()["items"]] == [kept_question["id"]]


def test_a_poison_job_fails_with_its_cause_and_the_operator_can_retry_it(api, deployment, model, note):
    model.script(reflector=[fails(503, "down")])
    poison = api.submit(WIDTH, note)
    poisoned = "UPDATE steps SET lost_leases = 6 WHERE job_id = %s AND name = 'reflect' RETURNING id"
    eventually(lambda: deployment.sql(poisoned, poison["id"]))
    assert api.finished(poison)["error"]["code"] == "worker_lost"
    [listed] = json.loads(deployment.command("jobs", "failed", "--code", "worker_lost", "--json"))
    assert (listed["id"], listed["tenant"]) == (poison["id"], api.tenant)
    model.script(reflector=[decides("answer", "84", "e1")])
    deployment.command("jobs", "retry", poison["id"])
    assert api.finished(poison)["result"]["answer"] == "84"

"""Every webhook here points at the test's own receiver."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import httpx2
import psycopg
import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.deployment import eventually
from tests.support.scripted_model import keeps


def subscribe(api, receiver, path="/", **fields):
    hook = api.post("/v1/webhooks", json={"url": receiver.url + path, **fields}).raise_for_status().json()
    return hook | {"route": f"/v1/webhooks/{hook['id']}"}


def ping(api, hook):
    return api.post(f"{hook['route']}/test").raise_for_status().json()


def log(api, hook, **filters):
    return api.get(f"{hook['route']}/deliveries", params=filters).raise_for_status().json()["items"]


def attempted(api, hook, times):
    return eventually(lambda: next((item for item in log(api, hook) if len(item["attempts"]) == times), None))


def hurry(deployment, delivery):
    deployment.sql("UPDATE deliveries SET due_at = now() WHERE id = %s AND state = 'pending'", delivery["id"])


def heard(api, receiver, hook):
    """What has arrived, once nothing is pending, as the library's verifier reads it."""
    eventually(lambda: not log(api, hook, state="pending"))
    requests = receiver.at(hook["url"].removeprefix(receiver.url))
    events = [Webhook(hook["secret"]).verify(request.body, request.headers) for request in requests]
    return [(event["type"], event["data"]) for event in sorted(events, key=lambda event: event["timestamp"])]


def about(kind, job, state):
    return f"{kind}.{state}", {"id": job["id"], "state": state, "external_id": job["external_id"]}


def test_each_ending_is_sent_signed_to_those_who_asked_for_it(api, deployment, receiver, model, note_file, gate):
    everything = subscribe(api, receiver, "/all")
    failures = subscribe(api, receiver, "/failures", events=["document.failed", "question.failed"])
    stranger = deployment.new_tenant()
    strangers = subscribe(stranger, receiver, "/stranger")

    note = api.add(note_file, external_id="née 7", groups=["legal"])
    broken = api.add(b"%PDF-1.7 and nothing more")
    answered = api.ask("How wide is it?", note, external_id="q-1")
    doomed = api.ask("How wide is it?", broken)
    model.script(refiner=[lambda request: gate.wait(120) and keeps("e1")])
    dropped = api.submit("How wide is it?", note)
    member = deployment.new_key(api.tenant, groups=["legal"])
    member.post(f"/v1/questions/{dropped['id']}/cancel").raise_for_status()

    assert heard(api, receiver, everything) == [
        about("document", note, "ready"),
        about("document", broken, "failed"),
        about("question", answered, "done"),
        about("question", doomed, "failed"),
        about("question", dropped, "cancelled"),
    ]
    assert heard(api, receiver, failures) == [about("document", broken, "failed"), about("question", doomed, "failed")]
    assert heard(stranger, receiver, strangers) == []
    request = receiver.at("/all")[0]
    assert request.headers["content-type"] == "application/json"
    with pytest.raises(WebhookVerificationError):
        Webhook(failures["secret"]).verify(request.body, request.headers)


def test_every_document_of_a_content_gets_its_event(api, receiver, note, note_file):
    twin = api.add(note_file, external_id="twin")
    hook = subscribe(api, receiver)
    api.post(f"/v1/documents/{note['id']}/reread").raise_for_status()
    api.get(f"/v1/documents/{note['id']}", params={"wait": 120})
    expected = [about("document", note, "ready"), about("document", twin, "ready")]
    assert heard(api, receiver, hook) in (expected, expected[::-1])


def test_bytes_that_were_read_before_are_announced_on_upload(api, receiver, note, note_file):
    hook = subscribe(api, receiver)
    twin = api.upload(note_file, external_id="twin").json()
    assert heard(api, receiver, hook) == [about("document", twin, "ready")]


def test_failures_back_off_for_two_days_and_can_then_be_redelivered(api, deployment, receiver):
    receiver.replies["/"] = 503
    hook = subscribe(api, receiver)
    ping(api, hook)
    for number, delay in enumerate([5, 60, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000], 1):
        delivery = attempted(api, hook, number)
        last = datetime.fromisoformat(delivery["attempts"][-1]["started_at"])
        wait = datetime.fromisoformat(delivery["next_attempt_at"]) - last
        assert 0.9 * delay <= wait.total_seconds() <= 1.1 * delay + 5
        hurry(deployment, delivery)
    delivery = attempted(api, hook, 10)
    assert (delivery["state"], delivery["next_attempt_at"]) == ("failed", None)

    redeliver = f"{hook['route']}/deliveries/{delivery['id']}/redeliver"
    assert api.post(redeliver).json()["state"] == "pending"
    assert attempted(api, hook, 11)["state"] == "pending"
    receiver.replies["/"] = 200
    hurry(deployment, delivery)
    delivery = attempted(api, hook, 12)
    assert delivery["state"] == "delivered"
    assert [attempt["status"] for attempt in delivery["attempts"]] == [503] * 11 + [200]
    assert heard(api, receiver, hook) == [("webhook.test", {"id": hook["id"]})] * 12
    [(identifier, body)] = {(request.headers["webhook-id"], request.body) for request in receiver.requests}
    assert (identifier, json.loads(body)["timestamp"]) == (delivery["id"], delivery["created_at"])
    assert 'pagehound_webhook_attempts_total{outcome="failed"} 1.0' in httpx2.get(f"{deployment.url}/metrics").text


def test_a_flooded_silent_endpoint_holds_up_no_other(api, deployment, receiver):
    receiver.replies["/silent"] = receiver.hang
    silent, lively = subscribe(api, receiver, "/silent"), subscribe(api, receiver, "/lively")
    deployment.sql(
        """INSERT INTO deliveries (tenant_id, webhook_id, type, data)
           SELECT tenant_id, id, 'webhook.test', '{}' FROM webhooks, generate_series(1, 5000) WHERE id = %s""",
        silent["id"],
    )
    eventually(lambda: len(receiver.at("/silent")) == 4)
    ping(api, lively)
    eventually(lambda: receiver.at("/lively"))
    assert len(receiver.at("/silent")) == 4
    tried = "SELECT attempts FROM deliveries WHERE webhook_id = %s AND tries > 0"
    [attempt] = eventually(lambda: deployment.sql(tried, silent["id"]))[0]["attempts"]
    assert (attempt["status"], attempt["error"]["code"]) == (None, "timeout")


def test_one_tenant_cannot_take_all_of_a_dispatchers_room(api, deployment, receiver):
    receiver.replies["/silent"] = receiver.hang
    neighbour = deployment.new_tenant()
    silent, lively = subscribe(api, receiver, "/silent"), subscribe(neighbour, receiver, "/lively")
    deployment.sql(
        """WITH copies AS (
               INSERT INTO webhooks (tenant_id, url, events, secret)
               SELECT tenant_id, url, events, secret FROM webhooks, generate_series(1, 200) WHERE id = %s RETURNING *)
           INSERT INTO deliveries (tenant_id, webhook_id, type, data)
           SELECT tenant_id, id, 'webhook.test', '{}' FROM copies, generate_series(1, 10)""",
        silent["id"],
    )
    eventually(lambda: len(receiver.at("/silent")) == 64)
    ping(neighbour, lively)
    eventually(lambda: receiver.at("/lively"))
    assert len(receiver.at("/silent")) == 64


def test_a_killed_dispatcher_loses_nothing_and_two_send_nothing_twice(api, deployment, receiver):
    receiver.replies["/"] = receiver.hang
    hook = subscribe(api, receiver)
    first = ping(api, hook)
    eventually(lambda: receiver.requests)
    deployment.kill("dispatcher")
    receiver.replies.clear()
    try:
        deployment.wait_until_healthy(deployment.launch("dispatcher"), deployment.launch("dispatcher"))
        rest = [ping(api, hook) for _ in range(60)]
        heard(api, receiver, hook)
    finally:
        deployment.kill("dispatcher")
        deployment.start("dispatcher")
    sent = [request.headers["webhook-id"] for request in receiver.requests]
    assert sorted(sent) == sorted(delivery["id"] for delivery in [first, first, *rest])


def test_the_dispatcher_checks_the_address_for_itself(api, deployment, receiver):
    hook = subscribe(api, receiver)
    deployment.kill("dispatcher")
    try:
        deployment.start("dispatcher", PAGEHOUND_WEBHOOK_NETWORKS="")
        ping(api, hook)
        assert attempted(api, hook, 1)["attempts"][0]["error"]["code"] == "address_not_allowed"
        assert receiver.connections == 0
    finally:
        deployment.kill("dispatcher")
        deployment.start("dispatcher")


def test_a_job_still_ends_while_its_webhook_is_being_deleted(api, deployment, receiver, note):
    hook = subscribe(api, receiver)
    with psycopg.connect(deployment.environment["PAGEHOUND_DATABASE_ADMIN_URL"]) as owner:
        owner.execute("DELETE FROM webhooks WHERE id = %s", [hook["id"]])
        question = api.submit("How wide is it?", note)
        eventually(lambda: deployment.sql("SELECT pid FROM pg_locks WHERE NOT granted"))
    assert api.finished(question)["state"] == "done"
    assert deployment.log_lines("ForeignKeyViolation") == []
    assert receiver.requests == []


def test_the_log_is_paged_and_forgets_what_ended_a_month_ago(api, deployment, receiver):
    hook, other = subscribe(api, receiver), subscribe(api, receiver, "/other")
    ping(api, other)
    old, middle, new = (ping(api, hook)["id"] for _ in range(3))
    heard(api, receiver, hook)
    page = api.get(f"{hook['route']}/deliveries", params={"limit": 2}).json()
    assert [item["id"] for item in page["items"]] == [new, middle]
    assert [item["id"] for item in log(api, hook, cursor=page["next_cursor"])] == [old]
    assert api.post(f"{other['route']}/deliveries/{old}/redeliver").status_code == 404
    deployment.sql("UPDATE deliveries SET finished_at = now() - interval '31 days' WHERE id = %s", old)
    deployment.sql("SELECT forget_old_rows(NULL)")
    assert [item["id"] for item in log(api, hook, state="delivered")] == [new, middle]


def test_only_the_tenants_administrators_manage_webhooks_and_see_the_secret_once(api, deployment, receiver):
    hook = subscribe(api, receiver, description="Billing", events=["batch.done", "batch.done"])
    route, delivery = hook["route"], ping(api, hook)
    shown = {name: hook[name] for name in ("id", "url", "created_at")}
    shown |= {"description": "Billing", "events": ["batch.done"]}
    assert api.get(route).json() == shown
    assert api.get("/v1/webhooks").json() == {"items": [shown], "next_cursor": None}
    [entry] = api.get("/v1/audit", params={"action": "create_webhook"}).json()["items"]
    assert entry["resources"] == [hook["id"]]

    member, stranger = deployment.new_key(api.tenant), deployment.new_tenant()
    calls = [("GET", route), ("DELETE", route), ("POST", f"{route}/test"), ("GET", f"{route}/deliveries")]
    calls.append(("POST", f"{route}/deliveries/{delivery['id']}/redeliver"))
    assert [member.request(*call).status_code for call in calls] == [403] * 5
    assert [stranger.request(*call).status_code for call in calls] == [404] * 5
    assert member.post("/v1/webhooks", json={"url": receiver.url}).status_code == 403
    assert member.get("/v1/webhooks").status_code == 403
    assert stranger.get("/v1/webhooks").json()["items"] == []
    assert api.delete(route).status_code == 204
    assert [api.request(*call).status_code for call in calls] == [404] * 5


def test_bad_webhooks_and_too_many_are_refused(api, receiver):
    def create(url=receiver.url, **fields):
        body = json.dumps({"url": url, **fields})
        reply = api.post("/v1/webhooks", content=body, headers={"Content-Type": "application/json"})
        return reply.status_code, reply.json().get("code")

    assert create("not a URL") == create(f"{receiver.url}/\x00") == (422, "invalid_url")
    assert create(f"http://me:pw@127.0.0.1:{receiver.port}") == (422, "invalid_url")
    assert create(f"{receiver.url}/\ud800") == create(description="\x00") == (422, "invalid_request")
    assert create(events=[]) == create(events=["question.begun"]) == (422, "invalid_request")
    with ThreadPoolExecutor(6) as threads:
        replies = sorted(threads.map(lambda _: create(), range(6)))
    assert replies == [(201, None)] * 3 + [(409, "webhook_limit")] * 3

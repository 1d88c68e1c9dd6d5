"""Races, starvation and refusals that an ordinary run does not meet."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import uuid4

import psycopg
import pytest

from tests.support.deployment import eventually

WIDTH = "How wide is the spillway?"
STEPS_OF_BATCH = "SELECT id FROM steps WHERE job_id IN (SELECT id FROM questions WHERE batch_id = %s)"


def tenant_of(deployment, api):
    return deployment.sql("SELECT tenant_id FROM tenants WHERE name = %s", api.tenant)[0]["tenant_id"]


@pytest.fixture
def owner(deployment):
    """A transaction that is rolled back, so that no role sees its rows."""
    with psycopg.connect(deployment.environment["PAGEHOUND_DATABASE_ADMIN_URL"]) as connection:
        yield connection
        connection.rollback()


def add_steps(owner, count, state, *, priority=0, due="1 hour", lost_leases=0):
    """Of a new tenant, for a role that no worker has."""
    content = uuid4()
    owner.execute("INSERT INTO tenants (tenant_id, name) VALUES (%s, %s)", [content, str(content)])
    owner.execute("INSERT INTO contents (id, tenant_id, fingerprint, size) VALUES (%s, %s, '', 1)", [content] * 2)
    return owner.execute(
        """INSERT INTO steps (tenant_id, content_id, name, position, role, priority, turn, state, due_at, lost_leases)
           SELECT %s, %s, '', generate_series(1, %s::int), 'idle', %s, now(), %s, now() + %s::interval, %s
           RETURNING id""",
        [content, content, count, priority, state, due, lost_leases],
    ).fetchall()


def test_a_lost_message_is_replaced_while_other_tenants_keep_the_queue_busy(owner):
    lost = add_steps(owner, 1, "queued", due="-1 s")
    add_steps(owner, 2, "queued")
    assert owner.execute("SELECT id FROM unclaimed_steps('idle', 3)").fetchall() == []
    assert owner.execute("SELECT id FROM unclaimed_steps('idle', 2)").fetchall() == lost


def test_urgent_backlogs_do_not_starve_another_tenant(owner):
    add_steps(owner, 32, "running")
    for _ in range(2):
        add_steps(owner, 40, "ready", priority=10)
    [patient] = add_steps(owner, 1, "ready")
    assert patient in owner.execute("SELECT id FROM release_steps('idle')").fetchall()


def test_steps_that_keep_dying_together_are_parted(deployment, owner):
    eventually(lambda: deployment.sql("SELECT 1 WHERE pg_postmaster_start_time() < now() - interval '10 s'"))
    for deaths in (0, 2):
        add_steps(owner, 3, "running", due="-1 s", lost_leases=deaths)
    owner.execute("SELECT revive_steps()")
    revived = "SELECT lost_leases, state, count(DISTINCT due_at) FROM steps WHERE role = 'idle' GROUP BY 1, 2"
    assert sorted(owner.execute(revived).fetchall()) == [(1, "ready", 0), (3, "delayed", 3)]


def test_deleting_a_document_as_its_reading_ends_does_not_deadlock(api, deployment, note, owner):
    [content] = deployment.sql("SELECT content_id FROM documents WHERE id = %s", note["id"])[0].values()
    deployment.sql("UPDATE contents SET state = 'processing' WHERE id = %s", content)
    question = api.submit(WIDTH, note)
    waiting = "SELECT 1 FROM steps WHERE job_id = %s AND state = 'waiting'"
    eventually(lambda: deployment.sql(waiting, question["id"]))
    # The locks that a reading's last step takes, with the deletion between them.
    owner.execute("SELECT FROM contents WHERE id = %s FOR NO KEY UPDATE", [content])
    its_step = partial(owner.execute, f"{waiting} FOR UPDATE NOWAIT", [question["id"]])
    assert while_blocked(deployment, owner, partial(api.delete, f"/v1/documents/{note['id']}"), its_step).is_success


@pytest.fixture
def waiting_batch(api, deployment, note):
    """Its id, once its cells wait for their document."""
    content = "SELECT content_id FROM documents WHERE id = %s"
    deployment.sql(f"UPDATE contents SET state = 'processing' WHERE id = ({content})", note["id"])
    body = {"document_ids": [note["id"]], "questions": [{"question": WIDTH}] * 8}
    batch = api.post("/v1/batches", json=body).json()["id"]
    eventually(lambda: len(deployment.sql(f"{STEPS_OF_BATCH} AND state = 'waiting'", batch)) == 8)
    yield batch
    api.delete(f"/v1/documents/{note['id']}")


def while_blocked(deployment, owner, request, meanwhile):
    """The reply to a request that waits for one of the owner's locks."""
    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(request)
        try:
            eventually(lambda: reply.done() or deployment.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
            meanwhile()
        finally:
            owner.rollback()
    return reply.result()


@pytest.mark.parametrize(("method", "path"), [("POST", "/cancel"), ("DELETE", "")])
def test_a_batch_locks_its_steps_in_the_order_of_a_reading(api, deployment, owner, waiting_batch, method, path):
    first = f"{STEPS_OF_BATCH} ORDER BY id LIMIT 1"
    # This moves the first to the table's end.
    deployment.sql(f"UPDATE steps SET turn = now() WHERE id = ({first})", waiting_batch)
    owner.execute(f"{first} FOR UPDATE", [waiting_batch])
    the_rest = partial(owner.execute, f"{STEPS_OF_BATCH} FOR UPDATE NOWAIT", [waiting_batch])
    request = partial(api.request, method, f"/v1/batches/{waiting_batch}{path}")
    assert while_blocked(deployment, owner, request, the_rest).is_success


def test_restricting_a_document_waits_for_a_batch_that_is_being_deleted(api, deployment, owner, waiting_batch, note):
    owner.execute("SELECT FROM questions WHERE batch_id = %s FOR UPDATE", [waiting_batch])
    owner.execute("DELETE FROM batch_documents WHERE batch_id = %s", [waiting_batch])
    cascade = partial(
        owner.execute, "SELECT FROM question_documents WHERE document_id = %s FOR UPDATE NOWAIT", [note["id"]]
    )
    request = partial(api.put, f"/v1/documents/{note['id']}/groups", json={"groups": ["legal"]})
    assert while_blocked(deployment, owner, request, cascade).is_success


def test_cancelling_a_batch_stops_a_cell_that_is_being_retried(api, deployment, owner, waiting_batch):
    url = f"/v1/batches/{waiting_batch}"
    cell = api.get(f"{url}/cells").json()["items"][0]["question_id"]
    api.post(f"/v1/questions/{cell}/cancel").raise_for_status()
    owner.execute("UPDATE questions SET state = 'queued', finished_at = NULL WHERE id = %s", [cell])
    owner.execute("UPDATE batches SET state = 'running' WHERE id = %s", [waiting_batch])
    cancelled = while_blocked(deployment, owner, partial(api.post, f"{url}/cancel"), owner.commit)
    assert cancelled.json()["progress"]["cancelled"] == 8


def test_a_document_whose_file_is_lost_fails_instead_of_waiting(api, deployment, note):
    tenant, content = tenant_of(deployment, api), uuid4()
    deployment.sql("INSERT INTO contents (id, tenant_id, fingerprint, size) VALUES (%s, %s, '', 1)", content, tenant)
    deployment.sql("UPDATE contents SET state = 'failed' WHERE id = %s", content)
    deployment.sql("UPDATE documents SET content_id = %s WHERE id = %s", content, note["id"])
    url = f"/v1/documents/{note['id']}"
    api.post(f"{url}/retry").raise_for_status()
    assert (api.get(url, params={"wait": 10}).json()["error"] or {}).get("code") == "store_damaged"


def test_repeating_the_upload_of_a_deleted_document_stores_nothing(api, deployment):
    key, prefix = {"Idempotency-Key": "once"}, str(tenant_of(deployment, api))
    api.delete(api.upload(b"Dam,Width\nNorth,84\n", headers=key).headers["location"])
    assert api.upload(b"Dam,Width\nNorth,84\n", headers=key).status_code == 404
    assert api.upload(b"Dam,Width\nSouth,91\n", headers=key).status_code == 422
    eventually(lambda: not deployment.objects(prefix), 15)


def test_the_queue_limit_holds_for_failed_bytes_but_not_for_a_repeat(api, deployment, note):
    broken, key = b"%PDF-1.7 broken", {"Idempotency-Key": "once"}
    assert api.add(broken, headers=key)["state"] == "failed"
    tenant = tenant_of(deployment, api)
    deployment.sql("UPDATE contents SET state = 'processing' WHERE tenant_id = %s AND state = 'ready'", tenant)
    api.submit(WIDTH, note)
    deployment.sql("UPDATE tenants SET queued_jobs = 1 WHERE tenant_id = %s", tenant)
    assert [api.upload(broken, headers=headers).status_code for headers in (key, {})] == [202, 429]
    api.delete(f"/v1/documents/{note['id']}")


def test_a_key_that_may_not_read_gets_no_answer_by_repeating_its_question(api, deployment, note):
    writer = deployment.new_key(api.tenant, scopes=["write"])
    request = {"json": {"question": WIDTH, "document_ids": [note["id"]]}, "headers": {"Idempotency-Key": "once"}}
    question = api.finished(writer.post("/v1/questions", **request).json())
    assert writer.post("/v1/questions", **request).json() == question | {"result": None}
    assert api.post("/v1/questions", **request).json() == question

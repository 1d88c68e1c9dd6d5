"""Races, starvation and refusals that an ordinary run does not meet."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import psycopg
import pytest

from tests.support.deployment import eventually

WIDTH = "How wide is the spillway?"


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
    with ThreadPoolExecutor(1) as thread:
        deletion = thread.submit(api.delete, f"/v1/documents/{note['id']}")
        try:
            eventually(lambda: deployment.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
            owner.execute(f"{waiting} FOR UPDATE NOWAIT", [question["id"]])
        finally:
            owner.rollback()
    assert deletion.result().status_code == 204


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

import json
import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import httpx2
import psycopg
import pytest

from pagehound_core.jobs.schema import migrations
from tests.support.command import run


@pytest.mark.parametrize("who", ["another tenant", "another group"])
def test_every_route_needs_a_key_and_hides_what_is_not_the_callers(api, deployment, note, who):
    question = api.ask("How wide is it?", note)
    ids = {"document_ids": [note["id"]]}
    batch = api.post("/v1/batches", json={"questions": [{"question": "Q?"}], **ids}).json()
    collection = api.post("/v1/collections", json={"name": "dams", **ids}).json()
    api.put(f"/v1/documents/{note['id']}/groups", json={"groups": ["legal"]}).raise_for_status()
    stranger = deployment.new_tenant() if who == "another tenant" else deployment.new_key(api.tenant, groups=["sales"])
    # A collection itself is the whole tenant's. Another tenant's webhooks have a test of their own.
    values = {"document_id": note["id"], "question_id": question["id"], "batch_id": batch["id"], "number": 1}
    values |= {"collection_id": collection["id"] if who == "another tenant" else uuid4()}
    values |= {"webhook_id": uuid4(), "delivery_id": uuid4(), "name": "dams" if who == "another tenant" else "none"}
    bodies = {
        "/v1/questions": {"question": "Q?", **ids},
        "/v1/documents/{document_id}/groups": {"groups": ["x"]},
        "/v1/search": {"query": "Q?", **ids},
        "/v1/batches": {"questions": [{"question": "Q?"}], **ids},
        "/v1/collections": {"name": "theirs", **ids},
        "/v1/collections/{collection_id}": {"name": "theirs"},
        "/v1/collections/{collection_id}/documents": ids,
        "/v1/chat/completions": {
            "model": str(values["collection_id"]),
            "messages": [{"role": "user", "content": "Q?"}],
        },
    }
    paths = api.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in paths.items() for method in methods if path.startswith("/v1")]
    assert len(routes) >= 20
    assert {path for path in paths if not path.startswith("/v1")} == {"/healthz", "/readyz", "/metrics"}
    for method, path in routes:
        url = deployment.url + path.format(**values)
        for headers in ({}, {"Authorization": "Bearer ph_guess"}):
            assert httpx2.request(method, url, headers=headers).status_code == 401, path
        if who == "another group" and paths[path][method]["tags"] in (["Administration"], ["Webhooks"]):
            assert stranger.request(method, url, json=bodies.get(path)).status_code == 403, path
        elif "{" in path or (method == "post" and path in bodies):
            assert stranger.request(method, url, json=bodies.get(path)).status_code == 404, path
        elif method == "get":
            reply = stranger.get(url)
            assert reply.is_success, path
            assert note["id"] not in reply.text, path
        else:
            assert path in ("/v1/documents", "/v1/batches/questions", "/v1/webhooks"), f"{path} needs a case here"


def test_the_database_itself_keeps_tenants_apart(api, deployment, note):
    api.ask("How wide is it?", note)
    [row] = deployment.sql("SELECT tenant_id FROM documents WHERE id = %s", note["id"])
    tables = {
        table["tablename"] for table in deployment.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    }
    with psycopg.connect(deployment.environment["PAGEHOUND_DATABASE_URL"], autocommit=True) as service:
        for tenant in ("", "00000000-0000-0000-0000-000000000000"):
            service.execute("SELECT set_config('pagehound.tenant', %s, false)", [tenant])
            for table in tables - {"migrations", "totals", "requests_made", "api_keys", "sessions", "last_recovery"}:
                assert service.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,), table
        for forbidden in [
            f"INSERT INTO sweeps VALUES (DEFAULT, '{row['tenant_id']}', '{row['tenant_id']}/', now())",
            "SELECT * FROM api_keys",
            "SELECT * FROM sessions",
            "DELETE FROM audit_log",
            "UPDATE tenants SET queued_jobs = NULL",
            "UPDATE versions SET step = ''",
            "ALTER TABLE questions DISABLE ROW LEVEL SECURITY",
        ]:
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                service.execute(forbidden)
        service.execute("SELECT set_config('pagehound.tenant', %s, false)", [str(row["tenant_id"])])
        assert service.execute("SELECT count(*) FROM questions").fetchone() == (1,)


def test_a_service_refuses_a_database_user_that_could_see_everything(deployment, tmp_path):
    owner = deployment.environment["PAGEHOUND_DATABASE_ADMIN_URL"]
    done = run("serve", "belief", home=tmp_path, **deployment.server_variables | {"database_url": owner})
    assert done.returncode == 2
    assert "row-level security" in done.stderr


def test_keys_are_stored_hashed_listed_and_revoked(deployment):
    key = deployment.command("keys", "create", "--tenant", "acme", "--name", "laptop")
    assert deployment.api(key).get("/v1/documents").status_code == 200
    assert key[9:] not in str(deployment.sql("SELECT * FROM api_keys"))
    [listed] = json.loads(deployment.command("keys", "list", "--tenant", "acme", "--json"))
    assert (listed["name"], listed["hint"]) == ("laptop", key[:9])
    deployment.command("keys", "revoke", listed["id"])
    assert deployment.api(key).get("/v1/documents").status_code == 401


def test_migrations_that_run_at_once_apply_once(deployment, tmp_path):
    with psycopg.connect(deployment.environment["PAGEHOUND_DATABASE_ADMIN_URL"], autocommit=True) as owner:
        owner.execute("CREATE DATABASE fresh")
    variables = deployment.server_variables | {"s3_bucket": "fresh"}
    for name in ("database_url", "database_admin_url"):
        variables[name] = psycopg.conninfo.make_conninfo(variables[name], dbname="fresh")
    assert "pagehound migrate" in run("serve", "api", home=tmp_path, **variables).stderr
    with ThreadPoolExecutor(3) as threads:
        runs = list(threads.map(lambda _: run("migrate", home=tmp_path, **variables), range(3)))
    assert sorted(done.stderr.strip() for done in runs) == [f"Applied {', '.join(migrations())}.", *["Up to date."] * 2]


def test_the_api_page_loads_nothing_from_elsewhere(deployment):
    page = httpx2.get(f"{deployment.url}/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert assets
    assert all(asset.startswith("/") and httpx2.get(deployment.url + asset).is_success for asset in assets)
    assert '"validatorUrl": null' in page
    description = httpx2.get(f"{deployment.url}/openapi.json").json()
    assert set(re.findall(r'#/components/schemas/([^"]+)', json.dumps(description))) <= set(
        description["components"]["schemas"]
    )
    assert all(operation.get("description") for path in description["paths"].values() for operation in path.values())

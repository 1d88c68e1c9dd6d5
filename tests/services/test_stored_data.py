"""What was stored, by a backup or by an earlier release, opens whole."""

import json
import shutil

import pytest

import pagehound
from pagehound_core.documents.types import Document
from pagehound_core.jobs.schema import migrations
from tests.formats.snapshot import SNAPSHOTS, TENANT
from tests.support.backups import back_up, everything_readable, holds_all_of, restored

each_snapshot = pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda path: path.name)


def test_a_backup_restores_with_its_keys_and_its_walls(api, deployment, note, tmp_path):
    api.ask("How wide is it?", note)
    before = everything_readable(api)
    back_up(deployment, tmp_path / "backup")
    with restored(tmp_path / "backup", deployment.servers, tmp_path) as copy:
        assert everything_readable(copy.api(api.key)) == before
        assert copy.new_tenant().get(f"/v1/documents/{note['id']}").status_code == 404


def test_the_latest_migration_has_a_snapshot():
    assert any(max(migrations()) in (snapshot / "database.sql").read_text() for snapshot in SNAPSHOTS)


@each_snapshot
def test_a_stored_database_and_bucket_open(deployment, snapshot, tmp_path):
    with restored(snapshot, deployment.servers, tmp_path) as copy:
        api = copy.new_key(TENANT, scopes=["admin"])
        assert holds_all_of(everything_readable(api), json.loads((snapshot / "replies.json").read_text()))
        [collection] = api.get("/v1/collections?name=dams").json()["items"]
        query = {"query": "South", "collection_id": collection["id"], "top": 1}
        [hit] = api.post("/v1/search", json=query).json()["items"]
        assert hit["document"] == "dams.csv"


@each_snapshot
def test_a_stored_cache_opens(snapshot, tmp_path):
    home = shutil.copytree(snapshot / "home", tmp_path / "home")
    revisions = [path.read_text() for path in home.rglob("document.json")]
    assert revisions
    for stored in revisions:
        assert holds_all_of(json.loads(Document.model_validate_json(stored).model_dump_json()), json.loads(stored))
    hits = pagehound.search("metres wide", sorted(home.rglob("source")), settings=pagehound.Settings(home=home))
    assert "101 metres" in hits[0].snippet

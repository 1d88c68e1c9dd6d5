"""Stores a small data set in today's formats, for later releases to open.

Run it whenever a migration, the object layout or the cache's format is new: python -m tests.formats.snapshot NAME
"""

import json
import shutil
import sys
from pathlib import Path

import pagehound
from tests.chaos import workload
from tests.support.backups import back_up, everything_readable
from tests.support.deployment import eventually, scripted_deployment

TENANT = "stored"
SNAPSHOTS = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))


def main(folder):
    folder.mkdir()
    with scripted_deployment(PAGEHOUND_LAYOUT="on") as (deployment, endpoint):
        workload.Model().play(endpoint)
        api = deployment.new_key(TENANT, scopes=["admin"])
        pdf = workload.write_documents(deployment.folder, 2)[1]
        sheet = deployment.folder / "dams.csv"
        sheet.write_text("Dam,Width\nNorth,101\nSouth,102\n")
        dams = api.add(sheet, groups=["engineers"])
        report = api.add(pdf, metadata='{"year": 2025}')
        first = api.ask(workload.question_text(15), report, external_id="case-15")
        api.ask(workload.question_text(15), follows=first["id"], answer_type="number")
        ids = {"document_ids": [report["id"]]}
        api.post(
            "/v1/collections", json={"name": "dams", "document_ids": [dams["id"], report["id"]]}
        ).raise_for_status()
        batch = api.post("/v1/batches", json={"questions": [{"question": workload.question_text(15)}], **ids}).json()
        assert api.get(f"/v1/batches/{batch['id']}?wait=60").json()["state"] == "done"
        eventually(lambda: not any("/drafts/" in key for key in deployment.objects()))
        (folder / "replies.json").write_text(json.dumps(everything_readable(api)))
        back_up(deployment, folder)
        home = deployment.folder / "local"
        pagehound.search("dam", [pdf, sheet], settings=pagehound.Settings(home=home, layout="on"))
        shutil.copytree(home, folder / "home", ignore=shutil.ignore_patterns("*.lock"))


if __name__ == "__main__":
    main(Path(__file__).parent / sys.argv[1])

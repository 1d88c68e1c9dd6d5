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
        api.add(sheet, groups=["engineers"])
        api.ask(workload.question_text(15), api.add(pdf, metadata='{"year": 2025}'), external_id="case-15")
        eventually(lambda: not any("/drafts/" in key for key in deployment.objects()))
        (folder / "replies.json").write_text(json.dumps(everything_readable(api)))
        back_up(deployment, folder)
        home = deployment.folder / "local"
        pagehound.search("dam", [pdf, sheet], settings=pagehound.Settings(home=home, layout="on"))
        shutil.copytree(home, folder / "home", ignore=shutil.ignore_patterns("*.lock"))


if __name__ == "__main__":
    main(Path(__file__).parent / sys.argv[1])

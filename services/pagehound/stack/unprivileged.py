"""Lets root run Postgres, which refuses uid 0, on paths that only root can reach."""

import os
import pwd
import shutil
import subprocess
from pathlib import Path

from pagehound_core.errors import PagehoundError


def launcher(program: Path, folder: Path) -> list[str]:
    """What to put before a command so that it does not run as root, can run `program`, and owns `folder`."""
    if os.geteuid() != 0:
        return []
    nobody = pwd.getpwnam("nobody")
    uid, gid = nobody.pw_uid, nobody.pw_gid
    # In a user namespace the process sees itself, and root's files, as nobody's.
    mapped = ["unshare", "--user", f"--map-user={uid}", f"--map-group={gid}"]
    switched = ["setpriv", f"--reuid={uid}", f"--regid={gid}", "--clear-groups"]
    # Containers often forbid namespaces, but let nobody keep root's access to files.
    with_access = ["--inh-caps=+dac_override", "--ambient-caps=+dac_override", "--securebits=+no_setuid_fixup"]
    for (tool, *options), owner in ((mapped, 0), (switched + with_access, uid)):
        if path := shutil.which(tool):
            probe = [path, *options, "/bin/sh", "-c", 'test -x "$0" && test -e "$1"', str(program), str(folder.parent)]
            if subprocess.run(probe, capture_output=True, check=False).returncode == 0:
                _hand_over(folder, owner)
                return [path, *options]
    raise PagehoundError(
        "root_not_supported",
        "Postgres refuses to run as root, and neither unshare nor setpriv can give it another user here. "
        "Run as an ordinary user, or set PAGEHOUND_DATABASE_URL and PAGEHOUND_DATABASE_ADMIN_URL to your own Postgres.",
    )


def _hand_over(folder: Path, owner: int) -> None:
    if folder.stat().st_uid != owner:
        # The folder comes last, so that an interrupted change is made again.
        for path in [*folder.rglob("*"), folder]:
            os.chown(path, owner, -1, follow_symlinks=False)

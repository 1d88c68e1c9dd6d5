"""Installs programs from conda-forge, with no need for conda itself."""

import asyncio
import shutil
from pathlib import Path

import rattler
from filelock import FileLock
from rattler import exceptions

from pagehound_core.errors import PagehoundError

CHANNEL = "conda-forge"
_FAILURES = (
    exceptions.GatewayError,
    exceptions.FetchRepoDataError,
    exceptions.SolverError,
    exceptions.InstallerError,
    exceptions.IoError,
)


def install(specs: list[str], prefix: Path) -> Path:
    """Makes `prefix` hold the packages in `specs` and returns its folder of programs.

    Asking again for the same specs needs no network. Other specs replace the whole folder, so keep
    no data in it. This blocks: from async code, call it in a thread.
    """
    prefix = prefix.absolute()
    prefix.parent.mkdir(parents=True, exist_ok=True)
    # Packages embed their prefix, so a finished install cannot be renamed into place. A receipt,
    # written last, tells it from an interrupted one.
    receipt = prefix / ".installed-specs"
    wanted = "\n".join(sorted(specs))
    with FileLock(prefix.with_name(f"{prefix.name}.lock")):
        if not receipt.exists() or receipt.read_text() != wanted:
            try:
                asyncio.run(_replace(specs, prefix, receipt))
            except _FAILURES as error:
                message = f"Could not install {', '.join(specs)} from {CHANNEL}: {error}"
                raise PagehoundError("install_failed", message) from error
            receipt.write_text(wanted)
    return prefix / "bin"


async def _replace(specs: list[str], prefix: Path, receipt: Path) -> None:
    # Beside the prefix, so that files are hard-linked rather than copied.
    cache = prefix.parent / ".conda-cache"
    # Solving comes first: a wrong spec or a network fault then leaves the old install in place.
    records = await rattler.solve(
        [CHANNEL],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    receipt.unlink(missing_ok=True)
    if prefix.exists():
        shutil.rmtree(prefix)
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)

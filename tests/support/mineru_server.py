"""MinerU's own API server on loopback. Its pins clash with this project's, so it has an environment to itself."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

from filelock import FileLock
from uv import find_uv_bin

from pagehound.stack.ports import answers_ok, free_port

MINERU, DOCVORTEX = "4.0.12", "0.6.4"


def install(downloads):
    environment = downloads / f"mineru-{MINERU}"
    downloads.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{environment}.lock"):
        if not (environment / "installed").exists():
            uv, pins = find_uv_bin(), [f"mineru=={MINERU}", f"docvortex=={DOCVORTEX}"]
            subprocess.run([uv, "venv", "--quiet", "--clear", "--python", sys.executable, environment], check=True)
            subprocess.run([uv, "pip", "install", "--quiet", "--python", environment, *pins], check=True)
            (environment / "installed").touch()
    return environment


@contextmanager
def mineru_server(downloads, folder, key):
    port, log = free_port(), folder / "log"
    command = [install(downloads) / "bin/mineru-kit", "api-server", "--tier", "flash", "--host", "127.0.0.1"]
    command += ["--port", str(port), "--api-key", key, "--upload-dir", folder / "uploads"]
    quiet = {"HOME": str(folder), "HF_HUB_OFFLINE": "1", "ORT_DISABLE_TELEMETRY": "1"}
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, env=os.environ | quiet, stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + 120
            while not answers_ok(port, "/v1/health"):
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()

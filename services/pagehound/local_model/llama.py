"""Installs llama.cpp and runs its server."""

import math
import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pydantic import SecretStr

from pagehound.local_model.progress import log
from pagehound.local_model.tether import tethered
from pagehound.local_model.weights import Weights
from pagehound.stack import conda
from pagehound.stack.ports import LOOPBACK, answers_ok, free_port
from pagehound_core.errors import ModelError, ModelUnavailableError
from pagehound_core.settings import Endpoint, Settings

# Apple silicon's build has Metal. Elsewhere the solver, left to choose, may fetch gigabytes of CUDA.
_PACKAGE = "llama.cpp >=9222" if sys.platform == "darwin" else "llama.cpp >=9222 cpu*"
# Gigabytes may have to be read from a slow disk.
_START_SECONDS = 600
_SWITCHES = ("--jinja", "--no-ui", "--no-slots", "--offline", "--no-log-prefix")
# llama.cpp's other variables can open endpoints, or hand the model a shell.
_TUNING = ("LLAMA_ARG_THREADS", "LLAMA_ARG_N_GPU_LAYERS", "LLAMA_ARG_CACHE_TYPE_K", "LLAMA_ARG_CACHE_TYPE_V")


@contextmanager
def llama_server(weights: Weights, settings: Settings) -> Iterator[Endpoint]:
    program, port, key = _install(settings), free_port(), secrets.token_urlsafe(32)
    name = weights.model.stem
    options = {
        "--model": weights.model,
        "--mmproj": weights.projector,
        "--host": LOOPBACK,
        "--port": port,
        "--timeout": math.ceil(settings.model_timeout),
        "--ctx-size": settings.local_model_context,
        # Slots would share the context between them.
        "--parallel": 1,
        # Or it keeps up to 8 GB of earlier prompts.
        "--cache-ram": 0,
        # Waiting threads sleep, which leaves their cores to the parsers and to other programs.
        "--poll": 0,
        # Errors only, so that the log starts with the cause of a failure.
        "--log-verbosity": 1,
    }
    command = [str(program), *_SWITCHES, *(str(word) for option in options.items() for word in option)]
    log.info("Starting %s", name)
    with tempfile.TemporaryFile() as output, tethered(command, _environment(key), output) as server:
        deadline = time.monotonic() + _START_SECONDS
        while not answers_ok(port, "/health"):
            if server.poll() is not None or time.monotonic() > deadline:
                raise _failure(f"could not start {weights.model}", server, output)
            time.sleep(0.1)
        try:
            yield Endpoint(f"http://{LOOPBACK}:{port}/v1", name, SecretStr(key))
        except ModelUnavailableError as error:
            # Its connections close a moment before its end can be seen.
            with suppress(subprocess.TimeoutExpired):
                server.wait(1)
                raise _failure(f"stopped while running {name}", server, output) from error
            raise


def _install(settings: Settings) -> Path:
    prefix = settings.downloads / "conda" / "llama-cpp"
    if not prefix.exists():
        log.info("Installing llama.cpp from %s (once)", conda.CHANNEL)
    return conda.install([_PACKAGE], prefix) / "llama-server"


def _environment(key: str) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in _TUNING or not name.startswith(("LLAMA_", "PAGEHOUND_"))
    }
    # The policy is `--poll 0` for builds with OpenMP. The key is here because every user can read a command line.
    return {"OMP_WAIT_POLICY": "passive"} | inherited | {"LLAMA_API_KEY": key}


def _failure(what: str, server: "subprocess.Popen[bytes]", output: IO[bytes]) -> ModelError:
    output.seek(0)
    said = output.readline(400).decode(errors="replace").strip().rstrip(".")
    if server.returncode is None:
        cause = f"it was not ready in {_START_SECONDS} s"
    elif server.returncode == -signal.SIGKILL:
        cause = "it was killed, perhaps for lack of memory. A lower PAGEHOUND_LOCAL_MODEL_CONTEXT takes less"
    else:
        cause = said or f"it ended with status {server.returncode}"
    return ModelError("local_model_failed", f"llama.cpp {what}: {cause}.")

"""A real vision model behind a real OpenAI-style server, small enough for two cores.

SmolVLM-256M proves that requests are well formed. Its answers are too poor to prove more.
"""

import hashlib
import http.client
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock
from huggingface_hub import snapshot_download

from pagehound.stack import conda
from pagehound_core.objects import write_atomically
from tests.support import smolvlm_gguf

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
# Twice what the model was trained on: a long prompt is accepted, though not understood.
CONTEXT_TOKENS = 16_384
HOST = "127.0.0.1"
START_SECONDS = 120
# Apple silicon has only the Metal build, which also runs on the CPU.
LLAMA_CPP = "llama.cpp >=9222" if sys.platform == "darwin" else "llama.cpp >=9222 cpu*"


@contextmanager
def smolvlm_server(downloads: Path) -> Iterator[str]:
    """Yields the server's base URL. The first use installs and converts everything under `downloads`."""
    programs = conda.install([LLAMA_CPP], downloads / "conda" / "llama-cpp")
    text_model, vision_model = converted_models(downloads)
    port = free_port()
    options = {
        "--model": text_model,
        "--mmproj": vision_model,
        "--alias": MODEL,
        "--host": HOST,
        "--port": port,
        "--ctx-size": CONTEXT_TOKENS,
        # Slots would share the context between them.
        "--parallel": 1,
    }
    command = [programs / "llama-server", *(str(word) for option in options.items() for word in option)]
    with (
        tempfile.NamedTemporaryFile(prefix="llama-server-", suffix=".log") as log,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as server,
    ):
        try:
            wait_until_healthy(server, port, Path(log.name))
            yield f"http://{HOST}:{port}/v1"
        finally:
            # It has nothing to save, and a polite stop waits for the request in progress.
            server.kill()


def converted_models(downloads: Path) -> tuple[Path, Path]:
    # Named after the converter, so that a change to it is never hidden by the cache.
    recipe = Path(smolvlm_gguf.__file__).read_bytes() + f"{MODEL} {CONTEXT_TOKENS}".encode()
    folder = downloads / "smolvlm" / hashlib.sha256(recipe).hexdigest()[:12]
    text_model, vision_model = folder / "text.gguf", folder / "mmproj.gguf"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "convert.lock"):
        if not (text_model.exists() and vision_model.exists()):
            checkpoint = download_checkpoint(downloads)
            write_atomically(text_model, lambda draft: smolvlm_gguf.write_text_model(checkpoint, draft, CONTEXT_TOKENS))
            write_atomically(vision_model, lambda draft: smolvlm_gguf.write_vision_model(checkpoint, draft))
    return text_model, vision_model


def download_checkpoint(downloads: Path) -> Path:
    cache = downloads / "huggingface"
    return Path(snapshot_download(MODEL, cache_dir=cache, allow_patterns=smolvlm_gguf.CHECKPOINT_FILES))


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def wait_until_healthy(server: subprocess.Popen, port: int, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not is_healthy(port):
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"llama-server did not start:\n{log.read_text(errors='replace')[-4000:]}")
        time.sleep(0.1)


def is_healthy(port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection(HOST, port, timeout=5)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status == http.HTTPStatus.OK
    except OSError:
        return False

"""The peers, each installed in an environment of its own on first use."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from pagehound import Settings
from tests.support import mineru_server

LLAMA_INDEX = [
    "llama-index-core==0.14.*",
    "llama-index-readers-file",
    "llama-index-embeddings-huggingface",
    "torch==2.13.0",
]
_QUIET = {"HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1"}
_PARSE = """
import sys, time
from mineru.parser import parse
if __name__ == "__main__":
    parse(sys.argv[1], tier="flash", ocr_mode="txt")
    started = time.perf_counter()
    parse(sys.argv[2], tier="flash", ocr_mode="txt")
    print(time.perf_counter() - started)
"""


def llama_index(question, saved, *file, online=False):
    """Seconds from its start to its first retrieval, and those spent on the index."""
    environment = Settings.load().downloads / "peers" / "llama-index"
    if not (environment / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", environment], check=True)
        subprocess.run([environment / "bin/pip", "install", "--quiet", *LLAMA_INDEX], check=True)
        (environment / "installed").touch()
    script, started = Path(__file__).with_name("llama_index_peer.py"), time.time()
    offline = {} if online else {"HF_HUB_OFFLINE": "1"}
    times = json.loads(_last_line([environment / "bin/python", script, question, saved, *file], offline))
    return times["answered_at"] - started, times["indexing"]


def mineru_flash(warm_up, file):
    """Seconds to parse the file, in a process that has parsed another."""
    python = mineru_server.install(Settings.load().downloads) / "bin/python"
    return float(_last_line([python, "-c", _PARSE, warm_up, file], {"HF_HUB_OFFLINE": "1"}))


def _last_line(command, variables):
    done = subprocess.run(command, env=os.environ | _QUIET | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]

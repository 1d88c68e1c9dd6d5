"""Runs the installed `pagehound` command."""

import os
import subprocess
import sys
from pathlib import Path

PAGEHOUND = Path(sys.executable).with_name("pagehound")


def start(*arguments, home, program=PAGEHOUND, cwd=None, **variables):
    environment = os.environ | {f"PAGEHOUND_{name.upper()}": str(value) for name, value in variables.items()}
    return subprocess.Popen(
        [program, *map(str, arguments)],
        env=environment | {"PAGEHOUND_HOME": str(home)},
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    output, errors = process.communicate(timeout=600)
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def run(*arguments, **options):
    return finish(start(*arguments, **options))

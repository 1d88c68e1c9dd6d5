"""Long PDFs, and the CPU time and peak memory that it takes to read and search one."""

import contextlib
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import psutil
from reportlab.pdfgen.canvas import Canvas

from benchmarks.prose import random_line

_SEARCH = "import sys, pagehound; assert pagehound.search('operating income', sys.argv[1])"


def write_document(path: Path, pages: int) -> None:
    chance, canvas = random.Random(pages), Canvas(str(path))
    for number in range(1, pages + 1):
        text = canvas.beginText(50, 800)
        text.setFont("Helvetica", 9, leading=12)
        text.textLines([random_line(chance, 110) for _ in range(60)])
        canvas.drawText(text)
        canvas.drawString(290, 30, str(number))
        canvas.showPage()
    canvas.save()


def measure(file: Path) -> tuple[float, float, float]:
    """CPU seconds of the main process and of its children, and the peak of their summed resident megabytes."""
    environment = os.environ | {"PAGEHOUND_HOME": str(file.with_suffix(".home"))}
    seconds: dict[int, float] = {}
    peak = 0
    with subprocess.Popen([sys.executable, "-c", _SEARCH, file], env=environment) as child:
        root = psutil.Process(child.pid)
        while child.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                tree = [root, *root.children(recursive=True)]
                seconds |= {process.pid: sum(process.cpu_times()[:2]) for process in tree}
                peak = max(peak, sum(process.memory_info().rss for process in tree))
            time.sleep(0.1)
    if child.returncode:
        raise SystemExit(f"Reading {file.name} failed.")
    return seconds.pop(child.pid), sum(seconds.values()), peak / 1e6

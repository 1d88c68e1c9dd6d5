"""OCR's CPU time and word accuracy, beside RapidOCR's defaults."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image
from rapidocr import RapidOCR

from benchmarks.prose import random_line
from benchmarks.speed.figures import Figure
from pagehound.ingestion.ocr import recognise
from pagehound.ingestion.text_layer import read_text_layers
from tests.support.scans import picture_of, worn, write_scan

LETTER = (612, 792)


def scans() -> Iterator[tuple[str, Image.Image, list[str]]]:
    chance = random.Random(1)
    prose = [(60, 60 + 14 * row, random_line(chance, 88)) for row in range(46)]
    small = [(x, 60 + 9 * row, random_line(chance, 62)) for x in (50, 320) for row in range(40)]
    table = [(60, 80 + 16 * row, random_line(chance, 30)) for row in range(24)]
    table += [(x, y, f"{chance.randrange(100_000):,}") for _, y, _ in table for x in (300, 390, 480)]
    slide = [(60, 70 + 45 * row, random_line(chance, 50)) for row in range(7)]
    for name, texts, size, points in [
        ("prose, 10 pt", prose, LETTER, 10),
        ("two columns, 7 pt", small, LETTER, 7),
        ("table, 9 pt", table, LETTER, 9),
        ("slide, 20 pt", slide, (720, 405), 20),
    ]:
        yield name, worn(picture_of(texts, size, points)), " ".join(words for _, _, words in texts).split()


def measure(read: Callable[[Path, Image.Image], str], folder: Path) -> tuple[float, float]:
    blank = picture_of([(20, 20, "Loads the models")])
    read(write_scan(folder / "first.pdf", blank), blank)
    rows = []
    for name, image, words in scans():
        file = write_scan(folder / "scan.pdf", image)
        start = time.process_time()
        text = read(file, image)
        rows.append((name, time.process_time() - start, (Counter(text.split()) & Counter(words)).total(), len(words)))
    rows.append(("all", *(sum(row[column] for row in rows) for column in (1, 2, 3))))
    for name, seconds, right, count in rows:
        print(f"  {name:20}{seconds:6.1f} CPU s  {right / count:7.2%} of {count} words", flush=True)
    return seconds, 100 * right / count


def figures() -> Iterator[Figure]:
    # One thread, or its idle threads' spinning would count against it.
    stock = RapidOCR(params={"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": 1})
    with tempfile.TemporaryDirectory() as folder:
        print("Pagehound")
        ours = measure(lambda file, _: recognise(file, read_text_layers(file, range(1, 2))[0]).text, Path(folder))
        print("RapidOCR's defaults")
        theirs = measure(lambda _, image: " ".join(stock(image.convert("RGB")).txts or ()), Path(folder))
    yield Figure("OCR of four scans", ours[0], "CPU s", theirs[0], 2)
    yield Figure("OCR: words that are wrong", 100 - ours[1], "%", at_most=100 - theirs[1])

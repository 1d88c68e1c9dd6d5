"""Measures and wraps text. No font of the machine plays a part, so a file gets the same boxes everywhere."""

import functools
import re
import unicodedata
from collections.abc import Iterator

from reportlab.pdfbase.pdfmetrics import stringWidth

Line = list[str]
"""Usually one strip. A word wider than its column, such as a Chinese paragraph, stays one word over several."""

SPACE = 0.278
_MOST_STRIPS = 12
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\ufeff\ud800-\udfff]")
_UP_TO_A_STOP = re.compile(".*[。！？]")


def is_western(text: str) -> bool:
    return text.isascii() or text.encode("cp1252", "replace").decode("cp1252") == text


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def runs_leftward(text: str) -> bool:
    directions = (unicodedata.bidirectional(character) for character in text)
    return next((direction for direction in directions if direction in ("L", "R", "AL")), "L") != "L"


@functools.cache
def _advance(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if is_western(character):
        return float(stringWidth(character, "Helvetica", 1))
    return 1 if is_wide(character) else 0.58


def ems(text: str) -> float:
    return sum(map(_advance, text))


def wrap(text: str, width: float) -> list[Line]:
    """`width` is in ems."""
    lines: list[Line] = []
    for given in _INVISIBLE.sub("", text).splitlines():
        room = -1.0
        for word in given.split():
            if (needed := ems(word)) + SPACE <= room:
                lines[-1][0] += f" {word}"
                room -= needed + SPACE
            else:
                lines += [[word]] if needed <= width else _long_word(word, width)
                room = width - needed
    return lines


def _long_word(word: str, width: float) -> Iterator[Line]:
    """It must be cut to fit on pages, and the end of a sentence is the place."""
    start = 0
    while start < len(word):
        strips, room = [""], width
        for character in word[start : start + int(width * _MOST_STRIPS)]:
            if (room := room - _advance(character)) < 0:
                strips.append("")
                room = width - _advance(character)
            strips[-1] += character
        if start + sum(map(len, strips)) < len(word):
            for index in reversed(range(len(strips))):
                if sentence := _UP_TO_A_STOP.match(strips[index]):
                    strips[index:] = [sentence[0]]
                    break
        start += sum(map(len, strips))
        yield strips

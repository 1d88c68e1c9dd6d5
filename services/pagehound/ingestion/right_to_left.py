"""Arabic and Hebrew in the order in which they are typed, worked out from where their letters stand."""

import itertools
import re
import unicodedata
from collections.abc import Sequence

from pagehound.ingestion.words import Word, WordLine, extent
from pagehound_core.documents.types import Box

RIGHT_TO_LEFT = re.compile(r"[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_PRESENTATION_FORM = re.compile(r"[\ufb1d-\ufdff\ufe70-\ufefc]")
# PDFium spells out these presentation forms forwards, and any other glyph of several letters backwards.
_SPELT_FORWARDS = ("لا", "لأ", "لإ", "لآ", "الله")
# Over one letter for each glyph: a number with its signs, or Latin words, keep their direction.
_LEFT_TO_RIGHT_RUN = re.compile(r"L(?:[LD., ]*[LD])?|D(?:\.?D)*")
_RIGHT_TO_LEFT_RUN = re.compile(r"R(?:[^L]*R)?")
_SPACE_WIDTH = 0.15


def runs_right_to_left(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) >= max(sum(map(str.isalpha, text)), 1)


def typed_order(characters: Sequence[Word]) -> WordLine:
    """The words of a level line, from its characters in any order. Boxes are in points."""
    glyphs = _glyphs(characters)
    kinds = "".join(_kind(text) for text, _ in glyphs)
    backwards = runs_right_to_left("".join(text for text, _ in glyphs)) or kinds.strip(" .,D")[-1:] + kinds[:1] == "RR"
    spans = [(0, len(glyphs))] if backwards else [run.span() for run in _RIGHT_TO_LEFT_RUN.finditer(kinds)]
    for start, end in spans:
        for run in _LEFT_TO_RIGHT_RUN.finditer(kinds, start, end):
            glyphs[run.start() : run.end()] = glyphs[run.start() : run.end()][::-1]
        glyphs[start:end] = glyphs[start:end][::-1]
    runs = [list(run) for _, run in itertools.groupby(glyphs, lambda glyph: glyph[0].isspace())]
    return [(word, extent(run)) for run in runs for word in _folded("".join(text for text, _ in run)).split()]


def _glyphs(characters: Sequence[Word]) -> list[Word]:
    """From left to right, with a ligature's letters together and vowel marks after their letter."""
    glyphs: list[Word] = []
    marks: list[Word] = []
    in_place = sorted(characters, key=lambda character: _middle(character[1]))
    for box, same in itertools.groupby(in_place, lambda character: character[1]):
        text = "".join(letter for letter, _ in same)
        if text not in _SPELT_FORWARDS:
            text = re.sub(f"{RIGHT_TO_LEFT.pattern}+", lambda run: run.group()[::-1], text)
        if all(map(unicodedata.combining, text)):
            marks.append((text, box))
            continue
        if glyphs and box[0] - glyphs[-1][1][2] > _SPACE_WIDTH * (box[3] - box[1]):
            glyphs.append((" ", box))
        # Some producers give one glyph the text of several words, which PDFium lists from the right.
        glyphs += [(part, box) for part in reversed(re.findall(r"\S+|\s", text))]
    letters = [index for index, (text, _) in enumerate(glyphs) if not text.isspace()]
    for mark, box in marks if letters else []:
        nearest = min(letters, key=lambda index: abs(_middle(glyphs[index][1]) - _middle(box)))
        glyphs[nearest] = (glyphs[nearest][0] + mark, glyphs[nearest][1])
    return glyphs


def _middle(box: Box) -> float:
    return (box[0] + box[2]) / 2


def _kind(glyph: str) -> str:
    if RIGHT_TO_LEFT.match(glyph):
        return "R"
    if glyph[0].isalnum():
        return "D" if glyph[0].isdigit() else "L"
    return " " if glyph.isspace() else "." if glyph in ".,:/-٫٬" else ","


def _folded(text: str) -> str:
    return _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form.group()).strip(), text)

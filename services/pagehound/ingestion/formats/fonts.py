"""Draws words in whatever font has their letters. Only the page's picture depends on this, never its text."""

import functools
import itertools
import unicodedata
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from pagehound.ingestion.formats.lettering import ems, is_western, is_wide, runs_leftward

WESTERN = "Helvetica"
_BROAD_FONTS = ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "Arial Unicode.ttf", "arial.ttf")
# Every PDF viewer knows these names, and stands in a font of its machine for them.
_EAST_ASIAN = {"gb2312": "STSong-Light", "shift_jis": "HeiseiKakuGo-W5", "euc_kr": "HYGothic-Medium"}


def draw_word(canvas: Any, word: str, x: float, baseline: float, size: float) -> None:
    """Each run of one font is stretched to the width that the layout gave it."""
    for font, characters in itertools.groupby(word[::-1] if runs_leftward(word) else word, _font_for):
        run = "".join(characters)
        width, natural = ems(run) * size, pdfmetrics.stringWidth(run, font, size)
        text = canvas.beginText(x, baseline)
        text.setFont(font, size)
        text.setHorizScale(100 * width / natural if natural else 100)
        text.textOut(run)
        text.setHorizScale(100)
        canvas.drawText(text)
        x += width


@functools.cache
def _font_for(character: str) -> str:
    if is_western(character):
        return WESTERN
    if not is_wide(character) or unicodedata.category(character) == "So":
        return _broad_font()
    fitting = (font for encoding, font in _EAST_ASIAN.items() if character.encode(encoding, "ignore"))
    return _east_asian_font(next(fitting, "STSong-Light"))


@functools.cache
def _east_asian_font(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


@functools.cache
def _broad_font() -> str:
    for file in _BROAD_FONTS:
        try:
            pdfmetrics.registerFont(TTFont(file, file))
        except TTFError:
            continue
        return file
    return WESTERN

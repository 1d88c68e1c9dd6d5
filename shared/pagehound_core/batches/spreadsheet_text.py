"""Keeps a spreadsheet from running a document's text, or choking on it."""

import re

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
# East Asian editions of Excel also start a formula at the full-width signs.
_FORMULA = re.compile(r"[\t\r\n]|[\s\u200b\ufeff]*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[-+][$€£¥₩]?[0-9,.]*[0-9]%?")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _SIGNED_NUMBER.fullmatch(text)

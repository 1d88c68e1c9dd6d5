"""Formatting that changes what text says, kept in the text itself."""

import re

STRUCK_OUT = re.compile(r"\[struck\sout:\s[^\]]*\]")
_FIGURES = re.compile(r"[\d\s,+−–()-]*\d[\s)]*")
_RAISED = str.maketrans("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")


def raised(text: str) -> str:
    """A note's number or an exponent must not become the last digit of the figure before it."""
    return text.translate(_RAISED) if _FIGURES.fullmatch(text) or text in ("-", "−") else text


def struck(text: str) -> str:
    if not (inner := text.strip()):
        return text
    return text.replace(inner, f"[struck out: {inner.replace('[', '(').replace(']', ')')}]")

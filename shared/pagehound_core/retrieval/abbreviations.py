"""Learns abbreviations from the places where a document spells them out."""

import re

_DEFINITION = re.compile(r"\([\"“]?([A-Z][A-Za-z&]{0,6}[A-Z])s?[\"”]?\)")
_LINKING_WORDS = frozenset({"of", "and", "the", "for", "to", "in", "on", "at", "a"})


def defined_abbreviations(text: str) -> dict[str, str]:
    """From `Value at Risk (VaR)`, `{"VaR": "Value at Risk"}`."""
    found: dict[str, str] = {}
    for definition in _DEFINITION.finditer(text):
        before = re.findall(r"[^\W\d_]+", text[max(0, definition.start() - 150) : definition.start()])
        if long_form := _words_with_initials(before, definition[1].replace("&", "").lower()):
            found.setdefault(definition[1], long_form)
    return found


def _words_with_initials(words: list[str], initials: str) -> str | None:
    for count, word in enumerate(reversed(words), 1):
        if word[0].lower() == initials[-1]:
            initials = initials[:-1]
        elif word.lower() not in _LINKING_WORDS:
            return None
        if not initials:
            return " ".join(words[-count:])
    return None


def other_forms(abbreviations: dict[str, str], question: str) -> list[str]:
    """The long forms of the question's abbreviations, and the short forms of its phrases."""
    words = set(re.findall(r"[\w&]+", question))
    spelled_out = [long for short, long in abbreviations.items() if {short, f"{short}s"} & words]
    return spelled_out + [short for short, long in abbreviations.items() if long.lower() in question.lower()]

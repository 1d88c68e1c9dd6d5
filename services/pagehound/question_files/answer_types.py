"""An answer's type, from the words in a row."""

import re

from pagehound.question_files.faults import unclear
from pagehound_core.answers.types import POWERS

_TYPES = {
    **dict.fromkeys(["text", "string", "freetext"], "text"),
    **dict.fromkeys(["number", "numeric", "integer", "decimal", "amount"], "number"),
    "date": "date",
    **dict.fromkeys(["boolean", "bool", "yesno", "yesorno", "yn", "truefalse"], "boolean"),
    "list": "list",
    **dict.fromkeys(["choice", "choices"], "choice"),
}
_BELONGS_TO = {"unit": "number", "scale": "number", "choices": "choice"}
_BLANKS = {"", "-", "–", "—", "n/a"}


def answer_type_of(row: dict[str, str]) -> dict[str, object] | None:
    """None for text. A unit, a scale or choices imply their type."""
    given = {field: text for field, text in row.items() if text.lower() not in _BLANKS}
    details = {field: given[field] for field in _BELONGS_TO if field in given}
    word = given.get("type") or next((_BELONGS_TO[field] for field in details), "text")
    if (kind := _TYPES.get(re.sub(r"[\s/_-]", "", word).lower())) is None:
        raise unclear(f"“{word[:60]}” is not a type; use {', '.join(dict.fromkeys(_TYPES.values()))}")
    for field in details:
        if _BELONGS_TO[field] != kind:
            raise unclear(f"`{field}` goes with the type {_BELONGS_TO[field]}, not {kind}")
    if kind == "number":
        return {"type": kind, "unit": details.get("unit"), "scale": _scale(details.get("scale"))}
    if kind == "choice":
        return {"type": kind, "choices": _choices(details.get("choices", ""))}
    return None if kind == "text" else {"type": kind}


def _scale(word: str | None) -> str | None:
    if word is None:
        return None
    if (scale := word.lower().removeprefix("in ").removesuffix("s") + "s") not in POWERS:
        raise unclear(f"“{word[:60]}” is not a scale; use {', '.join(POWERS)}")
    return scale


def _choices(text: str) -> list[str]:
    """Split at the rarest mark, so that a choice may hold the commoner ones."""
    mark = next((mark for mark in ("|", ";", "\n", ",") if mark in text), "/")
    choices = list(dict.fromkeys(filter(None, map(str.strip, text.split(mark)))))
    if len(choices) < 2:
        raise unclear("a choice needs two or more `choices`, such as Low | High")
    return choices

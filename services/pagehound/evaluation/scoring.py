"""MMLongBench-Doc's rules for scoring a short answer, and page recall."""

import ast
import math
import re
from collections.abc import Collection, Iterable, Sequence

NOT_ANSWERABLE = "Not answerable"
_NUMBER = re.compile(r"(-?(?:\d[\d,]*(?:\.\d+)?|\.\d+))(?:\s*[a-z][a-z ]*)?")
_MUST_BE_EXACT = re.compile(
    r"https?://.*|www\..*|\S+@\S+\.\w+|\+?\d[\d\s./:-]*|.*\d\s?[ap]\.m\..*"  # addresses, phones, dates and times
)
# An item may itself hold a comma or an "and", so each way to split is tried.
_LIST_SEPARATORS = [re.compile(pattern) for pattern in (r"\s*[;\n]\s*", r",\s+", r",?\s+and\s+|,\s*")]
_LEAST_SIMILARITY = 0.5
_FEWEST_DECIMALS = 2


def is_answerable(expected: str) -> bool:
    return not " ".join(expected.lower().split()).startswith(NOT_ANSWERABLE.lower())


def score(answer: str, expected: str, answer_format: str | None) -> float:
    """From 0 to 1. Only strings earn a part. The format is `Int`, `Float`, `List`, or anything else for a string."""
    if not is_answerable(expected) or not is_answerable(answer):
        return float(is_answerable(expected) == is_answerable(answer))
    if answer_format == "List":
        return _score_lists(_items(answer), _items(expected))
    given, wanted = _clean(answer), _clean(expected)
    if answer_format in ("Int", "Float") and (target := _number(wanted)) is not None:
        if (value := _number(given)) is None:
            return 0.0
        return float(value == target if answer_format == "Int" else _floats_agree(value, target))
    return _score_strings(given, wanted)


def score_as_written(answer: str, expected: str, answer_format: str | None) -> float:
    """For a set that may state no format, and an answer that no model has rewritten in that format."""
    answer_format = answer_format or ("List" if expected.startswith("[") else "Int" if expected.isdigit() else "Float")
    readings = [answer]
    if answer_format == "List" and is_answerable(answer):
        readings += [repr(separator.split(answer.strip(" .[]"))) for separator in _LIST_SEPARATORS]
    return max(score(reading, expected, answer_format) for reading in readings)


def page_recall(evidence: Collection[int], found: Iterable[int]) -> float:
    return len(set(found).intersection(evidence)) / len(evidence)


def _clean(text: str) -> str:
    without_asides = re.sub(r"\s*\([^)]*\)", "", text).strip() or text.strip("() ")
    return " ".join(re.sub(r"[\"'“”‘’$%]", "", without_asides.lower()).split())


def _number(text: str) -> float | None:
    """Thousands separators and a unit after the number are not part of it."""
    found = _NUMBER.fullmatch(text)
    return float(found[1].replace(",", "")) if found else None


def _floats_agree(value: float, target: float) -> bool:
    for scaled in (target, target / 100, target * 100):
        decimals = max(min(_decimals(value), _decimals(scaled)), _FEWEST_DECIMALS)
        if math.isclose(value, scaled, rel_tol=0.01) or round(value, decimals) == round(scaled, decimals) != 0:
            return True
    return False


def _decimals(value: float) -> int:
    return len(f"{value:.10f}".rstrip("0").partition(".")[2])


def _score_strings(given: str, wanted: str) -> float:
    if given == wanted or _MUST_BE_EXACT.fullmatch(wanted):
        return float(given == wanted)
    similarity = 1 - _edit_distance(given, wanted) / max(len(given), len(wanted))
    return similarity if similarity > _LEAST_SIMILARITY else 0.0


def _edit_distance(first: str, second: str) -> int:
    costs = list(range(len(second) + 1))
    for row, letter in enumerate(first, 1):
        above, costs = costs, [row]
        for column, other in enumerate(second):
            costs.append(min(above[column] + (letter != other), above[column + 1] + 1, costs[column] + 1))
    return costs[-1]


def _items(text: str) -> list[str]:
    try:
        parsed = ast.literal_eval(text) if text.lstrip().startswith("[") else None
    except (SyntaxError, ValueError):
        parsed = None
    return sorted(_clean(str(item)) for item in (parsed if isinstance(parsed, list) else [text]))


def _score_lists(given: Sequence[str], wanted: Sequence[str]) -> float:
    if len(given) != len(wanted):
        return 0.0
    return min(map(_score_strings, given, wanted), default=1.0)

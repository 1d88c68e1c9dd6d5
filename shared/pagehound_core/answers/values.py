"""Reads a number, a date, a yes or no, or a choice from an answer in words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from dateutil import parser
from pydantic import JsonValue

from pagehound_core.answers.types import POWERS, ChoiceType, NumberType
from pagehound_core.citations.numbers import Ledger, Number, numbers_in
from pagehound_core.citations.support import UnsupportedError
from pagehound_core.memory import Evidence
from pagehound_core.retrieval import terms

_CURRENCIES = {"$": r"\$|[a-z]{2}d|dollars?", "€": "€|eur|euros?", "£": "£|gbp|pounds?", "¥": "¥|jpy|cny|yen|yuan"}
_SAME_UNITS = [r"us\$|usd|us dollars?", r"%|per ?cent(?:age)?", _CURRENCIES["€"], _CURRENCIES["£"]]
_CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥₩₹]|\b[A-Z]{3}\b")
_NEGATIVE = re.compile(r"(?:^|[\s$€£¥])[-−–](?:[A-Z]{0,3}[$€£¥₩₹]?\s?)$|\bminus $", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"^\W{0,2}\([^()]*\)")
_DECIMAL_COMMA = re.compile(
    r"(?<![\d.,])(?:\d{1,3}(?:[. ]\d{3})*|\d+),(?:\d{1,2}|\d{4,})(?![\d.,])|\d{1,3}(?:\.\d{3}){2,}"
)
_ONLY_MAGNITUDE = re.compile(r"\b(?:about|around|approximately|roughly|minus)\b|[-−–+()~≈]|\.$", re.IGNORECASE)
_BOUND = re.compile(r"[<>≤≥]|\b(?:over|under|above|below|than|least|most|up to)\b", re.IGNORECASE)
_PER_SHARE = re.compile(r"\bper\b.{0,30}\b(?:share|unit)\b|\beps\b", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"\b(\d\d?)[/.-](\d\d?)[/.-]\d{2,4}\b")
_YES, _NO = ("yes", "true"), ("no", "false")


def read_number(text: str, asked: NumberType, evidence: Sequence[Evidence], ledger: Ledger) -> JsonValue:
    text = _DECIMAL_COMMA.sub(lambda found: re.sub(r"[. ]", "", found[0]).replace(",", "."), text.strip())
    if len(numbers := list(numbers_in(text))) != 1:
        raise UnsupportedError("it must be one number, with its scale and unit")
    [number] = numbers
    before, _, after = text.partition(number.written)
    if _BOUND.search(before):
        raise UnsupportedError("it is a bound, not a number")
    # Without a currency, "84 m" is metres.
    in_metres = bool(re.search(r"\d ?m$", number.written)) and not _CURRENCY.search(text)
    if in_metres:
        number, after = replace(number, power=0), f"m{after}"
    unit = _unit("%" if number.percent else _stated_unit(before, after), asked.unit, evidence)
    power = number.power or (0 if number.percent or in_metres else _implied_power(number, evidence, ledger))
    scale = asked.scale or next((name for name, known in POWERS.items() if known == power), "ones")
    value = number.value.scaleb(power - POWERS[scale])
    if _NEGATIVE.search(before) or _IN_BRACKETS.match(text):
        value = -value
    return {"value": json_number(value), "unit": unit, "scale": scale}


def json_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def _stated_unit(before: str, after: str) -> str | None:
    currency = _CURRENCY.search(before)
    return currency[0] if currency else " ".join(_ONLY_MAGNITUDE.sub(" ", after).split()) or None


def _unit(stated: str | None, asked: str | None, evidence: Sequence[Evidence]) -> str | None:
    if asked is None or (stated and _is_same_unit(stated, asked)):
        return asked or stated
    around = " ".join(f"{item.checked_words()} {item.table.unit or '' if item.table else ''}" for item in evidence)
    if not stated and any(_is_same_unit(word, asked) for word in [around, *re.findall(r"[$€£¥%]|\w+", around)]):
        return asked
    raise UnsupportedError(f"it must be in {asked}, and say so")


def _is_same_unit(stated: str, asked: str) -> bool:
    stated, asked = stated.casefold(), asked.casefold()
    # A sign stands for any currency that uses it, but USD is not CAD.
    signs = [(_CURRENCIES[sign], other) for sign, other in [(stated, asked), (asked, stated)] if sign in _CURRENCIES]
    return (
        stated == asked
        or any(re.fullmatch(names, other) for names, other in signs)
        or any(re.fullmatch(names, stated) and re.fullmatch(names, asked) for names in _SAME_UNITS)
        or bool(set() < set(terms(asked)) <= set(terms(stated)))
    )


def _implied_power(number: Number, evidence: Sequence[Evidence], ledger: Ledger) -> int:
    """A bare figure has the scale that its source gives it, or else the one that the question asks for."""
    tables = [item.table for item in evidence if item.table]
    if any(_PER_SHARE.search(table.row_label) for table in tables):
        return 0
    sources = [source for source in ledger.stated if source.value == number.value]
    powers = {reading.power for source in sources for reading in source.in_scales(ledger.noted_powers)}
    if len(powers := powers or ledger.asked_powers) > 1:
        raise UnsupportedError("its scale is unclear: give a word such as million")
    return next(iter(powers), 0)


def read_date(text: str) -> str:
    """In ISO 8601, only as exact as the text: `2025`, `2025-03` or `2025-03-14`."""
    if (parts := _NUMERIC_DATE.search(text)) and parts[1] != parts[2] and max(map(int, parts.groups())) <= 12:
        raise UnsupportedError("its day and month could be either way round: give it as YYYY-MM-DD")
    text = re.sub(r"^(?:in|on|as of|the)\s+|\.$", "", text.strip(), flags=re.IGNORECASE)
    try:
        # What the text leaves out comes from the default, and so differs between the two.
        first, second = (parser.parse(text, default=datetime(2000 + n, n, n), ignoretz=True) for n in (1, 3))  # noqa: DTZ001
    except (ValueError, OverflowError):
        raise UnsupportedError("it must be one date, as YYYY-MM-DD, YYYY-MM or YYYY") from None
    if first.year != second.year:
        raise UnsupportedError("it must have a year")
    return first.date().isoformat()[: 4 if first.month != second.month else 7 if first.day != second.day else 10]


def read_boolean(text: str) -> bool:
    word = re.split(r"[,.;:!]", text.casefold())[0].strip()
    if word not in _YES + _NO:
        raise UnsupportedError("it must be yes or no")
    return word in _YES


def read_choice(text: str, asked: ChoiceType) -> str:
    for choice in sorted(asked.choices, key=lambda choice: choice != text):
        if choice.casefold().strip(" .") == " ".join(text.casefold().split()).strip(" ."):
            return choice
    raise UnsupportedError("it must be one of the choices, word for word")

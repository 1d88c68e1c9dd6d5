"""Reads a number, a date, a yes or no, or a choice from an answer in words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Any

from dateutil import parser

from pagehound_core.answers.types import POWERS, ChoiceType, NumberType
from pagehound_core.citations.numbers import Ledger, Number, numbers_in
from pagehound_core.citations.support import UnsupportedError
from pagehound_core.memory import Evidence, ReasoningStep
from pagehound_core.retrieval import terms

_CURRENCIES = {"$": r"\$|[a-z]{2}d|dollars?", "€": "€|eur|euros?", "£": "£|gbp|pounds?", "¥": "¥|jpy|cny|yen|yuan"}
_SAME_UNITS = [r"us\$|usd|(?:us )?dollars?", r"%|per ?cent(?:age)?", _CURRENCIES["€"], _CURRENCIES["£"]]
_CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥₩₹]|\b[A-Z]{3}\b")
_DECIMAL_COMMA = re.compile(
    r"(?<![\d.,])(?:\d{1,3}(?:[. ]\d{3})*|\d+),(?:\d{1,2}|\d{4,})(?![\d.,])|\d{1,3}(?:\.\d{3}){2,}"
)
_ROUGHLY = re.compile(r"\b(?:about|around|approximately|roughly)\b|\bapprox\b\.?|[~≈]", re.IGNORECASE)
_MINUS = re.compile(r"[-−–‐‑－]|\b(?:minus|negative)\b", re.IGNORECASE)
# Beside a figure, these change its size, its sign or its certainty, so they cannot be taken for a unit.
_NO_UNIT = re.compile(
    r"\b(?:(?:hundred|thousand|[mb]ill?i?[oó]n|milliard|trilli|lakh|crore|dozen|mln|bln|mio|mrd|млн|млрд|тыс)\w*|mn|bn|tn|mil|"
    r"loss|deficit|negative|minus|or|plus)\b|[千兆](?![克米瓦])|[万萬億亿만억천조<>≤≥]|^[-−–+](?!\w)",
    re.IGNORECASE,
)
_RATE = re.compile(r"(?:/| (?:per|a|an|each) ).*")
# All but an average's division and the like.
_CHANGES_SCALE = re.compile(r"[*/](?!\s*\d(?![\d.,e]))")
_WORD_OR_SIGN = re.compile(r"[$€£¥%]|\w+")
_ASKS_FOR_A_SIZE = re.compile(
    r"loss|deficit|expen|capex|cost|pa(?:id|y)|spen[dt]|used|outflow|decrea|declin|f[ae]ll|drop|dividend|purchas|"
    r"depreciat|amorti|tax|allowance|impair|charge",
    re.IGNORECASE,
)
_LONGEST_NUMBER = 200
_PER_SHARE = re.compile(r"\bper\b.{0,30}\b(?:share|unit)\b|\beps\b", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"\b(\d\d?)[/.-](\d\d?)[/.-]\d{2,4}\b")
_MONTH_IN_FIGURES = re.compile(r"\d{4}[/.-] ?(\d\d?)\b|\b(?:(\d\d?)[/.-])?(\d\d?)[/.-]\d{2,4}\b|(\d\d?) ?[月월]")
_YES, _NO = ("yes", "true"), ("no", "false")


def read_number(
    text: str, asked: NumberType, evidence: Sequence[Evidence], ledger: Ledger, steps: Sequence[ReasoningStep] = ()
) -> dict[str, Any]:
    """Whatever it cannot account for is refused, since a word that was passed over may change the value."""
    text = _DECIMAL_COMMA.sub(lambda found: re.sub(r"[. ]", "", found[0]).replace(",", "."), text)
    text = _ROUGHLY.sub("", text).strip().removesuffix(".")
    if len(text) > _LONGEST_NUMBER or len(numbers := list(numbers_in(text))) != 1:
        raise UnsupportedError("it must be one number, with its scale and unit")
    [number] = numbers
    before, _, after = text.partition(number.written)
    # Without a currency, "84 m" is metres.
    in_metres = bool(re.search(r"\d ?m$", number.written)) and not (_CURRENCY.search(text) or _is_money(after.strip()))
    if in_metres:
        number, after = replace(number, power=0), f"m{after}"
    stated = _stated_unit(before, after)
    unit = _unit("%" if number.percent else stated, asked.unit, evidence)
    power = number.power or (0 if number.percent or in_metres else _implied_power(number, evidence, ledger, steps))
    scale = asked.scale or next((name for name, known in POWERS.items() if known == power), "ones")
    value = number.value.scaleb(power - POWERS[scale])
    if _MINUS.search(before) or before.count("(") > before.count(")"):
        value = -value
    _check_currency(unit, evidence)
    return {"value": json_number(value), "unit": unit, "scale": scale}


def check_sign(text: str, value: float, question: str, evidence: Sequence[Evidence]) -> None:
    """Accounts put outflows in brackets, but whoever asks for a loss or an expense expects its size."""
    digits = re.search(r"\d[\d,.]*\d|\d", text)
    if value <= 0 or not digits or _ASKS_FOR_A_SIZE.search(question):
        return
    figure = rf"(\([$€£¥]? ?|(?<![\w%])[-−][$€£¥]?)?(?<![\d,.]){re.escape(digits[0])}(?![,.]?\d)(%?\))?"
    marks = re.findall(figure, " ; ".join(item.quote or "" for item in evidence if item.table))
    if marks and all(opening and (closing or opening[0] != "(") for opening, closing in marks):
        raise UnsupportedError("its evidence gives it as negative")


def _check_currency(unit: str | None, evidence: Sequence[Evidence]) -> None:
    around = _around(evidence).casefold()
    # Any three letters that end in D may be a dollar in an answer, but not in a sentence.
    written = {**_CURRENCIES, "$": r"\$|usd|cad|aud|nzd|sgd|hkd|dollars?"}
    named = {
        sign for sign, names in written.items() for word in _WORD_OR_SIGN.findall(around) if re.fullmatch(names, word)
    }
    own = {sign for sign, names in written.items() if re.fullmatch(names, (unit or "").casefold())}
    if own and named and not own & named:
        raise UnsupportedError(f"its evidence is in {' or '.join(sorted(named))}, and currencies are not converted")


def _around(evidence: Sequence[Evidence]) -> str:
    return " ".join(f"{item.checked_words()} {item.table.unit or '' if item.table else ''}" for item in evidence)


def json_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def _stated_unit(before: str, after: str) -> str | None:
    before = _MINUS.sub("", re.sub(r"[+()]", " ", before)).strip()
    after = " ".join(re.sub(r"[()]", " ", after).split())
    if (before and not _CURRENCY.fullmatch(before)) or _NO_UNIT.search(after):
        raise UnsupportedError("it must be only a sign, a number, a scale word and a unit, such as -4.6 million USD")
    # "$5 CAD" is not in any dollar.
    return (after if not before or _CURRENCY.fullmatch(after) else before) or None


def _is_money(unit: str) -> bool:
    return any(re.fullmatch(names, unit.casefold()) for names in _CURRENCIES.values())


def _unit(stated: str | None, asked: str | None, evidence: Sequence[Evidence]) -> str | None:
    if asked is None or (stated and any(_is_same_unit(words, asked) for words in (stated, _RATE.sub("", stated)))):
        return asked or stated
    around = _around(evidence)
    is_named = set() < set(terms(asked)) <= set(terms(around))
    if not stated and (is_named or any(_is_same_unit(word, asked) for word in _WORD_OR_SIGN.findall(around))):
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
        or bool(terms(asked) and terms(asked) == terms(stated))
    )


def _implied_power(number: Number, evidence: Sequence[Evidence], ledger: Ledger, steps: Sequence[ReasoningStep]) -> int:
    """A bare figure has the scale of its source or of a sum's terms, or else the one that the question asks for."""
    holding = [item for item in evidence if any(number.shows(own.value) for own in numbers_in(item.checked_words()))]
    if any(item.table and _PER_SHARE.search(item.table.row_label) for item in holding or evidence):
        return 0
    results = [step for step in steps if step.calculation and number.shows(abs(Decimal(step.value or 0)))]
    terms_of_sums = {
        term.value
        for step in results
        if step.calculation and not _CHANGES_SCALE.search(step.calculation)
        for term in numbers_in(step.calculation)
        if term.value
    }
    sources = (
        [source for source in ledger.stated if source.value == number.value]
        or [source for source in ledger.stated if source.value in terms_of_sums]
        or [source for source in ledger.stated if number.shows(source.value) and not results]
    )
    powers = {reading.power for source in sources for reading in source.in_scales(ledger.noted_powers)}
    powers = powers or {power for power in ledger.asked_powers if ledger.covers(replace(number, power=power))}
    if len(powers) > 1:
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
    # The parser would take "March 45" for 2045.
    if first.year != second.year or not (f"{first.year:04}" in text or parts):
        raise UnsupportedError("it must have a year")
    return first.date().isoformat()[: 4 if first.month != second.month else 7 if first.day != second.day else 10]


def check_month(date: str, evidence: Sequence[Evidence], ledger: Ledger) -> None:
    """The check of numbers alone would pass 14 April for 14 March, and 2025-06-01 for 6 January 2025."""
    words = " ; ".join(item.checked_words() for item in evidence)
    months = ledger.months | {int(part) for found in _MONTH_IN_FIGURES.findall(words) for part in found if part}
    if date[5:7] and months and int(date[5:7]) not in months:
        raise UnsupportedError("its month is not one that its evidence gives")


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

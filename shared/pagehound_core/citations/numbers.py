"""Decides whether the numbers in a text are accounted for by its sources."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 20 + 10 * index for index, word in enumerate(_TENS.split())
}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*\b", re.IGNORECASE)
_ISO_DATE = re.compile(r"\b\d{4}-(\d\d)(?:-\d\d)?\b")
_POWERS = {
    "thousand": 3,
    "million": 6,
    "billion": 9,
    "trillion": 12,
    "k": 3,
    "m": 6,
    "mn": 6,
    "b": 9,
    "bn": 9,
}
_STATED_SCALE = re.compile(r"\b(thousand|million|billion)s?\b", re.IGNORECASE)
_NUMBER = re.compile(
    rf"""(?: (?P<digits> \d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)? | \d+(?:\.\d+)? | (?<![\w.])\.\d+ )
           | \b(?P<tens> {_TENS.replace(" ", "|")} )(?:[-\s](?P<units> {"|".join(_SMALL.split()[1:10])} ))?\b
           | \b(?P<small> {_SMALL.replace(" ", "|")} )\b )
         (?: \s?(?P<percent> %|per\s?cent ) | \s?(?P<scale> {"|".join(_POWERS)} )s?\b )?""",
    re.IGNORECASE | re.VERBOSE,
)
_CONTINENTAL = re.compile(r"(?<![\d.,])\d{1,3}(?:[. ]\d{3})+(?:,\d+)?(?!\d)|\d+,(?:\d{1,2}|\d{4,})(?!\d)")
_LIST_MARKER = re.compile(r"^\s*\d{1,2}[.)]\s+(?=\S)", re.MULTILINE)
_PAGE_MENTION = re.compile(r"\b(?:pages?|slides?|pp?\.)\s*\d+(?:\s*(?:,|and|to|-|–)\s*\d+)*", re.IGNORECASE)


@dataclass(frozen=True)
class Number:
    """A magnitude. Signs are left to words, since "fell 5%" and "-5%" say the same."""

    written: str
    value: Decimal
    power: int = 0
    """Of ten, from a word such as "million"."""
    percent: bool = False

    def shows(self, exact: Decimal) -> bool:
        """Whether this is `exact`, or `exact` rounded to as many decimals as are written."""
        last_digit = Decimal(1).scaleb(int(self.value.as_tuple().exponent))
        return abs(self.value - exact) <= last_digit / 2


def numbers_in(text: str) -> Iterator[Number]:
    for match in _NUMBER.finditer(text):
        if match["digits"]:
            value = Decimal(match["digits"].replace(",", ""))
        else:
            words = (match[part] for part in ("tens", "units", "small"))
            value = Decimal(sum(_WORD_VALUES.get(word.lower(), 0) for word in words if word))
        power = _POWERS.get((match["scale"] or "").lower(), 0)
        yield Number(match.group(), value, power, bool(match["percent"]))


@dataclass
class Ledger:
    """The numbers that an answer or a calculation may use."""

    stated: list[Number] = field(default_factory=list)
    computed: list[Decimal] = field(default_factory=list)
    table_powers: set[int] = field(default_factory=set)
    months: set[int] = field(default_factory=set)
    pages: set[Decimal] = field(default_factory=set)

    def add_text(self, text: str, unit_line: str | None = None) -> None:
        powers = [_POWERS[word.lower()] for word in _STATED_SCALE.findall(unit_line or "")]
        self.table_powers.update(powers)
        continental = (re.sub(r"[. ]", "", found).replace(",", ".") for found in _CONTINENTAL.findall(text))
        for number in numbers_in(" ; ".join([text, *continental])):
            in_units = [] if number.power or number.percent else powers
            self.stated += [Number(number.written, number.value, power) for power in in_units] or [number]
        self.months.update(_MONTHS.index(month.lower()) + 1 for month in _MONTH.findall(text))

    def add_pages(self, numbers: Iterable[int | str | None]) -> None:
        self.pages.update(Decimal(number) for number in map(str, numbers) if number.isdecimal())

    def covers(self, number: Number) -> bool:
        if any(_restates(number, source) for source in self.stated):
            return True
        # A calculation on figures "in thousands" has its result in thousands too.
        powers = {0, number.power, *self.table_powers, *(source.power for source in self.stated)}
        shifts = {power - number.power for power in powers} | ({2} if number.percent else set())
        return any(
            number.shows(abs(result).scaleb(shift)) and (number.value or not result)
            for result in self.computed
            for shift in shifts
        )

    def unaccounted(self, text: str, *, asks_for_page: bool = False) -> list[str]:
        """The numbers in `text` that have no source, as they are written."""
        if len(_LIST_MARKER.findall(text)) > 1:
            text = _LIST_MARKER.sub("", text)
        text = _PAGE_MENTION.sub(lambda found: "" if self._are_cited_pages(found.group()) else found.group(), text)
        text = _ISO_DATE.sub(self._without_known_month, text)
        return [
            number.written
            for number in numbers_in(text)
            if not self.covers(number)
            and not (asks_for_page and number.value in self.pages)
            # "one" in a sentence is seldom a count.
            and not (number.written.lower() == "one" and len(text.split()) > 2)
        ]

    def _are_cited_pages(self, mention: str) -> bool:
        return all(number.value in self.pages for number in numbers_in(mention))

    def _without_known_month(self, date: re.Match[str]) -> str:
        return date.group().replace(f"-{date[1]}", " ", 1) if int(date[1]) in self.months else date.group()


def _restates(number: Number, source: Number) -> bool:
    if number.value == source.value:
        # "5 billion" is not "5 million", though either may be cut short to "5".
        return not (number.power and source.power) or number.power == source.power
    if number.percent != source.percent:
        fraction, percentage = (source, number) if number.percent else (number, source)
        return fraction.value * 100 == percentage.value
    readings = [source.value.scaleb(source.power - number.power), *([] if number.power else [source.value])]
    # One digit is too coarse a rounding: 2 would pass for anything from 1.5 to 2.5.
    may_round = len(number.value.as_tuple().digits) > 1
    return any(number.value == exact or (may_round and number.shows(exact)) for exact in readings)

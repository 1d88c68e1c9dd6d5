"""Decides whether the numbers in a text are accounted for by its sources."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 20 + 10 * index for index, word in enumerate(_TENS.split())
}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH_NUMBERS = {name[:length]: number for number, name in enumerate(_MONTHS, 1) for length in (3, 4, len(name))}
_DATE = re.compile(r"\b\d{4}-\d\d(?:-\d\d)?\b|\b\d\d?[/.]\d\d?[/.]\d{4}\b")
_SHORT_YEAR = re.compile(r"\bFY\s?'?(\d\d)\b", re.IGNORECASE)
_POWERS = {
    "hundred": 2,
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
_STATED_SCALE = re.compile(r"\b(thousand|million|billion)s?\b|[$€£]\s?(k|mn?|bn?)\b|(?<![\d,.])(000)s?\b")
# As in "in USD millions", and unlike "thousands of people".
_SCALE_NOTE = re.compile(r"(?:\bin\s+(?:[^\s;]+\s+)?|[($€£]\s?)(?:thousand|million|billion)|[$€£](?:k|mn?|bn?)\b")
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
    headed: bool = False
    """Whether its power comes from a heading, which a column of percentages ignores."""

    def in_scales(self, powers: set[int]) -> list["Number"]:
        """Its readings under a heading such as "in thousands", which only a bare number takes."""
        if self.power or self.percent or not powers:
            return [self]
        return [replace(self, power=power, headed=True) for power in powers]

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
    noted_powers: set[int] = field(default_factory=set)
    """From a note such as "in thousands" that is quoted apart from its figures."""
    asked_powers: set[int] = field(default_factory=set)
    rescaled: bool = False
    """Whether a calculation changes the scale, so that its result may be in any."""
    months: set[int] = field(default_factory=set)
    pages: set[Decimal] = field(default_factory=set)

    def add_question(self, question: str) -> None:
        self.asked_powers |= _noted_powers(question)
        self._add_numbers(question, set())

    def add_text(self, text: str, unit_line: str | None = None) -> None:
        self.noted_powers |= _noted_powers(text)
        self._add_numbers(text, _powers_in(unit_line or ""))

    def _add_numbers(self, text: str, powers: set[int]) -> None:
        continental = (re.sub(r"[. ]", "", found).replace(",", ".") for found in _CONTINENTAL.findall(text))
        for number in numbers_in(" ; ".join([text, *continental])):
            self.stated += number.in_scales(powers)
        words = set(re.findall(r"[a-z]+", text.lower()))
        spelt = [place for place, word in enumerate(_ORDINALS, 1) if word in words]
        spelt += [2000 + int(year) for year in _SHORT_YEAR.findall(text)]
        self.stated += [Number(str(value), Decimal(value)) for value in spelt]
        self.months.update(_MONTH_NUMBERS[word] for word in words & _MONTH_NUMBERS.keys())

    def add_pages(self, numbers: Iterable[int | str | None]) -> None:
        self.pages.update(Decimal(number) for number in map(str, numbers) if number.isdecimal())

    def covers(self, number: Number) -> bool:
        sources = [reading for source in self.stated for reading in source.in_scales(self.noted_powers)]
        if any(_restates(number, source) for source in sources):
            return True
        # A calculation on figures "in thousands" has its result in thousands too.
        powers = {source.power for source in sources if source.power}
        powers |= {0, number.power} if self.rescaled or not powers else {0}
        shifts = {0, 2} if number.percent else {power - number.power for power in powers}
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
        text = _DATE.sub(self._without_known_month, text)
        text = _SHORT_YEAR.sub(lambda year: "" if self.covers(Number("", Decimal(f"20{year[1]}"))) else year[0], text)
        return [
            number.written
            for number in numbers_in(text)
            if not any(map(self.covers, number.in_scales({0, *self.asked_powers})))
            and not (asks_for_page and number.value in self.pages)
            # "one" in a sentence is seldom a count.
            and not (number.written.lower() == "one" and len(text.split()) > 2)
        ]

    def _are_cited_pages(self, mention: str) -> bool:
        return all(number.value in self.pages for number in numbers_in(mention))

    def _without_known_month(self, date: re.Match[str]) -> str:
        parts = re.findall(r"\d+", date.group())
        month = next((part for part in parts if int(part) in self.months), None)
        if month:
            parts.remove(month)
        return " ; ".join(parts) if month else date.group()


def _powers_in(unit_line: str) -> set[int]:
    return {
        3 if zeros else _POWERS[word or letters] for word, letters, zeros in _STATED_SCALE.findall(unit_line.lower())
    }


def _noted_powers(text: str) -> set[int]:
    return _powers_in(" ".join(_SCALE_NOTE.findall(_NUMBER.sub(";", text).lower())))


def _restates(number: Number, source: Number) -> bool:
    if number.percent or source.percent:
        if number.power or (source.power and not source.headed):
            return False
        # The one without the sign may be a fraction, or stand in a column headed "%".
        readings = [source.value, source.value.scaleb(2 * (number.percent - source.percent))]
    else:
        readings = [source.value.scaleb(source.power - number.power)]
        # "5 billion" is not "5 million", though either may be cut short to "5".
        if not number.power or (not source.power and number.value == source.value):
            readings.append(source.value)
    # One digit is too coarse a rounding: 2 would pass for anything from 1.5 to 2.5.
    may_round = len(number.value.as_tuple().digits) > 1
    return any(number.value == exact or (may_round and number.shows(exact)) for exact in readings)

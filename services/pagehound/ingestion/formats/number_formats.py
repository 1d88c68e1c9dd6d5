"""A stored number as a spreadsheet displays it."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]0+|[#0?][#0?,.]*|\.[#0?]+|y+|m+|d+|h+|s+|.', re.I)
_CONDITION = re.compile(r"\[([<>=]+)(-?[\d.]+)\]")
_DIGITS = re.compile(r"\.?[#0?]")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
_CLOCK = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "mmmmm": "%b", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}


def displayed(stored: str, code: str, *, from_1904: bool = False) -> str:
    try:
        value = Decimal(f"{float(stored):.15g}")
        tokens, signed = _section(code, value)
        if any(re.fullmatch(r"[ymdhs]+|\[[hms]+\]", token, re.I) for token in tokens):
            return _moment(float(value), tokens, from_1904)
        return ("-" if signed and value < 0 else "") + _number(abs(value), tokens).strip()
    except (ValueError, ArithmeticError):
        return stored


def _section(code: str, value: Decimal) -> tuple[list[str], bool]:
    """The part of the code that applies to the value, and whether that leaves the sign to be added."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if _CONDITION.search(code):
        return next((tokens for tokens in sections if _holds("".join(tokens), value)), ["General"]), True
    index = 1 if value < 0 else 2 if value == 0 else 0
    # A code that hides a value would lose it.
    return (sections[index], False) if 0 < index < len(sections) and sections[index] else (sections[0] or ["@"], True)


def _holds(section: str, value: Decimal) -> bool:
    condition = _CONDITION.search(section)
    return not condition or "=><"[int(value.compare(Decimal(condition[2])))] in condition[1]


def _number(value: Decimal, tokens: list[str]) -> str:
    slots = [index for index, token in enumerate(tokens) if _DIGITS.match(token)]
    if "/" in tokens and slots:
        return f"{value:f}"
    value *= 100 ** tokens.count("%")
    shown = [f"{value:f}" if token.lower() in ("general", "@") else _literal(token) for token in tokens]
    pattern = "".join(tokens[index] for index in slots)
    whole, _, decimals = pattern.rstrip(",").partition(".")
    if exponent := next((token for token in tokens if token[:2].lower() in ("e+", "e-")), None):
        return f"{float(value):.{len(decimals)}{exponent[0]}}"
    value /= 1000 ** (len(pattern) - len(pattern.rstrip(",")) + whole.endswith(","))
    rounded = value.quantize(Decimal(10) ** -len(decimals), context=_ROUNDING)
    digits, _, fraction = format(rounded, ",f" if "," in whole.rstrip(",") else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    digits = (digits.lstrip("0") if "0" not in pattern else digits).zfill(whole.count("0"))
    digits += f".{fraction}" if fraction else ""
    # Codes such as 000-0000 spread the digits over several slots, from the right.
    for index in reversed(slots):
        cut = 0 if index == slots[0] else max(len(digits) - len(tokens[index]), 0)
        digits, shown[index] = digits[:cut], digits[cut:]
    return "".join(shown)


def _moment(days: float, tokens: list[str], from_1904: bool) -> str:
    # Spreadsheets count a 29 February 1900 that never was.
    epoch = datetime.fromisoformat("1904-01-01" if from_1904 else "1899-12-31" if days < 60 else "1899-12-30")
    seconds = round(days * 86400)
    moment = epoch + timedelta(seconds=seconds)
    codes = [token.lower() for token in tokens]
    fields = [(index, code.strip("[]")[0]) for index, code in enumerate(codes) if re.fullmatch(r"\[?[ymdhs]+\]?", code)]
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in codes else moment.hour
    shown = [moment.strftime(_CLOCK[code]) if code in _CLOCK else _literal(tokens[i]) for i, code in enumerate(codes)]
    letters = f" {''.join(letter for _, letter in fields)} "
    for position, (index, letter) in enumerate(fields):
        if codes[index].startswith("["):
            shown[index] = str(seconds // {"h": 3600, "m": 60, "s": 1}[letter])
        elif codes[index] not in _CLOCK:
            is_minute = letters[position] == "h" or letters[position + 2] == "s"
            values = {"y": moment.year, "d": moment.day, "h": hour, "s": moment.second}
            number = values.get(letter, moment.minute if is_minute else moment.month)
            shown[index] = str(number).zfill(len(codes[index]))
    return "".join(shown)


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": ""}.get(token[0], token)

"""Finds a quote on its page, and the boxes around it."""

import bisect
import functools
import re
import unicodedata
from collections.abc import Iterator

from pagehound_core.documents.types import COMMENT_MARK, Box, Page, enclose

Span = tuple[int, int]
"""Offsets in a page's text."""

_LOOKALIKES = {
    **dict.fromkeys("‘’‚‛′´`", "'"),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‐‑‒–—―−\xad", "-"),
    "‹": "<",  # how prompts show a tag found in a document
    "|": " ",  # how prompts show the gap between two cells
}
_ACCENT = r"[\u0300-\u036f]"  # folding parts it from its letter
_WORD_HYPHEN = re.compile(rf"(?<=[^\W\d]|{_ACCENT})-\s*(?=[^\W\d])")
# White space is ignored, except where it keeps two numbers apart.
_NUMBER_GAP = re.compile(r"(?<=\d)\s+(?=[.,]?\d)|(?<=\d[.,])\s+(?=\d)")
_NEGATION = r"\b(?:not|no|none|nobody|nothing|never|nor|neither|without|cannot|unable|\w+n't|nicht|kein\w*)\b"
# An aside between commas does not end a negation's reach, though a single comma does.
_NEGATION_JUST_BEFORE = re.compile(
    rf"{_NEGATION}(?:,[\w\s]+,)?(?:\s+[\w'-]+){{0,3}}\s+\Z|[不未没無无非]\Z", re.IGNORECASE
)
_NOT_JUST_AFTER = re.compile(r"\s+(?:not|nicht)\b")
# Accounts write a negative number in brackets, and a unit changes a number.
_MARKED_NUMBER = re.compile(
    r"\([$€£¥]?\s?\d[\d.,]*%?\s?\)"
    r"|\d[\d.,]*(?:\s?%|\s?(?:per\s?cent|thousand|[mb]illion|trillion|[mb]n)\b|[kmb]\b)",
    re.IGNORECASE,
)
# Scripts from Thai onwards join words, or words and particles, without spaces.
_SPACED_LETTER = r"[^\W\d_\u0e00-\uffff]"
_WORD_END = re.compile(rf"(?:{_SPACED_LETTER}|{_ACCENT})(?:-\n|'(?=t\b))?\Z")
_WORD_START = re.compile(rf"(?:-\n|'(?=t\b))?{_SPACED_LETTER}")
_NEGATING_PREFIX = re.compile(r"\b(?:non|un)-\s*\Z", re.IGNORECASE)
_MINUS = re.compile(r"(?<![\w%)])-[$€£¥]?\Z")


@functools.cache
def _fold_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    category = unicodedata.category(character)
    # Arabic is typed with or without its vowel marks and the stroke that stretches a word.
    if category == "Cf" or character == "\u0640" or "\u064b" <= character <= "\u0652":
        return ""
    # Decomposing 10² or 1½ would make another number of it.
    return character if category == "No" else unicodedata.normalize("NFKD", character).casefold()


def _plain(text: str) -> str:
    return "".join(map(_fold_character, text))


@functools.lru_cache(maxsize=256)
def _skeleton(text: str) -> tuple[str, list[int]]:
    """What must be equal for two texts to count as the same, and where each character came from."""
    pieces = [_fold_character(character) for character in text]
    origins = [offset for offset, piece in enumerate(pieces) for _ in piece]
    plain = "".join(pieces)
    hyphens = {hyphen.start() for hyphen in _WORD_HYPHEN.finditer(plain)}
    gaps = {gap.start() for gap in _NUMBER_GAP.finditer(plain)}
    kept = [i for i, char in enumerate(plain) if i in gaps or not (char.isspace() or i in hyphens)]
    return "".join(" " if i in gaps else plain[i] for i in kept), [origins[i] for i in kept]


def occurrences(quote: str, text: str) -> Iterator[Span]:
    """Every place where `text` says `quote`, in whole words and whole numbers."""
    needle, _ = _skeleton(quote)
    if not any(map(str.isalnum, needle)):
        return
    haystack, origins = _skeleton(text)
    position = haystack.find(needle)
    while position >= 0:
        start, end = origins[position], origins[position + len(needle) - 1] + 1
        found = text[start:end]
        if _skeleton(found)[0] == needle and _stands_alone(text, start, end) and _agree(quote, found):
            yield start, end
            position += len(needle) - 1
        position = haystack.find(needle, position + 1)


def find_quote(quote: str, text: str) -> list[Span]:
    """Like `occurrences`, but widened over a sign, a scale or a "not" that the quote left out."""
    return [_widen(text, *span) for span in occurrences(quote, text)]


def _cuts_token(before: str, after: str) -> bool:
    if re.search(r"\d\Z", before) and re.match(r"[.,]?\d|[²³¹½¼¾]", after):
        return True
    if re.search(r"(?:\d[.,]|(?<![\w.)])\.)\Z", before) and re.match(r"\d", after):
        return True
    return bool(_WORD_END.search(before) and _WORD_START.match(after))


def _stands_alone(text: str, start: int, end: int) -> bool:
    return not any(
        _cuts_token(_plain(text[max(cut - 3, 0) : cut]), _plain(text[cut : cut + 4])) for cut in (start, end)
    )


def _agree(quote: str, found: str) -> bool:
    """Ignoring white space must not turn "not able" into "notable"."""
    quoted, printed = (
        re.findall(_NEGATION, re.sub(r"-\n|\bcan\s+(?=not\b)", _unbroken, _plain(text))) for text in (quote, found)
    )
    return quoted == printed or _plain(quote).split() == _plain(found).split()


def _unbroken(match: re.Match[str]) -> str:
    return match.group().strip("- \n")


def _widen(text: str, start: int, end: int) -> Span:
    lead_start = max(start - 80, 0)
    lead = text[lead_start:start].translate(str.maketrans(_LOOKALIKES))
    if re.match(r"[$€£¥.]?\d", text[start:]) and (sign := _MINUS.search(lead)):
        start = lead_start + sign.start()
    elif negation := _NEGATING_PREFIX.search(lead) or _NEGATION_JUST_BEFORE.search(lead):
        start = lead_start + negation.start()
    if text[end - 1].isalpha() and (negation := _NOT_JUST_AFTER.match(text, end)):
        end = negation.end()
    for number in _MARKED_NUMBER.finditer(text[lead_start : end + 30]):
        first, last = lead_start + number.start(), lead_start + number.end()
        if first < end and start < last:
            start, end = min(start, first), max(end, last)
    # A reader's comment must not pass for the document's own words.
    line_start = text.rfind("\n", 0, start) + 1
    return line_start if text.startswith(COMMENT_MARK, line_start) else start, end


def boxes_of(page: Page, span: Span) -> list[Box]:
    """One box for each line that the span touches."""
    start, end = span
    spans, boxes = page.word_spans, page.boxes
    lines: list[list[Box]] = []
    for index in range(bisect.bisect_right(spans, start, key=lambda word: word[1]), len(spans)):
        word_start, word_end = spans[index]
        if word_start >= end:
            break
        box = _part_of_word(
            page, page.text[word_start:word_end], boxes[index].tolist(), start - word_start, end - word_start
        )
        if not lines or page.text[word_start - 1] == "\n":
            lines.append([])
        lines[-1].append(box)
    return [enclose(line) for line in lines]


def _part_of_word(page: Page, word: str, box: Box, start: int, end: int) -> Box:
    """Without spaces a "word" is a whole line, so take the quoted share of its length."""
    x0, y0, x1, y1 = box
    # A typeset page keeps an unspaced paragraph as one word over several lines.
    if word.isascii() or page.places or unicodedata.bidirectional(word[0]) in ("R", "AL"):
        return box
    widths = [2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in word]
    first, last = sum(widths[: max(start, 0)]) / sum(widths), sum(widths[:end]) / sum(widths)
    if (x1 - x0) * page.width > (y1 - y0) * page.height:
        return x0 + (x1 - x0) * first, y0, x0 + (x1 - x0) * last, y1
    return (x0, y0 + (y1 - y0) * first, x1, y0 + (y1 - y0) * last) if 2 in widths else box


def quoted_text(page: Page, span: Span) -> str:
    """The page's own words on one line. A hyphen at a line's end stays, as it may belong to the word."""
    return re.sub(r"(?<=[^\W\d])-\n(?=[^\W\d])", "-", page.text[span[0] : span[1]]).replace("\n", " ")

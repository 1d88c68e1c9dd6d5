"""Tells text from what a broken font map makes of it."""

import re
import unicodedata
from collections import Counter

_SAMPLE = 4000
_BROKEN_SHARE = 0.3
_FEWEST_CHARACTERS = 100
# These make up 60 to 80% of the letters of languages in Latin script, and under half once letters are swapped.
_COMMON_LETTERS, _COMMON_SHARE = "aeilnorstu", 0.51
# The chance that two letters are the same. Swapping keeps it; keys and codes lie below, hex and DNA above.
_LANGUAGE_COINCIDENCE = (0.052, 0.1)
_LETTERS = re.compile(r"[^\W\d_]{3,}")
# Glyphs that are numbered in order of first use come out as the start of the ASCII table.
_FIRST_SIGNS = "!\"#&'*+"


def is_garbled(text: str) -> bool:
    characters = "".join(text[:_SAMPLE].split())
    if _are_unassigned(characters):
        return True
    if len(characters) < _FEWEST_CHARACTERS:
        return False
    # Each word counts once, so that a table's repeated code cannot tip the balance.
    words = _LETTERS.findall(text[:_SAMPLE].lower())
    letters = "".join(set(words))
    in_words = sum(map(len, words)) / len(characters)
    if in_words < 0.3:
        return _are_glyph_numbers(characters)
    return len(letters) >= _FEWEST_CHARACTERS and (_are_swapped(letters) or _are_from_a_code_page(letters))


def _are_unassigned(characters: str) -> bool:
    if characters.isprintable():
        return characters.count("\ufffd") > _BROKEN_SHARE * len(characters)
    broken = sum(char == "\ufffd" or unicodedata.category(char) in ("Co", "Cn", "Cc") for char in characters)
    return broken > _BROKEN_SHARE * len(characters)


def _are_glyph_numbers(characters: str) -> bool:
    shares = [characters.count(sign) / len(characters) for sign in _FIRST_SIGNS]
    return sum(shares) > 0.15 and sum(share > 0.01 for share in shares) >= 5


def _are_swapped(letters: str) -> bool:
    counts = Counter(filter(str.isascii, letters))
    total = counts.total()
    if total < 0.9 * len(letters):
        return False
    coincidence = sum(count * (count - 1) for count in counts.values()) / (total * (total - 1))
    least, most = _LANGUAGE_COINCIDENCE
    return least < coincidence < most and sum(counts[letter] for letter in _COMMON_LETTERS) < _COMMON_SHARE * total


def _are_from_a_code_page(letters: str) -> bool:
    """Another alphabet's bytes, taken for Latin-1, are nearly all accented letters."""
    return sum("à" <= letter <= "ÿ" for letter in letters) > 0.7 * len(letters)

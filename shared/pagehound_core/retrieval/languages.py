"""Tells English from other languages, and matches parts of words in those."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from pagehound_core.retrieval.analysis import MARKS, UNSPACED
from pagehound_core.retrieval.lexical import Scores, rarity, saturate, weighted_sum

# Only words that the other list's languages do not share.
_ENGLISH = re.compile(r"\b(?:the|of|and|to|for|with|from|by|are|were|did|does|what|which|who|when|where|why|how)\b")
_OTHER = re.compile(
    r"\b(?:der|das|den|dem|des|und|ist|sind|von|für|wie|wer|wann|welche[mnrs]?|wird|wurden?|eine?|nicht|het|een|hoe"
    r"|les?|une|du|est|dans|quel(?:le)?s?|combien|el|del|las|una|que|qué|cuál|cuánt[oa]s?|por|qual|della|che|não)\b"
)
_LAST_LATIN_LETTER = "\u024f"
_OTHER_SCRIPT_SHARE = 0.3
_BREAK_IN_A_WORD = re.compile(rf"-\n|\u00ad\n?|(?<=[{UNSPACED}])\s(?=[{UNSPACED}])")
_SPELLED_OUT_UMLAUT = re.compile("(?<=[aou])e")
_PART_LETTERS = 4
_MOST_PARTS = 120


def is_english(text: str) -> bool | None:
    """None if the text gives no sign, as a few keywords do not."""
    text = text.lower()
    letters = [sign for sign in text if sign.isalpha()]
    if sum(letter > _LAST_LATIN_LETTER for letter in letters) > _OTHER_SCRIPT_SHARE * len(letters):
        return False
    english, other = len(_ENGLISH.findall(text)), len(_OTHER.findall(text))
    return english >= other if english or other else None


def folded(text: str) -> str:
    """One spelling for `Größe` and `GROESSE`. Korean syllables fall into letters, which their endings share."""
    whole_words = _BREAK_IN_A_WORD.sub("", unicodedata.normalize("NFKC", text).casefold())
    return _SPELLED_OUT_UMLAUT.sub("", MARKS.sub("", unicodedata.normalize("NFD", whole_words)))


def word_parts(terms: Sequence[str], folded_pages: Sequence[str]) -> Scores:
    """From 0 to 1, BM25 over runs of four letters, which finds a word inside a compound with no dictionary."""
    words = [folded(term) for term in terms if not term.isdecimal()]
    runs = (word[at : at + _PART_LETTERS] for word in words for at in range(max(len(word) - _PART_LETTERS, 0) + 1))
    parts = list(dict.fromkeys(runs))[:_MOST_PARTS]
    counts = np.array([[page.count(part) for page in folded_pages] for part in parts], float)
    counts = counts.reshape(len(parts), len(folded_pages))
    weights = rarity(counts)
    matches = saturate(counts, np.array([len(page) for page in folded_pages]))
    # Presence counts as much as frequency.
    shares: Scores = weighted_sum(weights, matches + np.sign(counts)) / (2 * weights.sum() + 2)
    return shares

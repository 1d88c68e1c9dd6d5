"""Turns text into the terms that lexical search compares."""

import re
import threading
import unicodedata
from functools import lru_cache
from itertools import chain

import Stemmer

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(rf"[{UNSPACED}]+|\d+(?:[.,]\d+)*|(?:[^\W\d_{UNSPACED}]|[\u0900-\u0963])+")
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
_IDEOGRAPH = re.compile("[\u3400-\u9fff]")
_BROKEN_WORD = re.compile(r"(?<=[a-z])[-\u00ad]\n(?=[a-z])|\u00ad")
MARKS = re.compile("[\u0300-\u036f\u064b-\u065f\u0670\u0640]")
_ARABIC_ARTICLE = re.compile("^(?:[وف]?[بك]?ال|[وف]?لل)(?=...)")
_GERMAN_ENDING = re.compile(r"(?<=.{3}[^aeiou])en$|(?<=ung)s$")
_KOREAN_PARTICLES = re.compile("(?<=.)(?:에서|에게|으로|부터|까지|[은는이가을를의에로와과도]){1,3}$")
_LONGEST_TERM = 40
_STOP_WORD_TEXT = """
    a about after all also am an and any are as at be been being both but by can could did do does each for
    from had has have he her his how i if in into is it its many me much my of on or our s shall she should
    so some such t than that the their them then there these they this those to was we were what when where
    whether which while who whom whose why will with would you your
    auf das dem den der des ein eine einem einen einer eines fur im ist mit sind und viel viele vom von wann
    welche welcher welches wer wie wird wurde zu zum zur
    في من على الى عن ما ماذا هل كم كيف متى هو هي هذا هذه التي الذي ان كان كانت
"""
_STOP_WORDS = frozenset(_STOP_WORD_TEXT.split())
_stemmers = threading.local()


def terms(text: str) -> list[str]:
    """The text's stems in order, without stop words."""
    text = unicodedata.normalize("NFKC", text)
    whole = _BROKEN_WORD.sub("", text) if "-\n" in text or "\u00ad" in text else text
    return list(chain.from_iterable(map(_word_terms, whole.split())))


@lru_cache(maxsize=1 << 16)
def _word_terms(word: str) -> tuple[str, ...]:
    return tuple(term for token in _TOKEN.findall(MARKS.sub("", word.casefold())) for term in _token_terms(token))


@lru_cache(maxsize=1 << 16)
def _token_terms(token: str) -> tuple[str, ...]:
    if _IS_UNSPACED.match(token):
        token = _KOREAN_PARTICLES.sub("", token)
        # Overlapping pairs match words without a dictionary.
        pairs = [token[start : start + 2] for start in range(len(token) - 1)]
        return (*pairs, *_IDEOGRAPH.findall(token)) or (token,)
    if token[0].isdecimal():
        digits = "".join(str(unicodedata.decimal(sign, sign)) for sign in token if sign != ",")
        return (digits[:_LONGEST_TERM],)
    word = MARKS.sub("", unicodedata.normalize("NFD", token[:_LONGEST_TERM]))
    return () if word in _STOP_WORDS else (_stem(word),)


def _stem(word: str) -> str:
    """The script picks the stemmer: a query is too short to tell its language."""
    if "\u0600" <= word[0] <= "\u06ff":
        return _snowball("arabic", _ARABIC_ARTICLE.sub("", word))
    if "\u0400" <= word[0] <= "\u04ff":
        return _snowball("russian", word)
    return _GERMAN_ENDING.sub("", _snowball("english", word))


def _snowball(language: str, word: str) -> str:
    # A stemmer keeps state, so each thread has its own.
    own = vars(_stemmers)
    if language not in own:
        own[language] = Stemmer.Stemmer(language)
    return str(own[language].stemWord(word))

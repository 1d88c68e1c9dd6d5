"""Separates what a question asks about from how it wants to be answered."""

import re
from dataclasses import dataclass

from pagehound_core.retrieval.analysis import terms

_MAX_CHARACTERS = 1500
_SENTENCE_BREAK = re.compile(r"(?<=\?)\s*|(?<=[^A-Z.]{2}[.!])\s+(?=[A-Z])")
_INSTRUCTION = re.compile(
    r"\b(?:answers?|respond|a response|format(?:ted)?|round(?:ed)? (?:to|it|your|the|off|up)|output should"
    r"|integer|float|decimal|explain why|(?:give|return) me an?|(?:alphabetical|ascending|descending) order"
    r"|for example|perspective of|standpoint of|your judge?ments?|what was asked|information provided)\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\([^()]*\b(?:round|units? of|in usd|format)\b[^()]*\)|\[[^\[\]]*\]", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(?:(?:according to|based on|in|from|of) (?:the|this) (?:whole |entire |given )?"
    r"(?:document|report|paper|slides?|deck|presentation|article|file|guidebook|brochure)s?"
    r"(?:,|(?= ?[?.]))"
    r"|please\b)",
    re.IGNORECASE,
)
_FISCAL_YEAR = re.compile(r"\bFY ?'?(?:20)?(\d\d)(?!\d)", re.IGNORECASE)
_QUARTER = re.compile(r"(Q[1-4])'?(?=20\d\d)|(20\d\d)(?=Q[1-4])")
# How German, Japanese, Korean and Chinese ask. Left in, these match any page that asks something, or is as polite.
_ASKING_PHRASE = re.compile(
    r"\b[Ww]ie (?:hoch|groß|lange?|oft)\b(?: war(?:en)?\b)?"
    r"|いくら|いくつ|どのくらい|どこ|(?:です|でした|(?:あり|い)?(?:ます|ました))か"
    r"|\b(?:얼마|어디|언제|무엇|누구)\w*|(?:[습입합됩]니까|인가요|나요)\b"
    r"|多少|什[么麼](?:时候|時候)?|哪[里裡些]"
)
_ASKING_WORDS = """list name mentioned shown show appear according document describe illustrated introduced
    include contain give tell write answer question following page slide many number used"""


@dataclass(frozen=True)
class Query:
    text: str
    """As asked."""
    topic: str
    """Without instructions on the form of the answer."""
    terms: list[str]
    """The topic's terms in order, less the words that any question might use."""

    @classmethod
    def parse(cls, text: str) -> "Query":
        text = " ".join(text[:_MAX_CHARACTERS].split())
        sentences = _SENTENCE_BREAK.split(text)
        asked = [sentence for sentence in sentences if sentence.endswith("?")]
        asked = asked or [sentences[0], max(sentences, key=len)]
        kept = [sentence for sentence in sentences if sentence in asked or not _INSTRUCTION.search(sentence)]
        topic = _FILLER.sub("", _ASIDE.sub("", " ".join(kept)))
        topic = _QUARTER.sub(r"\1\2 ", _FISCAL_YEAR.sub(r"20\1", topic))
        topic = re.sub(r" (?=[?.,])", "", " ".join(topic.split())) if terms(topic) else text
        asking = set(terms(_ASKING_WORDS))
        subject = [term for term in terms(_ASKING_PHRASE.sub(" ", topic)) if term not in asking]
        return cls(text, topic, subject or terms(topic))

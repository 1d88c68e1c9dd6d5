"""Whether a sentence uses the very term asked for. A post or a figure has a fixed name."""

import re

from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.wording import mentions, words

_FIGURE = re.compile(r"[$€£¥]|[\d.,]+\s[mb]illion")
_PART = re.compile(r"\binclud(?:es|ed|ing)\b", re.IGNORECASE)
_TOKEN = re.compile(r"\w+(?:['’]s)?|[^\w\s-]")
# Words that can stand next to a figure's name without making it another's.
_LEADS_IN = re.compile(r"total|overall|annual|consolidated|(?:report|record|generat|post|earn)(?:ed|s|es)")
_FOLLOWS = re.compile(r"\w+ed|rose|fell|grew|came|stood|stands|totals|amounts")


def is_another_term(statement: str, answer: str, question: Question) -> bool:
    """Neither "other income, net" nor "net income tax" is net income, although they have its words."""
    is_figure = bool(_FIGURE.match(answer))
    if not question.term or not (is_figure or question.answer_type == "name"):
        return False
    asked = [words(token) for token in _TOKEN.findall(question.term.lower()) if token != "total"]
    if not asked or not frozenset().union(*asked) <= words(statement):
        return False
    if is_figure and _PART.search(statement.partition(answer)[0]):
        return True
    tokens = ["", *_TOKEN.findall(statement.lower()), ""]
    neighbours = [
        (tokens[place - 1], tokens[place + len(asked)])
        for place in range(1, len(tokens) - len(asked))
        if list(map(words, tokens[place : place + len(asked)])) == asked
    ]
    return all(
        is_figure and (_narrows(before, _LEADS_IN, question) or _narrows(after, _FOLLOWS, question))
        for before, after in neighbours
    )


def _narrows(token: str, harmless: re.Pattern[str], question: Question) -> bool:
    return token.isalpha() and not harmless.fullmatch(token) and not mentions(question.text, token)

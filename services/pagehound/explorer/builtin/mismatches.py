"""Ways in which a passage can share a question's words and still answer a different question."""

import re
from collections.abc import Iterator

from pagehound.explorer.builtin.candidates import Candidate
from pagehound.explorer.builtin.columns import crosses_columns, in_its_column
from pagehound.explorer.builtin.posts import names_another_holder
from pagehound.explorer.builtin.question import CONTACT_DETAILS, Question
from pagehound.explorer.builtin.terms import is_another_term
from pagehound.explorer.builtin.wording import coverage, mentions, unbroken, words
from pagehound_core.corpus import Corpus
from pagehound_core.documents.marks import STRUCK_OUT
from pagehound_core.encoders import embed

_YEAR = re.compile(r"(?:19|20)\d\d")
_PART_OF_A_YEAR = re.compile(
    r"\b(?:three|six|nine|[369])[\s-]months?\b|\bquarters?\sended\b|\b(?:first|second|third|fourth)\squarter\b",
    re.IGNORECASE,
)
_ASKS_FOR_A_PERIOD = re.compile(
    r"month|quarter|half|Q[1-4]|[1-4]Q|H[12]\b|^when\b|\b\d\d?,? (?:19|20)\d\d", re.IGNORECASE
)
_ASKS_FOR_ITS_PERIOD = re.compile(r"\b(?:year|quarter|period)[ -](?:end|start|begin)", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:not|never|neither|cannot|no\slonger)\b|n['’]t\b")
_NEGATED_VERB = re.compile(r"\b(?:is|are|was|were|do|does|did|has|have|will) (?:not|never)\b|n['’]t\b")
_PAGE_NUMBER = re.compile(r"\A\d{1,3}\n|(?<=\n)\d{1,3}\Z")
_CHANGE = re.compile(r"\b(?:in|de)creas|\b(?:ris|ros|gr[eo]w|f[ae]ll|drop|declin|chang|reduc)", re.IGNORECASE)
_BY_HOW_MUCH = re.compile(rf"(?:{_CHANGE.pattern})\w*\s(?:(?:by|of)\s)?$", re.IGNORECASE)
_ASKS_FOR_ALL = re.compile(r"\bhow many\b.*\b(?:does|do|did)\b.*\b(?:have|employ|own|operate)\b", re.IGNORECASE)
_HAVING = re.compile(
    r"\b(?:ha(?:s|d|ve|ving)|with|our|its|is|are|was|were|employ(?:s|ed|ing)?|own(?:s|ed)?|operat(?:es?|ed)|"
    r"total\w*|compris\w+|consist\w+|number(?:s|ed)|stood|reached)\b(?:\s\S+){0,4}\s?$|:\s?$",
    re.IGNORECASE,
)
_NARROWING = re.compile(r"(?:[a-z-]+\s){0,3}(?:who|that|[a-z]+ed (?:by|under)|enrolled|participating)\b")
_NOT_YET_SO = re.compile(
    r"^if\b|\b(?:reject(?:ed|s)|propos(?:al|ed|es) to|(?:aims?|hopes?) to|"
    r"(?:the|our|its|a) (?:target|goal|forecast) (?:is|was|of|for))\b",
    re.IGNORECASE,
)
_ASKS_WHAT_MAY_BE = re.compile(
    r"\b(?:if|will|would|reject|propos|aim|hope|target|goal|forecast|plan|expect)", re.IGNORECASE
)
_LABEL = re.compile(r"(?:^|\n)([^\W\d][^:\n]{1,40}): $")
_TOKEN = re.compile(r"[^\W\d]+|\d+(?:[.,]\d+)*|[^\w\s-]")
_QUANTITY = re.compile(r"many|(?!\d{4}$)\d[\d.,]*")
# Cosine of two words' embeddings. Above it are "yearly" and "annual"; opposites come just below it.
_SYNONYMS = 0.75
_Slot = tuple[str, tuple[frozenset[str], ...]]


def is_ruled_out(candidate: Candidate, question: Question, corpus: Corpus) -> bool:
    page = corpus.page(candidate.ref)
    text, cover = page.text, corpus.document(candidate.ref).pages[0].text
    column = in_its_column(candidate, page)
    start, end = candidate.answer
    before = unbroken(text[candidate.sentence[0] : start]) + " "
    after = unbroken(text[end : candidate.sentence[1]])
    return (
        _has_other_figures(candidate, question)
        or _is_for_part_of_the_year(candidate, question, text[:start])
        or _is_of_another_period(text[start:end], question, cover)
        or _lacks_a_name(candidate, question, corpus)
        or _is_one_of_a_series(candidate)
        or _says_the_opposite(candidate, question)
        or any(number.start() <= start < number.end() for number in _PAGE_NUMBER.finditer(text))
        or any(mark.start() < end and start < mark.end() for mark in STRUCK_OUT.finditer(text))
        or names_another_holder(column, question, cover)
        or (not candidate.is_labelled and is_another_term(column, unbroken(text[start:end]), question))
        or _has_another_label(text[:start], question)
        or bool(_NOT_YET_SO.search(before) and not _ASKS_WHAT_MAY_BE.search(question.text))
        or crosses_columns(candidate, page)
        or not words(candidate.statement) & question.words <= words(column)
        or bool(_BY_HOW_MUCH.search(before) and not _CHANGE.search(question.text))
        or (not candidate.is_labelled and _counts_only_some(before, after, question))
        or _replaces_a_word(candidate, question)
    )


def _has_other_figures(candidate: Candidate, question: Question) -> bool:
    stated, nearby = words(candidate.statement), words(candidate.context)
    asked_years, stated_years = (set(filter(_YEAR.fullmatch, some)) for some in (question.exact, stated))
    return (
        not question.exact <= nearby
        or bool(asked_years and stated_years and not asked_years & stated_years)
        or ("total" in question.exact and "total" not in stated)
    )


def _is_for_part_of_the_year(candidate: Candidate, question: Question, above: str) -> bool:
    """A quarterly report's column for 2022 is not the year 2022."""
    if not any(map(_YEAR.fullmatch, question.exact)) or _ASKS_FOR_A_PERIOD.search(question.text):
        return False
    return bool(_PART_OF_A_YEAR.search(above if candidate.is_labelled else candidate.context))


def _is_of_another_period(answer: str, question: Question, cover: str) -> bool:
    """With no year given, "the financial year" is the one on the cover, not any that the document mentions."""
    if not _ASKS_FOR_ITS_PERIOD.search(question.text) or _YEAR.search(question.text):
        return False
    given, own = (set(filter(_YEAR.fullmatch, words(some))) for some in (answer, cover))
    return bool(own and given - own)


def _lacks_a_name(candidate: Candidate, question: Question, corpus: Corpus) -> bool:
    """A document's subject is named on its cover and need not be named again, except beside its contact details."""
    named = candidate.context
    if question.answer_type not in CONTACT_DETAILS:
        named += f" {corpus.page(candidate.ref).text} {corpus.document(candidate.ref).pages[0].text}"
    return any(not coverage({name: 1.0}, named) for name in question.names)


def _is_one_of_a_series(candidate: Candidate) -> bool:
    """The span reader cannot pair "$5 and $7" with "in 2020 and 2019, respectively"."""
    return "respectively" in candidate.statement


def _says_the_opposite(candidate: Candidate, question: Question) -> bool:
    if _NEGATION.search(candidate.statement):
        return not _NEGATION.search(question.text)
    return bool(_NEGATED_VERB.search(question.text))


def _has_another_label(before: str, question: Question) -> bool:
    """The value after "Due date:" is not the invoice date, however near the word "invoice" stands."""
    if not (label := _LABEL.search(before)):
        return False
    asked = {
        slot: word for slot, word in _slots(question.text) if slot[0] == "before" and words(word) <= question.words
    }
    pairs = [
        [asked[slot], word]
        for slot, word in _slots(label[1])
        if slot in asked and not mentions(label[1], asked[slot]) and not mentions(question.text, word)
    ]
    return any(first @ second < _SYNONYMS for first, second in map(embed, pairs))


def _counts_only_some(before: str, after: str, question: Question) -> bool:
    """How many employees a company has is not said by "900 employees use the gym", or "we hired 900 employees"."""
    if not _ASKS_FOR_ALL.search(question.text):
        return False
    narrowing = _NARROWING.match(after)
    return not _HAVING.search(before) or bool(narrowing and not words(after[narrowing.end() :]) & question.words)


def _replaces_a_word(candidate: Candidate, question: Question) -> bool:
    """Whether the question's "sewage plant" is a "treatment plant" here, with no sewage near."""
    stated = list(_slots(candidate.statement))
    for place, asked in _slots(question.text):
        if not words(asked) <= question.words or mentions(candidate.context, asked):
            continue
        others = [word for slot, word in stated if slot == place and not mentions(question.text, word)]
        if others:
            vectors = embed([asked, *others])
            if (vectors[1:] @ vectors[0]).max() < _SYNONYMS:
                return True
    return False


def _slots(text: str) -> Iterator[tuple[_Slot, str]]:
    """Each content word with its place: counted, qualifying the next word, or following two as a verb does."""
    tokens = _TOKEN.findall(unbroken(text).lower())
    stems = [words(token) if token.isalpha() else frozenset() for token in tokens]
    for index, token in enumerate(tokens):
        following, preceding = stems[index + 1 : index + 2], stems[max(index - 2, 0) : index]
        if not stems[index]:
            continue
        if index and _QUANTITY.fullmatch(tokens[index - 1]) and token.endswith(("s", "people")):
            yield ("counted", ()), token
        if following and all(following):
            yield ("before", tuple(following)), token
        if len(preceding) == 2 and all(preceding):
            yield ("after", tuple(preceding)), token

"""What a question asks for, judged from its wording."""

import re
from dataclasses import dataclass
from typing import Literal

from pagehound.explorer.builtin.wording import words

AnswerType = Literal[
    "telephone number",
    "email address",
    "website",
    "reference number",
    "code",
    "percentage",
    "money",
    "number",
    "date",
    "name",
    "thing",
    "anything",
]


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_THE_FILE = r"(?:document|report|paper|slides?|presentation|article|guidebook|manual|brochure|filing|file|text)"
_POINTER = _pattern(
    rf"\b(?:according to|based on|(?:(?:mentioned|stated|shown) )?(?:in|from|of)) "
    rf"(?:this|the|these) {_THE_FILE}\b(?!'),?"
)
_FORMAT_REQUEST = _pattern(r"(?<=[?.])\s+(?:please|give|write|format|return|answer|round|directly|the answer)\b.*")
_NUMBER_ABBREVIATED = _pattern(r"(?<=\w )no\b\.?(?= (?:for|of)\b|\?|$)")
_BEYOND_QUOTING = {
    "a look at the page": _pattern(
        r"\b(?:colou?r(?:s|ed)?|pictures?|photo(?:graph)?s?|images?|icons?|logos?|screenshots?|diagrams?|shapes?|"
        r"charts?|graphs?|plots?|maps?|fonts?|signatures?|figures? \d+|(?:in|of|many) (?:the )?figures?)\b"
    ),
    "a count": _pattern(
        rf"\bhow many\b.*\b(?:in (?:all|total)|distinct|appears?|listed|mentioned|shown|{_THE_FILE})\b|"
        r"\bhow many (?:times|tables|sections|chapters|references)\b|"
        r"\bhow many (?:pages|slides) (?:contain|include|have|show)\b"
    ),
    "a list": _pattern(
        r"\b(?:list|enumerate|respectively)\b|\b(?:what|which|who) (?:are|were)\b(?!.*\b(?:FY)?(?:19|20)\d\d\b)|"
        r"\b(?:what|which) (?:two|three|four|five|(?:\w+ )?\w+s are)\b|\band (?:how|what|which|who|when)\b"
    ),
    "a comparison": _pattern(
        r"\b(?:compar\w+|than|versus|(?<!at )(?:most|least)|best|worst|"
        r"(?:high|low|larg|small|great|bigg|long)est)\b|"
        r"\bwhich\b.*\b(?:greater|higher|lower|larger|smaller|more|less)\b|\b(?:what|which|how)\b.* or "
    ),
    "a calculation": _pattern(
        r"\b(?:difference|gap|sum of|ratio|calculat\w+|compute|assum\w+|year.over.year|change in|"
        r"changed? (?:between|from)|"
        r"how (?:many|much) (?:more|less|fewer)|by (?:what|how))\b"
    ),
    "counting places in the document": _pattern(
        r"\b(?:(?:what|which) (?:page|slide)|(?:first|second|third|last|\w+th) (?:\w+ )?(?:bullet|point|item|row|line))"
    ),
    "one fact to find another": _pattern(r"^(?:in|for) the \w+ (?:when|where|that|in which)\b.*, (?:how|what|which)"),
    "a judgement": _pattern(
        r"^(?:is|are|was|were|do|does|did|has|have|can|should|why)\b|"
        r"\b(?:explain|describe|define|summari[sz]e|what drove)\b"
    ),
}
_ANSWER_TYPES: dict[AnswerType, re.Pattern[str]] = {
    "telephone number": _pattern(r"\b(?:what|which)\b.{0,40}\b(?:(?:tele)?phone|tel|fax) number\b"),
    "email address": _pattern(r"\b(?:what|which)\b.{0,40}\be-?mail(?: address|\?| (?:of|for)\b)"),
    "website": _pattern(r"\b(?:what|which)\b.{0,40}\b(?:url|web ?site|web address)(?:\?| (?:of|for)\b)"),
    "reference number": _pattern(r"^what\b.{0,40}\b(?!the |total |average )\w+ number(?:\?|$| for\b)"),
    "code": _pattern(r"^what\b.{0,40}\b(?:symbol|ticker|code|identifier)(?:\?|$| for\b| of (?-i:[A-Z]))"),
    "percentage": _pattern(r"\b(?:what|which|how many)\b.{0,12}(?:percent|proportion|%)|\bwhat share\b"),
    "money": _pattern(r"\bhow much\b.*\b(?:cost|pay|paid|charge)\b"),
    "number": _pattern(r"\bhow (?:many|much|old|tall|far)\b|\bwhat\b.{0,30}\b(?:number|amount|price|population)\b"),
    "date": _pattern(r"^when (?:did|was|were|is|will|does|do)\b|\b(?:what|which) (?:is the |was the )?(?:year|date)\b"),
    "name": _pattern(r"(?:^|, )who\b|\bwhom\b|\bname of\b"),
    "thing": _pattern(r"^(?:which|where)\b"),
}
_NUMBER = r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred)\b"
CONTACT_DETAILS: dict[AnswerType, re.Pattern[str]] = {
    "telephone number": re.compile(r"(?<![\w.,/-])(?!\d{4,5}-\d{4}\b)\+?\(?\d(?:\)?[ .-]?\(?\d){6,14}(?![\w/])"),
    "email address": re.compile(r"\w[\w.+-]*@[\w-]+(?:\.[\w-]+)+"),
    "website": re.compile(r"(?:https?://|\bwww\.)[^\s<>()]*[\w/]"),
}
# It has no plain word: "AB 1234", but not "Item 1A".
_CODE = r"(?!.*(?<![\w-])[A-Za-z][a-z]{2,}(?![\w-]))"
_SHAPES: dict[AnswerType, re.Pattern[str]] = {
    **CONTACT_DETAILS,
    "reference number": re.compile(rf"^(?=.*\d){_CODE}"),
    "code": re.compile(rf"^(?=.*[A-Z\d]){_CODE}"),
    "percentage": _pattern(r"\d\s?(?:%|per ?cent)|^[\d.]+$"),
    "money": _pattern(
        r"[$€£¥₹]|\b(?:dollar|euro|pound|yen|rupee|cent|free)s?\b|"
        r"(?-i:\b[A-Z]{3}\b)|illion|^(?!\d{4}$)[\d.,()]+$"
    ),
    "number": _pattern(rf"^(?!.*(?:%|-in-)).*(?:{_NUMBER})"),
    "date": _pattern(r"\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|spring|summer|autumn|winter)|day\b"),
    "name": re.compile(r"[^\W\da-z]"),
    "thing": re.compile(r"[^\W\d]"),
    "anything": re.compile(r"\w"),
}
_NAME = re.compile(r"(?<=[\w,] )[`'\"‘“(]?[A-Z]\w+")
_EXACT = _pattern(r"(?<![\w-])(?:FY)?\d+(?:[.,-]\d+)*|\btotal\b")
_PERIOD = _pattern(r"\b((?:19|20)\d\d) ?(?:to|through|[-–]) ?((?:19|20)\d\d)\b")
_TERM = _pattern(
    r"^(?:who|what) (?:is|was|were) (?:.*['’]s? |the )?((?:[a-z-]+ ){0,2}?[a-z-]+)(?: (?:of|in|for|at) .*)?\??$"
)
_DATE_FORMAT = re.compile(r"\bYYYY\b")
# Words that frame a question, and that the passage with its answer need not repeat.
_FRAMING = words(
    "name value number no percentage percent proportion amount kind people respondents FY "
    "tell give according use say said"
)


@dataclass(frozen=True)
class Question:
    text: str
    """Without instructions about the answer's format, or pointers such as "in this report"."""
    needs: str | None
    """What it takes to answer, where quoting is not enough."""
    answer_type: AnswerType
    words: frozenset[str]
    names: frozenset[str]
    exact: frozenset[str]
    """Its years and numbers, and "total": a passage without them gives some other figure."""

    @classmethod
    def parse(cls, asked: str) -> "Question":
        asked = " ".join(asked.split())
        text = " ".join(_POINTER.sub("", _FORMAT_REQUEST.sub("", asked)).split()).replace(" ?", "?")
        text = text.capitalize() if text.isupper() else text[:1].upper() + text[1:]
        text = _NUMBER_ABBREVIATED.sub("number", text)
        needs = next((need for need, form in _BEYOND_QUOTING.items() if form.search(text)), None)
        return cls(
            text=text or asked,
            needs="rewriting a date" if _DATE_FORMAT.search(asked) else needs,
            answer_type=next((kind for kind, form in _ANSWER_TYPES.items() if form.search(text)), "anything"),
            words=words(text) - _FRAMING,
            names=words(" ".join(_NAME.findall(text))) - _FRAMING,
            exact=words(" ".join(_EXACT.findall(text))) - _FRAMING,
        )

    @property
    def period(self) -> frozenset[str]:
        """The years at both ends of a range such as "from 2012 to 2016"."""
        return frozenset(year for years in _PERIOD.findall(self.text) for year in years)

    @property
    def term(self) -> str | None:
        """What a plain lookup asks for: "net income" in "What was Acme's net income in 2020?"."""
        found = _TERM.match(self.text)
        return found[1] if found else None

    def admits(self, answer: str) -> bool:
        """Whether the answer is of the type asked for, and says something that the question does not."""
        return bool(_SHAPES[self.answer_type].search(" ".join(answer.split()))) and not words(answer) <= words(
            self.text
        )

"""What an accountant knows: the names a line item goes by, and which statement reports it."""

import re
from dataclasses import dataclass

import numpy as np

from pagehound_core.retrieval.lexical import Scores


@dataclass(frozen=True)
class Statement:
    title: str
    rows: tuple[str, ...]
    """How its usual rows begin."""
    measures: str
    """Its items, and the ratios that take one of them as an input."""


STATEMENTS = (
    Statement(
        title=r"income statements?|statements? of (?:consolidated )?(?:income|operations|earnings|loss)"
        r"|p ?& ?l\b|profit (?:and|or|&) loss",
        rows=(
            r"(?:total )?(?:net |operating )?(?:revenues?|sales)",
            r"(?:total )?costs? of|(?:total )?(?:operating |non-?interest )?(?:costs and )?expenses",
            r"selling|general and admin|marketing|research and dev",
            r"(?:income|earnings|loss|\(loss\)).{0,40} before",
            r"(?:provision|benefit|\(provision).{0,30} taxes|income tax",
            r"net \(?(?:income|earnings|loss)",
            r"basic|diluted",
        ),
        measures=r"revenues?|sales|top ?line|cogs|cost of (?:goods|sales|revenue)|margins?|gross profit"
        r"|operating (?:income|profit|expenses?)|net (?:income|earnings|profit|loss)|ebit(?:da)?|eps"
        r"|earnings per share|tax rate|interest (?:coverage|expense)|turnover|return on|ro[aei]c?|d[psi]o"
        r"|days (?:payable|sales|inventory)|conversion cycle|(?:payout|retention) ratio|sg&a"
        r"|capital[- ]intens\w+|profitab\w+",
    ),
    Statement(
        title=r"balance sheets?|statements? of (?:consolidated )?financial (?:position|condition)",
        rows=(
            r"cash and",
            r"total current assets|loans",
            r"total assets",
            r"goodwill|(?:net )?property|inventor",
            r"(?:trade )?(?:accounts )?payable|deposits",
            r"total (?:current )?liabilities",
            r"retained|accumulated|(?:additional )?paid-in",
            r"total .{0,40}(?:equity|deficit)",
        ),
        measures=r"(?:quick|current|cash|acid[- ]test) ratio|working capital|liquidity|assets|liabilities"
        r"|inventor(?:y|ies)|receivables?|payables?|a[rp]|pp&?n?e|property,? plant|goodwill|equity|debt"
        r"|book value|leverage|turnover|return on|ro[aei]c?|d[psi]o|conversion cycle|capital[- ]intens\w+",
    ),
    Statement(
        title=r"cash ?flows? statements?|statements? of (?:consolidated )?cash ?flows?",
        rows=(
            r"net \(?(?:income|earnings|loss)",
            r"depreciation|amortization",
            r"(?:net |total )?cash.{0,50} operati",
            r"(?:net |total )?cash.{0,50} investing",
            r"(?:net |total )?cash.{0,50} financing",
            r"capital (?:expenditures|spending)|(?:purchases?|additions|payments).{0,20} property",
            r"cash.{0,70} (?:beginning|end) of",
        ),
        measures=r"cash ?flows?|fcf|capex|capital (?:expenditures?|spending)|depreciation|d&a|ebitda"
        r"|(?:operating|investing|financing) activities|cash from|dividends?|(?:payout|retention) ratio"
        r"|buybacks?|repurchases?|capital[- ]intens\w+",
    ),
)

_WORDINGS = {
    r"capex|capital expenditures?": "capital expenditures spending, purchases of property and equipment",
    r"cogs|cost of goods": "cost of sales, cost of revenue, cost of products sold",
    r"pp&?n?e|fixed assets?": "property, plant and equipment, net",
    r"top ?line|revenues?": "net sales, revenues",
    r"sales": "revenues",
    r"bottom ?line|net (?:income|profit)": "net income, net earnings",
    r"gross (?:margins?|profit)": "gross profit, cost of sales, cost of products sold",
    r"operating (?:margins?|income|profit)|ebit": "operating income, operating profit, from operations",
    r"d&a|ebitda": "depreciation and amortization",
    r"eps": "earnings per share, diluted",
    r"sg&a": "selling, general and administrative expenses",
    r"r&d": "research and development",
    r"fcf|free cash ?flow|cash from operations|operating cash ?flow": "cash provided by operating activities",
    r"(?:quick|current) ratio|working capital": "total current assets, total current liabilities",
    r"ar|dso": "accounts receivable",
    r"ap|dpo": "accounts payable",
    r"roa|return on assets": "net income, total assets",
    r"roe|return on equity": "net income, shareholders' equity",
    r"fx|forex": "foreign currency exchange",
    r"m&a|acquisitions?|acquired?": "acquisitions, acquired, business combination",
    r"spin(?:ning)?[- ]?off|divest\w*": "separation, divestiture, discontinued operations",
    r"buybacks?": "share repurchases",
    r"lawsuits?|legal|litigation": "legal proceedings, litigation, lawsuits",
    r"guidance|forecast\w*|outlook": "expects, guidance, outlook",
    r"geograph\w+|regions?": "geographic, region, international, United States",
    r"dr[io]ven?|drivers?": "primarily due to, driven by",
    r"ceo": "chief executive officer",
    r"cfo": "chief financial officer",
    r"agm": "annual meeting of shareholders",
    r"yoy|year[- ]over[- ]year": "compared to prior year",
    r"q1": "first quarter, three months",
    r"q2": "second quarter, three months",
    r"q3": "third quarter, three months",
    r"q4": "fourth quarter, three months",
}


# These are answered in the management's discussion, not in the statements.
_DISCUSSED = r"why|dr[io]ven?|drivers?|segments?|regions?|categor\w+|adjusted|non.gaap|guidance"


def _mentions(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE) is not None


def named_statements(question: str) -> list[bool]:
    return [_mentions(statement.title, question) for statement in STATEMENTS]


def needed_statements(question: str) -> list[bool]:
    discussed = _mentions(_DISCUSSED, question)
    return [not discussed and _mentions(statement.measures, question) for statement in STATEMENTS]


def report_wordings(question: str) -> list[str]:
    """How a report would word what the question says in an analyst's shorthand."""
    return [wording for shorthand, wording in _WORDINGS.items() if _mentions(shorthand, question)]


def statement_likeness(text: str) -> Scores:
    """For each statement, from 0 to 1, how much this page looks like it."""
    lines = text.lower().split("\n")
    short_lines = "\n".join(line for line in lines if len(line) < 90 and line.count(" ") < 12)
    likeness = np.zeros(len(STATEMENTS))
    for place, statement in enumerate(STATEMENTS):
        titled = re.search(statement.title, short_lines) is not None
        rows = [any(map(re.compile(row).match, lines)) for row in statement.rows]
        likeness[place] = (sum(rows) / len(rows)) ** 2 * (1 if titled else 0.3)
    return likeness

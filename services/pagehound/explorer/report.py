"""What the model reports, and the checks that turn its claims into evidence."""

from pydantic import BaseModel, Field
from pydantic_ai import ToolFailed

from pagehound.explorer.desk import Desk, box_of
from pagehound_core import retrieval
from pagehound_core.citations.quotes import find_quote
from pagehound_core.citations.support import UnsupportedError
from pagehound_core.documents.page_refs import PageRef, page_list
from pagehound_core.documents.types import WHOLE_PAGE
from pagehound_core.memory import Evidence

_LONGEST_QUOTE = 1200
_LONGEST_FACT = 600
_BY_THUMBNAILS = " (judged from thumbnails, in which small things and small text do not show)"


class Quote(BaseModel):
    document: int = 1
    page: int
    quote: str = Field(description="One unbroken sentence or table row, copied exactly.")
    fact: str = Field(description="What it tells us, briefly.")


class VisualFact(BaseModel):
    document: int = 1
    page: int
    region: list[int] = Field(description="x0, y0, x1, y1 on the whole page, 0 to 1000.")
    fact: str = Field(description="What the picture shows, with its labels, values and units.")


class Absence(BaseModel):
    document: int = 1
    pages: list[int]
    looked_for: str


class Report(BaseModel):
    """End the round with what you found."""

    quotes: list[Quote] = Field([], max_length=30)
    visual_facts: list[VisualFact] = Field([], max_length=30)
    absences: list[Absence] = Field([], max_length=10)
    notes: str = Field("", description="Briefly: your conclusion, and what is still unread.")


def check_report(report: Report, desk: Desk) -> tuple[list[Evidence], list[str]]:
    """The claims that hold, and what is wrong with each of the others."""
    evidence, faults = [], []
    claims: list[Quote | VisualFact | Absence] = [*report.quotes, *report.visual_facts, *report.absences]
    for claim in claims:
        try:
            if isinstance(claim, Quote):
                evidence.append(_quoted(claim, desk))
            elif isinstance(claim, VisualFact):
                evidence.append(_seen(claim, desk))
            else:
                evidence.append(_absent(claim, desk))
        except (UnsupportedError, ToolFailed) as error:
            faults.append(str(error))
    return evidence, faults


def _quoted(claim: Quote, desk: Desk) -> Evidence:
    corpus = desk.corpus
    subject = f'The quote "{claim.quote[:120]}"'
    if len(claim.quote) > _LONGEST_QUOTE:
        raise UnsupportedError(f"{subject} is too long: quote single sentences or rows.")
    ref = PageRef(claim.document, claim.page)
    spans = find_quote(claim.quote, corpus.page(ref).text) if ref in corpus else []
    if not spans:
        # Giving the printed number for the file page is a slip that needs no second call.
        printed = [
            shown
            for shown in desk.texts
            if shown.document == ref.document and corpus.page(shown).is_printed_as(ref.page)
        ]
        ref = printed[0] if printed else ref
        spans = find_quote(claim.quote, corpus.page(ref).text) if printed else []
    if not spans:
        nearest = " ".join(retrieval.snippet(corpus.page(ref), claim.quote).split()) if ref in corpus else ""
        raise UnsupportedError(
            f"{subject} is not in the text of file page {ref.page}",
            "copy one unbroken stretch exactly, or report a visual fact if you read it from the picture. "
            f'The nearest text there is: "{nearest}"',
        )
    if len(spans) > 1 and len(claim.quote.split()) < 3 and len(claim.quote) < 16:
        raise UnsupportedError(f"{subject} stands {len(spans)} times on page {ref.page}: quote its sentence or row.")
    return Evidence.quoting(corpus.document(ref), *ref, spans[0], claim.fact[:_LONGEST_FACT])


def _seen(claim: VisualFact, desk: Desk) -> Evidence:
    ref, box = desk.locate(claim.document, claim.page), box_of(claim.region)
    subject = f'The visual fact "{claim.fact[:120]}"'
    if not claim.fact.strip():
        raise UnsupportedError(f"A visual fact on file page {ref.page} is empty: say what the picture shows.")
    if box is None:
        raise UnsupportedError(f"{subject} needs a region x0, y0, x1, y1 with x0 < x1 and y0 < y1.")
    if not desk.has_shown(ref, box):
        raise UnsupportedError(f"{subject} names a region of file page {ref.page} that you were not shown.")
    return Evidence(
        kind="visual",
        fact=claim.fact[:_LONGEST_FACT],
        document=ref.document,
        page=ref.page,
        page_label=desk.corpus.page(ref).label,
        boxes=[box],
    )


def _absent(claim: Absence, desk: Desk) -> Evidence:
    unread = [page for page in claim.pages if PageRef(claim.document, page) not in desk.read]
    unseen = [page for page in unread if not desk.has_shown(PageRef(claim.document, page), WHOLE_PAGE)]
    if unseen or not claim.pages:
        raise UnsupportedError(
            f'The absence of "{claim.looked_for[:120]}" may list only pages that you were shown whole in this '
            f"round, not: {page_list(unseen) or 'an empty list'}."
        )
    pages = sorted(set(claim.pages))
    fact = claim.looked_for[:_LONGEST_FACT] + _BY_THUMBNAILS * bool(unread)
    return Evidence(kind="absence", fact=fact, document=claim.document, pages=pages, tally=0)

"""The structured memory that the explorer, refiner and reflector share in place of a transcript."""

from typing import Literal, Self

from pagehound_core.citations.quotes import Span, boxes_of, quoted_text
from pagehound_core.documents.tables import TableContext, table_context
from pagehound_core.documents.types import Box, Document, Frozen


class Evidence(Frozen):
    """A fact whose source code has checked."""

    id: str = ""
    kind: Literal["text", "visual", "absence"]
    fact: str
    """In the reader's words. For an absence, what was looked for."""
    document: int
    """From 1, in the order of the question's documents."""
    page: int | None = None
    page_label: str | None = None
    quote: str | None = None
    """Always the page's own words, never a model's copy of them."""
    boxes: list[Box] = []
    table: TableContext | None = None
    pages: list[int] = []
    """The pages examined for an absence, or those on which an exact search matched."""
    tally: int | None = None
    """How many there are, by code's count: an exact search's total, or 0 for an absence."""
    answer: str | None = None
    """The built-in reader's short answer, which stands in the quote."""
    confidence: float | None = None
    """The built-in reader's estimate that `answer` is right."""

    @classmethod
    def quoting(cls, source: Document, document: int, page: int, span: Span, fact: str) -> Self:
        printed = source.pages[page - 1]
        return cls(
            kind="text",
            fact=fact,
            document=document,
            page=page,
            page_label=printed.label,
            quote=quoted_text(printed, span),
            boxes=boxes_of(printed, span),
            table=table_context(source, page, *span),
        )

    def checked_words(self) -> str:
        """What may account for a number: a model's paraphrase of a quote does not."""
        if self.kind == "visual":
            return self.fact
        words = [self.quote]
        if self.table:
            words += [self.table.caption, self.table.row_label, *(cell.column for cell in self.table.cells)]
        return " ; ".join(filter(None, words))

    def repeats(self, other: "Evidence") -> bool:
        if (self.kind, self.document, self.page, self.tally) != (
            other.kind,
            other.document,
            other.page,
            other.tally,
        ):
            return False
        if self.kind == "text" and self.tally is None:
            return (self.quote, self.boxes, self.answer) == (other.quote, other.boxes, other.answer)
        return (self.fact.casefold(), self.pages) == (other.fact.casefold(), other.pages)


class ReasoningStep(Frozen):
    step: str
    evidence: list[str]
    calculation: str | None = None
    counted: list[str] = []
    value: str | None = None
    """The result of the calculation or the count, worked out by code."""


class Episodic(Frozen):
    findings: str = ""
    needs: list[str] = []
    queries: list[str] = []
    dead_ends: list[str] = []


class Memory(Frozen):
    evidence: list[Evidence] = []
    reasoning: list[ReasoningStep] = []
    episodic: Episodic = Episodic()


def number_new_evidence(found: list[Evidence], known: list[Evidence], issued: int) -> list[Evidence]:
    """Drop what repeats, and give the rest ids that the question has not used before."""
    fresh: list[Evidence] = []
    for item in found:
        if not any(item.repeats(other) for other in known + fresh):
            fresh.append(item.model_copy(update={"id": f"e{issued + len(fresh) + 1}"}))
    return fresh

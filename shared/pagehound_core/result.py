"""The result of a question: the same object in the command, the library and the API."""

from typing import Literal

from pydantic import Field, JsonValue

from pagehound_core.answers.types import AnswerField, as_text
from pagehound_core.documents.tables import TableContext
from pagehound_core.documents.types import Box, Frozen
from pagehound_core.memory import Memory, ReasoningStep

Status = Literal["answered", "not_answerable", "inconclusive"]
ReasonCode = Literal[
    "not_in_document",
    "premise_contradicted",
    "budget_exhausted",
    "evidence_missing",
    "unsupported_answer",
    "unreadable_pages",
    "needs_model",
]


class Citation(Frozen):
    id: str
    document: str
    document_id: str
    revision: int
    page: int = Field(description="From 1, in file order.")
    page_label: str | None = Field(description="The number printed on the page.")
    location: str | None = Field(None, description="The slide, cells, section or lines, in a format without pages.")
    kind: Literal["text", "visual"]
    quote: str | None = Field(description="The page's own words. Null for a visual fact.")
    boxes: list[Box] = Field(description="x0, y0, x1, y1 from 0 to 1, from the top left of the page.")
    fact: str | None = Field(None, description="What a model read from the picture, or what a search counted.")
    table: TableContext | None = None


class Reason(Frozen):
    code: ReasonCode
    message: str


class PagesRead(Frozen):
    document: str
    document_id: str
    page_count: int
    pages: list[int]


class Absence(Frozen):
    """Evidence that something is not on these pages. Reasoning steps name it by its id."""

    id: str
    looked_for: str
    document: str
    document_id: str
    pages: list[int]


class Coverage(Frozen):
    read: list[PagesRead]
    absences: list[Absence] = []


class Usage(Frozen):
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Result(Frozen):
    status: Status
    answer: JsonValue = Field(None, description="Text, or the value that `answer_type` asked for.")
    fields: list[AnswerField] = Field([], description="For a list or a schema: each item's or field's evidence.")
    citations: list[Citation] = []
    reasoning: list[ReasoningStep] = []
    reason: Reason | None = None
    best_guess: str | None = Field(None, description="Unchecked, and only on an inconclusive result.")
    coverage: Coverage | None = Field(None, description="Set where the result rests on a count or an absence.")
    warnings: list[str] = []
    model: str
    rounds: int
    usage: Usage

    @property
    def answer_text(self) -> str:
        return as_text(self.answer)


class PageBelief(Frozen):
    document: str
    document_id: str
    page: int
    alpha: float
    beta: float
    selected: bool = Field(description="Whether the round began with this page.")


class Round(Frozen):
    round: int
    queries: list[str]
    memory: Memory
    beliefs: list[PageBelief]


class SearchHit(Frozen):
    document: str
    document_id: str
    page: int
    page_label: str | None
    location: str | None = None
    score: float
    snippet: str
    caption: str | None = Field(None, description="A model's description, where that is what matched.")

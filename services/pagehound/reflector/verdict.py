"""The reflector's decision."""

from typing import Literal

from pydantic import BaseModel, Field

from pagehound_core.answers.fields import ProposedField
from pagehound_core.citations.support import ProposedStep
from pagehound_core.documents.page_refs import NamedPage


class Verdict(BaseModel):
    analysis: str = Field(description="Two or three sentences: does the evidence settle the question as asked?")
    decision: Literal["answer", "not_in_document", "premise_contradicted", "explore"]
    answer: str | None = Field(None, description="Short. With `explore`, your best guess so far, or null.")
    evidence: list[str] = Field([], max_length=60, description="Ids of the evidence for the decision.")
    more_steps: list[ProposedStep] = Field([], max_length=6, description="Any sum or count the memory lacks.")
    problem: Literal["missing", "misread", "wrong_reasoning"] | None = None
    guidance: str = Field("", description="With `explore`: what to do next.")
    queries: list[str] = Field([], max_length=4, description="With `explore`: one search for each unmet need.")
    revisit: list[NamedPage] = Field([], max_length=2, description="Pages whose pictures need another look.")

    @property
    def proposed_fields(self) -> list[ProposedField]:
        return []


class VerdictWithFields(Verdict):
    fields: list[ProposedField] = Field([], max_length=300, description="With `answer`: each item or field.")

    @property
    def proposed_fields(self) -> list[ProposedField]:
        return self.fields

from pydantic import BaseModel, Field

from pagehound_core.citations.support import ProposedStep
from pagehound_core.documents.page_refs import NamedPage


class Refinement(BaseModel):
    """The next memory."""

    keep: list[str] = Field(max_length=60, description="Ids of the evidence that bears on the question.")
    reasoning: list[ProposedStep] = Field([], max_length=12)
    findings: str = Field("", description="What is established so far, in a sentence or two.")
    needs: list[str] = Field([], max_length=5, description="What is still missing.")
    dead_ends: list[str] = Field([], max_length=5, description="What was tried in vain.")
    useful_pages: list[NamedPage] = Field([], max_length=20)

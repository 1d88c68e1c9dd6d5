from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from pagehound_core.answers.types import AnswerType
from pagehound_core.errors import InputError
from pagehound_core.jobs.records import Failure, Job, JobState, Label
from pagehound_core.result import Result, Usage
from pagehound_core.state import QuestionText

MOST_QUESTIONS = 500
MOST_DOCUMENTS = 10_000
MOST_CELLS = 50_000


class BatchQuestion(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: QuestionText
    name: Label | None = Field(None, description="A short heading for its column.")
    answer_type: AnswerType | None = None


class Cell(BaseModel):
    """One question about one document."""

    row: int = Field(description="Which document, from 0.")
    column: int = Field(description="Which question, from 0.")
    document: str
    document_id: str
    question_id: str | None = Field(None, description="Null in process.")
    state: JobState
    result: Result | None = None
    error: Failure | None = None


class BatchProgress(BaseModel):
    """Counts of cells."""

    total: int
    queued: int
    running: int
    done: int
    failed: int
    cancelled: int


class BatchRecord(Job):
    state: JobState = Field(description="`done` once every cell has ended, unless all failed or it was cancelled.")
    name: str | None
    document_ids: list[UUID]
    questions: list[BatchQuestion]
    progress: BatchProgress
    usage: Usage = Field(description="What all its cells have cost so far, the failed ones too.")


def check_size(documents: int, questions: int) -> None:
    if documents > MOST_DOCUMENTS or questions > MOST_QUESTIONS or documents * questions > MOST_CELLS:
        raise InputError(
            "batch_too_large",
            f"A batch may have {MOST_DOCUMENTS:,} documents, {MOST_QUESTIONS} questions and {MOST_CELLS:,} cells; "
            f"this one has {documents:,} documents and {questions:,} questions.",
        )

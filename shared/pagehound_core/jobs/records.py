"""Jobs as their owners see them."""

from datetime import datetime
from typing import Annotated, Generic, Literal, TypeVar
from uuid import UUID

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    Field,
    FiniteFloat,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    computed_field,
)

from pagehound_core.answers.types import AnswerType
from pagehound_core.documents.basics import storable
from pagehound_core.result import Result
from pagehound_core.state import Budget, Turn


def _explain_filter(given: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(given)
    except ValidationError:
        raise ValueError("give each metadata key a string, a number, a boolean or a list of 1 to 100 of them") from None


Label = Annotated[str, StringConstraints(min_length=1, max_length=500), AfterValidator(storable)]
MetadataKey = Annotated[str, StringConstraints(pattern=r"^[^:\x00]{1,100}$")]
MetadataText = Annotated[str, StringConstraints(max_length=2000), AfterValidator(storable)]
_MetadataValue = MetadataText | bool | int | FiniteFloat
Metadata = Annotated[
    dict[MetadataKey, _MetadataValue],
    Field(max_length=50, description="Up to 50 strings, numbers or booleans of your own. Lists can filter on them."),
]
DocumentFilter = Annotated[
    dict[MetadataKey, _MetadataValue | Annotated[list[_MetadataValue], Field(min_length=1, max_length=100)]],
    WrapValidator(_explain_filter),
    Field(max_length=20, description="Only the collection's documents with this metadata. A list means any of these."),
]
Groups = Annotated[
    list[Label], Field(max_length=100, description="Only members of one of these may see it. Empty: the whole tenant.")
]
DocumentState = Literal["queued", "processing", "ready", "failed"]
JobState = Literal["queued", "running", "done", "failed", "cancelled"]
Item = TypeVar("Item", bound=BaseModel)


class Listing(BaseModel, Generic[Item]):
    items: list[Item]
    next_cursor: str | None = Field(description="Null on the last page.")


class Failure(BaseModel):
    code: str = Field(description="Stable: programs may rely on it.")
    message: str


class Job(BaseModel):
    id: UUID
    error: Failure | None
    external_id: str | None
    metadata: Metadata
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    traceparent: str | None = Field(None, exclude=True)

    @computed_field(description="Of the OpenTelemetry trace.")  # type: ignore[prop-decorator]
    @property
    def trace_id(self) -> str | None:
        return self.traceparent.split("-")[1] if self.traceparent else None


class DocumentProgress(BaseModel):
    current_pass: str = Field(serialization_alias="pass", validation_alias=AliasChoices("pass", "current_pass"))
    done: int = Field(description="Parts of this pass.")
    total: int


class DocumentRecord(Job):
    state: DocumentState
    name: str
    groups: Groups
    size: int = Field(description="In bytes.")
    progress: DocumentProgress | None = Field(description="While it is being read.")
    revision: int | None = Field(description="The latest. Each pass makes one.")
    revisions: list[int]
    page_count: int | None
    passes: dict[str, str] | None = Field(description="The passes it has had, with the programs and models used.")
    unreadable_pages: list[int] | None
    warnings: list[str] = Field(description="Passes that failed and were left out.")
    content_id: UUID = Field(UUID(int=0), exclude=True)


class CollectionRecord(BaseModel):
    id: UUID
    name: str
    description: str | None
    document_count: int = Field(description="Those that you may see.")
    external_id: str | None
    metadata: Metadata
    created_at: datetime


class QuestionProgress(BaseModel):
    round: int
    step: str
    message: str | None = None


class QuestionRecord(Job):
    state: JobState
    question: str
    answer_type: AnswerType | None = None
    document_ids: list[UUID] = Field(description="Of a collection, those that have been opened so far.")
    collection_id: UUID | None = None
    filter: DocumentFilter = {}
    asker_groups: list[str] | None = Field(None, exclude=True)
    follows: UUID | None = None
    earlier: list[Turn] = []
    batch_id: UUID | None = None
    result: Result | None
    progress: QuestionProgress | None = Field(description="Until it ends.")
    early: bool
    budget: Budget
    seed: int
    priority: int
    deadline: datetime

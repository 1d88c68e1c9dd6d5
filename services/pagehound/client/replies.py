"""What the server sends, as records."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from pagehound_core.errors import PagehoundError, describe_faults
from pagehound_core.jobs.records import Failure, Job, QuestionProgress
from pagehound_core.memory import Memory
from pagehound_core.result import Result

Record = TypeVar("Record", bound=BaseModel)


class Queued(BaseModel):
    id: int
    type: Literal["queued"]


class Progressed(QuestionProgress):
    id: int
    type: Literal["progress"]


class RoundEnded(BaseModel):
    id: int
    type: Literal["round"]
    round: int
    memory: Memory


class Ended(BaseModel):
    id: int
    type: Literal["done", "failed", "cancelled"]
    result: Result | None
    error: Failure | None


Event = Annotated[Queued | Progressed | RoundEnded | Ended, Field(discriminator="type")]
EVENTS: dict[str, type[Event]] = {
    "queued": Queued,
    "progress": Progressed,
    "round": RoundEnded,
    **dict.fromkeys(["done", "failed", "cancelled"], Ended),
}


def parse(kind: type[Record], reply: Any) -> Record:
    if issubclass(kind, Job) and isinstance(reply, dict):
        # `trace_id` is computed from a field that the server keeps to itself.
        reply = reply | {"traceparent": reply.get("trace_id") and f"00-{reply['trace_id']}"}
    try:
        return kind.model_validate(reply)
    except ValidationError as error:
        message = f"The server's reply does not fit this client's version. {describe_faults(error.errors())}"
        raise PagehoundError("unexpected_reply", message) from None

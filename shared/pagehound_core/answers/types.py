"""The kinds of value that a question can ask for."""

import json
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, JsonValue, StringConstraints, field_validator

from pagehound_core.documents.basics import Frozen, storable

Scale = Literal["ones", "thousands", "millions", "billions", "trillions"]
POWERS: dict[Scale, int] = {"ones": 0, "thousands": 3, "millions": 6, "billions": 9, "trillions": 12}
_LONGEST_SCHEMA = 20_000
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), AfterValidator(storable)]


class _Type(Frozen):
    model_config = ConfigDict(extra="forbid", serialize_by_alias=True)


class PlainType(_Type):
    type: Literal["date", "boolean", "list"]


class NumberType(_Type):
    type: Literal["number"]
    unit: _Name | None = Field(None, description="Such as USD or %. A figure in another unit is not converted.")
    scale: Scale | None = Field(None, description="The figure is converted to it. Default: the document's own.")


class ChoiceType(_Type):
    type: Literal["choice"]
    choices: list[_Name] = Field(min_length=2, max_length=200)


class SchemaType(_Type):
    type: Literal["schema"]
    json_schema: dict[str, JsonValue] = Field(alias="schema")

    @field_validator("json_schema")
    @classmethod
    def _is_usable(cls, schema: dict[str, JsonValue]) -> dict[str, JsonValue]:
        from pagehound_core.answers.schemas import validator_of

        if len(json.dumps(schema, allow_nan=False, ensure_ascii=False).encode()) > _LONGEST_SCHEMA:
            raise ValueError(f"it is over {_LONGEST_SCHEMA:,} bytes")
        validator_of(schema)
        return schema


def _spelt_out(given: Any) -> Any:
    return {"type": given} if isinstance(given, str) else given


_AnyType = Annotated[PlainType | NumberType | ChoiceType | SchemaType, Field(discriminator="type")]
AnswerType = Annotated[
    _AnyType,
    BeforeValidator(_spelt_out, json_schema_input_type=_AnyType | Literal["number", "date", "boolean", "list"]),
]


class AnswerField(Frozen):
    path: str = Field(description="A JSON Pointer into the answer.")
    evidence: list[str] = Field(description="Ids of its citations, or of absences in `coverage`.")
    reason: str | None = Field(None, description="Why it is null.")


def has_fields(asked: AnswerType | None) -> bool:
    return asked is not None and asked.type in ("list", "schema")


def as_text(answer: JsonValue) -> str:
    """Any answer, as a person would write it."""
    match answer:
        case None:
            return ""
        case str():
            return answer
        case bool():
            return "Yes" if answer else "No"
        case {"value": int() | float() as value, "unit": str() | None as unit, "scale": str(scale), **rest} if not rest:
            words = [f"{value:,}", scale.removesuffix("s") if scale != "ones" else None, unit]
            return " ".join(filter(None, words)).replace(" %", "%")
        case list() if all(isinstance(item, str) for item in answer):
            return "; ".join(map(str, answer)) or "None"
    return json.dumps(answer, ensure_ascii=False)

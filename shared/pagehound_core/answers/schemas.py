"""A user's JSON Schema, which may neither fetch anything nor take long to match."""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

import jsonschema_rs


def validator_of(schema: dict[str, Any]) -> jsonschema_rs.Validator:
    try:
        return jsonschema_rs.validator_for(
            schema, validate_formats=True, retriever=_refuse, pattern_options=jsonschema_rs.RegexOptions()
        )
    except (jsonschema_rs.ValidationError, jsonschema_rs.ReferencingError) as error:
        raise ValueError(f"it is not a usable JSON Schema ({error.message[:200]})") from None


def _refuse(address: str) -> NoReturn:
    raise ValueError("a $ref may only point inside the schema")


def pointer(steps: Any) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps)


def field_names(schema: Any) -> Iterator[str]:
    """Words to search for: each field's description, or else its name."""
    if not isinstance(schema, Mapping):
        return
    for name, field in schema.get("properties", {}).items():
        described = field.get("description") if isinstance(field, Mapping) else None
        yield described or name.replace("_", " ")
    yield from field_names(schema.get("items"))

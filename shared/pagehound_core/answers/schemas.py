"""A user's JSON Schema, which may neither fetch anything nor take long to match."""

from collections.abc import Iterator
from typing import Any, NoReturn
from urllib.parse import unquote

import jsonschema_rs

Schema = dict[str, Any]

_DEEPEST = 48
_MOST_VALUES = 10_000
_BYTES_FOR_PATTERNS = 2 << 20
# The size of a schema does not bound what these cost.
_REFUSED = {"$dynamicRef", "$recursiveRef", "unevaluatedProperties", "unevaluatedItems"}
_OUTSIDE = "a $ref must be a JSON Pointer into the schema, such as #/$defs/party"


def validator_of(schema: Schema) -> jsonschema_rs.Validator:
    schema = written_out(schema)
    options = jsonschema_rs.RegexOptions(size_limit=_BYTES_FOR_PATTERNS // max(_patterns_in(schema), 1))
    try:
        return jsonschema_rs.validator_for(schema, validate_formats=True, retriever=_refuse, pattern_options=options)
    except (jsonschema_rs.ValidationError, jsonschema_rs.ReferencingError) as error:
        raise ValueError(f"it is not a usable JSON Schema ({error.message[:200]})") from None


def written_out(schema: Schema) -> Schema:
    """With each `$ref` as an `allOf` of its target. Forty that each name the next twice would take years to match."""
    room = _MOST_VALUES

    def copy(node: Any, depth: int) -> Any:
        nonlocal room
        if (room := room - 1) < 0 or depth > _DEEPEST:
            raise ValueError("it refers to itself, or is too large or too deep once each $ref is written out")
        if isinstance(node, list):
            return [copy(item, depth + 1) for item in node]
        if not isinstance(node, dict):
            return node
        if refused := _REFUSED & node.keys():
            raise ValueError(f"{min(refused)} is not supported")
        own = {key: copy(value, depth + 1) for key, value in node.items()}
        if isinstance(own.get("$ref"), str):
            others = [{"allOf": own["allOf"]}] if "allOf" in own else []
            own["allOf"] = [copy(_target(schema, own.pop("$ref")), depth + 2), *others]
        return own

    whole: Schema = copy(schema, 0)
    return {key: value for key, value in whole.items() if key not in ("$defs", "definitions")}


def _target(node: Any, address: str) -> Any:
    start, *steps = unquote(address).split("/")
    if start != "#":
        raise ValueError(_OUTSIDE)
    try:
        for step in steps:
            node = node[int(step) if isinstance(node, list) else unescaped(step)]
    except (LookupError, TypeError, ValueError):
        raise ValueError(_OUTSIDE) from None
    return node


def _patterns_in(node: Any) -> int:
    if not isinstance(node, dict):
        return sum(map(_patterns_in, node)) if isinstance(node, list) else 0
    by_name = node.get("patternProperties")
    own = isinstance(node.get("pattern"), str) + (len(by_name) if isinstance(by_name, dict) else 0)
    return own + sum(map(_patterns_in, node.values()))


def _refuse(address: str) -> NoReturn:
    raise ValueError(_OUTSIDE)


def pointer(steps: Any) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps)


def unescaped(step: str) -> str:
    return step.replace("~1", "/").replace("~0", "~")


def parts_of(schema: Any) -> Iterator[Schema]:
    """A written-out schema, and those within it that any value but null must match too."""
    if not isinstance(schema, dict):
        return
    yield schema
    for keyword in ("allOf", "anyOf", "oneOf"):
        branches = [branch for branch in schema.get(keyword, []) if branch != {"type": "null"}]
        if keyword == "allOf" or len(branches) == 1:
            for branch in branches:
                yield from parts_of(branch)


def field_names(schema: Schema | None) -> Iterator[str]:
    """Words to search for: each field's description, or else its name."""
    return _names_in(schema and written_out(schema))


def _names_in(schema: Any) -> Iterator[str]:
    for part in parts_of(schema):
        for name, field in part.get("properties", {}).items():
            described = field.get("description") if isinstance(field, dict) else None
            yield described or name.replace("_", " ")
        yield from _names_in(part.get("items"))

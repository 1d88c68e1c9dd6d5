"""Builds a list or a schema's value from fields that each bring their own evidence."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from jsonschema_rs import ValidationError, ValidationErrorKind
from pydantic import BaseModel, Field, FiniteFloat, JsonValue

from pagehound_core.answers.schemas import parts_of, pointer, unescaped, validator_of, written_out
from pagehound_core.citations.support import UnsupportedError

_DEEPEST = 12
_INDEX = re.compile(r"[0-9]{1,6}")


class ProposedField(BaseModel):
    path: str = Field(description="A JSON Pointer, such as /parties/0/name, or /0 for a list's first item.")
    value: str | bool | int | FiniteFloat | None = Field(description="Null if the documents lack it.")
    evidence: list[str] = Field([], description="Ids of the evidence for this value.")
    reason: str | None = Field(None, description="Why it is null.")


def assemble(fields: Sequence[ProposedField], schema: dict[str, Any]) -> JsonValue:
    """Raises unless it is valid, nulls aside: a field that the documents lack is null whatever its type."""
    tree: dict[str, Any] = {}
    for field in fields:
        *parents, last = ["", *_steps(field.path)]
        branch = tree
        for step in parents:
            if not isinstance(branch := branch.setdefault(step, {}), dict):
                break
        if not isinstance(branch, dict) or last in branch:
            raise UnsupportedError(f"{field.path[:80]} overlaps another field")
        branch[last] = field.value
    value = _with_arrays(tree.get("", []))
    errors = [error for error in validator_of(schema).iter_errors(value) if not _is_about_nulls(error)]
    faults = [f"{pointer(error.instance_path) or 'the whole'}: {error.message[:150]}" for error in errors]
    gaps = dict.fromkeys(_left_out(value, written_out(schema), []))
    faults += [f"{path} is left out: give it, or null with a reason" for path in gaps]
    if faults:
        raise UnsupportedError("; ".join(faults[:8]))
    return value


def _is_about_nulls(error: ValidationError) -> bool:
    kind = error.kind
    branches = kind.context if isinstance(kind, ValidationErrorKind.AnyOf | ValidationErrorKind.OneOfNotValid) else []
    return error.instance is None or any(all(map(_is_about_nulls, branch)) for branch in branches)


def _steps(path: str) -> list[str]:
    if (path and not path.startswith("/")) or path.count("/") > _DEEPEST:
        raise UnsupportedError(f"{path[:80]} is not a JSON Pointer")
    return list(map(unescaped, path.split("/")[1:]))


def _with_arrays(tree: Any) -> JsonValue:
    """Keys that count from 0 are an array's; others, such as years, stay an object's."""
    if not isinstance(tree, dict):
        leaf: JsonValue = tree
        return leaf
    if all(map(_INDEX.fullmatch, tree)) and set(tree) == set(map(str, range(len(tree)))):
        return [_with_arrays(tree[str(index)]) for index in range(len(tree))]
    return {step: _with_arrays(branch) for step, branch in tree.items()}


def _left_out(value: JsonValue, schema: Any, path: list[str | int]) -> Iterator[str]:
    """Optional fields too, so that silence is never taken for absence."""
    for part in parts_of(schema):
        if isinstance(value, list):
            for index, item in enumerate(value):
                yield from _left_out(item, part.get("items"), [*path, index])
        elif isinstance(value, dict):
            for name, field in part.get("properties", {}).items():
                yield from _left_out(value[name], field, [*path, name]) if name in value else [pointer([*path, name])]

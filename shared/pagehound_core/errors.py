"""Failures that carry a stable code and a sentence a user can act on."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound=BaseModel)


class PagehoundError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InputError(PagehoundError):
    """A file, question or setting is wrong. The same input will fail again."""


class ModelError(PagehoundError):
    """A model could not be loaded, refused the request or gave nothing usable."""


class ModelUnavailableError(ModelError):
    """The model's endpoint is down or overloaded. The same request may succeed later."""


def validated(model: type[Model], /, **fields: Any) -> Model:
    try:
        return model(**fields)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise InputError("invalid_request", f"Invalid {'; '.join(faults)}.") from None

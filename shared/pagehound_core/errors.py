"""Failures that carry a stable code and a sentence a user can act on."""

from collections.abc import Mapping, Sequence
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

    @property
    def sentence(self) -> str:
        """A fault in a file is worded to follow the file's name; this lets it stand alone."""
        return self.message if self.message.endswith(".") else f"{self.message[:1].upper()}{self.message[1:]}."


class InputError(PagehoundError):
    """A file, question or setting is wrong. The same input will fail again."""


class NotFoundError(InputError):
    def __init__(self, kind: str, identifier: object) -> None:
        super().__init__("not_found", f"There is no {kind} {identifier}.")


class ConflictError(InputError):
    """The request does not fit the state that its subject is in."""


class UnauthorizedError(PagehoundError):
    pass


class ForbiddenError(PagehoundError):
    pass


class LimitError(PagehoundError):
    """The tenant has used up an allowance."""

    def __init__(self, code: str, message: str, retry_after: int) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after


class StoreUnavailableError(PagehoundError):
    """Postgres, RabbitMQ or the object store is failing. The same work may succeed later."""


class ModelError(PagehoundError):
    """A model could not be loaded, refused the request or gave nothing usable."""


class ModelUnavailableError(ModelError):
    """The model's endpoint is down or overloaded. The same request may succeed later."""


def validated(model: type[Model], /, **fields: Any) -> Model:
    try:
        return model(**fields)
    except ValidationError as error:
        raise InputError("invalid_request", describe_faults(error.errors())) from None


def describe_faults(faults: Sequence[Mapping[str, Any]]) -> str:
    described = (f"{'.'.join(map(str, fault['loc']))[:200]}: {fault['msg']}" for fault in faults[:10])
    return f"Invalid {'; '.join(described)}."

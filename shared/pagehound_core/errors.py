"""Failures that carry a stable code and a sentence a user can act on."""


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

"""Refused requests and failed jobs, as the errors that the same faults raise in process."""

import httpx2

from pagehound_core.errors import (
    ConflictError,
    ForbiddenError,
    InputError,
    LimitError,
    ModelError,
    NotFoundError,
    PagehoundError,
    UnauthorizedError,
)
from pagehound_core.jobs.records import DocumentRecord, Failure, QuestionRecord

_KINDS = {401: UnauthorizedError, 403: ForbiddenError, 409: ConflictError}
_NOT_THE_FILES_FAULT = {"worker_lost", "step_timeout", "store_damaged", "internal_error"}


class ServerUnavailableError(PagehoundError):
    """The server cannot be reached, or is failing. The same request may succeed later."""

    retry_after = 0


class _MissingError(NotFoundError):
    """In the server's own words."""

    def __init__(self, code: str, message: str) -> None:
        InputError.__init__(self, code, message)


def error_of(response: httpx2.Response, url: str) -> PagehoundError:
    status = response.status_code
    try:
        problem = response.json()
        code, message = str(problem["code"]), str(problem["detail"])
    except (ValueError, KeyError, TypeError):
        # From a proxy, or from something that is not Pagehound.
        code, message = "unexpected_reply", f"{url} replied {status} {response.reason_phrase}."
    if response.has_redirect_location:
        target = response.headers["Location"]
        return InputError("redirected", f"{url} redirects to {target}. The key is sent only to the URL that you give.")
    seconds = response.headers.get("Retry-After", "")
    retry_after = int(seconds) if seconds.isdecimal() else 0
    if status == 429:
        return LimitError(code, message, retry_after)
    if status >= 500 or status == 408:
        outage = ServerUnavailableError(code, message)
        outage.retry_after = retry_after
        return outage
    if code == "not_found":
        return _MissingError(code, message)
    return _KINDS.get(status, InputError)(code, message)


def failure_of(job: DocumentRecord | QuestionRecord) -> PagehoundError:
    """Why a job that has ended has no result."""
    error = job.error or Failure(code="cancelled", message="The question was cancelled.")
    if error.code.startswith("model_"):
        return ModelError(error.code, error.message)
    if isinstance(job, DocumentRecord):
        kind = PagehoundError if error.code in _NOT_THE_FILES_FAULT else InputError
        return kind(error.code, f"{job.name}: {error.message}")
    return (InputError if error.code.startswith("document_") else PagehoundError)(error.code, error.message)

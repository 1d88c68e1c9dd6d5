"""Errors as RFC 9457 problem details."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pagehound_core.errors import (
    ConflictError,
    ForbiddenError,
    InputError,
    LimitError,
    NotFoundError,
    PagehoundError,
    UnauthorizedError,
    describe_faults,
)
from pagehound_core.servers.backend import OUTAGES

MEDIA_TYPE = "application/problem+json"

_STATUS_OF_CODE = {"file_too_large": 413, "idempotency_key_reused": 422}
_CODE_OF_STATUS = {400: "invalid_request", 404: "not_found", 405: "method_not_allowed"}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str = Field(description="Stable: programs may rely on it.")
    message: str = Field(description="`detail` again, where OpenAI's clients look for it.")


def problem(status: int, code: str, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    # What a client sent may hold half a surrogate pair, which UTF-8 cannot carry back.
    detail = detail.encode(errors="replace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, code=code, message=detail)
    return JSONResponse(body.model_dump(), status, headers, MEDIA_TYPE)


class WordOversizeAsProblem:
    """The framework refuses an oversized body in plain text, past the exception handlers."""

    def __init__(self, app: ASGIApp, detail: str) -> None:
        self._app = app
        self._refusal = problem(413, "request_too_large", detail)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = False

        async def reword(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start" and message["status"] == 413:
                refused = True
                await self._refusal(scope, receive, send)
            if not refused:
                await send(message)

        await self._app(scope, receive, reword)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    schema = {"$ref": "#/components/schemas/Problem"}
    return {
        status: {"description": HTTPStatus(status).phrase, "content": {MEDIA_TYPE: {"schema": schema}}}
        for status in statuses
    }


async def respond_to(_request: Request, error: Exception) -> JSONResponse:
    match error:
        case _ if isinstance(error, OUTAGES):
            return problem(503, "store_unavailable", "A server that Pagehound needs is down.", {"Retry-After": "5"})
        case UnauthorizedError():
            return problem(401, error.code, error.sentence, {"WWW-Authenticate": "Bearer"})
        case ForbiddenError():
            return problem(403, error.code, error.sentence)
        case LimitError():
            return problem(429, error.code, error.sentence, {"Retry-After": str(error.retry_after)})
        case NotFoundError():
            return problem(404, error.code, error.sentence)
        case InputError():
            status = _STATUS_OF_CODE.get(error.code, 409 if isinstance(error, ConflictError) else 422)
            return problem(status, error.code, error.sentence)
        case PagehoundError():
            return problem(503, error.code, error.sentence)
        case RequestValidationError() if error.errors()[0]["loc"][0] == "path":
            return problem(404, "not_found", "Nothing has that id or number.")
        case RequestValidationError():
            return problem(422, "invalid_request", describe_faults(error.errors()))
        case HTTPException():
            code = _CODE_OF_STATUS.get(error.status_code, "invalid_request")
            return problem(error.status_code, code, error.detail, dict(error.headers or {}))
    return problem(500, "internal_error", "The request failed. The server's log has the cause.")


def answer_errors_with_problems(app: FastAPI) -> None:
    for kind in (PagehoundError, RequestValidationError, HTTPException, *OUTAGES, Exception):
        app.add_exception_handler(kind, respond_to)

"""Requests that are safe to repeat, and are repeated."""

import json
import os
from collections.abc import Mapping
from contextlib import closing
from typing import IO, Any
from uuid import uuid4

import httpx2
from pydantic_core import to_jsonable_python
from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_random_exponential

from pagehound.client.problems import ServerUnavailableError, error_of
from pagehound_core.errors import InputError, LimitError, PagehoundError
from pagehound_core.proxies import NOT_FOR_LOOPBACK

_TIMEOUT = httpx2.Timeout(120, connect=10)
_BACK_OFF = wait_random_exponential(multiplier=0.5, min=0.1, max=10)
# An address that has never answered is more likely mistyped than restarting.
_FIRST_CONTACT_SECONDS = 3


class Connection:
    def __init__(self, url: str | None, key: str | None, retry_seconds: float) -> None:
        address = _address(url or os.environ.get("PAGEHOUND_SERVER", ""))
        key = (key or os.environ.get("PAGEHOUND_API_KEY", "")).strip()
        if not (key and key.isascii() and key.isprintable()):
            raise InputError("no_key", "Give the server's API key, in PAGEHOUND_API_KEY.")
        self.url = str(address).rstrip("/")
        self._retry_seconds = retry_seconds
        self._reached = False
        self._http = httpx2.Client(
            base_url=f"{self.url}/v1",
            headers={"Authorization": f"Bearer {key}"},
            timeout=_TIMEOUT,
            follow_redirects=False,
            mounts=NOT_FOR_LOOPBACK,
        )

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, **query: object) -> Any:
        return self._json(self.send("GET", path, query=query))

    def post(self, path: str, body: Mapping[str, object] | None = None, **options: Any) -> Any:
        """Every attempt has the same Idempotency-Key, so a lost reply makes no second resource."""
        headers = {"Idempotency-Key": options.pop("idempotency_key", None) or str(uuid4())}
        if not all(value.isascii() and value.isprintable() for value in headers.values()):
            raise InputError("invalid_request", "An idempotency key must be printable ASCII.")
        if body is not None:
            headers["Content-Type"] = "application/json"
            options["content"] = as_json(given(body))
        return self._json(self.send("POST", path, headers=headers, **options))

    def patch(self, path: str, body: Mapping[str, object]) -> Any:
        return self._json(self.send("PATCH", path, json=to_jsonable_python(body)))

    def delete(self, path: str) -> None:
        self.send("DELETE", path, done_if="not_found")

    def send(
        self,
        method: str,
        path: str,
        *,
        query: Mapping[str, object] | None = None,
        done_if: str | None = None,
        into: IO[bytes] | None = None,
        keep_open: bool = False,
        **request: Any,
    ) -> httpx2.Response:
        """`done_if` is the code that refuses a repeat because an attempt whose reply was lost did the work."""
        params = to_jsonable_python(given(query or {}))
        may_be_done = False

        def attempt() -> httpx2.Response:
            nonlocal may_be_done
            try:
                response = self._http.send(
                    self._http.build_request(method, path, params=params, **request), stream=True
                )
                self._reached = True
                if response.is_success and keep_open:
                    return response
                with closing(response):
                    _read(response, into if response.is_success else None)
            except httpx2.RequestError as error:
                may_be_done |= not isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
                raise self.unreachable(error) from error
            if not response.is_success:
                refusal = error_of(response, self.url)
                if not (may_be_done and refusal.code == done_if):
                    may_be_done |= response.is_server_error
                    raise refusal
            return response

        def out_of_time(state: RetryCallState) -> bool:
            # A long upload or poll that breaks still gets a second attempt.
            spent = (state.seconds_since_start or 0) if state.attempt_number > 1 else 0
            limit = self._retry_seconds
            if not (self._reached or may_be_done):
                limit = min(limit, _FIRST_CONTACT_SECONDS)
            return spent + state.upcoming_sleep > limit

        passing = retry_if_exception_type((ServerUnavailableError, LimitError))
        return Retrying(retry=passing, wait=_pause, stop=out_of_time, reraise=True)(attempt)

    def unreachable(self, cause: Exception) -> ServerUnavailableError:
        said = str(cause).rstrip(".") or type(cause).__name__
        return ServerUnavailableError("server_unreachable", f"The connection to {self.url} failed ({said}).")

    def _json(self, response: httpx2.Response) -> Any:
        try:
            return response.json() if response.content else None
        except ValueError:
            raise PagehoundError("unexpected_reply", f"{self.url} does not reply as Pagehound does.") from None


def given(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def as_json(value: object) -> str:
    return json.dumps(value, default=to_jsonable_python)


def _address(url: str) -> httpx2.URL:
    if not url:
        raise InputError("no_server", "Give the server's URL, or set PAGEHOUND_SERVER.")
    try:
        address = httpx2.URL(url)
    except httpx2.InvalidURL:
        address = httpx2.URL()
    if address.scheme not in ("http", "https") or not address.host or address.userinfo or address.query:
        raise InputError("no_server", "The server's URL must look like https://pagehound.example.com.")
    return address


def _read(response: httpx2.Response, into: IO[bytes] | None) -> None:
    if into is None:
        response.read()
    else:
        into.seek(0)
        into.truncate()
        into.writelines(response.iter_bytes())


def _pause(state: RetryCallState) -> float:
    asked: float = getattr(state.outcome and state.outcome.exception(), "retry_after", 0)
    return asked + _BACK_OFF(state)

"""Who is calling. Every route under /v1 passes through here, before its body is read."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Annotated
from uuid import UUID

from fastapi import Depends, Header, Request
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from pagehound.api.changes import Changes
from pagehound.api.problems import problem, unavailable
from pagehound_core.jobs import keys
from pagehound_core.jobs.records import Label
from pagehound_core.servers.backend import OUTAGES, Backend
from pagehound_core.servers.database import Transaction

PREFIX = "/v1"


@dataclass(frozen=True)
class _Caller:
    tenant: UUID
    backend: Backend
    changes: Changes

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        return self.backend.transaction(self.tenant)


class RequireKey:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self._app
        if scope["type"] == "http" and scope["path"].removeprefix(scope.get("root_path", "")).startswith(PREFIX):
            respond = await self._admit(scope)
        await respond(scope, receive, send)

    async def _admit(self, scope: Scope) -> ASGIApp:
        state = scope["state"]
        scheme, _, key = Headers(scope=scope).get("authorization", "").partition(" ")
        tenant = None
        if scheme.lower() == "bearer":
            try:
                async with state["backend"].database.system() as queries:
                    tenant = await keys.tenant_of(queries, key.strip())
            except OUTAGES:
                return unavailable()
        if tenant is None:
            detail = "Send `Authorization: Bearer KEY`, with a key that has not been revoked."
            return problem(401, "unauthorized", detail, {"WWW-Authenticate": "Bearer"})
        state["caller"] = _Caller(tenant, state["backend"], state["changes"])
        return self._app


async def _caller(request: Request) -> _Caller:
    caller: _Caller = request.state.caller
    return caller


Caller = Annotated[_Caller, Depends(_caller)]
IdempotencyKey = Annotated[
    Label | None,
    Header(description="Repeating a request with the same key, within 7 days, gives the same resource."),
]

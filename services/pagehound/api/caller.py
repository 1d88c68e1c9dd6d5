"""Who is calling, and what they may do. Every route under /v1 passes through here, before its body is read."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeVar
from uuid import UUID, uuid4

from fastapi import Depends, Header, Request
from pydantic import BaseModel
from starlette.types import ASGIApp, Receive, Scope, Send

from pagehound.api.changes import Changes
from pagehound.api.oidc import Tokens
from pagehound.api.privacy import path_of
from pagehound.api.problems import respond_to
from pagehound.api.sessions import holder_of_cookie
from pagehound_core.errors import ForbiddenError, PagehoundError, UnauthorizedError
from pagehound_core.jobs import audit, idempotency, keys, limits
from pagehound_core.jobs.keys import Principal
from pagehound_core.jobs.records import Label
from pagehound_core.servers.backend import OUTAGES, Backend
from pagehound_core.servers.database import Transaction
from pagehound_core.servers.settings import ServerSettings

New = TypeVar("New", bound=BaseModel)
Record = TypeVar("Record")

PREFIX = "/v1"
_POSTS_THAT_ONLY_READ = {f"{PREFIX}/search"}


@dataclass
class _Caller:
    principal: Principal
    identify: Callable[[], Awaitable[Principal]]
    request: Request
    audited: bool = False

    @property
    def tenant(self) -> UUID:
        return self.principal.tenant

    @property
    def groups(self) -> list[str] | None:
        """None is all of them."""
        return None if self.principal.may("admin") else self.principal.groups

    @property
    def backend(self) -> Backend:
        backend: Backend = self.request.state.backend
        return backend

    @property
    def changes(self) -> Changes:
        changes: Changes = self.request.state.changes
        return changes

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """It sees only what the caller's groups may, and commits the request's audit entry with its work."""
        if self.audited:
            # A stream or a long poll must not outlive its key.
            self.principal = await self.identify()
        async with self.backend.transaction(self.tenant, self.groups) as transaction:
            yield transaction
            named = [UUID(value) for name, value in self.request.path_params.items() if name.endswith("_id")]
            resources = list(dict.fromkeys(named + transaction.subjects))
            if audits := not self.audited and (resources or self.request.method == "GET"):
                await audit.record(transaction, self.principal.actor, self.request.scope["route"].name, resources)
        self.audited |= bool(audits)

    async def create(
        self,
        key: str | None,
        new: New,
        add: Callable[[Transaction, UUID, New], Awaitable[Record]],
        get: Callable[[Transaction, UUID], Awaitable[Record]],
    ) -> Record:
        """A request that is repeated with the same key gets what the first one made."""
        identifier, request = uuid4(), [type(new).__name__, new.model_dump(mode="json", exclude_defaults=True)]
        try:
            async with self.transaction() as transaction:
                await idempotency.take(transaction, key, request, identifier)
                return await add(transaction, identifier, new)
        except idempotency.RepeatedRequestError as repeated:
            async with self.transaction() as transaction:
                transaction.subjects.append(repeated.resource)
                return await get(transaction, repeated.resource)

    def require(self, scope: str) -> None:
        if not self.principal.may(scope):
            raise ForbiddenError("forbidden", f"This needs the `{scope}` scope.")


class RequireKey:
    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app = app
        self._tokens = Tokens(settings) if settings.oidc_jwks_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self._app
        path = path_of(scope)
        if scope["type"] == "http" and path.startswith(PREFIX):
            request = Request(scope)
            try:
                request.state.caller = await self._admit(request, path)
            except (PagehoundError, *OUTAGES) as error:
                respond = await respond_to(request, error)
        await respond(scope, receive, send)

    async def _admit(self, request: Request, path: str) -> _Caller:
        identify = partial(self._identify, request)
        caller = _Caller(await identify(), identify, request)
        caller.require("read" if request.method == "GET" or path in _POSTS_THAT_ONLY_READ else "write")
        async with caller.backend.database.system() as queries:
            await limits.count_request(queries, caller.tenant)
        return caller

    async def _identify(self, request: Request) -> Principal:
        database = request.state.backend.database
        scheme, _, credential = request.headers.get("authorization", "").partition(" ")
        credential, principal = credential.strip(), None
        # Another scheme is meant for a proxy in front, such as one with a password of its own.
        if scheme.lower() != "bearer":
            principal = await holder_of_cookie(request)
        elif credential.startswith(keys.PREFIX):
            async with database.system() as queries:
                principal = await keys.holder_of(queries, credential)
        elif credential and self._tokens:
            principal = await self._tokens.holder_of(credential, database)
        if principal is None:
            raise UnauthorizedError("unauthorized", "Send `Authorization: Bearer KEY`, with a key that is still valid.")
        return principal


async def _caller(request: Request) -> _Caller:
    caller: _Caller = request.state.caller
    # The routed request, which knows its path's parameters.
    caller.request = request
    return caller


Caller = Annotated[_Caller, Depends(_caller)]
IdempotencyKey = Annotated[
    Label | None,
    Header(description="Repeating a request with the same key, within 7 days, gives the same resource."),
]

"""Signing in to the web app. A session's cookie then does for /v1 what its key would."""

import hashlib
import hmac

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from pagehound_core.errors import ForbiddenError, UnauthorizedError
from pagehound_core.jobs import sessions
from pagehound_core.jobs.keys import Principal
from pagehound_core.jobs.records import Label
from pagehound_core.servers.backend import Backend

router = APIRouter(prefix="/session", include_in_schema=False)

COOKIE = "pagehound_session"


class SignIn(BaseModel):
    credential: Label
    """A key, or the token of a sign-in link."""


class Session(BaseModel):
    tenant: str
    scopes: list[str]
    groups: list[str]
    csrf_token: str
    trace_url: str | None
    has_model: bool
    max_file_megabytes: int


async def holder_of_cookie(request: Request) -> Principal | None:
    if not (secret := request.cookies.get(COOKIE)):
        return None
    _refuse_other_sites(request)
    sent = request.headers.get("x-csrf-token", "").encode()
    if request.method not in ("GET", "HEAD") and not hmac.compare_digest(sent, _csrf_token(secret).encode()):
        raise ForbiddenError("csrf_failed", "The request lacks this session's X-CSRF-Token. Reload the page.")
    async with request.state.backend.database.system() as queries:
        return await sessions.holder_of(queries, secret)


@router.post("")
async def sign_in(request: Request, response: Response, given: SignIn) -> Session:
    _refuse_other_sites(request)
    async with request.state.backend.database.system() as queries:
        secret = await sessions.open_session(queries, given.credential.strip())
        principal = await sessions.holder_of(queries, secret) if secret else None
        # Or it would outlive the next sign-out.
        if principal and (replaced := request.cookies.get(COOKIE)):
            await sessions.close(queries, replaced)
    if not (secret and principal):
        raise UnauthorizedError("unauthorized", "That key or link is not valid. A link works once, for an hour.")
    # Behind a proxy the browser knows better than the request's own scheme.
    secure = request.headers.get("origin", str(request.url)).startswith("https:")
    seconds = int(sessions.LIFETIME.total_seconds())
    response.set_cookie(COOKIE, secret, seconds, secure=secure, httponly=True, samesite="strict")
    return await _describe(request.state.backend, principal, secret)


@router.get("")
async def get_session(request: Request) -> Session:
    if (principal := await holder_of_cookie(request)) is None:
        raise UnauthorizedError("unauthorized", "Sign in.")
    return await _describe(request.state.backend, principal, request.cookies[COOKIE])


@router.delete("", status_code=204)
async def sign_out(request: Request, response: Response) -> None:
    if await holder_of_cookie(request):
        async with request.state.backend.database.system() as queries:
            await sessions.close(queries, request.cookies[COOKIE])
    response.delete_cookie(COOKIE)
    # Page images may be in the browser's cache.
    response.headers["Clear-Site-Data"] = '"cache"'


def _refuse_other_sites(request: Request) -> None:
    """SameSite does not tell apart the ports of one host, nor sibling subdomains."""
    if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        raise ForbiddenError("csrf_failed", "Another site may not use this session.")


def _csrf_token(secret: str) -> str:
    return hashlib.sha256(f"csrf {secret}".encode()).hexdigest()


async def _describe(backend: Backend, principal: Principal, secret: str) -> Session:
    async with backend.database.of(principal.tenant) as transaction:
        tenant = await transaction.value("SELECT name FROM tenants")
    settings = backend.settings
    return Session(
        tenant=tenant,
        scopes=principal.scopes,
        groups=principal.groups,
        csrf_token=_csrf_token(secret),
        trace_url=settings.trace_url,
        has_model=settings.uses_model(),
        max_file_megabytes=settings.max_file_megabytes,
    )

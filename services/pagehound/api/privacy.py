"""Headers for the replies that are for one caller only."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class KeepPrivate:
    """A shared cache leaves alone a request that has a key, but not one that has a cookie.

    A route may let the caller's own browser keep its reply, with `Cache-Control: private`.
    """

    def __init__(self, app: ASGIApp, prefixes: tuple[str, ...]) -> None:
        self._app = app
        self._prefixes = prefixes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def mark(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("cache-control", "").startswith("private"):
                    headers.add_vary_header("Authorization, Cookie")
                else:
                    headers["Cache-Control"] = "no-store"
                # Over plain HTTP a browser does not say which site is asking, so it must refuse the reply itself.
                headers["Cross-Origin-Resource-Policy"] = "same-origin"
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        await self._app(scope, receive, mark if path_of(scope).startswith(self._prefixes) else send)


def path_of(scope: Scope) -> str:
    """Without a proxy's prefix."""
    path: str = scope.get("path", "")
    return path.removeprefix(scope.get("root_path", ""))

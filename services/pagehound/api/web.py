"""Serves the web app."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from string import Template

from fastapi import FastAPI, HTTPException, Request, Response

from pagehound.web import assets
from pagehound.web.policy import policy

_OWN = "'self'"
_HEADERS = {
    "Content-Security-Policy": policy(
        script_src=_OWN, style_src=_OWN, img_src=_OWN, connect_src=_OWN, frame_ancestors="'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
# Not the system's table, which on some machines calls a script plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class _File:
    text: str
    media_type: str

    @cached_property
    def tag(self) -> str:
        """Of the content, since an installer may give every release's files the same date."""
        return f'"{hashlib.sha256(self.text.encode()).hexdigest()[:20]}"'

    def response_to(self, request: Request) -> Response:
        headers = _HEADERS | {"ETag": self.tag}
        if self.tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(self.text, headers=headers, media_type=self.media_type)


def serve_web_app(app: FastAPI) -> None:
    index, files = _index(), _static_files()

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def get_web_app(request: Request) -> Response:
        return index.response_to(request)

    @app.api_route("/static/{name:path}", methods=["GET", "HEAD"], include_in_schema=False)
    async def get_static_file(request: Request, name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return files[name].response_to(request)


def _index() -> _File:
    """It names every module, so that the browser fetches them together and not one import after another."""
    preloads = (f'<link rel="modulepreload" href="static/{name}">' for name in assets.modules_of("js/main.js"))
    return _File(Template(assets.text_of("index.html")).substitute(preloads="\n    ".join(preloads)), "text/html")


def _static_files() -> dict[str, _File]:
    paths = {path.relative_to(assets.STATIC).as_posix(): path for path in assets.STATIC.rglob("*")}
    return {
        name: _File(assets.text_of(name), _MEDIA_TYPES[path.suffix])
        for name, path in paths.items()
        if path.suffix in _MEDIA_TYPES
    }

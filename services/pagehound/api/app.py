import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import uvicorn
from fastapi import APIRouter, Depends, FastAPI
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from pagehound.api import (
    administration,
    batches,
    chat,
    collections,
    documents,
    operations,
    pages,
    questions,
    sessions,
    webhooks,
)
from pagehound.api.caller import PREFIX, RequireKey
from pagehound.api.changes import Changes
from pagehound.api.privacy import KeepPrivate
from pagehound.api.problems import Problem, WordOversizeAsProblem, answer_errors_with_problems, documented
from pagehound.api.web import serve_web_app
from pagehound_core.servers.backend import connect
from pagehound_core.servers.settings import ServerSettings

_MEGABYTE = 1 << 20
_DESCRIPTION = """Upload documents, ask questions about them, and get answers with checked citations.

Every call under `/v1` needs `Authorization: Bearer KEY`. Errors are RFC 9457 problem details with a stable `code`.

Pagehound uses [MinerU](https://github.com/opendatalab/MinerU) for page layout."""


def create_app(settings: ServerSettings, changes: Changes) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, Any]]:
        async with connect(settings) as backend:
            following = asyncio.create_task(changes.follow(backend.broker))
            yield {"backend": backend, "changes": changes}
            following.cancel()

    app = FastAPIOffline(
        title="Pagehound",
        description=_DESCRIPTION,
        version=version("pagehound"),
        lifespan=lifespan,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        max_body_size=_MEGABYTE,
        # Its logs would hold request bodies.
        telemetry={
            "logs": False,
            "metrics": False,
            "operation_spans": False,
            "auto_configure": False,
            "exclude": lambda scope: PREFIX not in scope["path"],
        },
    )
    # The dependency only tells the OpenAPI page about keys; RequireKey checks them.
    keyed = APIRouter(
        prefix=PREFIX,
        dependencies=[Depends(HTTPBearer(auto_error=False, scheme_name="key"))],
        responses=documented(400, 401, 403, 404, 413, 422, 429, 503),
    )
    keyed.include_router(documents.uploads, max_body_size=(settings.max_file_megabytes + 1) * _MEGABYTE)
    for resource in (documents, pages, collections, questions, batches, chat, webhooks, administration):
        keyed.include_router(resource.router)
    app.include_router(keyed)
    app.include_router(operations.router)
    app.include_router(sessions.router)
    serve_web_app(app)
    app.add_middleware(RequireKey, settings=settings)
    app.add_middleware(KeepPrivate, prefixes=(PREFIX, sessions.router.prefix))
    answer_errors_with_problems(app)
    app.openapi()["components"]["schemas"]["Problem"] = Problem.model_json_schema()
    return app


def serve_api(settings: ServerSettings, on_exit: Callable[[], None]) -> None:
    changes = Changes()

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            changes.close()
            await super().shutdown(sockets)
            # Uvicorn ends by raising its signal again, which skips the exit handlers.
            on_exit()

    limits = (
        f"A file may have {settings.max_file_megabytes} MB (PAGEHOUND_MAX_FILE_MEGABYTES), and any other body 1 MB."
    )
    app = WordOversizeAsProblem(create_app(settings, changes), limits)
    options = uvicorn.Config(
        app,
        settings.host,
        settings.port,
        log_config=None,
        access_log=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=20,
    )
    Server(options).run()

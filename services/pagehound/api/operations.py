"""Routes for probes and scrapers. They need no key, and say nothing about any tenant."""

import asyncio
from collections.abc import Awaitable, Iterator

import prometheus_client
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client.registry import Collector

from pagehound_core.jobs import metrics
from pagehound_core.jobs.schema import pending_migrations
from pagehound_core.servers.backend import OUTAGES, Backend
from pagehound_core.servers.broker import BROKER_ERRORS

router = APIRouter(tags=["Operations"])

_CHECK_SECONDS = 3


@router.get("/healthz")
async def get_health() -> dict[str, str]:
    """The process is alive."""
    return {"status": "ok"}


@router.get("/readyz", responses={503: {"description": "Postgres or the object store cannot be used."}})
async def get_readiness(request: Request) -> JSONResponse:
    """Which servers can be used. Jobs are accepted without RabbitMQ, and run when it is back."""
    backend: Backend = request.state.backend

    async def migrated() -> bool:
        async with backend.database.system() as queries:
            return not await pending_migrations(queries)

    postgres, s3, rabbitmq = await asyncio.gather(
        *map(_passes, [migrated(), backend.objects.has_bucket(), asyncio.to_thread(backend.broker.channel)])
    )
    return JSONResponse({"postgres": postgres, "s3": s3, "rabbitmq": rabbitmq}, 200 if postgres and s3 else 503)


async def _passes(check: Awaitable[object]) -> bool:
    try:
        return bool(await asyncio.wait_for(check, _CHECK_SECONDS))
    except (*OUTAGES, *BROKER_ERRORS):
        return False


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(request: Request) -> Response:
    """The whole deployment's metrics, in Prometheus's format. Every replica gives the same."""
    async with request.state.backend.database.system() as queries:
        samples = await metrics.read(queries)
    return Response(
        prometheus_client.generate_latest(_Snapshot(samples)), media_type=prometheus_client.CONTENT_TYPE_LATEST
    )


class _Snapshot(Collector):
    def __init__(self, samples: list[metrics.Sample]) -> None:
        self._samples = samples

    def collect(self) -> Iterator[prometheus_client.Metric]:
        for name, (kind, description) in metrics.METRICS.items():
            family = prometheus_client.Metric(name, description, kind)
            for sample in self._samples:
                if sample.metric == name:
                    family.add_sample(name + sample.suffix, sample.labels, sample.value)
            yield family

"""A worker process: Celery's threads hand each message to one event loop."""

import asyncio
import os
import threading
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import AsyncExitStack
from typing import Any

import uvloop
from celery import bootsteps, signals

from pagehound.worker import document_steps
from pagehound.worker.handlers import Handler
from pagehound.worker.runner import Runner
from pagehound_core import encoders
from pagehound_core.encoders.checkpoints import EMBEDDER, Checkpoint
from pagehound_core.llm import open_endpoints
from pagehound_core.servers.backend import connect, repeat
from pagehound_core.servers.broker import STEP_TASK, celery_app, queue_name
from pagehound_core.servers.health import serve_health
from pagehound_core.servers.settings import ServerSettings

_WAITING_ON_A_MODEL = 32


class _StayAwake(bootsteps.StartStopStep):  # type: ignore[misc]
    """An idle consumer would otherwise sleep for ten seconds before it noticed SIGTERM."""

    def start(self, consumer: Any) -> None:
        consumer.hub.call_repeatedly(0.25, lambda: None)


def default_concurrency(role: str, settings: ServerSettings) -> int:
    cores = os.cpu_count() or 1
    if role == "ingestion":
        return min(cores, 8)
    if role == "captioning":
        return 4
    # More slots than cores, so that a quick step need not wait for a slow one.
    return _WAITING_ON_A_MODEL if role != "belief" and settings.uses_model() else 2 * min(cores, 8)


def _calls_a_model(role: str, settings: ServerSettings) -> bool:
    if role == "captioning":
        return settings.endpoint("captioning") is not None
    return role != "ingestion" and settings.uses_model()


def _encoders(role: str, settings: ServerSettings) -> Sequence[Checkpoint]:
    if role == "explorer" and not settings.uses_model():
        return encoders.FOR_SEARCH + encoders.FOR_READING
    return {"ingestion": [EMBEDDER], "belief": encoders.FOR_SEARCH}.get(role, [])


def serve_worker(role: str, settings: ServerSettings) -> None:
    concurrency = settings.concurrency or default_concurrency(role, settings)
    encoders.load_ahead(*_encoders(role, settings))
    consuming, stopped = threading.Event(), threading.Event()
    started: Future[tuple[asyncio.AbstractEventLoop, Runner]] = Future()

    async def run_until_stopped() -> None:
        async with AsyncExitStack() as stack:
            try:
                backend = await stack.enter_async_context(connect(settings))
                endpoints = await stack.enter_async_context(
                    open_endpoints(settings, needed=_calls_a_model(role, settings))
                )
                await stack.enter_async_context(serve_health(settings, consuming.is_set))
                runner = Runner(backend, _handlers(role), endpoints)
            except Exception as error:  # noqa: BLE001 - raised again on the main thread
                started.set_exception(error)
                return
            started.set_result((asyncio.get_running_loop(), runner))
            duties = asyncio.gather(runner.renew_leases(), repeat("step_times", 1, runner.record_step_times))
            while not stopped.is_set():
                await asyncio.sleep(0.2)
            duties.cancel()

    steps_thread = threading.Thread(target=uvloop.run, args=[run_until_stopped()], name="steps", daemon=True)
    steps_thread.start()
    event_loop, runner = started.result()

    def take(step_id: int) -> None:
        asyncio.run_coroutine_threadsafe(runner.take(step_id), event_loop).result()

    app = celery_app(settings)
    app.steps["consumer"].add(_StayAwake)
    app.task(name=STEP_TASK)(take)
    signals.worker_ready.connect(lambda **_: consuming.set(), weak=False)
    # A receiver here stops Celery from setting up its own logging.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    # Celery's warning about root concerns pickled messages, and only JSON is accepted.
    os.environ["C_FORCE_ROOT"] = "1"
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    try:
        app.Worker(
            pool="threads",
            concurrency=concurrency,
            queues=[queue_name(role)],
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()
    finally:
        stopped.set()
        steps_thread.join(10)


def _handlers(role: str) -> Mapping[str, Handler]:
    if role in ("ingestion", "captioning"):
        return document_steps.HANDLERS
    from pagehound.worker import question_steps

    return question_steps.HANDLERS

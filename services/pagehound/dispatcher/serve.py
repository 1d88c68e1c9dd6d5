import asyncio
import logging
import signal

from pagehound.dispatcher.duties import SECONDS_BETWEEN, Duty
from pagehound_core.servers.backend import OUTAGES, Backend, connect
from pagehound_core.servers.broker import BROKER_ERRORS
from pagehound_core.servers.health import serve_health
from pagehound_core.servers.settings import ServerSettings
from pagehound_core.servers.telemetry import exports

_PAUSE_AFTER_FAILURE = 2
_METRICS_SECONDS = 2

log = logging.getLogger(__name__)


async def serve_dispatcher(settings: ServerSettings) -> None:
    stop = asyncio.Event()
    for stopping in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
    duties = dict(SECONDS_BETWEEN)
    if exports("METRICS"):
        from pagehound.dispatcher.metrics_export import MetricsExport

        duties[MetricsExport().refresh] = _METRICS_SECONDS
    async with connect(settings) as backend, serve_health(settings, lambda: True), asyncio.TaskGroup() as group:
        tasks = [group.create_task(_repeat(duty, seconds, backend)) for duty, seconds in duties.items()]
        await stop.wait()
        for task in tasks:
            task.cancel()


async def _repeat(duty: Duty, seconds: float, backend: Backend) -> None:
    while True:
        try:
            await duty(backend)
        except (*OUTAGES, *BROKER_ERRORS) as error:
            log.warning("%s waits for a server (%s).", duty.__name__, type(error).__name__)
        except Exception:
            log.exception("%s failed.", duty.__name__)
        else:
            await asyncio.sleep(seconds)
            continue
        await asyncio.sleep(_PAUSE_AFTER_FAILURE)

import asyncio
import signal
from functools import partial

from pagehound.dispatcher.duties import SECONDS_BETWEEN
from pagehound_core.servers.backend import connect, repeat
from pagehound_core.servers.health import serve_health
from pagehound_core.servers.settings import ServerSettings
from pagehound_core.servers.telemetry import exports

_METRICS_SECONDS = 2


async def serve_dispatcher(settings: ServerSettings) -> None:
    stop = asyncio.Event()
    for stopping in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
    duties = dict(SECONDS_BETWEEN)
    if exports("METRICS"):
        from pagehound.dispatcher.metrics_export import MetricsExport

        duties[MetricsExport().refresh] = _METRICS_SECONDS
    async with connect(settings) as backend, serve_health(settings, lambda: True), asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(repeat(duty.__name__, seconds, partial(duty, backend)))
            for duty, seconds in duties.items()
        ]
        await stop.wait()
        for task in tasks:
            task.cancel()

"""The health port of a role that has no other HTTP interface."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from pagehound_core.servers.settings import ServerSettings


@asynccontextmanager
async def serve_health(settings: ServerSettings, is_healthy: Callable[[], bool]) -> AsyncIterator[None]:
    """It answers from the role's own event loop, so a stuck loop fails the check."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, asyncio.LimitOverrunError):
            await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 5)
            status = "200 OK" if is_healthy() else "503 Service Unavailable"
            writer.write(f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode())
        writer.close()

    if settings.health_port is None:
        yield
        return
    async with await asyncio.start_server(answer, settings.host, settings.health_port):
        yield

"""A POST to a URL that a tenant chose.

It uses httpx2's lower layer, which lets us make the connection and knows no redirects, cookies or proxy variables.
"""

import asyncio
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from ipaddress import ip_address
from typing import Any

import httpcore2
import httpx2

from pagehound_core.errors import PagehoundError
from pagehound_core.servers.targets import NOT_PUBLIC, Networks, may_connect

MOST_AT_ONCE = 512

_REPLY_BYTES = 64 << 10
# In the loop's own few threads, one slow name server would hold up every other look-up and duty.
_lookups = ThreadPoolExecutor(MOST_AT_ONCE, "lookup")
_tls = cache(httpx2.create_ssl_context)


class NoReplyError(PagehoundError):
    """Tenants read it, so it never quotes the endpoint or names the address."""


async def post(url: str, headers: dict[str, str], body: bytes, allowed: Networks, seconds: float) -> int:
    """Gives the reply's status. Its body is not read."""
    parts = httpx2.URL(url)
    target = httpcore2.URL(scheme=parts.raw_scheme, host=parts.raw_host, port=parts.port, target=parts.raw_path)
    sent = [("host", parts.netloc.decode()), *headers.items()]
    try:
        async with (
            httpcore2.AsyncConnectionPool(_tls(), network_backend=_GuardedNetwork(allowed, seconds)) as pool,
            asyncio.timeout(seconds),
            pool.stream("POST", target, headers=[*sent], content=body) as reply,
        ):
            return reply.status
    except (TimeoutError, httpcore2.TimeoutException):
        raise NoReplyError("timeout", f"There was no reply within {seconds:g} seconds.") from None
    except (httpcore2.NetworkError, httpcore2.ProtocolError, OSError):
        raise NoReplyError("bad_reply", "The endpoint closed the connection, or its reply was not HTTP.") from None


async def resolve(host: str, port: int) -> list[str]:
    lookup = partial(socket.getaddrinfo, host, port, type=socket.SOCK_STREAM)
    try:
        found = await asyncio.get_running_loop().run_in_executor(_lookups, lookup)
    except OSError:
        raise NoReplyError("unknown_host", "The host's name could not be resolved.") from None
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


class _GuardedNetwork(httpcore2.AsyncNetworkBackend):
    def __init__(self, allowed: Networks, seconds: float) -> None:
        self._allowed = allowed
        self._seconds = seconds

    async def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore2.AsyncNetworkStream:
        """It connects to the very address that it checked, so a name cannot change its answer in between."""
        addresses = [found for found in await resolve(host, port) if may_connect(ip_address(found), self._allowed)]
        if not addresses:
            raise NoReplyError("address_not_allowed", NOT_PUBLIC)
        # A silent address leaves time for the next.
        patience = self._seconds / min(len(addresses), 3)
        for address in addresses:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return _CappedStream(await httpcore2.AnyIOBackend().connect_tcp(address, port, patience))
        raise NoReplyError("connection_failed", "The endpoint did not accept a connection.")


class _CappedStream(httpcore2.AsyncNetworkStream):
    """The parser caps one head, but would take 1xx replies without end."""

    def __init__(self, stream: httpcore2.AsyncNetworkStream) -> None:
        self._stream = stream
        self._left = _REPLY_BYTES

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        if not self._left:
            raise NoReplyError("bad_reply", f"The reply's headers are longer than {_REPLY_BYTES >> 10} KB.")
        data = await self._stream.read(min(max_bytes, self._left), timeout)
        self._left -= len(data)
        return data

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        await self._stream.write(buffer, timeout)

    async def aclose(self) -> None:
        await self._stream.aclose()

    async def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.AsyncNetworkStream:
        try:
            return _CappedStream(await self._stream.start_tls(ssl_context, server_hostname, timeout))
        except httpcore2.ConnectError as error:
            reason = getattr(error.__cause__, "verify_message", "the handshake did not finish")
            raise NoReplyError("tls_failed", f"TLS failed: {reason.removesuffix('.')}.") from None

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

"""Carries TCP from a link's address to a server on loopback."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


def _pour(source, sink):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128


@contextmanager
def relay(url, address):
    """Gives the URL as it is reached at `address`. It adds no time-out, so a cut is silent at both ends."""
    target = urlsplit(url)

    def carry(near, _client, _server):
        with socket.create_connection((target.hostname, target.port)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            threading.Thread(target=_pour, args=[far, near], daemon=True).start()
            _pour(near, far)

    with _Server((address, 0), carry) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield url.replace(f"{target.hostname}:{target.port}", f"{address}:{server.server_address[1]}")
        finally:
            server.shutdown()

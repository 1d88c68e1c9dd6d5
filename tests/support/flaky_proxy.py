"""A loopback proxy in front of the API, which spoils the requests that a test tells it to."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2


def lose_reply(handler):
    """The server does the work, and the client never hears of it."""
    with handler.forward() as reply:
        reply.read()


def cut_after(marker):
    """The reply breaks off just past the first of these bytes."""

    def cut(handler):
        with handler.forward() as reply:
            handler.begin(reply.status_code, {"Content-Type": reply.headers["Content-Type"], "Content-Length": 10**9})
            body = b""
            for chunk in reply.iter_bytes():
                if marker in (body := body + chunk):
                    break
            handler.wfile.write(body[: body.index(marker) + len(marker)])

    return cut


def refuse(status, body=b"<html>No</html>", **headers):
    def reply(handler):
        handler.begin(status, {name.replace("_", "-"): value for name, value in headers.items()})
        handler.wfile.write(body)

    return reply


def pass_on(handler):
    with handler.forward() as reply:
        handler.begin(reply.status_code, {"Content-Type": reply.headers.get("Content-Type", "")})
        for chunk in reply.iter_bytes():
            handler.wfile.write(chunk)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        with suppress(ConnectionError):
            (self.server.faults.pop(0) if self.server.faults else pass_on)(self)

    do_POST = do_PATCH = do_DELETE = do_GET

    def forward(self):
        url = self.server.upstream + self.path
        return httpx2.stream(self.command, url, headers=dict(self.headers), content=self.body, timeout=60)

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *arguments):
        pass


class FlakyProxy(ThreadingHTTPServer):
    """Each request meets the next of `faults`, and is passed on once there are none."""

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = upstream
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.faults, self.requests = [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

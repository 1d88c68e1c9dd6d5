"""A webhook's endpoint on loopback."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes


class Receiver:
    """`replies` maps a path to a status, or to a function that is given the handler. Other paths get 204."""

    def __init__(self, tls=None):
        self.requests, self.replies, self.connections = [], {}, 0
        self.closing = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def handle(self):
                receiver.connections += 1
                with suppress(OSError):
                    super().handle()

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                reply = receiver.replies.get(self.path, 204)
                receiver.requests.append(Received(self.path, dict(self.headers), body))
                if status := reply(self) if callable(reply) else reply:
                    self.send_response(status)
                    self.end_headers()

            def log_message(self, *args):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def at(self, path):
        return [request for request in self.requests if request.path == path]

    def hang(self, _handler):
        self.closing.wait()

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

"""As much of Hugging Face as listing a repository and downloading its files takes."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REPOSITORY = "acme/Tiny-VL-GGUF"
COMMIT = "c0ffee00" * 5


class Hub(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = files
        self.listed_sizes = {}
        self.refusals = {}
        """A status for each path that has the key in it."""
        self.paths = []


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_head()

    def do_GET(self):
        self.wfile.write(self.send_head())

    def send_head(self):
        self.server.paths.append(self.path)
        status, body = self.reply(self.server, self.path.partition("?")[0])
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def reply(self, hub, path):
        for part, status in hub.refusals.items():
            if part in path:
                return status, b""
        if path == f"/api/models/{REPOSITORY}":
            sizes = {name: len(body) for name, body in hub.files.items()} | hub.listed_sizes
            siblings = [{"rfilename": name, "size": size} for name, size in sizes.items()]
            return 200, json.dumps({"id": REPOSITORY, "sha": COMMIT, "siblings": siblings}).encode()
        name = path.removeprefix(f"/{REPOSITORY}/resolve/{COMMIT}/")
        return (200, hub.files[name]) if name in hub.files else (404, b"")

    def log_message(self, *arguments):
        pass


@contextmanager
def serving_hub(files):
    with Hub(files) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()

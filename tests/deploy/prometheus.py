"""A real Prometheus on loopback, fed with series that a test makes up. conda-forge's package has no promtool."""

import json
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx2

from pagehound import Settings
from pagehound.stack import conda
from pagehound.stack.ports import free_port
from tests.support.deployment import eventually

_MINUTES = 30


class Prometheus:
    def __init__(self, folder):
        self.folder, self.address = folder, f"127.0.0.1:{free_port()}"
        self.now = int(time.time())

    def feed(self, series):
        """Each is a name, its labels, and how much it has grown each minute for the last half hour. Call it once."""
        lines = [
            f"{name}{{{_written(labels)}}} {growth * minute} {(self.now - (_MINUTES - minute) * 60) * 1000}\n"
            for minute in range(_MINUTES + 1)
            for name, labels, growth in [*series, ("fed", {}, 1)]
        ]
        (draft := self.folder / "draft").write_text("".join(lines))
        draft.rename(self.folder / "metrics")
        eventually(self._is_fed)

    def query(self, expression):
        reply = httpx2.get(f"http://{self.address}/api/v1/query", params={"query": expression, "time": self.now})
        assert reply.is_success, reply.text
        return [(item["metric"], float(item["value"][1])) for item in reply.json()["data"]["result"]]

    def _is_fed(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            return httpx2.get(f"http://{self.address}/-/ready").is_success and self.query("fed")
        except httpx2.TransportError:
            return False


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def _written(labels):
    return ",".join(f'{label}="{value}"' for label, value in labels.items())


@contextmanager
def running_prometheus(folder, rule_file):
    """It exits if the rules or their templates are invalid."""
    program = conda.install(["prometheus"], Settings().downloads / "conda" / "prometheus") / "prometheus"
    prometheus = Prometheus(folder)
    with ExitStack() as undo:
        files = undo.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)))
        threading.Thread(target=files.serve_forever, args=[0.02], daemon=True).start()
        undo.callback(files.shutdown)
        scrape = {
            "job_name": "feed",
            "scrape_interval": "1s",
            "honor_labels": True,
            "static_configs": [{"targets": [f"127.0.0.1:{files.server_port}"]}],
        }
        (folder / "prometheus.yml").write_text(json.dumps({"rule_files": [str(rule_file)], "scrape_configs": [scrape]}))
        log = undo.enter_context((folder / "log").open("w"))
        command = [program, f"--web.listen-address={prometheus.address}"]
        prometheus.process = undo.enter_context(subprocess.Popen(command, cwd=folder, stderr=log))
        undo.callback(prometheus.process.kill)
        yield prometheus

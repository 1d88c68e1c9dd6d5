"""A host is a network namespace on a link of its own, with a worker for each role."""

import json
import os
import secrets
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from ipaddress import ip_network
from pathlib import Path

import httpx2

from pagehound import Settings
from pagehound_core.roles import WORKER_ROLES
from tests.partition.relay import relay
from tests.support.deployment import eventually

_SERVERS = ("PAGEHOUND_DATABASE_URL", "PAGEHOUND_BROKER_URL", "PAGEHOUND_S3_URL", "PAGEHOUND_MODEL_URL")
# Set aside for tests of networks, by RFC 2544.
_ADDRESSES = ip_network("198.18.0.0/15")
# A worker gets an empty folder in place of the deployment's, and can only read the downloaded models.
_WITH_OWN_FOLDER = """mount -t tmpfs own "$PAGEHOUND_HOME" &&
    mount -o bind,ro "$PAGEHOUND_DOWNLOADS" "$PAGEHOUND_DOWNLOADS" && exec "$@" """


def _ip(*arguments):
    return subprocess.run(["ip", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def _free_subnet():
    routes = [ip_network(route["dst"]) for route in json.loads(_ip("-j", "route")) if route["dst"] != "default"]
    for _ in range(100):
        subnet = ip_network((int(_ADDRESSES[0]) + 4 * secrets.randbelow(_ADDRESSES.num_addresses // 4), 30))
        if not any(map(subnet.overlaps, routes)):
            return subnet
    sys.exit(f"This machine already routes {_ADDRESSES}, which the test's links need.")


class Host:
    def __init__(self, name, folder):
        self.name = name
        # Of the namespace, and of the link's end outside it.
        self.link = f"ph-{secrets.token_hex(5)}"
        self.gateway, self.address = map(str, _free_subnet().hosts())
        self.log = folder / f"{name}.log"
        self.workers = {}

    def cut_off(self):
        _ip("link", "set", self.link, "down")

    def reconnect(self):
        _ip("link", "set", self.link, "up")

    def explorations(self, message):
        """When it logged the message about each question's `explore` step."""
        lines = [json.loads(line) for line in self.log.read_text().splitlines() if message in line]
        own = [line for line in lines if line.get("step") == "explore"]
        return {line["job"]: datetime.fromisoformat(line["time"]).timestamp() for line in own}

    def is_healthy(self):
        assert all(worker.poll() is None for worker in self.workers.values()), self.log.read_text()
        with suppress(httpx2.TransportError):
            urls = (f"http://{self.address}:{port}/healthz" for port in self.workers)
            return all(httpx2.get(url, trust_env=False).is_success for url in urls)
        return False


@contextmanager
def running_host(name, deployment):
    host = Host(name, deployment.folder)
    with ExitStack() as undo:
        _ip("netns", "add", host.link)
        undo.callback(_ip, "netns", "delete", host.link)
        _ip("link", "add", host.link, "type", "veth", "peer", "name", "uplink", "netns", host.link)
        undo.callback(_ip, "link", "delete", host.link)
        _ip("address", "add", f"{host.gateway}/30", "dev", host.link)
        _ip("-n", host.link, "address", "add", f"{host.address}/30", "dev", "uplink")
        for device in ("lo", "uplink"):
            _ip("-n", host.link, "link", "set", device, "up")
        host.reconnect()

        variables = deployment.environment | {
            **{key: undo.enter_context(relay(deployment.environment[key], host.gateway)) for key in _SERVERS},
            **dict.fromkeys(["PAGEHOUND_HOME", "HOME", "TMPDIR"], str(deployment.folder)),
            **{key: os.environ[key] for key in ("PATH", "PYTHONPATH") if key in os.environ},
            "PAGEHOUND_DOWNLOADS": str(Settings().downloads),
            "PAGEHOUND_DATABASE_ADMIN_URL": "",
            "PAGEHOUND_HOST": host.address,
            # Tells the scripted model who is calling.
            "PAGEHOUND_MODEL_API_KEY": name,
        }
        log = undo.enter_context(host.log.open("a"))
        # `ip netns exec` also gives each process its own mounts, which go when it ends.
        inside = ["ip", "netns", "exec", host.link, "sh", "-c", _WITH_OWN_FOLDER, "sh"]
        for port, role in enumerate(WORKER_ROLES, 8471):
            host.workers[port] = worker = subprocess.Popen(
                [*inside, sys.executable, "-m", "pagehound", "serve", role],
                env=variables | {"PAGEHOUND_HEALTH_PORT": str(port)},
                stderr=log,
                start_new_session=True,
            )
            undo.callback(_end, worker)
        eventually(host.is_healthy, 180)
        homes = {Path(f"/proc/{worker.pid}/root{deployment.folder}").stat().st_dev for worker in host.workers.values()}
        assert len(homes - {deployment.folder.stat().st_dev}) == len(WORKER_ROLES), "workers share a folder"
        yield host


def _end(worker):
    with suppress(ProcessLookupError):
        os.killpg(worker.pid, signal.SIGKILL)
    worker.wait()

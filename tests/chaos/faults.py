"""What a chaos run does to a deployment."""

import signal
import time
from contextlib import closing
from dataclasses import dataclass

from pagehound_core.roles import ROLES, WORKER_ROLES
from pagehound_core.servers.broker import Broker, queue_name
from tests.support.deployment import eventually

SERVERS = ("postgres", "rabbitmq", "minio")
EVERY_FAULT = [
    *(("kill", role) for role in ROLES),
    *(("crash", server) for server in SERVERS),
    ("freeze", "explorer"),
    ("purge", "queues"),
    ("duplicate", "messages"),
]


@dataclass(frozen=True)
class Fault:
    kind: str
    target: str
    began: float
    ended: float


def inflict(deployment, kind, target, chance):
    began = time.time()
    _FAULTS[kind](deployment, target, chance)
    return Fault(kind, target, began, time.time())


def _kill(deployment, role, chance):
    deployment.kill(role)
    deployment.start(role)


def _crash(deployment, server, chance):
    deployment.servers.kill(server)
    time.sleep(chance.uniform(0, 2))
    deployment.servers.start(server)


def _freeze(deployment, role, chance):
    """Past its lease, while another takes over. It then wakes believing that its steps are still its own."""
    [frozen] = deployment.processes[role]
    frozen.send_signal(signal.SIGSTOP)
    wake_at = time.monotonic() + deployment.settings.lease_seconds + 2
    deployment.start(role)
    eventually(lambda: time.monotonic() > wake_at)
    frozen.send_signal(signal.SIGCONT)
    time.sleep(2)
    frozen.terminate()
    frozen.wait(60)
    deployment.processes[role].remove(frozen)


def _purge(deployment, _, chance):
    with closing(Broker(deployment.settings)) as broker:
        for role in WORKER_ROLES * 20:
            broker.channel().queue_purge(queue_name(role))


def _duplicate(deployment, _, chance):
    """Messages for steps in any state, and for ones long gone, in any order."""
    with closing(Broker(deployment.settings)) as broker:
        for _ in range(12):
            steps = deployment.sql("SELECT id, role FROM steps ORDER BY state <> 'running' LIMIT 20")
            steps += [{"id": step["id"] - 50, "role": step["role"]} for step in steps[:3]]
            for step in chance.sample(steps, len(steps)):
                broker.send_step(step["id"], step["role"], None)
            time.sleep(0.25)


_FAULTS = {"kill": _kill, "crash": _crash, "freeze": _freeze, "purge": _purge, "duplicate": _duplicate}

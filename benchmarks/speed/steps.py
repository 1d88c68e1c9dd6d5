"""Durable steps a second, beside a bare Celery chain with the same hops over the same queues."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from celery import chain

from benchmarks.speed.figures import Figure
from benchmarks.speed.idle_worker import HOP, ROUNDS
from pagehound.loop import STEPS
from pagehound_core.servers.broker import celery_app, queue_name
from tests.support.deployment import eventually

HOPS = ["belief", *[step.role for step in STEPS.values()] * ROUNDS]
ROLES = list(dict.fromkeys(HOPS))
JOBS, WARM_UP = 300, 20


@contextmanager
def idle_workers(deployment, kind):
    with ExitStack() as stack:
        for role in ROLES:
            deployment.kill(role)
            command = [sys.executable, "-m", "benchmarks.speed.idle_worker", kind, role]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            worker = stack.enter_context(subprocess.Popen(command, env=deployment.role_environment(role), **quiet))
            stack.callback(worker.kill)
        yield


def figures(deployment, api, document):
    """It leaves the loop's roles stopped."""
    ours, theirs = pagehound_rate(deployment, api, document), celery_rate(deployment)
    yield Figure("Durable steps that do nothing", ours, "steps/s", theirs, 1 / 3)


def batch_seconds(api, documents, questions):
    body = {"document_ids": [each["id"] for each in documents], "questions": [{"question": text} for text in questions]}
    started = time.perf_counter()
    batch = api.post("/v1/batches", json=body).raise_for_status().json()
    progress = api.get(f"/v1/batches/{batch['id']}?wait=600", timeout=700).json()["progress"]
    assert progress["done"] == progress["total"], progress
    return time.perf_counter() - started


def pagehound_rate(deployment, api, document):
    with idle_workers(deployment, "pagehound"):
        batch_seconds(api, [document], ["Why?"] * WARM_UP)
        return JOBS * len(HOPS) / batch_seconds(api, [document], ["Why?"] * JOBS)


def celery_rate(deployment):
    app, record = celery_app(deployment.settings), deployment.folder / "endings"

    def seconds(jobs):
        record.write_text("")
        started = time.time()
        for _ in range(jobs):
            arguments = [[] for _ in HOPS[1:]] + [[str(record)]]
            hops = zip(HOPS, arguments, strict=True)
            chain(*(app.signature(HOP, own, immutable=True, queue=queue_name(role)) for role, own in hops), app=app)()
        eventually(lambda: len(record.read_text().split()) >= jobs, 600)
        return max(map(float, record.read_text().split())) - started

    with idle_workers(deployment, "celery"):
        seconds(WARM_UP)
        return JOBS * len(HOPS) / seconds(JOBS)

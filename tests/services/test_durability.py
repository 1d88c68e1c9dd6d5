"""Each test leaves the deployment as it found it."""

import signal
import threading

import httpx2
import pytest

from pagehound_core.servers.broker import Broker, queue_name
from tests.services.conftest import NOTE
from tests.support.deployment import eventually
from tests.support.scripted_model import calls, keeps, reports

WIDTH = "How wide is the spillway?"


def steps_taken(deployment, question):
    rows = deployment.sql("SELECT step FROM versions WHERE question_id = %s ORDER BY version", question["id"])
    return [row["step"] for row in rows]


def assert_answered_once(api, deployment, question):
    assert api.finished(question)["result"]["answer"] == "84"
    assert steps_taken(deployment, question) == ["start", "select", "explore", "refine", "update", "reflect"]


def test_a_killed_worker_costs_only_the_call_in_flight(api, deployment, model, note, gate):
    model.script(
        explorer=[calls(("search", {"query": "permit"})), lambda request: gate.wait(60) and reports((1, NOTE))]
    )
    question = api.submit(WIDTH, note)
    eventually(lambda: len(model.asked("explorer")) == 2)
    deployment.kill("explorer")
    gate.set()
    deployment.start("explorer")
    assert_answered_once(api, deployment, question)
    _, lost, repeated = model.asked("explorer")
    assert lost.body == repeated.body


def test_a_worker_frozen_past_its_lease_cannot_commit(api, deployment, model, note, gate):
    model.script(refiner=[lambda request: gate.wait(60) and keeps(), keeps("e1")])
    question = api.submit(WIDTH, note)
    eventually(lambda: model.asked("refiner"))
    [frozen] = deployment.processes["refiner"]
    frozen.send_signal(signal.SIGSTOP)
    gate.set()
    deployment.start("refiner")
    assert_answered_once(api, deployment, question)
    frozen.send_signal(signal.SIGCONT)
    frozen.terminate()
    assert frozen.wait(30) == 0
    deployment.processes["refiner"].remove(frozen)
    assert_answered_once(api, deployment, question)


def test_sigterm_lets_a_step_finish(api, deployment, model, note, gate):
    model.script(refiner=[lambda request: gate.wait(60) and keeps("e1")])
    question = api.submit(WIDTH, note)
    eventually(lambda: model.asked("refiner"))
    worker = deployment.processes["refiner"].pop()
    worker.terminate()
    threading.Timer(2, gate.set).start()
    assert worker.wait(30) == 0
    assert_answered_once(api, deployment, question)
    deployment.start("refiner")


def test_a_backlog_waits_in_the_table_by_priority_and_survives_lost_and_repeated_messages(api, deployment, model, note):
    deployment.kill("reflector")
    ordinary = [api.submit(f"Ordinary {n}?", note) for n in range(6)]
    eventually(lambda: len(deployment.sql("SELECT 1 FROM steps WHERE role = 'reflector'")) == 6)
    urgent = api.submit("Urgent?", note, priority=5)
    eventually(lambda: 'pagehound_queue_depth{role="reflector"} 7.0' in httpx2.get(f"{deployment.url}/metrics").text)
    broker = Broker(deployment.settings)
    assert broker.declare()["reflector"] == 1
    broker.channel().queue_purge(queue_name("reflector"))
    eventually(lambda: broker.declare()["reflector"] == 1)
    for step in deployment.sql("SELECT id FROM steps WHERE role = 'reflector' AND state = 'queued'") * 2:
        broker.send_step(step["id"], "reflector", None)
    broker.close()
    deployment.start("reflector", PAGEHOUND_CONCURRENCY="1")
    for question in [*ordinary, urgent]:
        assert_answered_once(api, deployment, question)
    assert len(model.asked("reflector")) == 7
    assert any("Urgent?" in request.text for request in model.asked("reflector")[:4])
    deployment.kill("reflector")
    deployment.start("reflector")


@pytest.mark.parametrize("server", ["postgres", "minio", "rabbitmq"])
def test_a_server_that_crashes_loses_nothing(api, deployment, model, note, gate, server):
    model.script(explorer=[lambda request: gate.wait(60) and reports((1, NOTE))])
    question = api.submit(WIDTH, note)
    eventually(lambda: model.asked("explorer"))
    deployment.servers.kill(server)
    gate.set()
    eventually(lambda: not httpx2.get(f"{deployment.url}/readyz").json()[{"minio": "s3"}.get(server, server)])
    deployment.servers.start(server)
    eventually(lambda: api.get(f"/v1/questions/{question['id']}").is_success)
    assert_answered_once(api, deployment, question)
    assert len(model.asked("explorer")) == 1
    assert_answered_once(api, deployment, api.submit(WIDTH, note))

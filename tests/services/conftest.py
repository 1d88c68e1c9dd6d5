import threading

import pytest

from pagehound.stack.servers import Servers
from tests.support.deployment import Deployment
from tests.support.otlp import Collector
from tests.support.pdfs import write_pdf
from tests.support.receiver import Receiver
from tests.support.scripted_model import ScriptedModel, decides, keeps, reports

NOTE = "The spillway at Wren Hollow is 84 metres wide."


@pytest.fixture(scope="package")
def shared_model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def model(shared_model):
    """Answers questions about the note, until a test scripts something else."""
    shared_model.requests.clear()
    shared_model.script(explorer=[reports((1, NOTE))], refiner=[keeps("e1")], reflector=[decides("answer", "84", "e1")])
    return shared_model


@pytest.fixture(scope="package")
def collector():
    with Collector() as receiver:
        yield receiver


@pytest.fixture(scope="package")
def deployment(settings, tmp_path_factory, shared_model, collector):
    variables = {
        "PAGEHOUND_MODEL_URL": shared_model.url,
        "PAGEHOUND_MODEL_RETRIES": "0",
        "PAGEHOUND_LAYOUT": "off",
        "PAGEHOUND_CAPTIONS": "off",
        "PAGEHOUND_LEASE_SECONDS": "5",
        "PAGEHOUND_MAX_FILE_MEGABYTES": "4",
        # Or the fuzzer would have the dispatcher call the URLs that it makes up. See `webhooks_allowed`.
        "PAGEHOUND_WEBHOOKS_PER_TENANT": "0",
        "PAGEHOUND_WEBHOOK_NETWORKS": "127.0.0.1/32",
        "PAGEHOUND_WEBHOOK_SECONDS": "5",
        "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url,
        "OTEL_BSP_SCHEDULE_DELAY": "200",
        "OTEL_METRIC_EXPORT_INTERVAL": "1000",
    }
    with (
        Servers(tmp_path_factory.mktemp("servers"), settings.downloads) as servers,
        Deployment(servers, tmp_path_factory.mktemp("roles"), **variables) as running,
    ):
        yield running


@pytest.fixture(scope="module")
def webhooks_allowed(deployment):
    """Three for each tenant, until the module ends."""
    deployment.kill("api")
    deployment.start("api", PAGEHOUND_WEBHOOKS_PER_TENANT="3")
    yield
    deployment.kill("api")
    deployment.start("api")


@pytest.fixture
def receiver(deployment, webhooks_allowed):
    """A webhook's endpoint. No webhook outlives it, since its port may go to another program."""
    with Receiver() as endpoint:
        yield endpoint
        deployment.sql("DELETE FROM webhooks")


@pytest.fixture
def api(deployment, model):
    with deployment.new_tenant() as client:
        yield client


@pytest.fixture
def gate():
    """Holds a scripted reply back until the test opens it."""
    opened = threading.Event()
    yield opened
    opened.set()


@pytest.fixture
def note_file(tmp_path):
    return write_pdf(tmp_path / "note.pdf", [NOTE, "Anglers need a permit."])


@pytest.fixture
def note(api, note_file):
    return api.add(note_file)

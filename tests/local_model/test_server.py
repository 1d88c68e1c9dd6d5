"""The real llama-server, started and stopped. Nothing here has it generate."""

import signal
import sys

import httpx2
import psutil
import pytest
from tenacity import retry, stop_after_delay, wait_fixed

from pagehound.local_model import serve_local_model
from pagehound_core.errors import ModelError, ModelUnavailableError
from pagehound_core.settings import Settings
from tests.support import command
from tests.support.llama_server import NAME, smolvlm_settings

SERVE = """
import signal, time
from pagehound.local_model import serve_local_model
from pagehound_core.settings import Settings
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs start with it ignored.
with serve_local_model(Settings()):
    print("ready", flush=True)
    time.sleep(60)
"""


@pytest.fixture(scope="module")
def smolvlm(settings):
    return smolvlm_settings(settings.downloads)


def server_of(pid=None):
    (server,) = (child for child in psutil.Process(pid).children() if child.name() == "llama-server")
    return server


@retry(stop=stop_after_delay(10), wait=wait_fixed(0.05), reraise=True)
def assert_ended(processes):
    assert all(not process.is_running() or process.status() == psutil.STATUS_ZOMBIE for process in processes)


def test_the_server_is_private(smolvlm, monkeypatch):
    monkeypatch.setenv("LLAMA_ARG_ENDPOINT_METRICS", "1")
    with serve_local_model(Settings(**smolvlm)) as served:
        server, key, port = server_of(), served.model_api_key.get_secret_value(), served.model_url.port
        assert [own.laddr for own in server.net_connections() if own.status == "LISTEN"] == [("127.0.0.1", port)]
        assert key not in " ".join(server.cmdline())
        with httpx2.Client(base_url=f"http://127.0.0.1:{port}") as client:
            assert client.post("/v1/chat/completions", json={}).status_code == 401
            client.headers["Authorization"] = f"Bearer {key}"
            statuses = [client.get(path).status_code for path in ("/props", "/", "/slots", "/metrics")]
        assert statuses == [200, 404, 501, 501]
        processes = [server, *server.children()]
    assert_ended(processes)


def test_no_other_endpoint_is_left_and_limits_that_were_set_stay(smolvlm):
    urls = [name for name in Settings.model_fields if name.endswith("_url")]
    others = dict.fromkeys(urls, "http://other.invalid/v1") | {"refiner_model": "big", "explorer_model_api_key": "k"}
    with serve_local_model(Settings(**smolvlm, **others, model_max_images=2)) as served:
        assert [name for name in urls if getattr(served, name)] == ["model_url"]
        (endpoint,) = {served.endpoint(role) for role in ("explorer", "refiner", "reflector", "captioning")}
        assert (endpoint.url, endpoint.model) == (f"http://127.0.0.1:{served.model_url.port}/v1", NAME)
        assert (served.model_max_images, served.model_timeout) == (2, 1800)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name)
def test_the_server_ends_with_its_owner(smolvlm, tmp_path, ending):
    with command.start("-c", SERVE, program=sys.executable, home=tmp_path, **smolvlm) as owner:
        assert owner.stdout.readline() == "ready\n"
        server = server_of(owner.pid)
        processes = [server, *server.children()]
        owner.send_signal(ending)
        assert_ended(processes)


def test_a_failed_start_shows_its_cause(tmp_path):
    for name in ("broken.gguf", "mmproj.gguf"):
        (tmp_path / name).write_text("<html>")
    cause = r"^llama.cpp could not start .*broken.gguf: .*invalid magic characters.*$"
    with pytest.raises(ModelError, match=cause), serve_local_model(Settings(local_model_repository=str(tmp_path))):
        pass


def test_a_server_that_is_killed_is_reported_as_such(smolvlm):
    def lose_the_server():
        server_of().kill()
        raise ModelUnavailableError("model_unavailable", "No reply.")

    with pytest.raises(ModelError, match="lack of memory"), serve_local_model(Settings(**smolvlm)):
        lose_the_server()

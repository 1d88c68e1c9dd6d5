import base64
import shutil
import socket
import sys
import time
from urllib.parse import urlsplit

import pytest

from pagehound.doctor import endpoints, machine, servers
from pagehound.local import blocking
from pagehound.stack import running_environment
from pagehound.stack.ports import free_port
from pagehound_core.servers.s3 import S3Store
from pagehound_core.servers.settings import ServerSettings
from pagehound_core.settings import Settings
from tests.support.command import run, start
from tests.support.deployment import eventually
from tests.support.scripted_model import ScriptedModel, calls, fails, says


def failures(findings):
    return [finding.text for finding in findings if finding.verdict == "FAIL"]


def lines(done, verdict):
    return [line.split(maxsplit=1)[1] for line in done.stdout.splitlines() if line.startswith(verdict)]


def subjects(done, verdict):
    return [line.partition(":")[0] for line in lines(done, verdict)]


@pytest.fixture(scope="module")
def capable():
    """Replies for a model that does all it is asked, but for the abilities that it lacks."""
    from rapidocr import RapidOCR

    ocr = RapidOCR(params={"Global.log_level": "critical", "Global.use_cls": False})

    def script(model, *lacks):
        def reply(request):
            if request.images and "images" not in lacks:
                return says(" ".join(ocr(base64.b64decode(request.images[0].partition(",")[2])).txts))
            if request.body.get("tools") and "tools" not in lacks:
                return calls(("read_page", {"page": 7}))
            if "response_format" in request.body and "schemas" not in lacks:
                properties = request.body["response_format"]["json_schema"]["schema"]["properties"]
                return says({name: schema["enum"][0] for name, schema in properties.items()})
            return says({"word": "Hello, 12345"})

        model.script(other=[reply])

    return script


@pytest.fixture(scope="module")
def stack_home(tmp_path_factory):
    """A local stack that lacks one worker."""
    home = tmp_path_factory.mktemp("stack")
    try:
        done = run("up", "--detach", "--port", free_port(), "--scale", "captioning=0", home=home)
        assert done.returncode == 0, done.stderr
        yield home
    finally:
        run("down", home=home)


@pytest.fixture
def stack(stack_home):
    variables = running_environment(Settings(home=stack_home))
    return {name.removeprefix("PAGEHOUND_").lower(): value for name, value in variables.items()}


def server_settings(stack, **changes):
    return ServerSettings(**{name: stack[name] for name in stack if name in ServerSettings.model_fields} | changes)


def test_the_base_install_with_nothing_configured_passes_with_notes(tmp_path):
    server_extra = ["celery", "fastapi", "kombu", "minio", "pika", "psutil", "psycopg", "rattler"]
    program = f"import sys; sys.modules.update(dict.fromkeys({server_extra})); import pagehound.cli.main as m; m.main()"
    done = run("-c", program, "doctor", home=tmp_path, program=sys.executable)
    assert done.returncode == 0, done.stdout + done.stderr
    assert subjects(done, "ok") == ["home", "parser", "OCR", "CPU models"]
    assert subjects(done, "note") == ["services", "model"]


def test_a_bad_setting_is_a_failed_check(tmp_path):
    done = run("doctor", home=tmp_path, model_url="not a url")
    assert done.returncode == 1
    assert "PAGEHOUND_MODEL_URL" in lines(done, "FAIL")[0]


async def test_a_home_that_is_a_file_and_a_parser_without_time(tmp_path):
    (tmp_path / "file").touch()
    home, parser = failures(await machine.examine(Settings(home=tmp_path / "file", parser_seconds=0.001)))
    assert "PAGEHOUND_HOME" in home
    assert "PAGEHOUND_PARSER_SECONDS" in parser


async def test_a_full_disk(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=5_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    assert "only 5 MB free" in failures(await machine.examine(Settings(home=tmp_path, parser_seconds=0.001)))[0]


async def test_an_endpoint_that_roles_share_is_checked_once(model, capable):
    capable(model)
    findings = await endpoints.examine(Settings(model_url=model.url))
    assert [finding.verdict for finding in findings] == ["ok"] * 4
    assert len(model.requests) == 4


@pytest.mark.parametrize(
    ("lack", "advice"), [("images", "vision model"), ("tools", "--tool-call-parser"), ("schemas", "response_format")]
)
async def test_a_model_that_silently_lacks_an_ability_fails_that_check_alone(model, capable, lack, advice):
    capable(model, lack)
    (failure,) = failures(await endpoints.examine(Settings(model_url=model.url)))
    assert advice in failure


async def test_a_role_is_not_failed_for_what_it_does_not_use(model, capable):
    with ScriptedModel() as text_only:
        capable(model)
        capable(text_only, "images", "tools")
        findings = await endpoints.examine(Settings(model_url=model.url, refiner_model_url=text_only.url))
    assert [each.verdict for each in findings if each.subject == "model (refiner)"] == ["ok", "note", "note", "ok"]


async def test_silent_servers_are_given_up_on_quickly():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        settings = ServerSettings(
            database_url=f"postgresql://user:secret@{address}/pagehound",
            broker_url=f"amqp://user:secret@{address}/%2F",
            s3_url=f"http://{address}",
            s3_access_key="access",
            s3_secret_key="secret",
            model_url=f"http://{address}/v1",
            model_timeout=1,
        )
        started = time.monotonic()
        assert len(failures(await servers.examine(settings) + await endpoints.examine(settings))) == 4
        assert time.monotonic() - started < 25


def test_outages_say_what_to_check_and_show_no_secret(model, tmp_path):
    model.script(other=[fails(400, "the key hush-model is malformed")])
    closed = f"127.0.0.1:{free_port()}"
    done = run(
        "doctor",
        home=tmp_path,
        database_url=f"postgresql://user:hush-database@{closed}/pagehound",
        broker_url=f"amqp://user:hush-broker@{closed}/%2F",
        s3_url=f"http://{closed}",
        s3_access_key="hush-access",
        s3_secret_key="hush-secret",
        model_url=model.url,
        model_api_key="hush-model",
    )
    assert done.returncode == 1
    advice = ["PAGEHOUND_DATABASE_URL", "PAGEHOUND_BROKER_URL", "PAGEHOUND_S3_URL", "the key *** is malformed"]
    assert all(words in line for words, line in zip(advice, lines(done, "FAIL"), strict=True))
    assert "hush" not in done.stdout
    assert "hush" not in done.stderr
    assert "Traceback" not in done.stderr


def test_the_local_stack_is_found_and_passes_once_its_missing_worker_starts(stack_home, stack, tmp_path):
    done = run("doctor", home=stack_home)
    assert done.returncode == 1
    assert lines(done, "FAIL") == [
        "RabbitMQ: No worker takes the steps of captioning: run `pagehound serve captioning`."
    ]
    assert {"Postgres", "bucket"} <= set(subjects(done, "ok"))

    with start("serve", "captioning", home=tmp_path, **stack) as worker:
        try:
            eventually(lambda: not failures(blocking(servers.examine)(server_settings(stack))), 120)
        finally:
            worker.kill()
    assert blocking(S3Store(server_settings(stack)).keys)("") == []


async def test_servers_that_are_unprepared_or_unsafe(stack):
    empty_database = urlsplit(stack["database_url"])._replace(path="/postgres").geturl()
    postgres, _, bucket = await servers.examine(server_settings(stack, database_url=empty_database, s3_bucket="other"))
    assert ["run `pagehound migrate`" in text for text in failures([postgres, bucket])] == [True, True]

    wrong = server_settings(stack, database_url=stack["database_admin_url"], s3_secret_key="not the secret")
    postgres, _, bucket = await servers.examine(wrong)
    assert "can bypass row-level security" in failures([postgres])[0]
    assert "PAGEHOUND_S3_SECRET_KEY" in failures([bucket])[0]

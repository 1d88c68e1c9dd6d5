"""docker-compose.yml, as far as it can be checked without a container engine."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pagehound.stack import conda
from pagehound.stack.ports import free_port
from pagehound.stack.servers import Servers
from pagehound_core.roles import ROLES
from pagehound_core.servers.settings import AdminSettings
from tests.support.deployment import Api, eventually
from tests.support.otlp import Collector
from tests.support.pdfs import write_pdf

ROOT = Path(__file__).parents[2]
SET_UPS = sorted(path.name for path in (ROOT / "deploy" / "profiles").iterdir())
SECRETS = ["POSTGRES_OWNER_PASSWORD", "POSTGRES_APP_PASSWORD", "RABBITMQ_PASSWORD", "S3_ACCESS_KEY", "S3_SECRET_KEY"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy, so that a developer's own .env and settings play no part."""
    folder = tmp_path_factory.mktemp("compose")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    shutil.copytree(ROOT / "deploy", folder / "deploy", ignore=shutil.ignore_patterns("settings.env"))
    subprocess.run([folder / "deploy" / "make-secrets.sh"], check=True)
    return folder


@pytest.fixture(scope="module")
def config(project, settings):
    program = conda.install(["docker-compose"], settings.downloads / "conda" / "compose") / "docker-compose"

    def run(*options, **variables):
        command = [program, *options, "config", "--format=json"]
        return subprocess.run(command, cwd=project, env={"HOME": project} | variables, capture_output=True, text=True)

    return run


def services_of(done):
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def test_secrets_are_private_distinct_and_never_replaced(project):
    written = (project / ".env").read_text()
    values = dict(line.split("=") for line in written.splitlines())
    assert list(values) == SECRETS
    assert len({value for value in values.values() if len(value) >= 20}) == len(SECRETS)
    assert (project / ".env").stat().st_mode & 0o777 == 0o600
    assert subprocess.run([project / "deploy" / "make-secrets.sh"]).returncode == 1
    assert (project / ".env").read_text() == written


@pytest.mark.parametrize("secret", SECRETS)
def test_a_missing_secret_is_refused(config, secret):
    done = config(**{secret: ""})
    assert done.returncode != 0
    assert secret in done.stderr
    assert "make-secrets.sh" in done.stderr


def test_every_container_is_unprivileged_pinned_checked_and_private(config):
    for name, service in services_of(config("--profile=*")).items():
        assert service["user"].partition(":")[0] not in ("0", "root", ""), name
        assert name == "migrate" or service["healthcheck"]["test"], name
        assert all(port["host_ip"] == "127.0.0.1" for port in service.get("ports", [])), name
        if build := service.get("build"):
            dockerfile = Path(build["context"], build["dockerfile"]).read_text()
            stages = re.findall(r"^FROM \S+ AS (\w+)", dockerfile, re.MULTILINE)
            assert build.get("target") in (stages or [None]), name
            images = set(re.findall(r"(?:^FROM |from=)([^\s,]+)", dockerfile, re.MULTILINE)) - set(stages)
        else:
            images = [service["image"]]
        assert all(re.search(r":(v?\d+\.\d+\.\d+|RELEASE\.\d{4})", image) for image in images), name


def test_the_servers_expect_the_credentials_that_pagehound_gives_and_only_migrate_is_the_owner(config):
    variables = {name: service.get("environment", {}) for name, service in services_of(config()).items()}
    ours, postgres, rabbitmq, minio = (variables[name] for name in ("migrate", "postgres", "rabbitmq", "minio"))
    owner = "postgresql://{POSTGRES_USER}:{POSTGRES_PASSWORD}@postgres:5432/{POSTGRES_DB}".format(**postgres)
    assert ours["PAGEHOUND_DATABASE_ADMIN_URL"] == owner
    # The migration creates the vector extension, which takes the image's superuser and an image that has it.
    assert services_of(config())["postgres"]["image"].startswith("pgvector/pgvector:")
    broker = "amqp://{RABBITMQ_DEFAULT_USER}:{RABBITMQ_DEFAULT_PASS}@rabbitmq:5672/%2F".format(**rabbitmq)
    assert ours["PAGEHOUND_BROKER_URL"] == broker
    assert ours["PAGEHOUND_S3_ACCESS_KEY"] == minio["MINIO_ROOT_USER"]
    assert ours["PAGEHOUND_S3_SECRET_KEY"] == minio["MINIO_ROOT_PASSWORD"]
    knowing = {name for name in variables if postgres["POSTGRES_PASSWORD"] in str(variables[name])}
    assert knowing == {"migrate", "postgres"}
    known = {f"PAGEHOUND_{name.upper()}" for name in AdminSettings.model_fields}
    assert {name for name in ours if name.startswith("PAGEHOUND_")} <= known


def test_webhook_and_trace_settings_reach_the_roles(config):
    given = {
        "PAGEHOUND_WEBHOOK_NETWORKS": "10.1.0.0/16",
        "PAGEHOUND_WEBHOOK_SECONDS": "5",
        "PAGEHOUND_WEBHOOKS_PER_TENANT": "0",
        "PAGEHOUND_TRACE_URL": "https://traces.example.com/{trace_id}",
    }
    services = services_of(config(**given))
    assert all(given.items() <= services[role]["environment"].items() for role in ("api", "dispatcher"))
    by_default = services_of(config(TRACES_PORT="9999"))["api"]["environment"]
    assert by_default["PAGEHOUND_TRACE_URL"] == "http://127.0.0.1:9999/trace/{trace_id}"


@pytest.mark.parametrize("set_up", SET_UPS)
def test_a_gpu_set_up_starts_exactly_the_model_servers_that_it_points_at(config, set_up):
    services = services_of(config("--env-file=.env", f"--env-file=deploy/profiles/{set_up}"))
    variables, used = services["ingestion"]["environment"], set()
    for url, model in [
        ("MODEL_URL", "MODEL"),
        ("CAPTIONING_MODEL_URL", "CAPTIONING_MODEL"),
        ("EMBEDDING_URL", "EMBEDDING_MODEL"),
        ("VISUAL_URL", "VISUAL_MODEL"),
        ("LAYOUT_URL", None),
    ]:
        if host := urlsplit(variables[f"PAGEHOUND_{url}"]).hostname:
            used.add(host)
            assert not model or services[host]["command"][0] == variables[f"PAGEHOUND_{model}"]
    assert used == {name for name, service in services.items() if "profiles" in service}
    gpus = {
        gpu
        for name in used
        for gpu in services[name]["deploy"]["resources"]["reservations"]["devices"][0]["device_ids"]
    }
    assert gpus == set(map(str, range({"one": 1, "two": 2, "six": 6}[set_up[:3]])))


class Container:
    """A service as a process. Only its host names, ports, credentials and folders are replaced."""

    def __init__(self, name, service, addresses, folder):
        given = service["environment"]
        assert given["PAGEHOUND_HOST"] == "0.0.0.0"
        self.ports = {given[variable]: str(free_port()) for variable in ("PAGEHOUND_PORT", "PAGEHOUND_HEALTH_PORT")}
        local = addresses | {"PAGEHOUND_HOST": "127.0.0.1", "PAGEHOUND_HOME": str(folder / name)}
        replaced = {variable: local.get(variable, self.ports.get(value, value)) for variable, value in given.items()}
        # What is needed to download the CPU models here, where they are not cached yet.
        inherited = {variable: value for variable, value in os.environ.items() if re.match("HF_|SSL_", variable)}
        self.variables = inherited | replaced | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}
        self.service, self.log = service, folder / f"{name}.log"
        self.entry_point = json.loads(re.search("^ENTRYPOINT (.*)", (ROOT / "deploy/Dockerfile").read_text(), re.M)[1])

    def run(self, *arguments):
        done = subprocess.run([*self.entry_point, *arguments], env=self.variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def __enter__(self):
        with self.log.open("w") as log:
            command = [*self.entry_point, *self.service["command"]]
            self.process = subprocess.Popen(command, env=self.variables, stderr=log, start_new_session=True)
        return self

    def __exit__(self, *error):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def passes_health_check(self):
        _, *command, url = self.service["healthcheck"]["test"]
        port = str(urlsplit(url).port)
        command.append(url.replace(port, self.ports[port]))
        return subprocess.run(command, env=self.variables, capture_output=True).returncode == 0

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.passes_health_check()


def test_the_containers_commands_give_a_cited_answer(config, settings, tmp_path):
    services = services_of(config())
    with ExitStack() as running:
        # Servers of their own: on a shared broker, these workers would take other tests' messages.
        servers = running.enter_context(Servers(tmp_path / "servers", settings.downloads))
        collector = running.enter_context(Collector())
        addresses = servers.environment | {
            "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url,
            "PAGEHOUND_DOWNLOADS": str(settings.downloads),
            "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache" / "huggingface")),
        }
        migrate, *roles = (Container(name, services[name], addresses, tmp_path) for name in ("migrate", *ROLES))
        assert not any(role.passes_health_check() for role in roles)
        migrate.run(*migrate.service["command"])
        for role in roles:
            running.enter_context(role)
        key = migrate.run("keys", "create", "--tenant", "acme")
        for role in roles:
            eventually(role.is_up, 180)

        port = roles[ROLES.index("api")].ports[str(services["api"]["ports"][0]["target"])]
        headers = {"Authorization": f"Bearer {key}"}
        api = running.enter_context(Api(base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=180))
        note = write_pdf(tmp_path / "note.pdf", ["Anglers need a permit.", "The Wren Hollow dam opened in 1932."])
        question = api.ask("When did the Wren Hollow dam open?", api.add(note))

        assert "1932" in question["result"]["answer"]
        assert question["result"]["citations"][0]["page"] == 2
        eventually(lambda: collector.trace(question["trace_id"]))

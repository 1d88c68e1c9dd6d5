"""Pagehound's roles as real processes on real servers, with the means to disturb them."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from uuid import uuid4

import httpx2
import psycopg
from psycopg.rows import dict_row

from pagehound import Settings
from pagehound.local import blocking
from pagehound.stack.ports import free_port
from pagehound.stack.servers import Servers
from pagehound_core.jobs.keys import create_key
from pagehound_core.jobs.schema import as_owner
from pagehound_core.roles import ROLES
from pagehound_core.servers.s3 import S3Store
from pagehound_core.servers.settings import AdminSettings
from tests.support.scripted_model import ScriptedModel


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"not true within {seconds} s"
        time.sleep(0.05)
    return value


class Api(httpx2.Client):
    @property
    def key(self):
        return self.headers["authorization"].split()[1]

    def upload(self, file, name=None, headers=None, **fields):
        data = file if isinstance(file, bytes) else Path(file).read_bytes()
        files = {"file": (name or getattr(file, "name", "upload.pdf"), data)}
        return self.post("/v1/documents", files=files, data=fields, headers=headers)

    def add(self, file, **fields):
        """Uploads, and gives the document once it has been read."""
        identifier = self.upload(file, **fields).raise_for_status().json()["id"]
        return self.get(f"/v1/documents/{identifier}", params={"wait": 120}).raise_for_status().json()

    def submit(self, question, *documents, **options):
        body = {"question": question, "document_ids": [document["id"] for document in documents], **options}
        return self.post("/v1/questions", json=body).raise_for_status().json()

    def finished(self, question):
        return self.get(f"/v1/questions/{question['id']}", params={"wait": 120}).raise_for_status().json()

    def ask(self, question, *documents, **options):
        return self.finished(self.submit(question, *documents, **options))


class Deployment:
    def __init__(self, servers, folder, **variables):
        self.servers = servers
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = servers.environment | {"PAGEHOUND_PORT": str(self.port)} | variables
        self.processes = {role: [] for role in ROLES}
        self.health_urls = {}

    @property
    def settings(self):
        prefixed = {name: value for name, value in self.environment.items() if name.startswith("PAGEHOUND_")}
        fields = {name.removeprefix("PAGEHOUND_").lower(): value for name, value in prefixed.items()}
        return AdminSettings(**fields | {"home": self.folder})

    @property
    def server_variables(self):
        return {name.removeprefix("PAGEHOUND_").lower(): value for name, value in self.servers.environment.items()}

    def __enter__(self):
        self.command("migrate")
        try:
            self.wait_until_healthy(*map(self.launch, ROLES))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for role in ROLES:
            self.kill(role)

    def command(self, *arguments):
        command = [sys.executable, "-m", "pagehound", *arguments]
        environment = os.environ | self.environment | {"PAGEHOUND_HOME": str(self.folder)}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def role_environment(self, role):
        """Each process has a home of its own, and none has the owner's password."""
        health_port = free_port()
        own = {
            "PAGEHOUND_HOME": str(self.folder / f"{role}-{health_port}"),
            "PAGEHOUND_HEALTH_PORT": str(health_port),
            "PAGEHOUND_DATABASE_ADMIN_URL": "",
        }
        return os.environ | self.environment | own

    def launch(self, role, **variables):
        environment = self.role_environment(role) | variables
        health_port = environment["PAGEHOUND_HEALTH_PORT"]
        with (self.folder / f"{role}.log").open("a") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "pagehound", "serve", role],
                env=environment,
                stdout=subprocess.DEVNULL,
                stderr=log,
                start_new_session=True,
            )
        self.processes[role].append(process)
        self.health_urls[process] = f"http://127.0.0.1:{self.port if role == 'api' else health_port}/healthz"
        return process

    def wait_until_healthy(self, *processes):
        def healthy(process):
            assert process.poll() is None, self.log(process.args[-1])
            try:
                return httpx2.get(self.health_urls[process]).is_success
            except httpx2.TransportError:
                return False

        for process in processes:
            eventually(lambda process=process: healthy(process), 120)

    def start(self, role, **variables):
        process = self.launch(role, **variables)
        self.wait_until_healthy(process)
        return process

    def kill(self, role):
        while self.processes[role]:
            process = self.processes[role].pop()
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def log(self, role):
        return (self.folder / f"{role}.log").read_text()

    def log_lines(self, message):
        lines = [json.loads(line) for role in ROLES for line in self.log(role).splitlines() if message in line]
        return [line | {"time": datetime.fromisoformat(line["time"]).timestamp()} for line in lines]

    def steps_begun(self):
        return self.log_lines("Step begun.")

    def api(self, key):
        return Api(base_url=self.url, headers={"Authorization": f"Bearer {key}"}, timeout=180)

    def new_tenant(self):
        return self.new_key(f"tenant-{uuid4()}", scopes=["admin"])

    def new_key(self, tenant, **options):
        async def create():
            async with as_owner(self.settings) as owner:
                return await create_key(owner, tenant, **options)

        api = self.api(blocking(create)())
        api.tenant = tenant
        return api

    def as_owner(self):
        """The owner sees every tenant."""
        return psycopg.connect(self.environment["PAGEHOUND_DATABASE_ADMIN_URL"], row_factory=dict_row, autocommit=True)

    def sql(self, query, *values):
        with self.as_owner() as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    def break_claims(self, replacements):
        """To show that a check can fail."""
        [row] = self.sql("SELECT pg_get_functiondef('claim_step'::regproc) AS source")
        for old, new in replacements.items():
            assert old in row["source"]
            row["source"] = row["source"].replace(old, new)
        self.sql(row["source"])

    def objects(self, prefix=""):
        return blocking(S3Store(self.settings).keys)(prefix)


@contextmanager
def scripted_deployment(**variables):
    """Fresh servers and roles that run the text pass alone, and the scripted endpoint that they call."""
    with tempfile.TemporaryDirectory(prefix="pagehound-") as folder, ScriptedModel() as endpoint:
        own = {"PAGEHOUND_MODEL_URL": endpoint.url, "PAGEHOUND_LAYOUT": "off", "PAGEHOUND_CAPTIONS": "off"}
        with (
            Servers(Path(folder), Settings().downloads) as servers,
            Deployment(servers, folder, **own | variables) as deployment,
        ):
            yield deployment, endpoint

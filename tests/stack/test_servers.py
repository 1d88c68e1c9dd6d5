import ipaddress
import json
import os
import stat
import time
from urllib.parse import urlsplit

import kombu
import psutil
import psycopg
import pytest
from amqp.exceptions import AccessRefused
from minio import Minio, S3Error

from pagehound.stack.servers import Servers
from pagehound_core.errors import PagehoundError
from pagehound_core.settings import Settings


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    private = tmp_path_factory.mktemp("private")
    private.chmod(0o700)
    return private / ("a long name with spaces, é " * 5).strip()


@pytest.fixture(scope="module")
def servers(home):
    with Servers(home, Settings().downloads) as running:
        yield running


def database(servers, **options):
    return psycopg.connect(servers.environment["PAGEHOUND_DATABASE_ADMIN_URL"], autocommit=True, **options)


def broker(servers):
    return kombu.Connection(servers.environment["PAGEHOUND_BROKER_URL"], transport_options={"confirm_publish": True})


def objects(servers, keys=None):
    variables = servers.environment
    access, secret = keys or (variables["PAGEHOUND_S3_ACCESS_KEY"], variables["PAGEHOUND_S3_SECRET_KEY"])
    return Minio(urlsplit(variables["PAGEHOUND_S3_URL"]).netloc, access_key=access, secret_key=secret, secure=False)


def test_only_loopback_is_listened_on(servers, home):
    pids = [json.loads(file.read_text())["pid"] for file in (home / "stack/processes").iterdir()]
    assert len(pids) == 4
    for pid in pids:
        hosts = [link.laddr.ip for link in psutil.Process(pid).net_connections() if link.status == "LISTEN"]
        assert hosts
        assert all(ipaddress.ip_address(host).is_loopback for host in hosts)


def test_default_passwords_are_refused(servers):
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        database(servers, password="postgres")
    with database(servers) as owner:
        assert owner.execute("SELECT DISTINCT auth_method FROM pg_hba_file_rules").fetchall() == [("scram-sha-256",)]
    port = urlsplit(servers.environment["PAGEHOUND_BROKER_URL"]).port
    with pytest.raises(AccessRefused), kombu.Connection(f"amqp://guest:guest@127.0.0.1:{port}") as guest:
        guest.connect()
    with pytest.raises(S3Error, match="InvalidAccessKeyId"):
        objects(servers, ("minioadmin", "minioadmin")).list_buckets()


def test_secrets_are_private_and_no_outer_folder_is_opened_up(servers, home):
    assert stat.S_IMODE((home / "stack/secrets.json").stat().st_mode) == 0o600
    assert stat.S_IMODE((home / "stack").stat().st_mode) == 0o700
    assert stat.S_IMODE(home.parent.stat().st_mode) == 0o700
    secrets = json.loads((home / "stack/secrets.json").read_text()).values()
    # Any user can read a command line.
    visible = " ".join(word for child in psutil.Process().children() for word in child.cmdline())
    visible += "".join(log.read_text() for log in (home / "stack/logs").iterdir())
    assert not [secret for secret in secrets if secret[:20] in visible]


def test_a_second_user_of_the_home_is_refused_and_harms_nothing(servers, home):
    with pytest.raises(PagehoundError, match="Another process"), Servers(home, Settings().downloads):
        pass
    assert all(server.child.alive for server in servers.running.values())


def test_data_survives_a_crash_of_each_server(servers):
    with database(servers) as owner:
        owner.execute("CREATE EXTENSION vector; CREATE TABLE kept AS SELECT '[1,2]'::vector AS value")
        assert owner.execute("SHOW fsync").fetchone() == ("on",)
    objects(servers).make_bucket("kept")
    queue = kombu.Queue("kept", queue_arguments={"x-queue-type": "quorum"})
    with broker(servers) as connection:
        connection.Producer().publish("hello", routing_key="kept", declare=[queue])
    # RabbitMQ saves a new quorum queue's name lazily, and loses the queue if killed before that.
    time.sleep(3)

    for name in servers.running:
        servers.kill(name)
    with pytest.raises(psycopg.OperationalError):
        database(servers)
    for name in servers.running:
        servers.start(name)

    with database(servers) as owner:
        assert owner.execute("SELECT value::text FROM kept").fetchall() == [("[1,2]",)]
    assert objects(servers).bucket_exists("kept")
    with broker(servers) as connection:
        assert connection.SimpleQueue(queue).get(timeout=60).payload == "hello"


def test_postgres_starts_where_user_namespaces_are_refused(tmp_path, monkeypatch):
    """Only root needs a namespace. For any other user, this shows that none is asked for."""
    refusing = tmp_path / "bin/unshare"
    refusing.parent.mkdir()
    refusing.write_text("#!/bin/sh\nexit 1\n")
    refusing.chmod(0o755)
    monkeypatch.setenv("PATH", f"{refusing.parent}{os.pathsep}{os.environ['PATH']}")
    with Servers(tmp_path / "home", Settings().downloads, ["postgres"]) as alone, database(alone) as owner:
        (backend,) = owner.execute("SELECT pg_backend_pid()").fetchone()
        assert psutil.Process(backend).uids().real != 0
    assert not psutil.pid_exists(backend)

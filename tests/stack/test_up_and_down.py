import http.client
import ipaddress
import json
import signal
import socket
import time
from contextlib import closing

import psutil
import psycopg
import pytest

from pagehound.stack import running_environment
from pagehound.stack.ports import free_port
from pagehound.stack.records import wait_for_exit
from pagehound_core.roles import ROLES
from pagehound_core.settings import Settings
from tests.support.command import finish, run, start

# Most tests need few roles, and each takes seconds to import.
FEW_ROLES = [word for role in ROLES if role not in ("api", "dispatcher") for word in ("--scale", f"{role}=0")]


@pytest.fixture
def home(tmp_path):
    yield tmp_path / "my home"
    run("down", home=tmp_path / "my home")


def up(home, *options, **variables):
    done = run("up", "--detach", "--port", free_port(), *options, home=home, **variables)
    assert done.returncode == 0, done.stderr
    return done.stdout


def status(home):
    return json.loads(run("status", "--json", home=home).stdout)


def pids(home, role):
    return [process["pid"] for process in status(home)["processes"] if process["role"] == role]


def family(home):
    supervisor = psutil.Process(status(home)["supervisor_pid"])
    return [supervisor, *supervisor.children(recursive=True)]


def kill_supervisor(home):
    supervisor, *abandoned = family(home)
    supervisor.kill()
    wait_for_exit([supervisor], 10)
    assert status(home)["state"] == "abandoned"
    return abandoned


def leftovers(home):
    """Found without the stack's own records: servers work in the home, and roles are told of it."""
    return [
        process
        for process in psutil.process_iter(["cwd", "environ"])
        if str(home) in (process.info["cwd"] or "")
        or (process.info["environ"] or {}).get("PAGEHOUND_HOME") == str(home)
    ]


def call(home, *request, **options):
    with closing(http.client.HTTPConnection(status(home)["url"].removeprefix("http://"), timeout=30)) as api:
        api.request(*request, **options)
        return api.getresponse().status


def list_documents(home, key):
    return call(home, "GET", "/v1/documents", headers={"Authorization": f"Bearer {key}"})


def sign_in_with(home, link):
    body = json.dumps({"credential": link.partition("/#signin=")[2]})
    return call(home, "POST", "/session", body, headers={"Content-Type": "application/json"})


def eventually(check):
    deadline = time.monotonic() + 120
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_the_life_of_a_stack(home):
    printed = up(home, "--scale", "explorer=2", "--scale", "captioning=0")
    (url, key, sign_in), before = (line.split()[-1] for line in printed.splitlines()), status(home)
    assert url == before["url"]
    assert [sign_in_with(home, sign_in) for _ in range(2)] == [200, 401]
    assert list_documents(home, key) == 200
    assert list_documents(home, key[:-4]) == 401
    expected = [*(set(ROLES) - {"captioning"}), "explorer", "postgres", "rabbitmq", "epmd", "minio"]
    assert sorted(process["role"] for process in before["processes"]) == sorted(expected)

    links = [link for process in family(home) for link in process.net_connections() if link.status == "LISTEN"]
    assert len(links) >= len(expected)
    assert all(ipaddress.ip_address(link.laddr.ip).is_loopback for link in links)
    owner_url = running_environment(Settings(home=home))["PAGEHOUND_DATABASE_ADMIN_URL"]
    for process in before["processes"]:
        assert owner_url not in psutil.Process(process["pid"]).environ().values()

    ready, invitation = up(home).splitlines()
    assert ready == f"Pagehound is ready at {url}"
    assert sign_in_with(home, invitation.split()[-1]) == 200
    assert status(home) == before

    for role in ("refiner", "minio"):
        (pid,) = pids(home, role)
        psutil.Process(pid).kill()
        eventually(lambda: pids(home, role) not in ([], [pid]))  # noqa: B023

    processes = family(home)
    assert run("down", home=home).returncode == 0
    assert wait_for_exit(processes, 0)
    assert leftovers(home) == []
    assert running_environment(Settings(home=home)) == {}
    assert not [file for file in home.rglob("*") if file.is_file() and key.encode() in file.read_bytes()]

    assert "Key" not in up(home, *FEW_ROLES)
    assert list_documents(home, key) == 200

    abandoned = kill_supervisor(home)
    assert run("down", home=home).stderr == "Stopped.\n"
    assert wait_for_exit(abandoned, 0)
    assert leftovers(home) == []


def test_up_clears_up_after_a_killed_supervisor_and_ctrl_c_stops_everything(home):
    up(home, *FEW_ROLES)
    port = status(home)["url"].rpartition(":")[2]
    abandoned = kill_supervisor(home)

    foreground = start("up", "--port", port, *FEW_ROLES, home=home)
    assert "ready at" in foreground.stdout.readline()
    assert wait_for_exit(abandoned, 0)
    # An open connection must not hold Postgres up.
    with closing(psycopg.connect(running_environment(Settings(home=home))["PAGEHOUND_DATABASE_URL"])):
        foreground.send_signal(signal.SIGINT)
        assert finish(foreground).returncode == 0
    assert leftovers(home) == []


def test_ctrl_c_during_a_detached_start_stops_everything(home):
    starting = start("up", "--detach", "--port", free_port(), home=home)
    eventually(lambda: pids(home, "rabbitmq"))
    starting.send_signal(signal.SIGINT)
    assert finish(starting).returncode == 1
    assert leftovers(home) == []


def test_a_given_server_is_not_started_and_a_failed_start_leaves_nothing(home):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        broker = f"amqp://user:secret@127.0.0.1:{refusing.getsockname()[1]}"
        done = run("up", "--detach", "--port", free_port(), home=home, broker_url=broker)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("pagehound: migrate failed")
    assert (home / "stack/postgres").exists()
    assert not (home / "stack/rabbitmq").exists()
    assert leftovers(home) == []


def test_a_port_in_use_is_one_line(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("up", "--detach", "--port", port, home=home)
    assert (done.returncode, done.stderr) == (2, f"pagehound: Port {port} is in use: choose another with --port.\n")


@pytest.mark.parametrize("scale", ["explorer", "explorer=-1", "wizard=2", "api=2"])
def test_a_bad_scale_is_one_line(tmp_path, scale):
    done = run("up", "--scale", scale, home=tmp_path)
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"pagehound: --scale {scale}: ")


def test_half_the_settings_of_a_server_is_one_line(tmp_path):
    done = run("up", home=tmp_path, database_url="postgresql://unused")
    assert done.returncode == 2
    assert done.stderr == "pagehound: PAGEHOUND_DATABASE_URL is set: set PAGEHOUND_DATABASE_ADMIN_URL too.\n"


def test_status_and_down_with_nothing_running(home):
    assert status(home) == {"state": "stopped", "url": None, "supervisor_pid": None, "processes": []}
    done = run("down", home=home)
    assert (done.returncode, done.stderr) == (0, "Nothing was running.\n")
    assert not home.exists()

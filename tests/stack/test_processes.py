import re
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest

from pagehound.stack.child import Child, stop, wait_until_ready
from pagehound.stack.folder import StackFolder
from pagehound.stack.logs import MAX_LOG_BYTES, trim_logs
from pagehound.stack.records import Record, end, start_time, wait_for_exit
from pagehound.stack.restarts import Restarter
from pagehound_core.errors import PagehoundError

SLEEP = "import time; time.sleep(60)"


@pytest.fixture
def folder(tmp_path):
    made = StackFolder(tmp_path)
    made.create()
    return made


def python(code, folder, **options):
    return Child("sample", [sys.executable, "-c", code], {}, folder, **options)


def test_a_reused_pid_is_left_alone(folder):
    with subprocess.Popen([sys.executable, "-c", SLEEP]) as bystander:
        same = Record("api", "api", "mark", pid=bystander.pid, started=start_time(bystander.pid))
        end([replace(same, started=same.started - 5)], folder)
        assert bystander.poll() is None
        end([same], folder)
        assert bystander.poll() is not None


def test_an_orphan_in_a_session_of_its_own_is_ended(folder):
    code = "import subprocess; print(subprocess.Popen(['/bin/sleep', '60'], start_new_session=True).pid)"
    parent = python(code, folder)
    parent.launch()
    while parent.alive:
        time.sleep(0.02)
    orphan = psutil.Process(int(parent.log.read_text()))
    stop([parent])
    assert wait_for_exit([orphan], 0)


def test_a_process_that_ignores_the_request_to_stop_is_killed(folder):
    code = f"import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); print('deaf', flush=True); {SLEEP}"
    deaf = python(code, folder, is_ready=lambda: "deaf" in deaf.log.read_text(), grace_seconds=0.2)
    deaf.launch()
    wait_until_ready([deaf])
    stop([deaf])
    assert not deaf.alive


def test_a_failed_start_quotes_the_log(folder):
    broken = python("raise SystemExit('no such bucket')", folder, is_ready=lambda: False)
    broken.launch()
    with pytest.raises(PagehoundError, match="sample stopped while starting: no such bucket"):
        wait_until_ready([broken])


def test_restarts_back_off(folder):
    crashing, lines = python("raise SystemExit(3)", folder), []
    crashing.launch()
    restarter = Restarter(crashing, crashing.launch, lines.append)
    began = time.monotonic()
    while len(lines) < 3:
        restarter.check()
        time.sleep(0.02)
    assert re.findall(r"status 3; restart in (\S+) s", " ".join(lines)) == ["0.5", "1", "2"]
    assert time.monotonic() - began >= 1.5


def test_a_full_log_is_cut_while_its_writer_carries_on(folder):
    log = folder.logs / "api.log"
    with log.open("ab", buffering=0) as writer:
        writer.write(b"an old line\n" * (MAX_LOG_BYTES // 8) + b"the newest line\n")
        trim_logs(folder.logs)
        writer.write(b"the next line\n")
    assert log.read_bytes() == b"the next line\n"
    older = (folder.logs / "api.log.1").read_bytes()
    assert len(older) <= MAX_LOG_BYTES
    assert older.startswith(b"an old line\n")
    assert older.endswith(b"the newest line\n")

"""Cuts a host of workers off mid-step. Usage, as root: python -m tests.partition.run [--without-fencing]"""

import argparse
import json
import os
import re
import shutil
import signal
import sys
import threading
import time
from collections import Counter

from pagehound_core.roles import WORKER_ROLES
from tests.partition.hosts import running_host
from tests.support.deployment import eventually, scripted_deployment
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import calls, decides, keeps, reports

NOTE = "The spillway at Wren Hollow is 84 metres wide."
QUESTIONS = 6
STEPS = ["start", "select", "explore", "refine", "update", "reflect"]
PATIENCE = 240
# Every claim of a step gets the same lease, so a former holder cannot be told from the present one.
_UNFENCED_CLAIM = {"gen_random_uuid()": "md5(id::text)::uuid"}


class Explorer:
    """Searches, and then reports once the question's gate is open for the host. The report names that host."""

    def __init__(self, hosts):
        self.gates = {(host.name, case): threading.Event() for host in hosts for case in range(QUESTIONS)}
        self.searches, self.reports = [], []

    def __call__(self, request):
        host, case = request.headers["authorization"].split()[1], int(re.search(r"Case (\d+)", request.text)[1])
        if not any(message["role"] == "tool" for message in request.body["messages"]):
            self.searches.append(case)
            return calls(("search", {"query": "permit"}))
        self.reports.append((host, case))
        self.gates[host, case].wait(2 * PATIENCE)
        return calls(("report", {"quotes": [{"document": 1, "page": 1, "quote": NOTE, "fact": f"Read on {host}."}]}))

    def waiting_on(self, host):
        return {case for name, case in self.reports if name == host.name}

    def release(self, host, cases):
        for case in cases:
            self.gates[host.name, case].set()


def partition(deployment, endpoint, api, note, lost, other, *, returns_mid_step):
    explorer = Explorer([lost, other])
    endpoint.script(explorer=[explorer])
    questions = [api.submit(f"Case {case}: how wide is the spillway?", note) for case in range(QUESTIONS)]
    eventually(lambda: len(explorer.reports) == QUESTIONS, PATIENCE)
    stranded = explorer.waiting_on(lost)
    assert stranded, f"{lost.name} took no work"
    jobs = {questions[case]["id"] for case in stranded}

    lost.cut_off()
    cut_at = time.time()
    # These replies reach the lost host only when its link is back.
    explorer.release(lost, range(QUESTIONS))
    explorer.release(other, set(range(QUESTIONS)) - stranded)
    eventually(lambda: stranded <= explorer.waiting_on(other), PATIENCE)
    moved = sorted(round(other.explorations("Step begun.")[job] - cut_at, 1) for job in jobs)

    def come_back():
        lost.reconnect()
        figures["cut_off_for_seconds"] = round(time.time() - cut_at, 1)
        # Long enough for TCP to deliver the late replies, and for the host to act on them.
        time.sleep(min(time.time() - cut_at + 5, 45))

    figures = {"questions": QUESTIONS, "steps_stranded": len(jobs), "moved_after_seconds": moved}
    if returns_mid_step:
        come_back()
    explorer.release(other, stranded)
    eventually(lambda: time.sleep(0.3) or not deployment.sql("SELECT 1 FROM steps"), PATIENCE)
    if not returns_mid_step:
        come_back()

    assert lost.is_healthy(), f"{lost.name} did not recover"
    assert not jobs & set(lost.explorations("Step done.")), f"{lost.name} committed a step that it had lost"
    for question in questions:
        assert api.finished(question)["result"]["answer"] == "84"
        rows = deployment.sql("SELECT * FROM versions WHERE question_id = %s ORDER BY version", question["id"])
        assert [row["step"] for row in rows] == STEPS, "a step was not committed exactly once"
        assert set(re.findall(r"Read on (\w+)", json.dumps(rows[-1]["state"]))) == {other.name}, "a late reply was used"
    assert Counter(explorer.searches) == Counter(range(QUESTIONS)), "a call that had been answered was made again"
    return figures | {"model_calls_repeated": len(explorer.reports) - QUESTIONS}


def run(*, fencing):
    with scripted_deployment() as (deployment, endpoint), deployment.new_tenant() as api:
        endpoint.script(explorer=[reports((1, NOTE))], refiner=[keeps("e1")], reflector=[decides("answer", "84", "e1")])
        # The hosts have no way out, so ordinary workers first download the CPU models.
        api.ask("How wide is it?", api.add(write_pdf(deployment.folder / "first.pdf", [NOTE])))
        for role in WORKER_ROLES:
            deployment.kill(role)
        if not fencing:
            deployment.break_claims(_UNFENCED_CLAIM)
        with running_host("east", deployment) as east, running_host("west", deployment) as west:
            note = api.add(write_pdf(deployment.folder / "note.pdf", [NOTE, "Anglers need a permit."]))
            # In the second, the host that was lost in the first has to do all the work.
            for title, lost, other, mid_step in [
                ("Back while its steps run elsewhere", east, west, True),
                ("Back after its questions are answered", west, east, False),
            ]:
                figures = partition(deployment, endpoint, api, note, lost, other, returns_mid_step=mid_step)
                print(f"{title}: {json.dumps(figures)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without-fencing", action="store_true", help="break the leases, to see the run fail")
    options = parser.parse_args()
    if os.geteuid() != 0:
        sys.exit("This makes network namespaces, so it needs root, on Linux.")
    if not shutil.which("ip"):
        sys.exit("This needs the `ip` command: install iproute2.")
    # So that the namespaces are removed then too.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    run(fencing=not options.without_fencing)
    print("Every stranded step moved, and was committed once.")


if __name__ == "__main__":
    main()

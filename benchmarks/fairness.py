"""What one tenant's flood adds to another's wait at each hop. Usage: python -m benchmarks.fairness"""

import statistics
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from pagehound_core.roles import WORKER_ROLES
from tests.chaos import workload
from tests.support.deployment import eventually, scripted_deployment
from tests.support.pdfs import write_pdf

FLOOD_QUESTIONS, FLOOD_PAGES = 10_000, 5_000
PROBES = 20
DENSE_PAGE = "\n".join(f"Line {n} of the survey lists the gauges, weirs and sluices of the valley." for n in range(40))


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def by_role(lines, field):
    values = defaultdict(list)
    for line in lines:
        values[line["role"]].append(line[field])
    return {role: p95(own) for role, own in values.items() if len(own) > 1}


def compare(title, deployment, jobs, since):
    """A step's duration is that of the flood's own steps, since those are what the probe waits behind."""
    waits = by_role([line for line in deployment.steps_begun() if line["job"] in jobs], "waited")
    done = [line for line in deployment.log_lines("Step done.") if line["time"] > since and line["job"] not in jobs]
    durations = by_role(done, "seconds")
    print(title)
    for role in waits.keys() & durations.keys():
        print(f"  {role:10} waited {1000 * waits[role]:5.0f} ms; a step took {1000 * durations[role]:5.0f} ms")
    return [role for role in waits.keys() & durations.keys() if waits[role] > durations[role]]


def behind_questions(deployment, flooder, prober):
    [file] = workload.write_documents(deployment.folder, 2)[1:]
    theirs, ours = flooder.add(file), prober.add(file)
    for role in WORKER_ROLES:
        deployment.kill(role)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda case: workload.submit(flooder, case, theirs), range(FLOOD_QUESTIONS)))
    deployment.wait_until_healthy(*map(deployment.launch, WORKER_ROLES))
    time.sleep(15)
    since = time.time()
    with ThreadPoolExecutor(2) as threads:
        jobs = set(
            threads.map(lambda case: prober.finished(workload.submit(prober, case, ours))["id"], range(1, PROBES + 1))
        )
    left = flooder.get("/v1/usage").json()["queued_jobs"]
    missed = compare(f"Behind {FLOOD_QUESTIONS:,} questions, {left:,} of them still queued:", deployment, jobs, since)
    deployment.sql("DELETE FROM steps")
    return missed


def behind_an_upload(deployment, flooder, prober):
    flood = flooder.upload(write_pdf(deployment.folder / "flood.pdf", [DENSE_PAGE] * FLOOD_PAGES)).json()
    eventually(lambda: flooder.get(f"/v1/documents/{flood['id']}").json()["progress"])
    since, ids = time.time(), []
    while flooder.get(f"/v1/documents/{flood['id']}").json()["state"] == "processing" and len(ids) < PROBES:
        ids.append(prober.add(write_pdf(deployment.folder / "probe.pdf", [f"Probe {len(ids)}"]))["id"])
    jobs = {
        row["job"]
        for row in deployment.sql("SELECT content_id::text job FROM documents WHERE id = ANY (%s::uuid[])", ids)
    }
    return compare(f"Behind {FLOOD_PAGES:,} pages, {len(ids)} uploads:", deployment, jobs, since)


def main():
    with scripted_deployment(PAGEHOUND_CONCURRENCY="4") as (deployment, endpoint):
        workload.Model(seconds=1).play(endpoint)
        tenants = deployment.new_tenant(), deployment.new_tenant()
        print("95th percentiles.")
        missed = behind_questions(deployment, *tenants) + behind_an_upload(deployment, *tenants)
    if missed:
        sys.exit(f"Waited longer than one step: {', '.join(missed)}.")


if __name__ == "__main__":
    main()

"""A seeded chaos run. Usage: python -m tests.chaos.run [--seed N] [--without-lease]"""

import argparse
import itertools
import json
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from pagehound import Settings, loop
from pagehound.local import Workspace, blocking
from pagehound_core.llm import open_endpoints
from pagehound_core.state import QuestionState
from tests.chaos import workload
from tests.chaos.faults import EVERY_FAULT, SERVERS, inflict
from tests.support.deployment import eventually, scripted_deployment

RESUME_SECONDS = 30
# A connection that died with its server may fail one step a little later.
AFTERMATH = 10
_LEASELESS_CLAIM = {
    "gen_random_uuid()": "coalesce(lease, gen_random_uuid())",
    "state = 'queued'": "state IN ('queued', 'running')",
}


@dataclass
class Outcome:
    broken: list = field(default_factory=list)
    figures: dict = field(default_factory=dict)


def take_out_the_lease(deployment):
    deployment.break_claims(_LEASELESS_CLAIM)


def run(deployment, endpoint, *, questions, documents, faults, seed, fault_share=0.05):
    chance = random.Random(seed)
    folder = Path(tempfile.mkdtemp(dir=deployment.folder))
    files = workload.write_documents(folder, documents)
    model = workload.Model(0.3, fault_share, random.Random(seed))
    model.play(endpoint)
    apis = [deployment.new_tenant() for _ in range(2)]
    uploaded, submitted, inflicted = {}, {}, []

    def submit(cases):
        for case in cases:
            file = files[case * documents // questions]
            api = apis[files.index(file) % 2]
            if file not in uploaded:
                uploaded[file] = workload.upload(api, file)
            submitted[case] = (file, workload.submit(api, case, uploaded[file])["id"])

    # Each fault strikes while a share of the work is being submitted and answered.
    with ThreadPoolExecutor(1) as client:
        for index, (kind, target) in enumerate(chance.sample(faults, len(faults))):
            share = range(index * questions // len(faults), (index + 1) * questions // len(faults))
            sending = client.submit(submit, share)
            time.sleep(chance.uniform(0.3, 1.2))
            inflicted.append(inflict(deployment, kind, target, chance))
            sending.result()
    eventually(lambda: time.sleep(0.5) or not deployment.sql("SELECT 1 FROM steps LIMIT 1"), 120 + questions)

    outcome = Outcome(figures={"questions": questions, "documents": documents, "faults": len(inflicted)})
    _check_attempts(outcome, deployment, submitted, uploaded, model, inflicted)
    _check_journal(outcome, deployment, model, inflicted)
    workload.Model().play(endpoint)
    calm = blocking(_calm_results)(submitted, Settings(home=folder, model_url=endpoint.url, layout="off"))
    _check_endings(outcome, deployment, submitted, uploaded, calm, model.misled)
    return outcome


async def _calm_results(submitted, settings):
    workspace, results = Workspace(settings), {}
    async with open_endpoints(settings) as endpoints:
        for case, (file, _) in submitted.items():
            state = QuestionState(question=workload.question_text(case), documents=[], seed=case)
            results[case] = await workspace.answer(state, await workspace.open(file), endpoints)
    return results


def _check_endings(outcome, deployment, submitted, uploaded, calm, misled):
    rows = deployment.sql(
        """SELECT id::text, question, state, result, error,
                  ARRAY(SELECT type FROM events WHERE question_id = q.id AND type = ANY (%s)) endings,
                  ARRAY(SELECT version || step FROM versions WHERE question_id = q.id ORDER BY version) versions
           FROM questions q WHERE tenant_id IN (SELECT tenant_id FROM documents WHERE id = ANY (%s::uuid[]))""",
        ["done", "failed", "cancelled"],
        [document["id"] for document in uploaded.values()],
    )
    if len(rows) != len(submitted):
        outcome.broken.append(f"{len(submitted)} questions were submitted, but {len(rows)} are stored")
    by_id = {row["id"]: row for row in rows}
    for case, (file, identifier) in submitted.items():
        row = by_id[identifier]
        expected = json.loads(
            calm[case].model_dump_json().replace(calm[case].citations[0].document_id, uploaded[file]["id"])
        )
        steps = ["start", *list(loop.STEPS) * calm[case].rounds]
        if (row["state"], row["endings"]) != ("done", ["done"]):
            outcome.broken.append(f"case {case} ended as {row['endings']}: {row['error']}")
        elif row["versions"] != [f"{number}{step}" for number, step in enumerate(steps)]:
            outcome.broken.append(f"case {case} has the versions {row['versions']}")
        elif row["result"] | ({"usage": expected["usage"]} if case in misled else {}) != expected:
            outcome.broken.append(f"case {case} differs from the calm run")


def _check_attempts(outcome, deployment, submitted, uploaded, model, inflicted):
    cases = {identifier: case for case, (_, identifier) in submitted.items()}
    ids = [document["id"] for document in uploaded.values()]
    contents = deployment.sql(
        """SELECT c.id::text, state, revision FROM contents c JOIN documents d ON content_id = c.id
           WHERE d.id = ANY (%s::uuid[])""",
        ids,
    )
    outcome.broken += [
        f"a document ended as {row}" for row in contents if (row["state"], row["revision"]) != ("ready", 1)
    ]
    jobs, attempts = {*cases, *(row["id"] for row in contents)}, defaultdict(list)
    for line in deployment.steps_begun():
        # The start step rightly runs again each time that it is woken.
        if line["job"] in jobs and line["step"] != "start":
            attempts[line["job"], line["role"], line["step"], line["position"]].append(line["time"])
    repeats, slowest = 0, 0
    for (job, role, step, _), begun in attempts.items():
        for first, second in itertools.pairwise(sorted(begun)):
            repeats += 1
            during = [
                fault
                for fault in inflicted
                if fault.began <= second and first <= fault.ended + AFTERMATH * (fault.target in SERVERS)
            ]
            causes = [fault for fault in during if fault.target in (role, *SERVERS)]
            if not causes and cases.get(job) not in model.faulted:
                outcome.broken.append(f"{step} of {job} was repeated though no fault touched it")
            kills = [fault for fault in causes if fault.kind == "kill" and first < fault.began]
            if kills and cases.get(job) not in model.faulted:
                # Time for which something else that it needs was down is not the kill's doing.
                others = [
                    fault
                    for fault in during
                    if fault.began > kills[0].began and fault.target in (role, "dispatcher", *SERVERS)
                ]
                slowest = max(slowest, second - kills[0].began - sum(min(f.ended, second) - f.began for f in others))
    if slowest > RESUME_SECONDS:
        outcome.broken.append(f"a step resumed only {slowest:.0f} s after a kill")
    outcome.figures |= {"steps": len(attempts), "repeated": repeats, "slowest resumption (s)": round(slowest, 1)}


def _check_journal(outcome, deployment, model, inflicted):
    kept = deployment.sql("SELECT request_digest, extract(epoch FROM created_at)::float AS at FROM model_replies")
    kept_at = {row["request_digest"]: row["at"] for row in kept}
    # A frozen worker may have looked in the journal just before it stopped.
    thaws = [(fault.began, fault.ended) for fault in inflicted if fault.kind == "freeze"]
    late = [
        at for at, digest in model.received if at > kept_at.get(digest, at) and not any(a < at < b for a, b in thaws)
    ]
    if late:
        outcome.broken.append(f"{len(late)} model calls were made although their reply was in the journal")
    counts = Counter(digest for _, digest in model.received)
    outcome.figures |= {"model calls": len(model.received), "of them repeats": len(model.received) - len(counts)}
    if not counts.keys() & kept_at.keys():
        outcome.broken.append("nothing that the model received is in the journal")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--questions", type=int, default=1000)
    parser.add_argument("--documents", type=int, default=50)
    parser.add_argument("--without-lease", action="store_true", help="to see the run fail")
    options = parser.parse_args()
    impatient = {"PAGEHOUND_MODEL_TIMEOUT": str(workload.MODEL_TIMEOUT), "PAGEHOUND_MODEL_RETRIES": "0"}
    with scripted_deployment(**impatient) as (deployment, endpoint):
        if options.without_lease:
            take_out_the_lease(deployment)
        sizes = {"questions": options.questions, "documents": options.documents}
        outcome = run(deployment, endpoint, faults=EVERY_FAULT * 2, seed=options.seed, **sizes)
    print(json.dumps(outcome.figures))
    if outcome.broken:
        sys.exit("\n".join([*outcome.broken[:20], f"{len(outcome.broken)} promises were broken."]))
    print("Every promise held.")


if __name__ == "__main__":
    main()

"""What the services cost beside the in-process runner, and how they scale. The model is scripted.

Usage: python -m benchmarks.services
"""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pagehound
from pagehound.local import Workspace, blocking
from pagehound_core.llm import open_endpoints
from pagehound_core.state import QuestionState
from tests.support.deployment import eventually, scripted_deployment
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, keeps, reports

NOTE = "The spillway at Wren Hollow is 84 metres wide."
REPLIES = {"explorer": reports((1, NOTE)), "refiner": keeps("e1"), "reflector": decides("answer", "84", "e1")}
REPEATS, WARM_UP = 60, 10
IN_FLIGHT, CALL_SECONDS = 200, 2
TARGETS = {"round_ms": 150, "submit_ms": 30, "doubling": 1.9, "busy": 0.9}


def question(number):
    return f"How wide is spillway number {number}?"


async def in_process_seconds(file, settings):
    workspace, seconds = Workspace(settings), []
    corpus = await workspace.open(file)
    async with open_endpoints(settings) as endpoints:
        for number in range(REPEATS):
            started = time.perf_counter()
            await workspace.answer(QuestionState(question=question(number), documents=[]), corpus, endpoints)
            seconds.append(time.perf_counter() - started)
    return seconds


def served_seconds(api, document):
    submits, answers = [], []
    for number in range(REPEATS):
        started = time.perf_counter()
        submitted = api.submit(question(number), document)
        submits.append(time.perf_counter() - started)
        assert api.finished(submitted)["result"]["answer"] == "84"
        answers.append(time.perf_counter() - started)
    return submits, answers


def under_load(deployment, api, model, document, count):
    """Explorer calls a second and calls open at the model, while the explorers have a backlog."""
    calls = []

    def slowly(request):
        calls.append((time.perf_counter(), request.role))
        time.sleep(CALL_SECONDS)
        return REPLIES[request.role]

    model.script(**{role: [slowly] for role in REPLIES})
    with ThreadPoolExecutor(4) as threads:
        submitted = list(threads.map(lambda number: api.submit(question(number), document), range(count)))
    eventually(lambda: time.sleep(1) or not deployment.sql("SELECT 1 FROM steps LIMIT 1"), 600)
    assert all(api.finished(each)["state"] == "done" for each in submitted)
    explored = [moment for moment, role in calls if role == "explorer"]
    first, last = explored[0] + 2 * CALL_SECONDS, explored[-1]
    rate = sum(first <= moment for moment in explored) / (last - first)
    return rate, sum(first <= moment <= last for moment, _ in calls) * CALL_SECONDS / (last - first)


def median_ms(seconds):
    return 1000 * statistics.median(seconds[WARM_UP:])


def measure(folder, model, deployment):
    file = write_pdf(folder / "note.pdf", [NOTE])
    api = deployment.new_tenant()
    document = api.add(file)
    model.script(**{role: [reply] for role, reply in REPLIES.items()})
    local = median_ms(
        blocking(in_process_seconds)(file, pagehound.Settings(home=folder, model_url=model.url, layout="off"))
    )
    submit, served = map(median_ms, served_seconds(api, document))
    print(f"One round: {local:.0f} ms in process, {served:.0f} ms through REST. Submit: {submit:.1f} ms.")

    deployment.kill("explorer")
    rates, slots = [], 8
    for explorers in (1, 2):
        deployment.start("explorer", PAGEHOUND_CONCURRENCY=str(slots))
        rate, open_calls = under_load(deployment, api, model, document, IN_FLIGHT)
        rates.append(rate)
        busy = rate * CALL_SECONDS / (explorers * slots)
        print(f"{explorers} x {slots} slots: {rate:.2f} questions/s, {busy:.0%} busy, {open_calls:.0f} calls open.")
    deployment.kill("explorer")
    deployment.start("explorer")
    rate, open_calls = under_load(deployment, api, model, document, IN_FLIGHT)
    print(f"Default slots: {rate:.2f} questions/s, {open_calls:.0f} calls open.")
    return {
        "added to a round": served - local <= TARGETS["round_ms"],
        "submit": submit <= TARGETS["submit_ms"],
        "doubling": rates[1] / rates[0] >= TARGETS["doubling"],
        "busy": busy >= TARGETS["busy"],
    }


def main():
    with scripted_deployment() as (deployment, model):
        met = measure(deployment.folder, model, deployment)
    if missed := [name for name, ok in met.items() if not ok]:
        sys.exit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()

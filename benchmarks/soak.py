"""Memory and connections under a steady load. Usage: python -m benchmarks.soak [MINUTES]"""

import itertools
import statistics
import sys
import time
from collections import defaultdict

import psutil

from tests.chaos import workload
from tests.support.deployment import scripted_deployment
from tests.support.pdfs import write_pdf

QUESTIONS_PER_DOCUMENT = 10
SECONDS_PER_QUESTION = 1.5
MOST_GROWTH_MB, MOST_GROWTH_CONNECTIONS = 20, 3


def sample(deployment, series):
    for role, (process,) in deployment.processes.items():
        own = psutil.Process(process.pid)
        series[role, "MB"].append(own.memory_info().rss / 1e6)
        series[role, "connections"].append(len(own.net_connections()))


def main(minutes):
    series = defaultdict(list)
    with scripted_deployment() as (deployment, endpoint):
        workload.Model(0.2).play(endpoint)
        api, started = deployment.new_tenant(), time.monotonic()
        for number in itertools.count():
            if time.monotonic() - started > 60 * minutes:
                break
            file = write_pdf(deployment.folder / f"{number}.pdf", [f"Dam {number} is 84 metres wide.", "Notes."])
            document = api.add(file)
            api.get(f"/v1/documents/{document['id']}/pages/1/image").raise_for_status()
            for case in range(number * QUESTIONS_PER_DOCUMENT, (number + 1) * QUESTIONS_PER_DOCUMENT):
                question = workload.submit(api, case, document)
                assert "event: done" in api.get(f"/v1/questions/{question['id']}/events").text
                time.sleep(max(started + case * SECONDS_PER_QUESTION - time.monotonic(), 0))
            api.delete(f"/v1/documents/{document['id']}").raise_for_status()
            sample(deployment, series)
    print(
        f"{number} documents and {number * QUESTIONS_PER_DOCUMENT} questions. Medians of the second and the last fifth:"
    )
    grown = []
    for (role, unit), values in series.items():
        fifth = len(values) // 5
        early, late = statistics.median(values[fifth : 2 * fifth]), statistics.median(values[-fifth:])
        print(f"{role:11} {early:6.0f} {late:6.0f} {unit}")
        if late - early > (MOST_GROWTH_MB if unit == "MB" else MOST_GROWTH_CONNECTIONS):
            grown.append(f"{role} ({unit})")
    if grown:
        sys.exit(f"Not flat: {', '.join(grown)}.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 30)

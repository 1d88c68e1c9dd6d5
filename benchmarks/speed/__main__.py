"""Times Pagehound through each interface, beside its peers. Exits 1 if a target is missed.

python -m benchmarks.speed [--only PART]... [PDF...]

Give PDFs of about 200 pages. Without any, one is generated.
"""

import argparse
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks import long_document, ocr
from benchmarks.speed import costs, growth, in_process, served, steps
from pagehound import Settings
from pagehound.stack.servers import Servers
from samples.make_report import write_report
from tests.support.deployment import Deployment


@contextmanager
def default_deployment():
    with (
        tempfile.TemporaryDirectory(prefix="pagehound-") as folder,
        Servers(Path(folder), Settings().downloads) as servers,
        Deployment(servers, folder) as deployment,
    ):
        yield deployment, deployment.new_tenant()


def of_services(small, files):
    with default_deployment() as (deployment, api):
        yield from served.idle_memory(deployment)
        yield from served.early_answers(api, small, files)
        yield from served.questions(api, api.add(files[0]))
        yield from served.web(deployment, api)


def of_steps(small, files):
    with default_deployment() as (deployment, api):
        yield from steps.figures(deployment, api, api.add(small))


def of_growth(small, files):
    yield from growth.of_pages(small.parent)
    with default_deployment() as (deployment, api):
        yield from growth.of_rows(deployment, api, api.ask(in_process.FIRST, api.add(small)))


PARTS = {
    "in-process": in_process.figures,
    "ocr": lambda small, files: ocr.figures(),
    "services": of_services,
    "steps": of_steps,
    "growth": of_growth,
    "costs": lambda small, files: costs.figures(small, files[0]),
}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--only", action="append", choices=PARTS)
    options, missed = parser.parse_args(), False
    with tempfile.TemporaryDirectory() as folder:
        write_report(small := Path(folder, "sample-report.pdf"))
        if not (files := options.files):
            long_document.write_document(generated := Path(folder, "generated.pdf"), 200)
            files = [generated]
        for part in options.only or PARTS:
            for figure in PARTS[part](small, files):
                print(figure, flush=True)
                missed |= not figure.is_met
    sys.exit(missed)


if __name__ == "__main__":
    main()

"""The services with their default settings, through REST and the web app."""

import os
import time

from playwright.sync_api import sync_playwright

from benchmarks.speed import peers
from benchmarks.speed.figures import Figure, medians
from benchmarks.speed.in_process import FIRST, SECOND, timed
from benchmarks.speed.processes import megabytes
from benchmarks.speed.steps import batch_seconds
from tests.support.chromium import find_chromium

QUESTIONS = [
    f"What was {item} in {year}?"
    for item in ("revenue", "net income", "goodwill", "debt")
    for year in range(2019, 2024)
]


def idle_memory(deployment):
    used = megabytes(deployment)
    yield from (Figure(f"Idle memory (PSS): {name}", size, "MB") for name, size in used.items())
    yield Figure("Idle memory (PSS): the whole stack", sum(used.values()), "MB", at_most=2500)


def early_answers(api, small, files):
    def once(file):
        # Other bytes, so that it is read again.
        data = file.read_bytes() + b"\n%" + os.urandom(8).hex().encode()
        started = time.perf_counter()
        document = api.upload(data).raise_for_status().json()
        assert api.ask(FIRST, document, early=True)["result"]["citations"]
        seconds = time.perf_counter() - started
        api.delete(f"/v1/documents/{document['id']}").raise_for_status()
        # A parser finishes its task even when the step is dropped.
        time.sleep(5)
        return [seconds]

    once(small)
    for file in (small, *files):
        [ours], theirs = medians(lambda file=file: once(file)), peers.mineru_flash(small, file)
        yield Figure(f"{file.stem[:22]}: upload to early answer, REST", ours, "s", theirs, 5 * (file != small))


def questions(api, document):
    yield Figure("A question about a read document, REST", *medians(lambda: [timed(api.ask, SECOND, document)], 5))
    rate = len(QUESTIONS) / batch_seconds(api, [document], QUESTIONS)
    yield Figure("Real questions, built-in reader", rate, "questions/s")


def web(deployment, api):
    """The tenant must have just one document, which is then the one asked."""

    def until_highlighted(action):
        started = time.perf_counter()
        action()
        page.wait_for_function(
            "document.querySelector('.highlight.active')?.closest('.sheet').querySelector('img')?.complete"
        )
        return time.perf_counter() - started

    def once():
        page.goto(f"{deployment.url}/#/ask")
        page.get_by_label("Question", exact=True).fill(FIRST)
        return until_highlighted(lambda: page.keyboard.press("Enter")), until_highlighted(page.reload)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        page = browser.new_context(bypass_csp=True).new_page()
        page.request.post(f"{deployment.url}/session", data={"credential": api.key})
        asking, opening = medians(once)
    yield Figure("Web: from Enter to the highlighted page", asking)
    yield Figure("Web: opening an answer's link", opening)

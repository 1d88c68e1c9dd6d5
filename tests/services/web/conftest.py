import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import find_chromium

# Chromium logs each 4xx reply itself, and tests provoke those.
REFUSED_REQUEST = re.compile(r"Failed to load resource: the server responded with a status of (401|404|409|422)")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    """For one module only: while Playwright runs, no other test can start an event loop."""
    with sync_playwright() as playwright:
        program = find_chromium(playwright)
        assert program, "These tests need Chromium or Chrome: run `make browser`."
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def visitor(chromium, deployment):
    """A page that is not signed in. A script error, or a breach of the CSP, fails its test."""
    context = chromium.new_context(
        base_url=deployment.url, viewport={"width": 1280, "height": 800}, reduced_motion="reduce"
    )
    page, errors = context.new_page(), []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield page
    context.close()
    assert [error for error in errors if not REFUSED_REQUEST.match(error)] == []


@pytest.fixture
def page(visitor, api):
    assert visitor.request.post("/session", data={"credential": api.key}).ok
    return visitor

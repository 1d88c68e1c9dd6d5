"""Checks on what a browser shows."""

import io

import numpy as np
from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)></script><script>alert(2)</script>"
_VIOLATIONS = """async (options) => (await axe.run(options)).violations.map(
    ({id, nodes}) => `${id}: ${nodes.map((node) => node.html + node.failureSummary)}`)"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_accessible(page):
    """By axe in light and in dark, and without sideways scrolling on a phone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # Preloading would fetch style sheets past the CSP. Only colours differ in the dark.
    for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(_VIOLATIONS, {"preload": False, "resultTypes": ["violations"], **rules}) == []
    size = page.viewport_size
    page.set_viewport_size({"width": 380, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    page.set_viewport_size(size)


def assert_highlight_fits_its_words(page):
    """On the screen: the ink of a page's only line is inside the highlight, and fills it."""
    highlight = page.locator(".highlight.active")
    expect(highlight).to_be_in_viewport(ratio=1)
    picture = page.locator(".sheet", has=highlight).locator("img")
    picture.evaluate("(image) => image.decode()")
    box, sheet = highlight.bounding_box(), picture.bounding_box()
    around = {"x": sheet["x"] + 4, "y": box["y"] - 30, "width": sheet["width"] - 8, "height": box["height"] + 60}
    rows, columns = np.nonzero(np.asarray(Image.open(io.BytesIO(page.screenshot(clip=around))).convert("L")) < 140)
    ink = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) + [around["x"], around["y"]] * 2
    edges = [box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]]
    margins = (ink - edges) * [1, 1, -1, -1]
    assert all(-2 <= margin <= 6 for margin in margins), margins


def assert_no_markup_got_in(page):
    assert page.locator("main script, main img:not(.sheet img)").count() == 0

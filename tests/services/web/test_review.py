from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, button
from tests.support.scripted_model import decides


def test_a_review_fills_in_live_and_a_cell_opens_its_evidence(page, model, note, gate, tmp_path):
    model.script(reflector=[lambda request: gate.wait(60) and decides("answer", "84", "e1")])
    (questions := tmp_path / "questions.csv").write_text("question,name\nWhat is the spillway's width?,Width\n")
    page.goto("/#/reviews/new")
    page.get_by_label("Question", exact=True).fill("How wide is the spillway?")
    page.locator("input[type=file]").set_input_files(questions)
    expect(page.get_by_label("Question: Width")).to_be_visible()
    assert_accessible(page)
    button(page, "Start the review").click()
    expect(page.get_by_role("columnheader")).to_have_text(["Document", "How wide is the spillway?", "Width"])

    cells = page.locator(".cell")
    button(page, "Cancel").click()
    expect(cells).to_have_text(["Cancelled"] * 2)
    gate.set()
    button(page, "Retry unfinished cells").click()
    expect(cells).to_have_text(["84p. 1"] * 2)
    assert_accessible(page)

    cells.first.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("What is the spillway's width?")
    expect(page.locator(".highlight.active")).to_be_in_viewport()
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(cells.last).to_be_focused()
    page.wait_for_function("() => !history.state")
    cells.first.click()
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("How wide is the spillway?")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)

    with page.expect_download() as export:
        page.get_by_role("link", name="Export as CSV").click()
    assert export.value.path().read_text().count("note.pdf,") >= 2
    page.locator(".back").click()
    expect(page.get_by_role("listitem")).to_contain_text("2 of 2 done")
    assert_accessible(page)


def test_a_large_grid_fetches_only_unfinished_cells_in_view(page):
    """The batch is made up, since 4,000 real cells would only test the workers."""
    identifier, done, fetched = "0" * 36, [15], []
    result = {"status": "answered", "answer": "Yes", "citations": []}

    def serve_batch(route):
        progress = {"total": 4000, "done": done[0], "failed": 0, "cancelled": 0}
        questions = [{"question": f"Question {number}?"} for number in range(20)]
        route.fulfill(
            json={"id": identifier, "state": "running", "progress": progress, "questions": questions, "usage": {}}
        )

    def serve_cells(route):
        query = parse_qs(urlsplit(route.request.url).query)
        numbers = range(first := int(query["cursor"][0]), first + int(query["limit"][0]))
        fetched.extend(numbers)
        cells = [
            {"row": number // 20, "column": number % 20, "document": f"{number // 20}.pdf"}
            | ({"state": "done", "result": result} if number < done[0] else {"state": "queued"})
            for number in numbers
        ]
        route.fulfill(json={"items": cells})

    page.route(f"**/v1/batches/{identifier}", serve_batch)
    page.route("**/cells?*", serve_cells)
    page.goto(f"/#/reviews/{identifier}")
    answered = page.locator(".cell", has_text="Yes")
    expect(answered).to_have_count(15)
    done[0] = 30
    expect(answered).to_have_count(30)
    assert fetched.count(0) == 1
    page.locator(".grid-frame").evaluate("(frame) => frame.scrollTo(0, frame.scrollHeight)")
    expect(page.get_by_text("199.pdf")).to_be_in_viewport()
    assert not set(fetched) & set(range(400, 3600))

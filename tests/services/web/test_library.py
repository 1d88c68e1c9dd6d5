import re

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, assert_no_markup_got_in, button
from tests.support.pdfs import write_pdf

HOSTILE_NAME = "<img src=x onerror=alert(1)>.pdf"
DROPPED = """([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
}"""


def test_a_link_signs_in_once_and_a_key_signs_in_after_it(visitor, api, deployment):
    link = deployment.command("keys", "link", "--tenant", api.tenant, "--url", deployment.url)
    visitor.goto(link)
    expect(visitor.get_by_text("No documents yet")).to_be_visible()
    assert visitor.url == f"{deployment.url}/#/library"
    assert visitor.evaluate("[document.cookie, localStorage.length, sessionStorage.length]") == ["", 0, 0]

    button(visitor, "Sign out").click()
    expect(visitor.get_by_label("API key")).to_be_focused()
    visitor.goto(link)
    expect(visitor.get_by_text("A link works once")).to_be_visible()
    assert_accessible(visitor)
    visitor.keyboard.type(f"{api.key}\n")
    expect(visitor.get_by_role("heading", name="Library")).to_be_visible()

    other = deployment.new_tenant().tenant
    visitor.goto(deployment.command("keys", "link", "--tenant", other, "--url", deployment.url))
    expect(visitor.get_by_role("dialog")).to_contain_text(f"You are signed in to {api.tenant}")
    button(visitor, "Use the link").click()
    expect(visitor.locator(".tenant")).to_have_text(other)

    visitor.context.clear_cookies()
    visitor.get_by_role("link", name="Reviews").click()
    expect(visitor.get_by_text("Your session has ended")).to_be_visible()


def test_files_are_dropped_read_unlocked_collected_and_deleted(page, api, note_file, tmp_path):
    page.goto("/")
    transfer = page.evaluate_handle(DROPPED, [HOSTILE_NAME, list(note_file.read_bytes())])
    page.locator(".library").dispatch_event("drop", {"dataTransfer": transfer})
    (empty := tmp_path / "empty.pdf").touch()
    locked = write_pdf(tmp_path / "locked.pdf", ["The vault is shut."], password="sesame")
    page.locator("input[type=file]").set_input_files([empty, locked])
    rows = page.get_by_role("listitem")
    expect(rows.filter(has_text=HOSTILE_NAME)).to_contain_text("2 pages")
    expect(rows.filter(has_text="empty.pdf")).to_contain_text("Not uploaded")
    expect(rows.filter(has_text="locked.pdf")).to_contain_text("Locked")
    assert_no_markup_got_in(page)
    assert_accessible(page)

    button(page, "Unlock").click()
    page.get_by_label("Password").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("does not unlock")
    page.get_by_label("Password").fill("sesame")
    page.keyboard.press("Enter")
    expect(rows.filter(has_text="locked.pdf")).to_contain_text("1 page")

    page.get_by_label("Filter by name").fill("IMG")
    button(page, "Select all or none").click()
    expect(page.get_by_role("link", name="Ask").last).to_have_attribute("href", re.compile("documents=[^,]+$"))
    button(page, "Add to a collection").click()
    page.keyboard.type("Dams\n")
    expect(page.get_by_role("heading", name="Dams")).to_be_visible()
    expect(rows).to_have_count(1)
    button(page, f"Delete {HOSTILE_NAME}").click()
    button(page, "Delete").click()
    expect(page.get_by_text("No documents yet")).to_be_visible()
    assert [document["name"] for document in api.get("/v1/documents").json()["items"]] == ["locked.pdf"]


def test_unreadable_pages_are_named_and_a_failure_is_retried(page, deployment, note):
    content = "(SELECT content_id FROM documents WHERE id = %s)"
    deployment.sql(f"UPDATE revisions SET unreadable_pages = '{{1,2}}' WHERE content_id = {content}", note["id"])
    failure = '{"code": "worker_lost", "message": "Its worker was lost."}'
    deployment.sql(f"UPDATE contents SET state = 'failed', error = %s WHERE id = {content}", failure, note["id"])
    page.goto("/")
    row = page.get_by_role("listitem")
    expect(row).to_contain_text("Its worker was lost.Could not be read: pages 1–2.")
    button(page, "Retry").click()
    expect(row.locator(".badge")).to_have_text(["Text"])


def test_a_page_is_selected_with_the_mouse_until_the_session_ends(page, api, tmp_path):
    lines = ["Anglers need a permit.\nThe gates shut at dusk.\nNo dogs.", *["Blank."] * 4]
    page.goto(f"/#/documents/{api.add(write_pdf(tmp_path / 'rules.pdf', lines))['id']}")
    first, last = (page.locator(".words").get_by_text(word).bounding_box() for word in ("need", "shut"))
    page.mouse.move(first["x"] + 1, first["y"] + 4)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] - 2, last["y"] + 4, steps=3)
    page.mouse.move(last["x"], last["y"] + 300)
    page.mouse.up()
    assert page.evaluate("getSelection().toString()").strip() == "need a permit.\nThe gates shut"

    page.context.clear_cookies()
    page.locator(".scroller").evaluate("(view) => view.scrollTo(0, view.scrollHeight)")
    expect(page.get_by_text("Your session has ended")).to_be_visible()


def test_a_long_document_loads_only_the_pages_in_view(page, note):
    """The list of pages is made up, since reading 2,000 would only test the workers."""
    size = {"page_label": None, "location": None, "width": 595, "height": 842}
    pages = {"items": [{"page": number, **size} for number in range(1, 2001)]}
    picture, fetched = page.request.get(f"/v1/documents/{note['id']}/pages/1/image").body(), set()

    def serve_picture(route):
        fetched.add(int(route.request.url.split("/")[-2]))
        route.fulfill(body=picture, content_type="image/jpeg")

    page.route("**/pages?*", lambda route: route.fulfill(json=pages))
    page.route("**/image?*", serve_picture)
    page.goto(f"/#/documents/{note['id']}")
    expect(page.get_by_alt_text("Page 1", exact=True)).to_be_in_viewport()
    page.get_by_label("Page", exact=True).fill("1500")
    page.keyboard.press("Enter")
    expect(page.get_by_alt_text("Page 1500")).to_be_in_viewport()
    button(page, "Zoom in").click()
    expect(page.get_by_label("Page", exact=True)).to_have_value("1500")
    expect(page).to_have_url(re.compile(r"\?page=1500$"))
    page.locator(".scroller").evaluate("(view) => view.scrollTo(0, view.scrollHeight)")
    expect(page.get_by_alt_text("Page 2000")).to_be_in_viewport()
    assert fetched <= {1, 2, 1499, 1500, 1501, 1999, 2000}
    assert page.locator(".sheet").count() <= 3
    assert_accessible(page)

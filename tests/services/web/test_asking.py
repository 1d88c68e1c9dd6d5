from playwright.sync_api import expect

from tests.support.browsing import (
    HOSTILE,
    assert_accessible,
    assert_highlight_fits_its_words,
    assert_no_markup_got_in,
    button,
)
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import calls, decides, fails, keeps, reports

QUESTION = "How wide is the spillway?"
NOTE = "The spillway at Wren Hollow is 84 metres wide."


def held(gate, reply):
    return lambda request: gate.wait(60) and reply


def test_rounds_appear_live_and_the_answer_opens_on_its_words(page, api, model, gate, tmp_path):
    api.add(write_pdf(tmp_path / "dam.pdf", ["Anglers need a permit.", "The gates shut at dusk.", "\n" * 30 + NOTE]))
    model.script(
        explorer=[calls(("search", {"query": "overflow"})), reports(), held(gate, reports((3, NOTE)))],
        refiner=[keeps(needs=["The width in metres"]), keeps("e1")],
        reflector=[decides("explore", problem="missing", guidance="Look on."), decides("answer", "84 metres", "e1")],
    )
    page.goto("/#/ask")
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.type(f"{QUESTION}\n")
    for line in ("Searched for “overflow”", "Still missing: The width in metres", "Round 2"):
        expect(page.get_by_role("log")).to_contain_text(line)
    assert_accessible(page)
    gate.set()
    expect(page.locator(".answer-text")).to_have_text("84 metres")
    expect(page.locator(".quote mark")).to_have_text("84 metres")
    assert_highlight_fits_its_words(page)

    button(page, "Zoom in").click()
    page.locator(".scroller").evaluate("(view) => view.scrollTo(0, 0)")
    page.locator(".citation").press("Enter")
    expect(page.locator(".highlight.active")).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    page.get_by_role("tab", name="Sources").press("ArrowRight")
    expect(page.locator(".changes")).to_contain_text(f"New evidencep. 3 “{NOTE}”")
    expect(page.get_by_role("img", name="The likeliest is page 3")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("slider", name="Round").press("ArrowLeft")
    expect(page.locator(".changes")).to_contain_text("Still missingThe width in metres")

    page.get_by_label("Follow-up question").fill("And in metres?")
    page.get_by_role("link", name="Library").click()
    expect(page.get_by_role("heading", name="Library")).to_be_visible()
    page.go_back()
    page.get_by_label("Follow-up question").press("Enter")
    expect(page.get_by_role("link", name="Previous question")).to_be_visible()
    expect(page.locator(".answer-text")).to_have_text("84 metres")
    page.get_by_role("navigation").get_by_role("link", name="Ask").click()
    expect(page.locator(".rows a")).to_have_text(["And in metres?", QUESTION])
    assert_accessible(page)


def test_each_ending_looks_different_and_says_what_to_do(page, api, model, note, gate):
    looks = set()

    def ends_as(label):
        outcome = page.get_by_role("region", name="Outcome")
        expect(outcome.locator(".badge")).to_have_text(label)
        expect(outcome).to_contain_text("Next:")
        looks.add(outcome.evaluate("(card) => getComputedStyle(card).backgroundColor"))
        assert_accessible(page)

    model.script(explorer=[held(gate, fails(400, "The model is unwell."))])
    page.goto(f"/#/questions/{api.submit(QUESTION, note, budget={'rounds': 1})['id']}")
    button(page, "Cancel").click()
    ends_as("Cancelled")
    expect(page.get_by_role("link", name="note.pdf")).to_be_visible()
    gate.set()
    button(page, "Retry").click()
    ends_as("Failed")
    model.script(explorer=[reports((1, NOTE))], reflector=[decides("explore", problem="missing", guidance="Look on.")])
    button(page, "Retry").click()
    ends_as("Inconclusive")
    model.script(reflector=[decides("premise_contradicted", None, "e1")])
    button(page, "Ask with twice the budget").click()
    ends_as("Not answerable")
    assert len(looks) == 4

    page.get_by_role("link", name="Change the question").click()
    expect(page.get_by_label("Question", exact=True)).to_have_value(QUESTION)
    expect(page.get_by_label("Select note.pdf")).to_be_checked()


def test_a_collection_gives_a_typed_answer_with_a_link_until_it_is_deleted(page, api, note):
    collection = api.post("/v1/collections", json={"name": "Dams", "document_ids": [note["id"]]}).json()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"/#/ask?collection={collection['id']}")
    page.get_by_label("Answer type").select_option("number")
    page.get_by_label("Question", exact=True).fill(QUESTION)
    button(page, "Ask").click()
    expect(page.locator(".answer-text")).to_have_text("84")
    [asked] = api.get("/v1/questions").json()["items"]
    assert (asked["collection_id"], asked["answer_type"]["type"]) == (collection["id"], "number")

    button(page, "Copy link").click()
    expect(page.get_by_text("Link copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith(f"/#/questions/{asked['id']}")
    button(page, "Delete the question").click()
    button(page, "Delete").click()
    expect(page.get_by_text("No questions yet")).to_be_visible()
    page.goto(link)
    expect(page.get_by_text("Not found")).to_be_visible()


def test_a_quote_marks_only_what_repeats_the_answer(visitor):
    marks = """async ([answer, quote]) => {
        const parts = (await import("/static/js/answer/echoes.js")).echoesOf(answer)(quote).flat(2);
        return parts.map((part) => (part.tagName ? `[${part.textContent}]` : part)).join("");
    }"""
    visitor.goto("/")
    for answer, marked in [
        ({"value": 9583, "scale": "millions", "unit": "USD"}, "$ [9,583] $ 19,583 $ 9,583.5 in millions"),
        ("4 metres", "84 metres, 1.4 metres or [4 Metres]"),
        (["Ash", "C++ (new)"], "Ashford, [Ash] and [C++ (new)]"),
        ({"fee": 1.5, "paid": True, "by": None}, "[1.50] is true, 15 is null"),
        (None, "Nothing in 2024"),
    ]:
        assert visitor.evaluate(marks, [answer, marked.replace("[", "").replace("]", "")]) == marked


def test_hostile_words_stay_text_and_a_reader_gets_no_dead_buttons(visitor, api, deployment, model, tmp_path):
    document = api.add(write_pdf(tmp_path / "hostile.pdf", [HOSTILE]), name="<img src=x onerror=alert(1)>.pdf")
    fields = [{"path": "/0", "value": HOSTILE, "evidence": ["e1"]}]
    model.script(
        explorer=[reports((1, HOSTILE))],
        refiner=[keeps("e1", findings=HOSTILE, reasoning=[{"step": HOSTILE, "evidence": ["e1"]}])],
        reflector=[decides("answer", None, "e1", fields=fields)],
    )
    question = api.ask(HOSTILE, document, answer_type="list")
    visitor.request.post("/session", data={"credential": deployment.new_key(api.tenant, scopes=["read"]).key})
    visitor.goto(f"/#/questions/{question['id']}")
    for part in ("h1", ".fields dd", ".quote"):
        expect(visitor.locator(part)).to_contain_text(HOSTILE)
    assert_no_markup_got_in(visitor)
    assert visitor.locator("form").count() == button(visitor, "Delete the question").count() == 0
    visitor.get_by_role("tab", name="Why").click()
    expect(visitor.locator(".changes")).to_contain_text(HOSTILE)
    assert_no_markup_got_in(visitor)

    for address, title in {"ask": "Questions", "library": "Library", "reviews": "Reviews"}.items():
        visitor.goto(f"/#/{address}")
        expect(visitor.locator("h1")).to_have_text(title)
        assert_no_markup_got_in(visitor)
        assert visitor.locator("main :is(.button, [type=checkbox])").count() == 0

import subprocess
import sys

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from pagehound.cli.questions import ask
from pagehound_core.errors import InputError
from tests.support.browsing import HOSTILE, assert_accessible, assert_highlight_fits_its_words, assert_no_markup_got_in
from tests.support.command import run
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, reports


@pytest.mark.parametrize("where", ["in process", "on a server"])
def test_a_report_shows_each_answer_on_its_page_with_no_network(where, visitor, api, deployment, model, tmp_path):
    document = write_pdf(tmp_path / "hostile.pdf", ["Anglers need a permit.", HOSTILE])
    model.script(
        explorer=[reports((2, HOSTILE))], reflector=[decides("answer", HOSTILE, "e1"), decides("answer", "Yes", "e1")]
    )
    variables = {
        "in process": {"model_url": model.url, "layout": "off"},
        "on a server": {"server": deployment.url, "api_key": api.key},
    }[where]
    report = tmp_path / "answer.html"
    done = run("ask", HOSTILE, document, "--then", "Sure?", "--report", report, home=tmp_path / "home", **variables)
    assert done.returncode == 0, done.stderr
    assert "Strongest beliefs" not in done.stdout

    requests = []
    visitor.on("request", lambda request: requests.append(request.url))
    visitor.goto(report.as_uri())
    expect(visitor.locator(".answer-text")).to_have_text(HOSTILE)
    assert_highlight_fits_its_words(visitor)
    assert_no_markup_got_in(visitor)
    visitor.get_by_role("tab", name="Sure?").click()
    expect(visitor.locator(".answer-text")).to_have_text("Yes")
    visitor.get_by_role("tab", name="Why").click()
    expect(visitor.get_by_role("img", name="The likeliest is page 2")).to_be_visible()
    assert_accessible(visitor)
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]


def test_the_path_is_checked_before_any_work(tmp_path):
    (page := tmp_path / "page.html").write_text("<p>Kept.</p>")

    def refusal(report, source):
        return CliRunner().invoke(ask, ["Why?", str(source), "--report", str(report)], standalone_mode=False).exception

    for source in (page, tmp_path):
        assert "it is one of the files to read; give --report" in str(refusal(page, source))
    assert "end its name in .html" in str(refusal(tmp_path / "other.pdf", page))
    missing_folder = refusal(tmp_path / "nowhere" / "answer.html", page)
    assert isinstance(missing_folder, InputError)
    assert missing_folder.code == "bad_output"
    assert page.read_text() == "<p>Kept.</p>"


def test_a_report_needs_no_server_package():
    check = "import sys, pagehound.web.report; sys.exit(bool({'fastapi', 'starlette', 'psycopg'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", check], check=True)

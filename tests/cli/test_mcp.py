import pytest

from tests.support.command import run
from tests.support.mcp_host import ask_with_progress, call, connect, refusal
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, fails, keeps, reports

NOTE = "The spillway at Wren Hollow is 84 metres wide."
WIDTH = "How wide is the spillway?"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    write_pdf(folder / "dam.pdf", [NOTE, "Anglers need a permit."])
    write_pdf(folder / "vault.pdf", ["The vault code is 4417."], password="sesame")
    return folder


async def test_the_tools_work_on_a_folder(folder, settings, model):
    model.script(explorer=[reports((1, NOTE))], refiner=[keeps("e1")], reflector=[decides("answer", "84", "e1")])
    variables = {"home": settings.home, "model_url": model.url, "layout": "off", "captions": "off"}
    async with connect(folder, "--password", "sesame", "--model", "chosen", **variables) as host:
        tools = {tool.name: tool for tool in (await host.list_tools()).tools}
        assert list(tools) == ["list_documents", "search", "read_page", "ask"]
        assert all(tool.annotations.read_only_hint for tool in tools.values())
        assert "citations" in tools["ask"].output_schema["properties"]

        first = await call(host, "list_documents", limit=1)
        rest = await call(host, "list_documents", offset=first["next_offset"])
        [dam], [vault] = first["documents"], rest["documents"]
        assert (dam["name"], vault["name"], rest["next_offset"]) == ("dam.pdf", "vault.pdf", None)
        [hit] = (await call(host, "search", query="vault code", top=1))["hits"]
        assert (hit["document_id"], hit["page"]) == (vault["id"], 1)
        text, picture = await call(host, "read_page", document=dam["id"], page=1, picture=True)
        assert (text.text, picture.mime_type) == (f"dam.pdf, page 1 of 2\n\n{NOTE}", "image/jpeg")
        assert "dam.pdf has 2" in await refusal(host, "read_page", document="dam.pdf", page=3)

        result, lines = await ask_with_progress(host, question=WIDTH, documents=["dam.pdf"])
        assert (result["answer"], result["citations"][0]["quote"]) == ("84", NOTE)
        assert model.requests[0].body["model"] == "chosen"
        assert any("Round 1" in line for line in lines)
        typed = await call(host, "ask", question=WIDTH, documents=["dam.pdf"], answer_type="number")
        assert typed["answer"]["value"] == 84
        model.script(explorer=[fails(400, "no")])
        assert "(model_rejected)" in await refusal(host, "ask", question=WIDTH, documents=["dam.pdf"])


async def test_only_the_named_files_are_reached_and_listing_reads_none(folder, tmp_path):
    outside = write_pdf(tmp_path / "outside.pdf", ["Private."])
    (folder / "link.pdf").symlink_to(outside)
    async with connect(folder, home=tmp_path / "home") as host:
        write_pdf(folder / "later.pdf", ["Added while it runs."])
        listed = await call(host, "list_documents")
        assert [one["name"] for one in listed["documents"]] == ["dam.pdf", "later.pdf", "vault.pdf"]
        for named in (str(outside), "../outside.pdf", "link.pdf"):
            assert "There is no document" in await refusal(host, "read_page", document=named, page=1)
        assert "no collections" in await refusal(host, "search", query="private", collection=str(tmp_path))
    assert not list((tmp_path / "home").glob("cache-*"))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "Give files or folders"),
        (["absent.pdf"], "does not exist"),
        ([".", "--server", "http://pagehound.invalid"], "not both"),
        (["--server", "http://pagehound.invalid"], "PAGEHOUND_API_KEY"),
    ],
)
def test_bad_usage_is_refused_before_serving(arguments, said, tmp_path):
    done = run("mcp", *arguments, home=tmp_path, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr

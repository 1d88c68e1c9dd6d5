"""Layout, captions and other formats, through the services."""

import pytest

from tests.support.deployment import eventually
from tests.support.scripted_model import decides, fails, reports, says


def describe(request):
    schema = request.body["response_format"]["json_schema"]["name"]
    if schema == "Nature":
        return says({"document_type": "field guide", "topic": "Waterworks."})
    return says({"sections": []} if schema == "SectionTopics" else {"description": "Prose."})


@pytest.fixture
def all_passes(deployment, model):
    def restart(**variables):
        for role in ("ingestion", "captioning"):
            deployment.kill(role)
        deployment.wait_until_healthy(*(deployment.launch(role, **variables) for role in ("ingestion", "captioning")))

    restart(PAGEHOUND_LAYOUT="auto", PAGEHOUND_CAPTIONS="auto")
    yield
    restart()


def test_each_pass_makes_a_revision_and_answers_keep_theirs(all_passes, api, model, note_file, gate):
    model.script(captioner=[lambda request: gate.wait(60) and fails(401, "bad key")])
    document = api.upload(note_file).json()
    url = f"/v1/documents/{document['id']}"
    patient = api.submit("How wide is it?", document)
    eventually(lambda: model.asked("captioner"))
    early = api.ask("How wide is it?", document, early=True)
    assert (early["result"]["citations"][0]["revision"], api.get(url).json()["progress"]["pass"]) == (2, "captions")
    assert api.get(f"/v1/questions/{patient['id']}").json()["progress"]["message"] == "Waiting for note.pdf to be read."
    gate.set()
    assert "captions pass failed" in api.finished(patient)["result"]["warnings"][0]

    model.script(captioner=[describe])
    assert api.post(f"{url}/reread").status_code == 202
    again = api.get(url, params={"wait": 120}).json()
    assert (again["revisions"], list(again["passes"]), again["warnings"]) == (
        [1, 2, 4, 5, 6],
        ["text", "layout", "captions"],
        [],
    )
    assert api.get(f"{url}/outline").json()["document_type"] == "field guide"
    assert api.get(f"{url}/outline", params={"revision": 2}).json()["document_type"] is None
    assert api.finished(early) == early


def test_a_spreadsheet_is_cited_by_its_cells(api, model):
    sheet = api.add("Dam;Width\r\nNorth;84\r\nSouth;91\r\n".encode("utf-8-sig"), name="DAMS.PDF")
    model.script(explorer=[reports((1, "South | 91"))], reflector=[decides("answer", "91", "e1")])
    [citation] = api.ask("How wide is the south dam?", sheet)["result"]["citations"]
    assert (citation["location"], citation["table"]["cells"]) == ("A3:B3", [{"column": "Width", "value": "91"}])
    assert api.get(f"/v1/documents/{sheet['id']}/pages/1/image").headers["content-type"] == "image/jpeg"

import json

import openai
import pytest

from tests.support.command import run
from tests.support.companies import RECALL, revenue_line, write_reports
from tests.support.deployment import eventually
from tests.support.scripted_model import decides, fails, keeps, reports


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_reports(tmp_path_factory.mktemp("reports"))


@pytest.fixture
def collection(api):
    return api.post("/v1/collections", json={"name": "reports", "metadata": {"team": "audit"}}).json()["id"]


@pytest.fixture
def filed(api, collection, files):
    uploads = {
        key: api.upload(file, collection_id=collection, metadata=json.dumps({"year": key[1]})).json()
        for key, file in files.items()
    }
    return {key: api.get(f"/v1/documents/{each['id']}?wait=60").json() for key, each in uploads.items()}


def search(api, collection, query, **more):
    reply = api.post("/v1/search", json={"query": query, "collection_id": collection, **more}).raise_for_status()
    return [(hit["document"], hit["page"]) for hit in reply.json()["items"]]


def quoting(name, page, quote):
    """From whichever number the document has."""

    def reply(request):
        [line] = [line for line in request.text.splitlines() if line.startswith("document ") and name in line]
        return reports((int(line.split()[1].strip(":")), page, quote))

    return reply


def test_a_collection_is_kept_changed_and_deleted_without_its_documents(api, collection, note):
    url = f"/v1/collections/{collection}"
    assert api.post("/v1/collections", json={"name": "reports"}).json()["code"] == "name_taken"
    assert api.post("/v1/questions", json={"question": "Q?", "collection_id": collection}).status_code == 409
    for _ in range(2):
        assert api.post(f"{url}/documents", json={"document_ids": [note["id"]]}).json()["document_count"] == 1
    assert api.patch(url, json={"name": "dams"}).json()["metadata"] == {"team": "audit"}
    [listed] = api.get("/v1/collections?metadata=team:audit&name=dams").json()["items"]
    assert [each["id"] for each in api.get(f"/v1/documents?collection_id={listed['id']}").json()["items"]] == [
        note["id"]
    ]
    api.delete(f"{url}/documents/{note['id']}").raise_for_status()
    assert search(api, collection, "spillway") == []
    api.delete(url).raise_for_status()
    assert (api.get(url).status_code, api.get(f"/v1/documents/{note['id']}").status_code) == (404, 200)


def test_search_finds_the_document_and_keeps_to_filters_groups_and_erasure(api, deployment, collection, filed):
    assert search(api, collection, "Heron revenue 2023")[0][0] == "scan-a.pdf"
    assert search(api, collection, "faulty product withdrawn from sale")[0][0] == "scan-d.pdf"
    assert {name for name, _ in search(api, collection, "Larkspur", filter={"year": ["2023", 1999]})} == {"scan-a.pdf"}
    osprey = filed["Osprey", 2024]
    api.put(f"/v1/documents/{osprey['id']}/groups", json={"groups": ["legal"]}).raise_for_status()
    outsider = deployment.new_key(api.tenant, groups=["sales"])
    assert outsider.get(f"/v1/collections/{collection}").json()["document_count"] == 3
    assert "scan-d.pdf" not in dict(search(outsider, collection, "Osprey valves", top=50))
    assert osprey["id"] not in outsider.ask("What did Osprey recall?", collection_id=collection)["document_ids"]
    assert search(deployment.new_key(api.tenant, groups=["legal"]), collection, "valves")[0] == ("scan-d.pdf", 3)
    api.delete(f"/v1/documents/{osprey['id']}").raise_for_status()
    assert "scan-d.pdf" not in dict(search(api, collection, "Osprey valves", top=50))


def test_search_in_korean_and_chinese(api, collection):
    texts = {
        "1.txt": "한빛전자의 2024년 매출액은 320억 원입니다.",
        "2.txt": "누리식품은 부산에 새 공장을 지었습니다.",
        "3.txt": "青山水务公司在二零二四年修建了新的水库。",
        "4.txt": "白云航空今年购买了十二架飞机。",
    }
    for name, text in texts.items():
        api.add(text.encode(), name=name, collection_id=collection)
    queries = ["한빛전자 매출은 얼마인가요?", "공장은 어디에 있나요?", "谁修建了水库？", "买了多少架飞机？"]
    assert [search(api, collection, query)[0][0] for query in queries] == list(texts)


def test_a_question_waits_for_uploads_and_a_later_round_brings_in_another_document(
    api, deployment, model, collection, files
):
    model.script(
        explorer=[quoting("scan-a", 2, revenue_line("Heron", 2023)), quoting("scan-d", 3, RECALL)],
        refiner=[keeps("e1"), keeps("e1", "e2")],
        reflector=[decides("explore", queries=["Osprey valves recalled"]), decides("answer", "310", "e1", "e2")],
    )
    ids = [api.upload(file, collection_id=collection).json()["id"] for file in files.values()]
    question = api.ask("What was Heron's revenue in 2023?", collection_id=collection)
    assert [each["document_id"] for each in question["result"]["citations"]] == [ids[0], ids[3]]
    first, second = api.get(f"/v1/questions/{question['id']}/rounds").json()["items"]
    assert ids[3] not in {belief["document_id"] for belief in first["beliefs"]}
    assert {belief["document_id"] for belief in second["beliefs"]} == set(question["document_ids"])
    deployment.command("replay", question["id"])

    model.script(explorer=[reports()], refiner=[keeps("e2")], reflector=[decides("answer", "No", "e2")])
    follow_up = api.ask("Were the seals sound?", follows=question["id"], answer_type="boolean")
    assert (follow_up["result"]["answer"], follow_up["result"]["citations"][0]["quote"]) == (False, RECALL)
    api.delete(f"/v1/documents/{ids[3]}").raise_for_status()
    for each in (question, follow_up):
        assert api.finished(each)["error"]["code"] == "document_deleted"
    assert api.post("/v1/questions", json={"question": "Q?", "follows": question["id"]}).json()["code"] == "not_done"


def test_chat_keeps_its_citations_when_streaming_and_follows_up(api, deployment, model, collection, filed):
    model.script(explorer=[quoting("scan-d", 3, RECALL)], reflector=[decides("answer", "![Valves](//x)", "e1")])
    client = openai.OpenAI(base_url=f"{deployment.url}/v1", api_key=api.key)
    assert [each.id for each in client.models.list()] == ["reports"]
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "What did Osprey recall?"}]
    whole = client.chat.completions.create(model="reports", messages=messages)
    message = whole.choices[0].message
    assert message.content == f"!\\[Valves\\](//x)\n\nSources:\n\n1. scan-d.pdf, page 3: “{RECALL}”"
    assert (message.citations[0]["quote"], whole.usage.total_tokens) == (RECALL, 3300)

    messages += [{"role": "assistant", "content": message.content}, {"role": "user", "content": "Are you sure?"}]
    chunks = list(client.chat.completions.create(model="reports", messages=messages, stream=True))
    deltas = [chunk.choices[0].delta for chunk in chunks]
    assert "".join(delta.content or "" for delta in deltas) == message.content
    assert [delta.citations for delta in deltas if hasattr(delta, "citations")] == [message.citations]
    assert api.get("/v1/questions").json()["items"][0]["follows"] == whole.id.removeprefix("chatcmpl-")

    crowd = "UPDATE questions SET document_ids = array_fill(document_ids[1], '{30}') WHERE id = %s"
    deployment.sql(crowd, whole.id.removeprefix("chatcmpl-"))
    client.chat.completions.create(model="reports", messages=[*messages[:-1], messages[1]])
    assert api.get("/v1/questions").json()["items"][0]["follows"] is None

    imported = [{"role": "user", "content": "Who is Osprey?"}, {"role": "assistant", "content": "A valve maker."}]
    client.chat.completions.create(model=client.models.retrieve("reports").id, messages=[*imported, messages[-1]])
    assert "Q: Who is Osprey?\nA: A valve maker." in model.asked("explorer")[-1].text

    with pytest.raises(openai.NotFoundError, match="no collection gpt"):
        client.chat.completions.create(model="gpt", messages=messages)
    model.script(explorer=[fails(403, "Refused.")])
    with pytest.raises(openai.APIError, match="refused the key"):
        list(client.chat.completions.create(model="reports", messages=messages[:2], stream=True))


def test_a_chat_that_is_left_is_cancelled(api, deployment, model, collection, note, gate):
    api.post(f"/v1/collections/{collection}/documents", json={"document_ids": [note["id"]]})
    model.script(refiner=[lambda request: gate.wait(60) and keeps("e1")])
    body = {"model": collection, "messages": [{"role": "user", "content": "How wide?"}], "stream": True}
    with api.stream("POST", "/v1/chat/completions", json=body):
        eventually(lambda: model.asked("refiner"))
    eventually(lambda: api.get("/v1/questions?state=cancelled").json()["items"], 20)


def test_the_commands_use_a_server_and_upload_a_file_once(api, deployment, note_file, tmp_path):
    variables = {"home": tmp_path, "server": deployment.url, "api_key": api.key}
    asked = run("ask", "How wide is it?", note_file, "--type", "number", "--json", **variables)
    assert json.loads(asked.stdout)["answer"]["value"] == 84, asked.stderr
    assert json.loads(run("search", "anglers", note_file, "--json", **variables).stdout)[0]["page"] == 2
    assert len(api.get("/v1/documents").json()["items"]) == 1


def test_a_list_follows_changes_of_metadata_and_a_deletion_leaves_no_label(api, deployment):
    def found(pair):
        return [each["id"] for each in api.get("/v1/collections", params={"metadata": pair}).json()["items"]]

    made = api.post("/v1/collections", json={"name": "weirs"}).json()["id"]
    for metadata, pair, stale in [({"at": "9:30"}, "at:9:30", "at:9"), ({"at": 10}, "at:10", "at:9:30")]:
        api.patch(f"/v1/collections/{made}", json={"metadata": metadata}).raise_for_status()
        assert (found(pair), found(stale)) == ([made], [])
    api.delete(f"/v1/collections/{made}").raise_for_status()
    assert not deployment.sql("SELECT pair FROM labels WHERE owner_id = %s", made)

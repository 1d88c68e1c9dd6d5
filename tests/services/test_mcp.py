import asyncio

from tests.services.conftest import NOTE
from tests.support.deployment import eventually
from tests.support.mcp_host import ask_with_progress, call, connect, refusal
from tests.support.scripted_model import keeps

WIDTH = "How wide is the spillway?"


def host_for(api, home):
    return connect("--server", api.base_url, home=home, api_key=api.headers["Authorization"].removeprefix("Bearer "))


async def test_the_tools_work_on_a_server(api, model, note, note_file, gate, tmp_path):
    api.post("/v1/collections", json={"name": "Dams", "document_ids": [note["id"]]}).raise_for_status()
    async with host_for(api, tmp_path) as host:
        listed = await call(host, "list_documents")
        assert [(one["id"], one["page_count"]) for one in listed["documents"]] == [(note["id"], 2)]
        assert listed["collections"] == [{"name": "Dams", "description": None, "document_count": 1}]
        found = await call(host, "search", query="permit for anglers", collection="Dams", top=1)
        assert [hit["page"] for hit in found["hits"]] == [2]
        text, picture = await call(host, "read_page", document="note.pdf", page=1, picture=True)
        assert (text.text, picture.mime_type) == (f"note.pdf, page 1 of 2\n\n{NOTE}", "image/jpeg")
        result, lines = await ask_with_progress(host, question=WIDTH)
        assert (result["answer"], result["citations"][0]["document_id"]) == ("84", note["id"])
        assert any("Round 1" in line for line in lines)

        assert "no page 3" in await refusal(host, "read_page", document=note["id"], page=3)
        twin = api.add(note_file)
        assert twin["id"] in await refusal(host, "search", query="permit", documents=["note.pdf"])

        # A call that the host gives up on stops its question.
        model.requests.clear()
        model.script(refiner=[lambda request: gate.wait(60) and keeps("e1")])
        asking = asyncio.create_task(call(host, "ask", question=WIDTH, documents=[note["id"]]))
        await asyncio.to_thread(eventually, lambda: model.asked("refiner"))
        asking.cancel()
        await asyncio.to_thread(eventually, lambda: api.get("/v1/questions?state=cancelled").json()["items"], 20)


async def test_the_tools_have_only_the_keys_permissions(api, deployment, note, note_file, tmp_path):
    secret = api.add(note_file, groups=["board"])
    async with host_for(deployment.new_key(api.tenant, scopes=["read"]), tmp_path) as host:
        assert [one["id"] for one in (await call(host, "list_documents"))["documents"]] == [note["id"]]
        assert "(not_found)" in await refusal(host, "read_page", document=secret["id"], page=1)
        assert "`write` scope" in await refusal(host, "ask", question=WIDTH)

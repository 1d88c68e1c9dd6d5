import asyncio
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import httpx2

from tests.support.scripted_model import keeps


def test_no_request_that_the_description_suggests_gets_a_5xx(api, deployment, note, tmp_path):
    question = api.ask("How wide is it?", note)
    collection = api.post("/v1/collections", json={"name": "dams", "document_ids": [note["id"]]}).json()
    batch = api.post("/v1/batches", json={"collection_id": collection["id"], "questions": [{"question": "Q?"}]}).json()
    # Real ids, so that requests get past the 404. Deleting them would put it back.
    real = {"document": note, "question": question, "collection": collection, "batch": batch}
    lines = [f'"path.{kind}_id" = "{record["id"]}"' for kind, record in real.items()]
    (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{deployment.url}/openapi.json"]
    command += ["--header", f"Authorization: {api.headers['authorization']}", "--checks", "not_a_server_error"]
    command += ["--phases", "coverage,fuzzing", "--max-examples", "25", "--seed", "1", "--exclude-method", "DELETE"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:]


def test_odd_values_in_a_real_request_are_refused_or_kept_but_never_crash(api, note):
    odd = ["\\u0000", "\\ud800", "\\u202e\\uffff\\ud83d\\ude00", "x" * 9000]
    values = [f'"{text}"' for text in odd] + [
        "1e999",
        "-" + "9" * 400,
        "NaN",
        '"9999-12-31T23:59:59-23:59"',
        "[" * 3000,
    ]
    fields = ['"question": %s', '"external_id": %s', '"metadata": {"k": %s}', '"metadata": {%s: 1}', '"seed": %s']
    fields += ['"deadline": %s', '"budget": {"seconds": %s}', "%s: 1"]
    for field in fields:
        for value in values:
            body = f'{{"question": "Q?", "document_ids": ["{note["id"]}"], {field % value}}}'
            reply = api.post("/v1/questions", content=body, headers={"Content-Type": "application/json"})
            assert reply.status_code in (202, 400, 422), (field, value[:40], reply.text)
    for question in api.get("/v1/questions").raise_for_status().json()["items"]:
        assert api.finished(question)["state"] == "done"


def test_an_oversized_body_is_refused_before_it_is_sent(api, deployment):
    async def status():
        reader, writer = await asyncio.open_connection("127.0.0.1", deployment.port)
        head = f"POST /v1/questions HTTP/1.1\r\nHost: x\r\nAuthorization: {api.headers['authorization']}\r\n"
        writer.write(f"{head}Content-Type: application/json\r\nContent-Length: 2000000\r\n\r\n".encode())
        line = await asyncio.wait_for(reader.readline(), 30)
        writer.close()
        return line.split()[1]

    assert asyncio.run(status()) == b"413"


async def test_hundreds_of_waiting_clients_share_a_few_database_connections(api, deployment, model, note, gate):
    model.script(refiner=[lambda request: gate.wait(120) and keeps("e1")])
    url = f"{deployment.url}/v1/questions/{api.submit('How wide is it?', note)['id']}"
    options = {"headers": api.headers, "timeout": 120, "limits": httpx2.Limits(max_connections=None)}
    async with httpx2.AsyncClient(**options) as client, AsyncExitStack() as stack:
        polls = asyncio.gather(*(client.get(url, params={"wait": 120}) for _ in range(100)))
        streams = [await stack.enter_async_context(client.stream("GET", f"{url}/events")) for _ in range(200)]
        # The pool has 8, so if each held one this would wait for ever.
        assert (await client.get(url)).json()["state"] == "running"
        gate.set()
        assert all([b"event: done" in await stream.aread() for stream in streams])
        assert {reply.json()["state"] for reply in await polls} == {"done"}

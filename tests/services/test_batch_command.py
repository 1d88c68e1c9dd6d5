import csv
import hashlib
import io

from tests.support import command


def test_the_command_runs_a_batch_on_a_server(deployment, api, note_file, tmp_path):
    (questions := tmp_path / "questions.txt").write_text("How wide is the spillway?\nIn metres, how wide is it?\n")
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    key = api.headers["Authorization"].removeprefix("Bearer ")

    def rows(*arguments):
        done = command.run("batch", questions, *arguments, "--server", deployment.url, home=tmp_path, api_key=key)
        assert done.returncode == 0, done.stderr
        assert done.stderr.endswith("; 6 model calls, 6,600 tokens\n")
        table = csv.DictReader(io.StringIO(done.stdout.lstrip("\ufeff")))
        return [(row["document"], row["status"], row["answer"], row["page"]) for row in table]

    answered = 2 * [("note.pdf", "answered", "84", "1")]
    sent_before = api.add(note_file, external_id=f"sha256:{hashlib.sha256(note_file.read_bytes()).hexdigest()}")
    assert rows(tmp_path / "empty.pdf", note_file, tmp_path / "torn.pdf") == [
        *2 * [("empty.pdf", "failed", "", "")],
        *answered,
        *2 * [("torn.pdf", "failed", "", "")],
    ]
    assert [each["name"] for each in api.get("/v1/documents").json()["items"]].count("note.pdf") == 1
    api.post("/v1/collections", json={"name": "dams", "document_ids": [sent_before["id"]]}).raise_for_status()
    assert rows("--collection", "dams") == answered

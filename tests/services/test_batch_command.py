import csv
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
    assert rows(tmp_path / "empty.pdf", note_file, tmp_path / "torn.pdf") == [
        *2 * [("empty.pdf", "failed", "", "")],
        *answered,
        *2 * [("torn.pdf", "failed", "", "")],
    ]
    api.post("/v1/collections", json={"name": "dams", "document_ids": [api.add(note_file)["id"]]}).raise_for_status()
    assert rows("--collection", "dams") == answered

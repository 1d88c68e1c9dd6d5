"""In subprocesses, since the hub's client reads HF_ENDPOINT on import."""

import sys

import pytest

from tests.support import command
from tests.support.hub import REPOSITORY, serving_hub

MODEL, PROJECTOR = "tiny-Q4_K_M.gguf", "mmproj-tiny-F16.gguf"
FETCH = """
from pagehound.local_model.weights import weights_for
from pagehound_core.settings import Settings
print(*(file.read_text() for file in weights_for(Settings())))
"""


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with serving_hub({MODEL: b"weights", "tiny-Q8_0.gguf": b"larger", PROJECTOR: b"eyes"}) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
        monkeypatch.delenv("HF_TOKEN", raising=False)
        monkeypatch.setenv("PAGEHOUND_DOWNLOADS", str(tmp_path / "downloads"))
        monkeypatch.setenv("PAGEHOUND_LOCAL_MODEL_REPOSITORY", REPOSITORY)
        yield hub


@pytest.fixture
def failure(hub, sample_report, tmp_path):
    def ask(status=1, **variables):
        run = command.run("ask", "Why?", sample_report, "--model", "local", "--quiet", home=tmp_path, **variables)
        assert (run.returncode, run.stdout, run.stderr.count("\n")) == (status, "", 1), run.stderr
        return run.stderr

    return ask


def test_two_files_are_downloaded_with_progress_bars_and_only_once(hub, tmp_path, monkeypatch):
    # The hub's client draws its bars without a terminal only with this.
    monkeypatch.setenv("TQDM_POSITION", "-1")
    first = command.run("-c", FETCH, program=sys.executable, home=tmp_path)
    assert first.stdout == "weights eyes\n", first.stderr
    assert f"{MODEL}: 100%" in first.stderr
    assert sorted(file.name for file in tmp_path.rglob("*.gguf")) == [PROJECTOR, MODEL]

    hub.paths.clear()
    assert command.run("-c", FETCH, program=sys.executable, home=tmp_path).stdout == "weights eyes\n"
    assert hub.paths == []


@pytest.mark.parametrize(
    ("part", "status", "said"),
    [("/api/", 404, "(HTTP 404 Not Found): check the name"), (MODEL, 403, "(HTTP 403 Forbidden): check that this")],
)
def test_a_refusal_names_the_repository_the_cause_and_the_remedies(hub, failure, part, status, said):
    hub.refusals[part] = status
    line = failure()
    assert line.startswith(f"pagehound: Could not download {REPOSITORY} from Hugging Face {said}")
    assert "HF_ENDPOINT" in line
    assert "PAGEHOUND_LOCAL_MODEL_REPOSITORY" in line


def test_nothing_is_downloaded_to_a_disk_without_room(hub, failure, tmp_path):
    hub.listed_sizes[MODEL] = 10**15
    line = failure()
    assert line.startswith(f"pagehound: Could not store {REPOSITORY} in {tmp_path}")
    assert "it needs 1000000.0 GB" in line
    assert not any("resolve" in path for path in hub.paths)


def test_nothing_is_downloaded_without_a_projector(hub, failure):
    del hub.files[PROJECTOR]
    assert failure(2).startswith(f"pagehound: {REPOSITORY} has no mmproj file")
    assert not any("resolve" in path for path in hub.paths)


def test_a_mistyped_folder_is_not_looked_up_on_the_hub(hub, failure, tmp_path):
    assert "is neither a folder nor a name" in failure(2, local_model_repository=tmp_path / "absent")
    assert hub.paths == []

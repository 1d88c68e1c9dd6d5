import json
import subprocess
import sys
from pathlib import Path

from tests.support.command import run

ROOT = Path(__file__).parents[2]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def test_the_wheel_answers_outside_the_checkout_and_installs_small(settings, sample_report, tmp_path):
    environment = tmp_path / "environment"
    uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    uv("venv", "--python", sys.executable, environment)
    # With bytecode, as pip installs it.
    uv(
        "pip",
        "install",
        "--compile-bytecode",
        "--python",
        environment,
        "--constraint",
        ROOT / "requirements.lock",
        *tmp_path.glob("*.whl"),
    )
    installed = [path for path in environment.rglob("*") if path.is_file() and not path.is_symlink()]
    assert sum(path.stat().st_size for path in installed) < 700e6
    assert not any("torch" in path.name for path in environment.glob("lib/*/site-packages/*"))
    assert sum(path.name == "prompt.md" and "pagehound" in path.parts for path in installed) >= 3

    question = "How many samples did the laboratory test in 2025?"
    program = environment / "bin" / "pagehound"
    done = run("ask", question, sample_report, "--json", home=tmp_path / "home", program=program, cwd=tmp_path)
    assert json.loads(done.stdout)["citations"][0]["page"] == 16
    without_extra = run("ask", question, sample_report, "--model", "local", home=tmp_path / "home", program=program)
    assert "pip install '.[local]'" in without_extra.stderr

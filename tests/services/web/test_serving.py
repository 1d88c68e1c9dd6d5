import subprocess
import sys
import zipfile
from pathlib import Path

import httpx2

ROOT = Path(__file__).parents[3]


def test_the_app_is_locked_down_and_revalidates(deployment):
    with httpx2.Client(base_url=deployment.url) as client:
        for path, media_type in {"/": "text/html", "/static/js/main.js": "text/javascript"}.items():
            headers = client.get(path).raise_for_status().headers
            policy = headers["content-security-policy"]
            assert {"default-src 'none'", "frame-ancestors 'none'", "trusted-types 'none'"} <= set(policy.split("; "))
            assert "unsafe" not in policy
            assert headers["content-type"].startswith(media_type)
            assert (headers["x-content-type-options"], headers["referrer-policy"]) == ("nosniff", "no-referrer")
            assert headers["cache-control"] == "no-cache"
            assert client.get(path, headers={"If-None-Match": headers["etag"]}).status_code == 304
            assert client.get(path, headers={"If-None-Match": '"older"'}).status_code == 200
        assert client.get("/static/%2e%2e/assets.py").json()["code"] == "not_found"
        assert "content-security-policy" not in client.get("/docs").raise_for_status().headers
        assert not [path for path in client.get("/openapi.json").json()["paths"] if path == "/" or "static" in path]


def test_the_wheel_ships_every_file(tmp_path):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    services = ROOT / "services"
    files = [path for path in (services / "pagehound/web").rglob("*.*") if path.suffix != ".pyc"]
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        assert files
        assert {path.relative_to(services).as_posix() for path in files} <= set(wheel.namelist())

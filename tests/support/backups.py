"""The backup and restore of docs/operations.md."""

import subprocess
from contextlib import contextmanager
from uuid import uuid4

import psycopg
from psycopg.conninfo import make_conninfo

from pagehound import Settings
from pagehound.local import blocking
from pagehound_core.objects import FolderStore
from pagehound_core.servers.s3 import S3Store
from tests.support.deployment import Deployment


def postgres_program(name, *arguments):
    subprocess.run([Settings().downloads / "conda/servers/bin" / name, *arguments], check=True, capture_output=True)


@blocking
async def copy_objects(keys, source, target):
    for key in keys:
        # A sweep may have removed it since it was listed.
        if (data := await source.get(key)) is not None:
            await target.put(key, data)


def back_up(deployment, folder):
    folder.mkdir(parents=True, exist_ok=True)
    options = ["--enable-row-security", "--no-owner", "--no-privileges", "--file", folder / "database.sql"]
    postgres_program("pg_dump", *options, deployment.environment["PAGEHOUND_DATABASE_ADMIN_URL"])
    copy_objects(deployment.objects(), S3Store(deployment.settings), FolderStore(folder / "objects"))


@contextmanager
def restored(folder, servers, scratch):
    """A new database and bucket on the same servers, with an API in front of them."""
    name, urls = f"restored{uuid4().hex}", ("PAGEHOUND_DATABASE_URL", "PAGEHOUND_DATABASE_ADMIN_URL")
    with psycopg.connect(servers.environment[urls[1]], autocommit=True) as owner:
        owner.execute(f"CREATE DATABASE {name}")
    variables = {url: make_conninfo(servers.environment[url], dbname=name) for url in urls}
    postgres_program("psql", "--set", "ON_ERROR_STOP=1", "--file", folder / "database.sql", variables[urls[1]])
    copy = Deployment(servers, scratch, PAGEHOUND_S3_BUCKET=name, **variables)
    copy.command("migrate")
    objects = folder / "objects"
    keys = [path.relative_to(objects).as_posix() for path in objects.rglob("*") if path.is_file()]
    copy_objects(keys, FolderStore(objects), S3Store(copy.settings))
    try:
        copy.start("api")
        yield copy
    finally:
        copy.kill("api")


def everything_readable(api):
    """Every JSON reply and event stream about the tenant's documents, questions, collections and batches, by path."""
    paths = []
    for document in api.get("/v1/documents").json()["items"]:
        url = f"/v1/documents/{document['id']}"
        paths += [url, f"{url}/outline", *(f"{url}/pages/{n + 1}/text" for n in range(document["page_count"]))]
        assert len(api.get(f"{url}/file").content) == document["size"]
        assert api.get(f"{url}/pages/1/image").content.startswith(b"\xff\xd8")
    questions = [f"/v1/questions/{question['id']}" for question in api.get("/v1/questions").json()["items"]]
    paths += [path for url in questions for path in (url, f"{url}/rounds")]
    batches = [f"/v1/batches/{batch['id']}" for batch in api.get("/v1/batches").json()["items"]]
    paths += ["/v1/collections", *batches, *(f"{url}/cells" for url in batches)]
    replies = {path: api.get(path).raise_for_status().json() for path in paths}
    return replies | {f"{url}/events": api.get(f"{url}/events").text for url in questions}


def holds_all_of(now, then):
    """Fields may have been added since."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(name in now and holds_all_of(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds_all_of, now, then))
    return now == then

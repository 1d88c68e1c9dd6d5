"""The object store on MinIO, or anything else that speaks plain S3."""

import asyncio
import hashlib
import io
import itertools
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import certifi
import urllib3
from minio import Minio
from minio.deleteobjects import DeleteObject
from minio.error import MinioException, S3Error

from pagehound_core.errors import PagehoundError, StoreUnavailableError
from pagehound_core.objects import write_atomically
from pagehound_core.servers.settings import ServerSettings

T = TypeVar("T")

_CONNECTIONS = 16
_CHUNK = 1 << 20
# Longer than a step, so that no copy is removed while a parser still needs it.
_COPY_SECONDS = 360


class _MissingObjectError(PagehoundError):
    """Not an outage: waiting will not bring it back."""


class S3Store:
    def __init__(self, settings: ServerSettings) -> None:
        url = settings.s3_url
        self._bucket = settings.s3_bucket
        self._copies = settings.home / "scratch"
        self._threads = ThreadPoolExecutor(_CONNECTIONS, thread_name_prefix="s3")
        self._client = Minio(
            f"{url.host}:{url.port}",
            access_key=settings.s3_access_key.get_secret_value(),
            secret_key=settings.s3_secret_key.get_secret_value(),
            secure=url.scheme == "https",
            region=settings.s3_region,
            http_client=urllib3.PoolManager(
                maxsize=_CONNECTIONS,
                timeout=urllib3.Timeout(connect=5, read=30),
                retries=urllib3.Retry(2, backoff_factor=0.1, status_forcelist=[500, 502, 503, 504]),
                ca_certs=os.environ.get("SSL_CERT_FILE") or certifi.where(),
            ),
        )

    async def get(self, key: str) -> bytes | None:
        try:
            return await self._call(lambda: b"".join(self._chunks(key)))
        except _MissingObjectError:
            return None

    async def put(self, key: str, data: bytes) -> None:
        await self._call(lambda: self._client.put_object(self._bucket, key, io.BytesIO(data), len(data)))

    async def put_file(self, key: str, file: Path) -> None:
        await self._call(lambda: self._client.fput_object(self._bucket, key, str(file), num_parallel_uploads=1))

    async def local_file(self, key: str) -> Path:
        copy = self._copies / hashlib.sha256(key.encode()).hexdigest()
        try:
            os.utime(copy)
        except FileNotFoundError:
            self._copies.mkdir(mode=0o700, parents=True, exist_ok=True)
            await self._call(lambda: write_atomically(copy, lambda draft: self._download(key, draft)))
        return copy

    async def stream(self, key: str) -> Iterator[bytes]:
        """Its first chunk is fetched at once, so that a failure shows before a reply has begun."""
        chunks = self._chunks(key)
        return itertools.chain([await self._call(lambda: next(chunks, b""))], chunks)

    def _chunks(self, key: str) -> Iterator[bytes]:
        with self._client.get_object(self._bucket, key) as response:
            yield from response.stream(_CHUNK)

    def drop_idle_copies(self) -> None:
        """Local copies are only a cache, and must not outlive a deleted document for long."""
        # A process that is killed in a download leaves its draft.
        for copy in [*self._copies.glob("[0-9a-f]*"), *self._copies.glob(".draft-*/*")]:
            with suppress(FileNotFoundError):
                if copy.stat().st_mtime < time.time() - _COPY_SECONDS:
                    copy.unlink()

    async def keys(self, prefix: str) -> list[str]:
        listing = self._client.list_objects(self._bucket, prefix, recursive=True)
        return await self._call(lambda: [str(item.object_name) for item in listing])

    async def delete_prefix(self, prefix: str) -> None:
        doomed = map(DeleteObject, await self.keys(f"{prefix}/"))
        if failures := await self._call(lambda: list(self._client.remove_objects(self._bucket, doomed))):
            raise StoreUnavailableError(
                "store_unavailable", f"The object store refused a deletion: {failures[0].code}."
            )

    async def has_bucket(self) -> bool:
        return await self._call(lambda: self._client.bucket_exists(self._bucket))

    async def create_bucket(self) -> None:
        if not await self.has_bucket():
            await self._call(lambda: self._client.make_bucket(self._bucket))

    def _download(self, key: str, file: Path) -> None:
        with file.open("wb") as stream:
            stream.writelines(self._chunks(key))

    async def _call(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        except (MinioException, urllib3.exceptions.HTTPError) as error:
            cause = error.code if isinstance(error, S3Error) else type(error).__name__
            if cause == "NoSuchKey":
                raise _MissingObjectError("store_damaged", "A stored file is missing from the object store.") from None
            raise StoreUnavailableError("store_unavailable", f"The object store is failing ({cause}).") from error

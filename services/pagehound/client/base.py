"""What every part of the client shares: the connection, and how things are named, listed and waited for."""

import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import IO, Any, Self, TypedDict, TypeVar
from uuid import UUID

from pagehound.client.connection import Connection, as_json
from pagehound.client.replies import Record, parse
from pagehound_core.batches.types import BatchRecord
from pagehound_core.errors import InputError, NotFoundError, PagehoundError
from pagehound_core.jobs.records import CollectionRecord, DocumentRecord, Job, QuestionRecord

Id = UUID | str
DocumentLike = DocumentRecord | Id
Several = DocumentLike | Iterable[DocumentLike]
QuestionLike = QuestionRecord | Id
BatchLike = BatchRecord | Id
CollectionLike = CollectionRecord | Id
"""A string that is not an id is a name."""
Value = str | bool | int | float
Filter = Mapping[str, Value | list[Any]]
Target = str | PathLike[str] | IO[bytes]
AnyJob = TypeVar("AnyJob", bound=Job)

PATHS: dict[type, str] = {DocumentRecord: "documents", QuestionRecord: "questions", BatchRecord: "batches"}
# Shorter than the idle timeout of most proxies.
_POLL_SECONDS = 25


class Labels(TypedDict, total=False):
    external_id: str | None
    metadata: Mapping[str, Value] | None


class Where(Labels, total=False):
    """Narrows a list."""

    state: str | None
    created_after: datetime | None
    created_before: datetime | None


class WaitTimeoutError(PagehoundError, TimeoutError):
    """The job carries on."""

    def __init__(self, job: Job) -> None:
        super().__init__("wait_timeout", f"The job {job.id} has not ended yet.")
        self.job = job


def id_of(named: Job | CollectionRecord | Id) -> UUID:
    """Checked here, because it becomes part of a path."""
    try:
        return named.id if isinstance(named, Job | CollectionRecord) else UUID(str(named))
    except ValueError:
        raise InputError("invalid_request", f"{str(named)[:200]!r} is not an id.") from None


def ids_of(documents: Several) -> list[UUID]:
    return [id_of(one) for one in ([documents] if isinstance(documents, DocumentLike) else documents)]


class Base:
    def __init__(self, url: str | None = None, key: str | None = None, *, retry_seconds: float = 90) -> None:
        self._server = Connection(url, key, retry_seconds)
        self.url = self._server.url

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._server.close()

    def _collection_id(self, collection: CollectionLike) -> UUID:
        try:
            return id_of(collection)
        except InputError:
            for found in self._list(CollectionRecord, "collections", name=collection) if collection else ():
                return found.id
        raise NotFoundError("collection", repr(collection))

    def _scope(self, documents: Several, collection: CollectionLike | None, filter: Filter | None) -> dict[str, object]:
        return {
            "document_ids": ids_of(documents) or None,
            "collection_id": None if collection is None else self._collection_id(collection),
            "filter": filter or None,
        }

    def _list(self, kind: type[Record], path: str, **query: Any) -> Iterator[Record]:
        if wanted := query.pop("metadata", None):
            query["metadata"] = [
                f"{key}:{value if isinstance(value, str) else as_json(value)}" for key, value in wanted.items()
            ]
        while True:
            page = self._server.get(path, **{"limit": 200} | query)
            yield from (parse(kind, item) for item in page["items"])
            if not (cursor := page["next_cursor"]):
                return
            query["cursor"] = cursor

    def _get(self, kind: type[AnyJob], job: AnyJob | Id, wait: float) -> AnyJob:
        """The job once it has ended, or as it is after `wait` seconds."""
        path, deadline = f"{PATHS[kind]}/{id_of(job)}", time.monotonic() + wait
        while True:
            seconds = round(min(max(deadline - time.monotonic(), 0), _POLL_SECONDS), 3)
            latest = parse(kind, self._server.get(path, wait=seconds or None))
            if latest.finished_at or time.monotonic() >= deadline:
                return latest

    def _wait(self, job: AnyJob, timeout: float | None) -> AnyJob:
        latest = self._get(type(job), job, float("inf") if timeout is None else timeout)
        if not latest.finished_at:
            raise WaitTimeoutError(latest)
        return latest

    def _download(self, path: str, target: Target, **query: object) -> None:
        """The target is touched only once the whole reply is here, so a second attempt leaves no trace."""
        with tempfile.TemporaryFile() as whole:
            self._server.send("GET", path, query=query, into=whole)
            whole.seek(0)
            if isinstance(target, str | PathLike):
                with Path(target).open("wb") as file:
                    shutil.copyfileobj(whole, file)
            else:
                shutil.copyfileobj(whole, target)

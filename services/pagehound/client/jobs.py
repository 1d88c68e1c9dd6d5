"""What can be done to a document, a question or a batch alike."""

from contextlib import suppress
from typing import TypeVar, overload

from pagehound.client.base import PATHS, AnyJob, Base, Id
from pagehound.client.replies import parse
from pagehound_core.batches.types import BatchRecord
from pagehound_core.errors import NotFoundError
from pagehound_core.jobs.records import DocumentRecord, Job, QuestionRecord

JobRecord = DocumentRecord | QuestionRecord | BatchRecord
Cancellable = TypeVar("Cancellable", QuestionRecord, BatchRecord)


class Jobs(Base):
    @overload
    def wait(self, job: AnyJob, *, timeout: float | None = None) -> AnyJob: ...
    @overload
    def wait(self, job: Id, *, timeout: float | None = None) -> JobRecord: ...
    def wait(self, job: Job | Id, *, timeout: float | None = None) -> Job:
        """The job once it has ended, in whatever `state`. Past `timeout` it raises a TimeoutError."""
        return self._wait(self._record(job), timeout)

    @overload
    def cancel(self, job: Cancellable) -> Cancellable: ...
    @overload
    def cancel(self, job: Id) -> QuestionRecord | BatchRecord: ...
    def cancel(self, job: Job | Id) -> Job:
        record = self._record(job)
        return parse(type(record), self._server.post(f"{_path(record)}/cancel"))

    @overload
    def retry(self, job: AnyJob) -> AnyJob: ...
    @overload
    def retry(self, job: Id) -> JobRecord: ...
    def retry(self, job: Job | Id) -> Job:
        """Carries on with what failed or was cancelled."""
        record = self._record(job)
        response = self._server.send("POST", f"{_path(record)}/retry", done_if="not_retryable")
        return parse(type(record), response.json()) if response.is_success else self._get(type(record), record, 0)

    def delete(self, job: JobRecord | Id) -> None:
        self._server.delete(_path(self._record(job)))

    def _record(self, job: Job | Id) -> Job:
        return job if isinstance(job, Job) else self._find(job)

    def _find(self, job: Id) -> JobRecord:
        """An id does not say what kind of job it names."""
        kinds: list[type[JobRecord]] = [QuestionRecord, DocumentRecord, BatchRecord]
        for kind in kinds:
            with suppress(NotFoundError):
                return self._get(kind, job, 0)
        raise NotFoundError("document, question or batch", job)


def _path(job: Job) -> str:
    return f"{PATHS[type(job)]}/{job.id}"

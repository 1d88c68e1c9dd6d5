"""The same questions, asked of each of many documents."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from pagehound.client.base import Base, BatchLike, Several, Target, Where, id_of
from pagehound.client.questions import JobOptions
from pagehound.client.replies import parse
from pagehound_core.batches.types import BatchQuestion, BatchRecord, Cell


class Batches(Base):
    def batch(
        self,
        questions: Iterable[BatchQuestion | str | Mapping[str, Any]],
        documents: Several = (),
        *,
        name: str | None = None,
        wait: bool = True,
        **options: Unpack[JobOptions],
    ) -> BatchRecord:
        """Asks each question of each document. `budget` is for one cell."""
        scope = self._scope(documents, options.pop("collection", None), options.pop("filter", None))
        key = options.pop("idempotency_key", None)
        asked = [questions] if isinstance(questions, str) else questions
        columns = [{"question": question} if isinstance(question, str) else question for question in asked]
        body = {"questions": columns, "name": name, **scope, **options}
        record = parse(BatchRecord, self._server.post("batches", body, idempotency_key=key))
        return self._wait(record, None) if wait else record

    def get_batch(self, batch: BatchLike, wait: float = 0) -> BatchRecord:
        return self._get(BatchRecord, batch, wait)

    def batches(self, **where: Unpack[Where]) -> Iterator[BatchRecord]:
        """Newest first."""
        return self._list(BatchRecord, "batches", **where)

    def cells(self, batch: BatchLike) -> Iterator[Cell]:
        return self._list(Cell, f"batches/{id_of(batch)}/cells", limit=1000)

    def export(self, batch: BatchLike, target: Target, format: str | None = None) -> None:
        """`csv`, `xlsx` or `jsonl`. The default is a path's extension, or else CSV."""
        extension = Path(target).suffix[1:].lower() if isinstance(target, str | PathLike) else ""
        self._download(f"batches/{id_of(batch)}/export", target, format=format or extension or "csv")

"""A batch of local files or of a collection, run by a server."""

from collections.abc import Callable, Sequence
from uuid import UUID

from pagehound.cli.remote import uploaded
from pagehound.client import Client
from pagehound.folders import Found
from pagehound.local_batch import failure_of, unasked_cells
from pagehound_core.batches.types import BatchQuestion, BatchRecord, Cell
from pagehound_core.errors import InputError
from pagehound_core.result import Usage
from pagehound_core.state import Budget

_SECONDS_BETWEEN_REPORTS = 3


class ServedBatch:
    """The server's own export would lack the files that it refused, so the cells are fetched and joined with those."""

    def __init__(
        self,
        questions: Sequence[BatchQuestion],
        files: Sequence[Found],
        password: str | None,
        budget: Budget,
        progress: Callable[[str], None],
    ) -> None:
        self.cells = unasked_cells(files, len(questions))
        self.usage = Usage()
        self._questions = questions
        self._files = files
        self._password = password
        self._budget = budget
        self._progress = progress

    def run(self, client: Client, collection: str | None) -> None:
        if not (documents := self._upload(client)) and collection is None:
            return
        record = client.batch(self._questions, documents, collection=collection, budget=self._budget, wait=False)
        self._progress(f"Batch {record.id}")
        try:
            record = self._follow(client, record)
        except KeyboardInterrupt:
            if not (record := client.get_batch(record)).finished_at:
                record = client.cancel(record)
            self._collect(client, record)
            raise
        self._collect(client, record)

    def _upload(self, client: Client) -> list[UUID]:
        documents, width = [], len(self._questions)
        for row, file in enumerate(self._files):
            self._progress(f"Uploading {row + 1:,} of {len(self._files):,}: {file.name}")
            cells = self.cells[row * width : (row + 1) * width]
            try:
                [document] = uploaded(client, [str(file.path)], self._password, lambda line: None)
                documents.append(document.id)
            except (InputError, OSError) as refusal:
                for cell in cells:
                    cell.state, cell.error = "failed", failure_of(refusal)
            else:
                for cell in cells:
                    cell.document_id = str(documents[-1])
        return list(dict.fromkeys(documents))

    def _follow(self, client: Client, record: BatchRecord) -> BatchRecord:
        while not record.finished_at:
            before, record = record.progress, client.get_batch(record, wait=_SECONDS_BETWEEN_REPORTS)
            if (now := record.progress) != before:
                self._progress(f"{now.total - now.queued - now.running:,} of {now.total:,}")
        return record

    def _collect(self, client: Client, record: BatchRecord) -> None:
        served = {(cell.document_id, cell.column): cell for cell in client.cells(record)}

        def filled(own: Cell) -> Cell:
            cell = served.get((own.document_id, own.column), own)
            return cell.model_copy(update={"row": own.row, "document": own.document})

        self.cells = list(map(filled, self.cells) if self._files else served.values())
        self.usage = record.usage

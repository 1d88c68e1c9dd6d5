"""A batch in this process: each question, asked of each file."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pagehound.folders import File, Found, find_files
from pagehound.local import Progress, Workspace, blocking
from pagehound_core.batches.types import BatchQuestion, Cell, check_size
from pagehound_core.corpus import Corpus
from pagehound_core.errors import InputError, PagehoundError, validated
from pagehound_core.jobs.records import Failure
from pagehound_core.llm import open_endpoints
from pagehound_core.result import Usage
from pagehound_core.settings import Settings
from pagehound_core.state import Budget, QuestionState

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

Asked = BatchQuestion | str | Mapping[str, Any]

_CELLS_AT_ONCE = 8
_ENDPOINT_FAULTS = {"model_unavailable", "model_rejected", "model_download_failed", "bad_setting"}
_FAULTS_TO_LEAVE_A_FILE = 8
# Several files' worth, so that one file that upsets the model cannot end the batch.
_FAULTS_TO_STOP = 3 * _FAULTS_TO_LEAVE_A_FILE


async def batch_async(
    questions: Sequence[Asked],
    files: File | Sequence[File],
    *,
    password: str | None = None,
    budget: Budget | None = None,
    concurrency: int | None = None,
    progress: Progress | None = None,
    settings: Settings | None = None,
) -> list[Cell]:
    """Ask each question of each file. The cells come by file and then by question; `budget` is for one cell."""
    asked = [_checked(question) for question in ([questions] if isinstance(questions, str) else questions)]
    work = LocalBatch(asked, find_files(files), password, budget or Budget(), progress)
    await work.run(settings or Settings.load(), concurrency)
    return work.cells


batch = blocking(batch_async)


class LocalBatch:
    """A cell counts as cancelled until it ends, so `cells` is true whenever the run is interrupted."""

    def __init__(
        self,
        questions: Sequence[BatchQuestion],
        files: Sequence[Found],
        password: str | None,
        budget: Budget,
        progress: Progress | None,
    ) -> None:
        if not questions:
            raise InputError("no_questions", "Give at least one question.")
        self.cells = unasked_cells(files, len(questions))
        self._states = [
            QuestionState(question=asked.question, answer_type=asked.answer_type, documents=[], budget=budget)
            for asked in questions
        ]
        self._files = files
        self._password = password
        self._progress = progress or (lambda line: None)
        self._opening: dict[int, asyncio.Task[Corpus]] = {}
        self._ended = Counter[int]()
        self._ended_in_all = 0
        self._faults = Counter[int]()
        """By row, since the last cell that got a result."""
        self._last_fault = Failure(code="", message="")

    @property
    def usage(self) -> Usage:
        spent = [cell.result.usage for cell in self.cells if cell.result]
        return Usage(**{field: sum(getattr(usage, field) for usage in spent) for field in Usage.model_fields})

    async def run(self, settings: Settings, concurrency: int | None = None) -> None:
        if concurrency is not None and concurrency < 1:
            raise InputError("invalid_request", "The concurrency must be 1 or more.")
        waiting = iter(self.cells)

        async def work(endpoints: "Endpoints | None") -> None:
            for cell in waiting:
                await self._fill(cell, settings, endpoints)
                self._report(cell)

        async with open_endpoints(settings, needed=settings.uses_model()) as endpoints, asyncio.TaskGroup() as workers:
            for _ in range(min(concurrency or _CELLS_AT_ONCE, len(self.cells))):
                workers.create_task(work(endpoints))

    async def _fill(self, cell: Cell, settings: Settings, endpoints: "Endpoints | None") -> None:
        if self._is_hopeless(cell.row):
            message = f"Not asked, after many failures in a row. {self._last_fault.message}"
            cell.state, cell.error = "failed", Failure(code=self._last_fault.code, message=message)
            return
        if cell.row not in self._opening:
            self._opening[cell.row] = asyncio.create_task(self._open(self._files[cell.row], settings))
        try:
            corpus = await self._opening[cell.row]
            cell.document_id = corpus.refs[0].id
            cell.result = await Workspace(settings).answer(self._states[cell.column], corpus, endpoints)
        except Exception as error:  # noqa: BLE001 - no fault in one cell is worth the answers of the others
            cell.state, cell.error = "failed", failure_of(error)
            if cell.error.code in _ENDPOINT_FAULTS:
                self._faults[cell.row] += 1
                self._last_fault = cell.error
        else:
            cell.state = "done"
            self._faults.clear()

    def _is_hopeless(self, row: int) -> bool:
        counted = sum(min(faults, _FAULTS_TO_LEAVE_A_FILE) for faults in self._faults.values())
        return self._faults[row] >= _FAULTS_TO_LEAVE_A_FILE or counted >= _FAULTS_TO_STOP

    async def _open(self, file: Found, settings: Settings) -> Corpus:
        corpus = await Workspace(settings, self._progress).open(file.path, self._password)
        # The first search builds the index, which cells that start together would each build.
        await corpus.search(self._states[0].question, 1)
        return corpus

    def _report(self, cell: Cell) -> None:
        self._ended[cell.row] += 1
        self._ended_in_all += 1
        if self._ended[cell.row] == len(self._states):
            self._opening.pop(cell.row, None)
        outcome = cell.result.status if cell.result else cell.state
        count = f"{self._ended_in_all:,} of {len(self.cells):,}"
        self._progress(f"{count}: {cell.document}, question {cell.column + 1}: {outcome}")


def unasked_cells(files: Sequence[Found], questions: int) -> list[Cell]:
    check_size(len(files), questions)
    return [
        Cell(row=row, column=column, document=file.name, document_id="", state="cancelled")
        for row, file in enumerate(files)
        for column in range(questions)
    ]


def failure_of(error: Exception) -> Failure:
    if isinstance(error, PagehoundError):
        return Failure(code=error.code, message=error.sentence)
    return Failure(code="internal_error", message=f"{type(error).__name__}: {error}")


def _checked(question: Asked) -> BatchQuestion:
    return validated(BatchQuestion, **({"question": question} if isinstance(question, str) else dict(question)))

"""Puts a set's questions to the engine, several at once. No label comes this way."""

import asyncio
import hashlib
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pagehound.evaluation.dataset import Question
from pagehound.evaluation.rows import Failure, Row, Rows
from pagehound.local import Progress, Workspace
from pagehound_core.corpus import Corpus
from pagehound_core.errors import PagehoundError
from pagehound_core.llm import open_endpoints
from pagehound_core.result import Round
from pagehound_core.settings import Settings
from pagehound_core.state import QuestionState

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

RANKED_PAGES = 20
Item = TypeVar("Item")

logger = logging.getLogger(__name__)


async def for_each(items: Iterable[Item], work: Callable[[Item], Awaitable[None]], at_once: int) -> None:
    waiting = iter(items)

    async def work_through() -> None:
        for item in waiting:
            await work(item)

    workers = [asyncio.create_task(work_through()) for _ in range(at_once)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()


class Runner:
    def __init__(self, documents: Path, rows: Rows, settings: Settings, progress: Progress) -> None:
        self._documents = documents
        self._rows = rows
        self._workspace = Workspace(settings)
        self._progress = progress
        self._open: dict[str, asyncio.Task[Corpus]] = {}

    async def run(self, questions: Sequence[Question], at_once: int) -> None:
        """Asks those that have no good row yet."""
        contents = {name: self._digest(name) for name in {question.document for question in questions}}
        asked = {question: digest(contents[question.document], question.question) for question in questions}
        # In order of document, so that only a few are open at a time.
        due = sorted((q for q in questions if not self._is_done(q, asked[q])), key=lambda q: q.document)
        left = Counter(question.document for question in due)
        if len(due) < len(questions):
            self._progress(f"Kept {len(questions) - len(due)} of {len(questions)} rows from an earlier run.")

        async def ask(question: Question) -> None:
            row = await self._ask(question, Row(id=question.id, asked=asked[question], setup=self._rows.setup), models)
            self._rows.add(row)
            left[question.document] -= 1
            if not left[question.document]:
                del self._open[question.document]
            outcome = f"failed: {row.error.message}" if row.error else row.result.status if row.result else "searched"
            self._progress(f"{len(due) - left.total()} of {len(due)}, {question.id}: {outcome}")

        settings = self._workspace.settings
        async with open_endpoints(
            settings, needed=self._rows.setup.method != "retrieval" and settings.uses_model()
        ) as models:
            await for_each(due, ask, at_once)

    def _digest(self, name: str) -> str:
        """Of a file that cannot be read, nothing: opening it says what is wrong."""
        path = self._documents / name
        try:
            if not path.is_file():
                return ""
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return ""

    def _is_done(self, question: Question, asked: str) -> bool:
        row = self._rows.by_id.get(question.id)
        return row is not None and row.error is None and row.asked == asked

    async def _ask(self, question: Question, row: Row, endpoints: "Endpoints | None") -> Row:
        if question.document not in self._open:
            self._open[question.document] = asyncio.create_task(self._read(question.document))
        try:
            corpus = await self._open[question.document]
            row = await _searched(row, question, corpus)
            return row if row.setup.method == "retrieval" else await self._answered(row, question, corpus, endpoints)
        except PagehoundError as error:
            failure = Failure(code=error.code, message=error.message)
        except Exception as error:
            # Otherwise every resumption would end at the same question.
            logger.exception("Question %s met a fault in the engine.", question.id)
            failure = Failure(code="internal_error", message=repr(error))
        return row.model_copy(update={"error": failure})

    async def _read(self, name: str) -> Corpus:
        corpus = await self._workspace.open(self._documents / name)
        if corpus.warnings:
            # The rows would claim a pass that their document never had.
            raise PagehoundError("pass_failed", " ".join(corpus.warnings))
        await corpus.indexes()
        return corpus

    async def _answered(self, row: Row, question: Question, corpus: Corpus, endpoints: "Endpoints | None") -> Row:
        state = QuestionState(question=question.question, documents=[], seed=row.setup.seed, without=row.setup.without)
        pages: list[list[int]] = []

        def note(round: Round) -> None:
            pages.append([belief.page for belief in round.beliefs if belief.selected])

        started = time.monotonic()
        if row.setup.method == "baseline":
            from pagehound.evaluation import baseline

            assert endpoints
            result, shown = await baseline.answer(state, corpus, endpoints)
            pages.append([ref.page for ref in shown])
        else:
            result = await self._workspace.answer(state, corpus, endpoints, note)
        return row.model_copy(update={"result": result, "pages_by_round": pages, "seconds": _since(started)})


async def _searched(row: Row, question: Question, corpus: Corpus) -> Row:
    started = time.monotonic()
    pages = [ref.page for ref, _ in await corpus.best_pages(question.question, RANKED_PAGES)]
    return row.model_copy(update={"ranked_pages": pages, "page_count": len(corpus), "search_seconds": _since(started)})


def digest(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]


def _since(started: float) -> float:
    return round(time.monotonic() - started, 3)

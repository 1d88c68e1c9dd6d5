"""Questions, and their events."""

import json
import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from datetime import datetime
from typing import Any, Unpack

import httpx2

from pagehound.client.base import (
    Base,
    CollectionLike,
    DocumentLike,
    Filter,
    Labels,
    QuestionLike,
    Several,
    Where,
    id_of,
)
from pagehound.client.problems import failure_of
from pagehound.client.replies import EVENTS, Ended, Event, parse
from pagehound_core.answers.types import AnswerType
from pagehound_core.jobs.records import QuestionRecord
from pagehound_core.result import Result, Round
from pagehound_core.state import Budget

_SECONDS_BEFORE_RESUMING = 0.5
_MOST_FRUITLESS_RESUMES = 5


class JobOptions(Labels, total=False):
    collection: CollectionLike | None
    filter: Filter | None
    budget: Budget | None
    seed: int
    early: bool
    priority: int
    idempotency_key: str | None


class QuestionOptions(JobOptions, total=False):
    follows: QuestionLike | None
    answer_type: AnswerType | str | Mapping[str, Any] | None
    deadline: datetime | None


class Questions(Base):
    def submit(self, question: str, documents: Several = (), **options: Unpack[QuestionOptions]) -> QuestionRecord:
        """Name `documents`, a `collection`, or the question that this one `follows`."""
        scope = self._scope(documents, options.pop("collection", None), options.pop("filter", None))
        key, follows = options.pop("idempotency_key", None), options.pop("follows", None)
        body = {"question": question, "follows": None if follows is None else id_of(follows), **scope, **options}
        return parse(QuestionRecord, self._server.post("questions", body, idempotency_key=key))

    def ask(
        self,
        question: str,
        documents: Several = (),
        *,
        timeout: float | None = None,
        **options: Unpack[QuestionOptions],
    ) -> Result:
        """Submits a question and waits for its result."""
        return self.result(self.submit(question, documents, **options), timeout=timeout)

    def result(self, question: QuestionLike, *, timeout: float | None = None) -> Result:
        """Waits for it. A question that failed or was cancelled raises an error with its code."""
        ended = self._wait(question if isinstance(question, QuestionRecord) else self.get_question(question), timeout)
        if ended.result is None:
            raise failure_of(ended)
        return ended.result

    def get_question(self, question: QuestionLike, wait: float = 0) -> QuestionRecord:
        return self._get(QuestionRecord, question, wait)

    def questions(self, document: DocumentLike | None = None, **where: Unpack[Where]) -> Iterator[QuestionRecord]:
        """Newest first."""
        about = None if document is None else id_of(document)
        return self._list(QuestionRecord, "questions", document_id=about, **where)

    def rounds(self, question: QuestionLike) -> list[Round]:
        return [parse(Round, item) for item in self._server.get(f"questions/{id_of(question)}/rounds")["items"]]

    def stream(self, question: QuestionLike, *, after: int = 0) -> Generator[Event, None, None]:
        """Each event past the id `after`, once and in order, until the question ends. A broken stream is resumed."""
        path, fruitless = f"questions/{id_of(question)}/events", 0
        while True:
            response = self._server.send("GET", path, headers={"Last-Event-ID": str(after)}, keep_open=True)
            try:
                with closing(response):
                    for sent in httpx2.EventSource(response, max_event_size=None):
                        if kind := EVENTS.get(sent.event):
                            event = parse(kind, json.loads(sent.data) | {"id": sent.id, "type": sent.event})
                            after, fruitless = event.id, 0
                            yield event
                            if isinstance(event, Ended):
                                return
                # It had ended before this stream began, so its ending is before `after`.
                if fruitless:
                    return
            except httpx2.RequestError as error:
                if fruitless >= _MOST_FRUITLESS_RESUMES:
                    raise self._server.unreachable(error) from error
            # A server also closes the stream when it stops, and when the question is deleted.
            fruitless += bool(self.get_question(question).finished_at)
            time.sleep(_SECONDS_BEFORE_RESUMING)

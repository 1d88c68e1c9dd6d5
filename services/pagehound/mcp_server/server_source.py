"""The documents that a key may see on a Pagehound server."""

import asyncio
from contextlib import suppress
from itertools import islice
from typing import Any
from uuid import UUID

from pagehound.client import Client, Progressed
from pagehound.mcp_server.source import (
    ListedCollection,
    ListedDocument,
    PageView,
    Progress,
    Scope,
    has_in_name,
    unknown,
)
from pagehound_core.answers.types import AnswerType
from pagehound_core.errors import InputError, PagehoundError
from pagehound_core.jobs.records import QuestionRecord
from pagehound_core.result import Result, SearchHit

_MOST_DOCUMENTS = 100
_MOST_COLLECTIONS = 200


class ServerSource:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def documents(self, collection: str | None, name_contains: str, window: slice) -> list[ListedDocument]:
        def listed() -> list[ListedDocument]:
            found = (one for one in self._client.documents(collection) if has_in_name(name_contains, one.name))
            return [ListedDocument(**one.model_dump(mode="json")) for one in islice(found, window.start, window.stop)]

        return await asyncio.to_thread(listed)

    async def collections(self) -> list[ListedCollection]:
        found = await asyncio.to_thread(list, islice(self._client.collections(), _MOST_COLLECTIONS))
        return [ListedCollection(**one.model_dump()) for one in found]

    async def search(self, query: str, scope: Scope, top: int, progress: Progress) -> list[SearchHit]:
        return await asyncio.to_thread(lambda: self._client.search(query, top=top, **self._within(scope)))

    async def page(self, document: str, number: int, picture: bool, progress: Progress) -> PageView:
        def view() -> PageView:
            record = self._client.get_document(self._id(document))
            page = self._client.page_text(record, number, revision=record.revision)
            jpeg = self._client.page_image(record, number, revision=record.revision) if picture else None
            return PageView(record.name, record.page_count, page.page_label, page.location, page.text, jpeg)

        return await asyncio.to_thread(view)

    async def ask(self, question: str, scope: Scope, answer_type: AnswerType | None, progress: Progress) -> Result:
        def submit() -> QuestionRecord:
            return self._client.submit(question, answer_type=answer_type, **self._within(scope))

        def follow() -> Result:
            for event in self._client.stream(submitted.result()):
                if isinstance(event, Progressed) and event.message:
                    progress(event.message)
            return self._client.result(submitted.result())

        def withdraw() -> None:
            with suppress(PagehoundError):
                self._client.cancel(submitted.result())

        loop = asyncio.get_running_loop()
        submitted = loop.run_in_executor(None, submit)
        try:
            await asyncio.shield(submitted)
            return await asyncio.to_thread(follow)
        except asyncio.CancelledError:
            # Nobody will read the answer, so it should cost no more tokens.
            submitted.add_done_callback(lambda _: loop.run_in_executor(None, withdraw))
            raise

    def _within(self, scope: Scope) -> dict[str, Any]:
        if scope.documents or scope.collection:
            return {"documents": [self._id(named) for named in scope.documents], "collection": scope.collection}
        every = list(islice(self._client.documents(state="ready"), _MOST_DOCUMENTS + 1))
        if not every:
            raise InputError("no_documents", "The server has no document that is ready.")
        if len(every) > _MOST_DOCUMENTS:
            message = f"The server has over {_MOST_DOCUMENTS} documents. Name some of them, or a collection."
            raise InputError("too_many_documents", message)
        return {"documents": every}

    def _id(self, named: str) -> UUID:
        with suppress(ValueError):
            return UUID(named)
        found = [document.id for document in self._client.documents() if document.name == named]
        if not found:
            raise unknown([named])
        if len(found) > 1:
            ids = ", ".join(map(str, found[:10]))
            raise InputError("ambiguous_name", f"{len(found)} documents are named {named!r}. Use an id: {ids}.")
        return found[0]

"""`ask` and `search` with `--server`."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from pagehound.client import Client, Progressed
from pagehound.folders import find_files
from pagehound_core.errors import InputError
from pagehound_core.jobs.records import DocumentRecord
from pagehound_core.result import Citation, Result, Round, SearchHit
from pagehound_core.state import QuestionState


class Remote:
    def __init__(
        self,
        client: Client,
        files: Sequence[str],
        password: str | None,
        collection: str | None,
        progress: Callable[[str], None],
    ) -> None:
        self._client, self._progress = client, progress
        self._documents = [] if collection else uploaded(client, files, password, progress)
        self._scope: dict[str, Any] = {"collection": collection, "documents": self._documents}

    def ask(self, asked: QuestionState, on_round: Callable[[Round], None] | None) -> Result:
        client = self._client
        question = client.submit(
            asked.question, answer_type=asked.answer_type, budget=asked.budget, seed=asked.seed, **self._scope
        )
        self._scope = {"follows": question}
        try:
            for event in client.stream(question):
                if isinstance(event, Progressed) and event.message:
                    self._progress(event.message)
        except KeyboardInterrupt:
            client.cancel(question)
            raise
        if on_round:
            for round in client.rounds(question):
                on_round(round)
        return client.result(question)

    def search(self, query: str, top: int) -> list[SearchHit]:
        for document in self._documents:
            self._client.wait(document)
        return self._client.search(query, top=top, **self._scope)

    def page_image(self, citation: Citation, long_side: int) -> bytes:
        return self._client.page_image(citation.document_id, citation.page, size=long_side, revision=citation.revision)


def uploaded(
    client: Client, files: Sequence[str], password: str | None, progress: Callable[[str], None]
) -> list[DocumentRecord]:
    """A file that was sent before is found by its name and content, so that asking again leaves no second copy."""
    documents = []
    for file in find_files(files):
        if not file.path.is_file():
            raise InputError("unreadable_file", f"{file.name}: there is no such file.")
        with file.path.open("rb") as stream:
            label = f"sha256:{hashlib.file_digest(stream, 'sha256').hexdigest()}"
        sent = (each for each in client.documents(external_id=label) if each.name == file.name and not each.error)
        if (document := next(sent, None)) is None:
            progress(f"Uploading {file.name}")
            document = client.upload(file.path, name=file.name, password=password, external_id=label)
        documents.append(document)
    return documents

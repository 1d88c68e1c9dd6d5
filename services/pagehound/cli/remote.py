"""`ask` and `search` with `--server`."""

from collections.abc import Callable, Sequence
from typing import Any

from pagehound.client import Client, Progressed
from pagehound.folders import digest_of, find_files, shown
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
        try:
            label = f"sha256:{digest_of(file.path)}"
        except InputError as error:
            raise InputError(error.code, f"{shown(file.path)}: {error}.") from None
        # The server keeps only a path's last part.
        name = file.name.strip("/").replace("/", " - ")
        sent = (each for each in client.documents(external_id=label) if each.name == name and not each.error)
        if (document := next(sent, None)) is None:
            progress(f"Uploading {file.name}")
            document = client.upload(file.path, name=name, password=password, external_id=label)
        documents.append(document)
    return documents

"""Documents, their pages, and collections of them."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Unpack

from pagehound.client.base import (
    Base,
    CollectionLike,
    DocumentLike,
    Filter,
    Labels,
    Several,
    Target,
    Where,
    id_of,
    ids_of,
)
from pagehound.client.connection import as_json, given
from pagehound.client.replies import parse
from pagehound.folders import shown
from pagehound_core.documents.page_views import PageText
from pagehound_core.documents.types import Outline
from pagehound_core.errors import InputError
from pagehound_core.jobs.records import CollectionRecord, DocumentRecord
from pagehound_core.result import SearchHit


class CollectionChange(Labels, total=False):
    name: str
    description: str | None


class Documents(Base):
    def upload(
        self,
        path: str | PathLike[str],
        *,
        name: str | None = None,
        password: str | None = None,
        collection: CollectionLike | None = None,
        groups: Sequence[str] = (),
        idempotency_key: str | None = None,
        **labels: Unpack[Labels],
    ) -> DocumentRecord:
        """Returns while it is still being read; it can be asked about at once."""
        path = Path(path)
        fields = {
            **labels,
            "password": password,
            "collection_id": None if collection is None else str(self._collection_id(collection)),
            "groups": [groups] if isinstance(groups, str) else list(groups),
            "metadata": as_json(labels["metadata"]) if labels.get("metadata") else None,
        }
        try:
            # A pipe could not be read again for a second attempt.
            if path.exists() and not path.is_file():
                raise InputError("not_a_file", f"{shown(path)}: it is not a regular file.")
            file = path.open("rb")
        except OSError as error:
            raise InputError("unreadable_file", f"{shown(path)}: {str(error.strerror).lower()}.") from None
        with file:
            files = {"file": (name or shown(Path(path.name)), file)}
            reply = self._server.post("documents", files=files, data=given(fields), idempotency_key=idempotency_key)
        return parse(DocumentRecord, reply)

    def get_document(self, document: DocumentLike, wait: float = 0) -> DocumentRecord:
        return self._get(DocumentRecord, document, wait)

    def documents(self, collection: CollectionLike | None = None, **where: Unpack[Where]) -> Iterator[DocumentRecord]:
        """Newest first."""
        within = None if collection is None else self._collection_id(collection)
        return self._list(DocumentRecord, "documents", collection_id=within, **where)

    def download(self, document: DocumentLike, target: Target) -> None:
        self._download(f"documents/{id_of(document)}/file", target)

    def outline(self, document: DocumentLike, *, revision: int | None = None) -> Outline:
        return parse(Outline, self._server.get(f"documents/{id_of(document)}/outline", revision=revision))

    def page_text(self, document: DocumentLike, page: int, *, revision: int | None = None) -> PageText:
        return parse(PageText, self._server.get(f"documents/{id_of(document)}/pages/{page:d}/text", revision=revision))

    def page_image(
        self, document: DocumentLike, page: int, *, size: int | None = None, revision: int | None = None
    ) -> bytes:
        """A JPEG, with `size` pixels on its long side."""
        path = f"documents/{id_of(document)}/pages/{page:d}/image"
        return self._server.send("GET", path, query={"size": size, "revision": revision}).content

    def search(
        self,
        query: str,
        documents: Several = (),
        *,
        collection: CollectionLike | None = None,
        filter: Filter | None = None,
        top: int = 5,
    ) -> list[SearchHit]:
        """The pages that best match. The documents must have been read."""
        reply = self._server.post("search", {"query": query, "top": top} | self._scope(documents, collection, filter))
        return [parse(SearchHit, hit) for hit in reply["items"]]

    def create_collection(
        self,
        name: str,
        documents: Several = (),
        *,
        description: str | None = None,
        idempotency_key: str | None = None,
        **labels: Unpack[Labels],
    ) -> CollectionRecord:
        body = {"name": name, "description": description, "document_ids": ids_of(documents), **labels}
        return parse(CollectionRecord, self._server.post("collections", body, idempotency_key=idempotency_key))

    def get_collection(self, collection: CollectionLike) -> CollectionRecord:
        return parse(CollectionRecord, self._server.get(f"collections/{self._collection_id(collection)}"))

    def collections(self) -> Iterator[CollectionRecord]:
        return self._list(CollectionRecord, "collections")

    def change_collection(self, collection: CollectionLike, **changes: Unpack[CollectionChange]) -> CollectionRecord:
        """Only the fields that are given change."""
        return parse(CollectionRecord, self._server.patch(f"collections/{self._collection_id(collection)}", changes))

    def add_to_collection(self, collection: CollectionLike, documents: Several) -> None:
        path = f"collections/{self._collection_id(collection)}/documents"
        self._server.post(path, {"document_ids": ids_of(documents)})

    def remove_from_collection(self, collection: CollectionLike, documents: Several) -> None:
        path = f"collections/{self._collection_id(collection)}/documents"
        for document in ids_of(documents):
            self._server.delete(f"{path}/{document}")

    def delete_collection(self, collection: CollectionLike) -> None:
        """Its documents stay."""
        self._server.delete(f"collections/{self._collection_id(collection)}")

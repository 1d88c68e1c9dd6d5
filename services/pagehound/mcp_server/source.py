"""Where the tools get their documents: from a server, or from files."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from pydantic import BaseModel, Field

from pagehound_core.answers.types import AnswerType
from pagehound_core.errors import InputError
from pagehound_core.jobs.records import DocumentState, Metadata
from pagehound_core.result import Result, SearchHit

Progress = Callable[[str], None]


class ListedDocument(BaseModel):
    id: str | None = Field(description="Null for a file that is too large or cannot be opened.")
    name: str
    size: int = Field(description="In bytes.")
    state: DocumentState | None = Field(None, description="Null for a local file, which is read on first use.")
    page_count: int | None = None
    metadata: Metadata = {}


class ListedCollection(BaseModel):
    name: str
    description: str | None
    document_count: int


class PageView(NamedTuple):
    document: str
    page_count: int | None
    label: str | None
    location: str | None
    text: str
    jpeg: bytes | None


class Scope(NamedTuple):
    """Ids or names. With neither, every document."""

    documents: Sequence[str]
    collection: str | None


class Source(Protocol):
    async def documents(self, collection: str | None, name_contains: str, window: slice) -> list[ListedDocument]: ...

    async def collections(self) -> list[ListedCollection]: ...

    async def search(self, query: str, scope: Scope, top: int, progress: Progress) -> list[SearchHit]: ...

    async def page(self, document: str, number: int, picture: bool, progress: Progress) -> PageView: ...

    async def ask(self, question: str, scope: Scope, answer_type: AnswerType | None, progress: Progress) -> Result: ...


def has_in_name(part: str, name: str) -> bool:
    return part.casefold() in name.casefold()


def unknown(documents: Iterable[str]) -> InputError:
    named = ", ".join(map(repr, documents))
    return InputError("not_found", f"There is no document {named}. Use an id or a name from list_documents.")

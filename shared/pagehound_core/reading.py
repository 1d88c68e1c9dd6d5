"""A pass over a document, in parts, so that it can be spread over workers and resumed after a crash."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from pydantic import TypeAdapter

from pagehound_core.corpus import Library
from pagehound_core.documents.types import Document, DocumentRef
from pagehound_core.errors import PagehoundError
from pagehound_core.settings import Settings

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

T = TypeVar("T")


@dataclass(frozen=True)
class Reading:
    """What a pass works with. Its steps may run on different machines, and share only their drafts."""

    library: Library
    endpoints: "Endpoints | None"
    last: DocumentRef
    """The revision that the pass before made. The text pass uses only its file."""
    drafts: str

    @property
    def settings(self) -> Settings:
        return self.library.settings

    async def document(self) -> Document:
        return await self.library.document(self.last)

    async def file(self, name: str) -> Path:
        """`source` is the upload, and a document's `pdf` names the file that has its pages."""
        return await self.library.objects.local_file(f"{self.last.prefix}/{name}")

    async def keep(self, name: str, kind: type[T], draft: T) -> None:
        await self.library.objects.put(f"{self.drafts}/{name}.json", TypeAdapter(kind).dump_json(draft))

    async def find(self, name: str, kind: type[T]) -> T | None:
        stored = await self.library.objects.get(f"{self.drafts}/{name}.json")
        return None if stored is None else TypeAdapter(kind).validate_json(stored)

    async def draft(self, name: str, kind: type[T]) -> T:
        if (found := await self.find(name, kind)) is None:
            raise PagehoundError("store_damaged", "A part of its reading is missing from the store. Read it again.")
        return found


class Pass(Protocol):
    """A module. Each function takes well under five minutes, and may be run more than once."""

    def recipe(self, settings: Settings) -> str | None:
        """All that decides its outcome, the file aside. None if it cannot run with these settings."""

    async def plan(self, reading: Reading) -> int:
        """Gives the number of parts, which may then be done in any order and at once."""

    async def do_part(self, reading: Reading, index: int) -> None: ...

    async def join(self, reading: Reading) -> Document:
        """The next revision."""

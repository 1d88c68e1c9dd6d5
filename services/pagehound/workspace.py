"""Local files, read once and ready for questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pagehound import loop, passes
from pagehound.file_cache import FileCache
from pagehound.folders import File, find_files
from pagehound_core import encoders
from pagehound_core.corpus import CardCatalogue, Corpus
from pagehound_core.documents.types import DocumentRef
from pagehound_core.llm import open_endpoints
from pagehound_core.result import Result, Round, SearchHit
from pagehound_core.settings import Settings
from pagehound_core.state import QuestionState

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Sources:
    refs: list[DocumentRef]
    warnings: list[str]
    is_collection: bool = False
    """A folder is one: only its likely documents are opened."""


class Workspace:
    def __init__(self, settings: Settings, progress: Progress | None = None) -> None:
        self.settings = settings
        self._progress = progress or (lambda line: None)
        self._files = FileCache(settings, self._progress)
        self.library = self._files.library

    async def read(self, files: File | Sequence[File], password: str | None = None) -> Sources:
        found = find_files(files)
        encoders.load_ahead(*encoders.FOR_SEARCH)
        captions = passes.recipe("captions", self.settings, in_process=True)
        async with open_endpoints(self.settings, needed=captions) as endpoints:
            refs, warnings = await self._files.read(found, password, endpoints)
        return Sources(refs, warnings, any(file.in_folder for file in found))

    async def open(self, files: File | Sequence[File], password: str | None = None) -> Corpus:
        """All of them at once."""
        sources = await self.read(files, password)
        corpus = await self.library.corpus(sources.refs)
        corpus.warnings += sources.warnings
        return corpus

    async def search(self, sources: Sources, query: str, top: int) -> list[SearchHit]:
        if sources.is_collection:
            return await self.library.search(CardCatalogue(self.library, sources.refs), query, top)
        return await (await self.library.corpus(sources.refs)).search(query, top)

    async def answer(
        self,
        state: QuestionState,
        corpus: Corpus,
        endpoints: "Endpoints | None",
        on_round: Callable[[Round], None] | None = None,
    ) -> Result:
        return (await self.run(state, Sources(list(corpus.refs), corpus.warnings), endpoints, on_round)).outcome

    async def run(
        self,
        state: QuestionState,
        sources: Sources,
        endpoints: "Endpoints | None",
        on_round: Callable[[Round], None] | None = None,
    ) -> QuestionState:
        async def announce(line: str) -> None:
            self._progress(line)

        if endpoints is None:
            encoders.load_ahead(*encoders.FOR_READING)
        catalogue = CardCatalogue(self.library, sources.refs) if sources.is_collection else None
        state = state.but(documents=state.documents if catalogue else sources.refs, warnings=sources.warnings)
        return await loop.run(state, self.library, endpoints, announce, on_round, catalogue)

from collections.abc import Callable, Sequence
from functools import partial

from pagehound import local
from pagehound_core.result import Citation, Result, Round, SearchHit
from pagehound_core.settings import Settings
from pagehound_core.state import QuestionState


class _Conversation(local.Conversation):
    async def page_image(self, citation: Citation, long_side: int) -> bytes:
        assert self._last, "Nothing has been asked."
        ref = next(ref for ref in self._last.documents if ref.id == citation.document_id)
        return await self.workspace.library.image(ref, citation.page, long_side)


class InProcess:
    def __init__(
        self, files: Sequence[str], password: str | None, progress: local.Progress, settings: Settings
    ) -> None:
        self._conversation = _Conversation(files, password=password, progress=progress, settings=settings)
        self._search = partial(local.search, files=files, password=password, progress=progress, settings=settings)

    def ask(self, asked: QuestionState, on_round: Callable[[Round], None] | None) -> Result:
        return self._conversation.ask(
            asked.question, answer_type=asked.answer_type, budget=asked.budget, seed=asked.seed, on_round=on_round
        )

    def search(self, query: str, top: int) -> list[SearchHit]:
        return self._search(query, top=top)

    def page_image(self, citation: Citation, long_side: int) -> bytes:
        return local.blocking(self._conversation.page_image)(citation, long_side)

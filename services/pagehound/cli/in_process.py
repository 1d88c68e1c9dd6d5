from collections.abc import Callable, Sequence
from functools import partial

from pagehound import local
from pagehound_core.result import Citation, Result, Round, SearchHit
from pagehound_core.settings import Settings
from pagehound_core.state import QuestionState


class InProcess:
    def __init__(
        self, files: Sequence[str], password: str | None, progress: local.Progress, settings: Settings
    ) -> None:
        self._conversation = local.Conversation(files, password=password, progress=progress, settings=settings)
        self._search = partial(local.search, files=files, password=password, progress=progress, settings=settings)

    def ask(self, asked: QuestionState, on_round: Callable[[Round], None] | None) -> Result:
        return self._conversation.ask(
            asked.question, answer_type=asked.answer_type, budget=asked.budget, seed=asked.seed, on_round=on_round
        )

    def search(self, query: str, top: int) -> list[SearchHit]:
        return self._search(query, top=top)

    def page_image(self, citation: Citation, long_side: int) -> bytes:
        return self._conversation.page_image(citation, long_side)

"""The first message of a round: the outline, the question, the memory and the selected pages."""

import re
from contextlib import suppress

from pydantic_ai import BinaryContent, ToolFailed

from pagehound.explorer.desk import Desk
from pagehound.explorer.outline_view import outline_text
from pagehound_core.documents.types import Page
from pagehound_core.llm.prompting import documents_block, inert, memory_block, page_names, tagged
from pagehound_core.state import QuestionState

_ABOUT_LOOKS = re.compile(
    r"colou?r|chart|figure|graph|plot|diagram|image|picture|photo|logo|icon|map\b|layout|font|bold|italic|"
    r"signature|signed|stamp|cover|illustrat|screenshot|shape",
    re.IGNORECASE,
)
_PICTURE_SHARE = 0.04
_DRAWINGS = 4
_OUTLINE_SHARE = 0.08
_PAGES_SHARE = 0.45


async def opening(state: QuestionState, desk: Desk) -> list[str | BinaryContent]:
    corpus, room = desk.corpus, desk.allowance.characters
    each_outline = int(room * _OUTLINE_SHARE / len(corpus.refs))
    # What does not depend on the question comes first, so that the server's prefix cache holds it.
    parts = [documents_block(corpus)]
    parts += [
        desk.spend(tagged("outline", outline_text(document, each_outline), f'document="{number}"'))
        for number, document in enumerate(corpus.documents, 1)
        if each_outline >= 200
    ]
    parts.append(tagged("question", state.question))
    if state.guidance:
        parts += [
            memory_block(corpus, state.memory),
            inert(f"Read in earlier rounds: {page_names(corpus, state.read)}."),
            tagged("guidance", f"{state.guidance.problem}: {state.guidance.advice}"),
        ]
    message: list[str | BinaryContent] = ["\n\n".join(parts)]
    revisits = state.guidance.revisit if state.guidance else []
    for ref in state.selected:
        message.append(desk.page_text(ref, int(room * _PAGES_SHARE / len(state.selected))))
        wanted = ref in revisits or _ABOUT_LOOKS.search(state.question) or _has_graphics(corpus.page(ref))
        # Half the pictures are kept for the model's own choices.
        if wanted and len(desk.pictures) < (desk.allowance.images + 1) // 2:
            with suppress(ToolFailed):
                message += await desk.picture(ref)
    return message


def _has_graphics(page: Page) -> bool:
    return page.source != "text" or page.picture_share > _PICTURE_SHARE or page.drawings >= _DRAWINGS

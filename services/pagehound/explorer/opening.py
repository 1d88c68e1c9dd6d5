"""The first message of a round: the outline, the question, the memory and the selected pages."""

import re
from contextlib import suppress

from pydantic_ai import BinaryContent, ToolFailed

from pagehound.explorer.desk import Desk
from pagehound.explorer.outline_view import outline_text
from pagehound_core.documents.blocks import Block, is_centred_in
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.tables import tables_on
from pagehound_core.documents.types import NOTABLE_DRAWINGS, NOTABLE_PICTURE_SHARE, WHOLE_PAGE, Box, Document, Page
from pagehound_core.llm.prompting import documents_block, inert, memory_block, page_names, question_block, tagged
from pagehound_core.state import QuestionState

_ABOUT_LOOKS = re.compile(
    r"colou?r|chart|figure|(?<!geo)(?<!demo)graph|plot|diagram|image|picture|photo|logo|\bicon|map\b|layout|font|"
    r"bold|italic|signature|\b(?:un)?signed|stamp|\bcovers?\b|illustrat|screenshot|shape",
    re.IGNORECASE,
)
_TEMPLATE_PAGES = 3
_DENSE_WORDS = 300
_TABLES_SHARE = 0.6
_MOST_CROPS = 5
# A close-up costs twice a whole page, on every turn. The model can zoom in on the less likely pages itself.
_PAGES_WITH_CROPS = 2
_CROP_MARGIN = 0.02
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
        if each_outline >= 200 and "outline" not in state.without
    ]
    parts.append(question_block(state))
    if state.earlier and not state.guidance:
        parts.append(memory_block(corpus, state.memory))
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
        wanted = ref in revisits or _ABOUT_LOOKS.search(state.question)
        if wanted or _has_graphics(corpus.document(ref), corpus.page(ref)):
            message += await _picture(desk, ref)
    crops = [(ref, block) for ref in state.selected[:_PAGES_WITH_CROPS] for block in _small_print(corpus.page(ref))]
    for ref, block in [] if "crops" in state.without else crops[:_MOST_CROPS]:
        message += await _picture(desk, ref, _with_margin(block.box))
    return message


async def _picture(desk: Desk, ref: PageRef, box: Box = WHOLE_PAGE) -> list[str | BinaryContent]:
    # Half the pictures are kept for the model's own choices, or a quarter where it is given close-ups.
    allowed = desk.allowance.images
    if len(desk.pictures) < ((allowed + 1) // 2 if box == WHOLE_PAGE else allowed * 3 // 4):
        with suppress(ToolFailed):
            return await desk.picture(ref, box)
    return []


def _has_graphics(document: Document, page: Page) -> bool:
    figures = [block for block in page.blocks if block.kind in ("figure", "chart")]
    if page.source != "text" or not all(block.is_decoration for block in figures):
        return True
    # MinerU misses some charts, so graphics count unless a logo or the document's template accounts for them.
    if page.picture_share - sum(block.area for block in figures) > NOTABLE_PICTURE_SHARE:
        return True
    if page.blocks and _is_mostly_tables(document, page):
        return False
    alike = sum(other.drawings == page.drawings for other in document.pages)
    return page.drawings >= NOTABLE_DRAWINGS and not (figures and alike >= _TEMPLATE_PAGES)


def _is_mostly_tables(document: Document, page: Page) -> bool:
    """Its shapes are then the rows' shading, and its text has the cells."""
    cells = [cell for table in tables_on(document, page.number) for row in table.rows for cell in row]
    return sum(len(cell.text.split()) for cell in cells) > len(page.word_spans) * _TABLES_SHARE


def _small_print(page: Page) -> list[Block]:
    """A dense page's tables and charts, largest first. `flash` calls every chart a figure."""
    exhibits: list[Block] = []
    for block in sorted(page.blocks, key=lambda block: -block.area):
        in_view = any(is_centred_in(block.box, _with_margin(larger.box)) for larger in exhibits)
        if block.kind in ("table", "chart", "figure") and not block.is_decoration and not in_view:
            exhibits.append(block)
    dense = len(page.word_spans) >= _DENSE_WORDS or len(exhibits) > 1
    return exhibits if dense else []


def _with_margin(box: Box) -> Box:
    """A table's header and a chart's labels often lie just outside its box."""
    x0, y0, x1, y1 = box
    return (
        max(x0 - _CROP_MARGIN, 0),
        max(y0 - 2 * _CROP_MARGIN, 0),
        min(x1 + _CROP_MARGIN, 1),
        min(y1 + _CROP_MARGIN, 1),
    )

"""Describes a page's figures, charts and tables, and then the page."""

from pydantic import BaseModel

from pagehound.captioning.captioner import Captioner, Task, one_line, together
from pagehound_core.documents.blocks import Block, is_centred_in
from pagehound_core.documents.tables import text_with_cells
from pagehound_core.documents.types import NOTABLE_DRAWINGS, NOTABLE_PICTURE_SHARE, WHOLE_PAGE, Box, Page
from pagehound_core.errors import InputError
from pagehound_core.llm.prompting import tagged

_DESCRIBED = ("figure", "chart", "table")
_MOST_BLOCKS = 16
_PAGE_CHARACTERS = 5000
_TABLE_CHARACTERS = 2000
_LONGEST_CAPTION = 400
_FEWEST_TABLE_WORDS = 4


class Caption(BaseModel):
    description: str


class PageCaptions(BaseModel):
    summary: str | None
    descriptions: dict[int, str | None]
    """By the block's place on the page."""

    def written_on(self, page: Page) -> Page:
        blocks = tuple(
            block.model_copy(update={"description": self.descriptions.get(place)})
            for place, block in enumerate(page.blocks)
        )
        return page.model_copy(update={"summary": self.summary, "blocks": blocks})


_BLOCK = Task("block_prompt.md", Caption)
_PAGE = Task("page_prompt.md", Caption)


async def caption_page(captioner: Captioner, page: Page) -> PageCaptions:
    wanted = [place for place, block in enumerate(page.blocks) if block.kind in _DESCRIBED]
    places = sorted(sorted(wanted, key=lambda place: -page.blocks[place].area)[:_MOST_BLOCKS])
    blocks = [page.blocks[place] for place in places]
    descriptions = await together(_describe_block(captioner, page, block) for block in blocks)
    jpeg = await _picture(captioner, page, WHOLE_PAGE) if _shows_more_than(page, blocks) else None
    summary = None
    if page.text or jpeg or any(descriptions):
        parts = [tagged("page", text_with_cells(page)[:_PAGE_CHARACTERS] or "(no text)")]
        parts += [tagged(block.kind, words) for block, words in zip(blocks, descriptions, strict=True) if words]
        summary = _words(await captioner.ask(_PAGE, "\n".join(parts), jpeg))
    return PageCaptions(summary=summary, descriptions=dict(zip(places, descriptions, strict=True)))


async def _describe_block(captioner: Captioner, page: Page, block: Block) -> str | None:
    """The request does not name the page, so that it is the same wherever the picture recurs."""
    printed = tagged("printed_caption", block.caption[:_LONGEST_CAPTION]) if block.caption else ""
    if block.kind == "table" and len(words := _words_inside(page, block.box)) >= _FEWEST_TABLE_WORDS:
        table = tagged("table", "".join(words)[:_TABLE_CHARACTERS])
        return _words(await captioner.ask(_BLOCK, f"{table}\n{printed}"))
    jpeg = await _picture(captioner, page, block.box)
    return _words(await captioner.ask(_BLOCK, f"Describe this picture.\n{printed}", jpeg)) if jpeg else None


def _words_inside(page: Page, box: Box) -> list[str]:
    """Each with the space or line break after it."""
    words = zip(page.word_spans, page.boxes.tolist(), strict=True)
    return [page.text[start : end + 1] for (start, end), word in words if is_centred_in(word, box)]


def _shows_more_than(page: Page, blocks: list[Block]) -> bool:
    """Whether it has graphics that these blocks do not account for."""
    if page.picture_share - sum(block.area for block in blocks) > NOTABLE_PICTURE_SHARE:
        return True
    return not blocks and page.drawings >= NOTABLE_DRAWINGS


async def _picture(captioner: Captioner, page: Page, box: Box) -> bytes | None:
    """None if it cannot be drawn, or the model takes no pictures."""
    reading = captioner.reading
    if not reading.settings.model_max_images or box[0] >= box[2] or box[1] >= box[3]:
        return None
    try:
        return await reading.library.image(reading.last, page.number, region=box)
    except InputError:
        return None


def _words(caption: Caption | None) -> str | None:
    return one_line(caption.description, _LONGEST_CAPTION) if caption else None

"""Everything shown to the model in one round. Its claims are checked against this record."""

from dataclasses import dataclass, field

from pydantic_ai import BinaryContent, ToolFailed

from pagehound_core.context import Announce
from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.tables import text_with_cells
from pagehound_core.documents.types import WHOLE_PAGE, Box, Page
from pagehound_core.errors import InputError
from pagehound_core.llm.prompting import inert, page_name, page_names, tagged, thinned
from pagehound_core.memory import Evidence
from pagehound_core.state import Allowance

NOT_TO_QUOTE = "a model's description, not the page's words; never quote it"
_LONGEST_PAGE = 14_000
_DESCRIPTIONS_SHARE = 0.2


def box_of(region: list[int]) -> Box | None:
    if len(region) != 4:
        return None
    x0, y0, x1, y1 = (min(max(corner, 0), 1000) / 1000 for corner in region)
    return (x0, y0, x1, y1) if x0 < x1 and y0 < y1 else None


def _descriptions(page: Page, room: int) -> str:
    """What its pictures show, with the regions to zoom in on. The page's line says it where no block does."""
    lines = [
        f"{block.kind} at {_region_of(block.box)}: {block.description}" for block in page.blocks if block.description
    ]
    kept = thinned(lines or [page.summary or ""], room)
    return "\n" + tagged("descriptions", "\n".join(kept), f'note="{NOT_TO_QUOTE}"') if any(kept) else ""


def _region_of(box: Box) -> list[int]:
    return [round(corner * 1000) for corner in box]


@dataclass
class Desk:
    corpus: Corpus
    allowance: Allowance
    announce: Announce
    characters_shown: int = 0
    texts: dict[PageRef, int] = field(default_factory=dict)
    """How many characters of each page's text were shown."""
    read: list[PageRef] = field(default_factory=list)
    """Pages whose whole text, or whole picture, was shown."""
    pictures: list[tuple[PageRef, Box]] = field(default_factory=list)
    contact_sheets: list[list[PageRef]] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    queries: list[str] = field(default_factory=list)
    tallies: list[Evidence] = field(default_factory=list)
    repair_offered: bool = False

    def locate(self, document: int, page: int = 1) -> PageRef:
        if not 1 <= document <= len(self.corpus.refs):
            raise ToolFailed(f"There is no document {document}: they run from 1 to {len(self.corpus.refs)}.")
        if PageRef(document, page) not in self.corpus:
            count = len(self.corpus.extent(document))
            raise ToolFailed(f"There is no file page {page}: they run from 1 to {count}.")
        return PageRef(document, page)

    def page_range(self, document: int, first: int, last: int) -> range:
        """A last page past the end means the end."""
        self.locate(document, first)
        if last < first:
            raise ToolFailed("The last page comes before the first.")
        return range(first, min(last, len(self.corpus.extent(document))) + 1)

    @property
    def pictures_sent(self) -> int:
        return len(self.pictures) + len(self.contact_sheets)

    def check_room_for_a_picture(self) -> None:
        if self.pictures_sent >= self.allowance.images:
            raise ToolFailed("No more pictures fit in this round. Report what you have, and what is left to see.")

    async def note(self, action: str) -> None:
        self.actions.append(action)
        await self.announce(action)

    def spend(self, text: str) -> str:
        if self.characters_shown + len(text) > self.allowance.characters:
            raise ToolFailed("There is no room for that in this round. Report what you have, and what is left to read.")
        self.characters_shown += len(text)
        return text

    def page_text(self, ref: PageRef, most: int = _LONGEST_PAGE) -> str:
        """The page's text, or the next part of it if some was shown already."""
        page, name = self.corpus.page(ref), page_name(self.corpus, ref)
        text, start = text_with_cells(page), self.texts.get(ref, 0)
        if ref in self.texts and start >= len(text):
            return inert(f"The text of {name} is above.")
        room = min(most, self.allowance.characters // 3)
        described = "" if ref in self.texts else _descriptions(page, int(room * _DESCRIPTIONS_SHARE))
        end = start + room - len(described)
        notes = {
            "ocr": ", read by OCR",
            "unreadable": ", which could not be read",
        }.get(page.source, "") + (", cut short: read the page again for more" if end < len(text) else "")
        shown = self.spend(tagged("page", text[start:end] or "(no text)", f'id="{name}{notes}"') + described)
        self.texts[ref] = end
        if end >= len(text) and page.source != "unreadable":
            self.read.append(ref)
        return shown

    async def several_pages(self, refs: list[PageRef]) -> str:
        shown = []
        try:
            for ref in refs:
                shown.append(self.page_text(ref))
        except ToolFailed:
            if not shown:
                raise
        await self.note(f"Read {self.corpus.describe(refs[: len(shown)]) or 'nothing'}")
        left_out = refs[len(shown) :]
        return "\n".join(shown) + (f"\nNo room for {page_names(self.corpus, left_out)}." if left_out else "")

    async def picture(self, ref: PageRef, box: Box = WHOLE_PAGE) -> list[str | BinaryContent]:
        name = page_name(self.corpus, ref)
        if (ref, box) in self.pictures:
            raise ToolFailed("That picture is above.")
        self.check_room_for_a_picture()
        # Taken before drawing, since several calls in one turn share the allowance.
        self.pictures.append((ref, box))
        try:
            jpeg = await self.corpus.image(ref, box)
        except InputError as error:
            self.pictures.remove((ref, box))
            raise ToolFailed(f"That page could not be drawn: {error}") from None
        if box == WHOLE_PAGE:
            self.read.append(ref)
            title = f"Picture of {name}:"
        else:
            title = f"Close-up of {name}. To cite it, give the region {_region_of(box)}:"
        return [inert(title), BinaryContent(jpeg, media_type="image/jpeg")]

    def has_shown(self, ref: PageRef, box: Box) -> bool:
        x0, y0, x1, y1 = box
        slack = 0.02
        return any(ref in sheet for sheet in self.contact_sheets) or any(
            shown == ref and left - slack <= x0 and top - slack <= y0 and x1 <= right + slack and y1 <= bottom + slack
            for shown, (left, top, right, bottom) in self.pictures
        )

"""The schema memory as it is printed: sections, and captioned figures and tables."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from pagehound.ingestion.pdf_file import Heading, Survey
from pagehound_core.documents.blocks import Block, is_centred_in
from pagehound_core.documents.types import Exhibit, Line, Outline, Page, Section

_CAPTION = re.compile(
    r"(?P<word>(?i:fig(?:ure)?\.?|chart|exhibit|table|tab\.))\s*(?P<number>[A-Z]?\d+(?:[.-]\d+)*|[IVX]+\b)"
    r"(?:\s*[:.–—|-]\s*\S|\s+[A-Z]|[:.]?$)"
)
_FORMAL_HEADING = re.compile(r"(?i:(?P<top>part|chapter|appendix|article)|item|note)\s+[0-9IVXA-E]+\b\s*(?:[.:–—-]|$)")
_NUMBERED_HEADING = re.compile(r"(?P<number>\d{1,2}(?:\.\d{1,2}){0,2})\.?\s+[A-Z][^\d.;]{2,60}")
_CONTENTS_ENTRY = re.compile(r"\.{4}|\s\d{1,3}$")
_LARGER = 1.18
_HEADINGS_PER_PAGE = 4
# A page that names more parts and items than this is a table of contents.
_CONTENTS_ENTRIES = 8
_FEWEST_BOOKMARKS = 3


def build_outline(pages: Sequence[Page], survey: Survey) -> Outline:
    lines = [page.lines() for page in pages]
    headings = survey.bookmarks
    # A format without pages states its headings, however few.
    if len(headings) < min(_FEWEST_BOOKMARKS, len(pages)) and not (headings and any(page.places for page in pages)):
        headings = _printed_headings(pages, lines) or headings
    exhibits = [exhibit for page in pages for exhibit in _exhibits(page, lines[page.number - 1])]
    return Outline(title=survey.title, sections=_sections(headings, lines), exhibits=exhibits)


def _sections(headings: list[Heading], lines: list[list[Line]]) -> list[Section]:
    headings = sorted(headings, key=lambda heading: heading.page)
    last_pages = [len(lines)] * len(headings)
    unfinished: list[int] = []
    for index, heading in enumerate(headings):
        # A section runs on to the page of the next, unless that one opens its page.
        opening = " ".join(line.text for line in lines[heading.page - 1][:3]).casefold()
        end = heading.page - (heading.title.casefold()[:30] in opening)
        while unfinished and headings[unfinished[-1]].level >= heading.level:
            closed = unfinished.pop()
            last_pages[closed] = max(end, headings[closed].page)
        unfinished.append(index)
    return [
        Section(title=heading.title[:200], level=heading.level, first_page=heading.page, last_page=last)
        for heading, last in zip(headings, last_pages, strict=True)
    ]


def _printed_headings(pages: Sequence[Page], lines: list[list[Line]]) -> list[Heading]:
    heights = np.concatenate([(page.boxes[:, 3] - page.boxes[:, 1]) * page.height for page in pages])
    body_height = float(np.median(heights)) if len(heights) else 0
    found = [heading for page in pages for heading in _page_headings(page, lines[page.number - 1], body_height)]
    repeats = Counter(heading.title for heading in found)
    return [heading for heading in found if repeats[heading.title] <= max(3, len(pages) // 10)]


def _page_headings(page: Page, lines: list[Line], body_height: float) -> list[Heading]:
    short = [line for line in lines if _could_be_heading(line)]
    if page.width > page.height:
        # A slide has one title: its largest line near the top.
        titles = sorted(
            [line for line in short if line.box[1] < 0.5 and not line.text[0].islower()], key=lambda line: -line.size
        )[:1]
        return [Heading(title=line.text, level=1, page=page.number) for line in titles]
    if sum(map(bool, (_FORMAL_HEADING.match(line.text) for line in lines))) > _CONTENTS_ENTRIES:
        return []
    headings: list[Heading] = []
    previous_end = previous_block = None
    for line in short:
        larger = line.size / body_height if body_height else 0
        block = _block_of(page, line)
        marked = block is not None and block.kind == "heading"
        if formal := _FORMAL_HEADING.match(line.text):
            level = 1 if formal["top"] else 2
        elif block and block.kind in ("table", "chart", "caption", "formula"):
            continue
        elif numbered := _NUMBERED_HEADING.fullmatch(line.text):
            level = numbered["number"].count(".") + 1
            if level == 1 and larger < 1.05 and not marked:
                continue
        elif (larger > _LARGER or (marked and block is previous_block)) and line.start == previous_end:
            headings[-1] = headings[-1].model_copy(update={"title": f"{headings[-1].title} {line.text}"})
            continue
        elif larger > _LARGER and not line.text[0].islower() and line.text[-1] not in ".,;":
            level = 2 if larger > 1.5 else 3
        elif marked and block is not previous_block:
            # Set in the size of the body, so it ranks below all that are larger or numbered.
            level = 4
        else:
            continue
        headings.append(Heading(title=line.text, level=level, page=page.number))
        previous_end, previous_block = line.start + len(line.text) + 1, block
    most_important = sorted(headings, key=lambda heading: heading.level)[:_HEADINGS_PER_PAGE]
    return [heading for heading in headings if heading in most_important]


def _block_of(page: Page, line: Line) -> Block | None:
    holders = (block for block in page.blocks if is_centred_in(line.box, block.box))
    return min(holders, key=lambda block: block.area, default=None)


def _could_be_heading(line: Line) -> bool:
    x0, y0, x1, y1 = line.box
    return (
        3 <= len(line.text) <= 100
        and x1 - x0 > (y1 - y0) / 2
        and sum(map(str.isalpha, line.text)) > len(line.text) / 2
        and not _CAPTION.match(line.text)
        and not (_CONTENTS_ENTRY.search(line.text) and line.text.count(" ") > 1)
    )


def _exhibits(page: Page, lines: list[Line]) -> list[Exhibit]:
    exhibits = []
    for index, line in enumerate(lines):
        caption = _CAPTION.match(line.text)
        if not caption or "...." in line.text:
            continue
        bare = caption.end() == len(line.text)
        if bare and line.text.endswith("."):  # the end of a sentence that refers to it
            continue
        is_table = caption["word"].lower().startswith("tab")
        word = {"fig": "Figure", "tab": "Table"}.get(caption["word"][:3].lower(), caption["word"].title())
        exhibits.append(
            Exhibit(
                kind="table" if is_table else "figure",
                name=f"{word} {caption['number']}",
                caption=" ".join(part.text for part in lines[index : index + 1 + bare])[:200],
                page=page.number,
                caption_box=line.box,
            )
        )
    return exhibits

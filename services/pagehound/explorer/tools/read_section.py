import difflib
import re

from pydantic_ai import RunContext, ToolFailed

from pagehound.explorer.desk import Desk
from pagehound.explorer.outline_view import part_text
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.types import Section
from pagehound_core.llm.prompting import tagged

_LONGEST_READ = 6
_OUTLINE_ROOM = 4000
_PAGE_RANGE = re.compile(r"pages (\d{1,6}) ?[-–] ?(\d{1,6})")


async def read_section(context: RunContext[Desk], title: str, document: int = 1) -> str:
    """Read a section of the outline. For a long one, gives its own outline and its first pages.

    A title such as "pages 101-200" gives the outline of those file pages in more detail.
    """
    desk = context.deps
    opened, wanted = desk.corpus.document(desk.locate(document)), title.casefold().strip()
    if asked := _PAGE_RANGE.fullmatch(wanted):
        first, last = sorted(map(int, asked.groups()))
        pages = range(desk.locate(document, first).page, last + 1)
        return desk.spend(tagged("outline", part_text(opened, pages, _OUTLINE_ROOM)))
    section = _section_named(wanted, opened.outline.sections)
    pages = range(section.first_page, section.last_page + 1)
    if len(pages) <= _LONGEST_READ:
        return await desk.several_pages([PageRef(document, page) for page in pages])
    outline = desk.spend(tagged("outline", part_text(opened, pages, _OUTLINE_ROOM, section.level)))
    return f"{outline}\n{await desk.several_pages([PageRef(document, page) for page in pages[:2]])}"


def _section_named(wanted: str, sections: list[Section]) -> Section:
    titles = [section.title.casefold() for section in sections]
    named = [known for known in titles if known == wanted] or [known for known in titles if wanted in known]
    named = named or difflib.get_close_matches(wanted, titles)
    if not named:
        raise ToolFailed("The outline has no such section. Use search or read_pages.")
    # A contents page repeats a title; the section itself is the longer.
    return max(
        (section for section in sections if section.title.casefold() == named[0]),
        key=lambda section: section.last_page - section.first_page,
    )

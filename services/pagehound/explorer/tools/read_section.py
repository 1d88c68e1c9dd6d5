import difflib

from pydantic_ai import RunContext, ToolFailed

from pagehound.explorer.desk import Desk
from pagehound.explorer.outline_view import section_lines
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.llm.prompting import tagged

_LONGEST_READ = 6
_OUTLINE_ROOM = 4000


async def read_section(context: RunContext[Desk], title: str, document: int = 1) -> str:
    """Read a section of the outline. For a long one, gives its subsections and its first pages."""
    desk = context.deps
    sections = desk.corpus.document(desk.locate(document)).outline.sections
    wanted, titles = title.casefold().strip(), [section.title.casefold() for section in sections]
    named = [known for known in titles if known == wanted] or [known for known in titles if wanted in known]
    named = named or difflib.get_close_matches(wanted, titles)
    if not named:
        raise ToolFailed("The outline has no such section. Use search or read_pages.")
    # A contents page repeats a title; the section itself is the longer.
    section = max(
        (section for section in sections if section.title.casefold() == named[0]),
        key=lambda section: section.last_page - section.first_page,
    )
    pages = range(section.first_page, section.last_page + 1)
    if len(pages) <= _LONGEST_READ:
        return await desk.several_pages([PageRef(document, page) for page in pages])
    within = [part for part in sections if part is section or (part.first_page in pages and part.level > section.level)]
    outline = desk.spend(tagged("outline", "\n".join(section_lines(within, _OUTLINE_ROOM))))
    return f"{outline}\n{await desk.several_pages([PageRef(document, page) for page in pages[:2]])}"

from typing import Literal

from pydantic_ai import RunContext

from pagehound.explorer.desk import Desk
from pagehound_core.documents.page_refs import PageRef, page_list
from pagehound_core.documents.tables import tables_on
from pagehound_core.documents.types import NOTABLE_DRAWINGS, NOTABLE_PICTURE_SHARE, Document
from pagehound_core.llm.prompting import page_name, tagged

Kind = Literal["figures", "tables", "sections"]

_LISTED = 120


async def inventory(context: RunContext[Desk], kind: Kind, first_page: int, last_page: int, document: int = 1) -> str:
    """List the figures, tables or sections known in a range of pages. Unlabelled ones are a machine's guess."""
    desk = context.deps
    pages = desk.page_range(document, first_page, last_page)
    source = desk.corpus.documents[document - 1]
    certain = _sections(source, pages) if kind == "sections" else _captioned(source, kind, pages)
    labelled = {page for page, _ in certain}
    guessed = (
        [] if kind == "sections" else [found for n in pages if n not in labelled for found in _guesses(source, kind, n)]
    )
    await desk.note(f"Listed the {kind} on {desk.corpus.describe(PageRef(document, page) for page in pages)}")
    lines = [f"{len(certain)} with a printed title, which you can quote; {len(guessed)} possible others."]
    lines += [
        f"{page_name(desk.corpus, PageRef(document, page))}: {text[:110]}"
        for page, text in (certain + guessed)[:_LISTED]
    ]
    if len(lines) - 1 < len(certain + guessed):
        lines.append("The list is cut short: ask for a smaller range.")
    if kind == "tables" and (holding := [number for number in pages if _holds_a_table(source, number)]):
        lines.append(f"File pages that seem to hold a table or part of one: {page_list(holding)}.")
    return desk.spend(tagged("results", "\n".join(lines)))


def _sections(source: Document, pages: range) -> list[tuple[int, str]]:
    sections = source.outline.sections
    return [(part.first_page, f"level {part.level}: {part.title}") for part in sections if part.first_page in pages]


def _captioned(source: Document, kind: Kind, pages: range) -> list[tuple[int, str]]:
    exhibits = source.outline.exhibits
    return [(item.page, item.caption) for item in exhibits if f"{item.kind}s" == kind and item.page in pages]


def _holds_a_table(source: Document, number: int) -> bool:
    """The layout pass also finds tables whose cells could not be read, which the list lacks."""
    return any(block.kind == "table" for block in source.pages[number - 1].blocks) or bool(tables_on(source, number))


def _guesses(source: Document, kind: Kind, number: int) -> list[tuple[int, str]]:
    page = source.pages[number - 1]
    if kind == "tables":
        tables = [table for table in tables_on(source, number) if not table.continued]
        return [(number, f"(possible) {len(table.rows)} rows, from {table.rows[0][0].text}") for table in tables]
    if page.blocks:
        blocks = [block for block in page.blocks if block.kind in ("figure", "chart")]
        return [(number, f"(possible; a model's words) {block.description or block.kind}") for block in blocks]
    return [(number, "(possible) has graphics")] * (
        page.picture_share > NOTABLE_PICTURE_SHARE or page.drawings >= NOTABLE_DRAWINGS
    )

from typing import cast

from pydantic_ai import RunContext
from pydantic_ai.models import Model

from pagehound.explorer.desk import Desk
from pagehound.explorer.sweeping.sweeper import sweep_pages
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.llm.prompting import evidence_lines, page_names, tagged

_SHOWN = 40


async def sweep(
    context: RunContext[Desk], find: str, first_page: int, last_page: int, pictures: bool, document: int = 1
) -> str:
    """Have every page of a range checked for `find`, such as "charts with years on the x axis", and count them.

    It is costly. Set `pictures` only if the text cannot tell. The items and their total are reported for you.
    """
    desk = context.deps
    refs = [PageRef(document, page) for page in desk.page_range(document, first_page, last_page)]
    swept = await sweep_pages(desk, cast(Model, context.model), find, refs, pictures=pictures)
    await desk.note(
        f"Checked {desk.corpus.describe(swept.covered) or 'no page'} for “{find[:200]}”: {len(swept.items)} found"
    )
    lines = [f"Total: {len(swept.items)}.", evidence_lines(desk.corpus, swept.items[:_SHOWN])]
    if missed := [ref for ref in refs if ref not in swept.covered]:
        lines.append(f"Not covered, for want of budget or of a usable reply: {page_names(desk.corpus, missed)}.")
    return tagged("results", "\n".join(lines))

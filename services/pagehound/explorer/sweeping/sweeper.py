"""Puts one sub-question to every page of a range, in parallel. The model finds items, and code counts them."""

import asyncio
from dataclasses import dataclass, field

from pydantic import BaseModel, Field
from pydantic_ai import Agent, BinaryContent, NativeOutput, ToolFailed
from pydantic_ai.exceptions import UnexpectedModelBehavior
from pydantic_ai.models import Model

from pagehound.explorer.desk import Desk
from pagehound.explorer.report import Quote, Report, VisualFact, check_report
from pagehound_core.documents.page_refs import PageRef, page_list
from pagehound_core.llm.failures import ContextOverflowError
from pagehound_core.llm.meter import BudgetSpentError
from pagehound_core.llm.prompting import instructions, tagged
from pagehound_core.llm.repair import repair_request
from pagehound_core.memory import Evidence

_PAGES_PER_CALL = 6
_CALLS_AT_ONCE = 8


class Items(BaseModel):
    quotes: list[Quote] = Field([], max_length=40)
    visual_facts: list[VisualFact] = Field([], max_length=40)


@dataclass
class Swept:
    covered: list[PageRef] = field(default_factory=list)
    items: list[Evidence] = field(default_factory=list)


_sweeper = Agent(name="sweeper", instructions=instructions(__package__), output_type=NativeOutput(Items, strict=True))


async def sweep_pages(desk: Desk, model: Model, find: str, refs: list[PageRef], *, pictures: bool) -> Swept:
    if pictures and not desk.allowance.images:
        raise ToolFailed("This model takes no pictures.")
    size = min(_PAGES_PER_CALL, desk.allowance.images) if pictures else _PAGES_PER_CALL
    turns = asyncio.Semaphore(_CALLS_AT_ONCE)

    async def in_turn(batch: list[PageRef]) -> Swept:
        async with turns:
            return await _check(Desk(desk.corpus, desk.allowance, desk.announce), model, find, batch, pictures)

    calls = [asyncio.create_task(in_turn(refs[start : start + size])) for start in range(0, len(refs), size)]
    try:
        parts = await asyncio.gather(*calls)
    finally:
        for call in calls:
            call.cancel()
    swept = Swept([ref for part in parts for ref in part.covered], [item for part in parts for item in part.items])
    if swept.covered:
        desk.read += swept.covered
        desk.tallies += [_total(find, swept), *swept.items]
    return swept


async def _check(own: Desk, model: Model, find: str, batch: list[PageRef], pictures: bool) -> Swept:
    """A batch counts whole or not at all, so that a total never silently lacks an item."""
    message: list[str | BinaryContent] = [tagged("find", find)]
    try:
        for ref in batch:
            message.append(own.page_text(ref))
            message += await own.picture(ref) if pictures else []
        run = await _sweeper.run(message, model=model)
        items, faults = check_report(Report.model_construct(**dict(run.output), absences=[]), own)
        if faults:
            run = await _sweeper.run(repair_request(faults), message_history=run.all_messages(), model=model)
            items, faults = check_report(Report.model_construct(**dict(run.output), absences=[]), own)
    except (BudgetSpentError, ContextOverflowError, UnexpectedModelBehavior, ToolFailed):
        return Swept()
    covered = [] if faults else [ref for ref in batch if ref in own.read]
    inside = [item for item in items if (item.document, item.page) in covered]
    return Swept(covered, [item for n, item in enumerate(inside) if not any(map(item.repeats, inside[:n]))])


def _total(find: str, swept: Swept) -> Evidence:
    covered = [ref.page for ref in swept.covered]
    if not swept.items:
        return Evidence(kind="absence", fact=find[:600], document=swept.covered[0].document, pages=covered, tally=0)
    pages = sorted({item.page or 0 for item in swept.items})
    fact = (
        f"Pages {page_list(covered)} were each checked for “{find[:200]}”: {len(swept.items)} found in all. "
        f"Pages ({len(pages)}): {page_list(pages)[:300]}."
    )
    return swept.items[0].model_copy(update={"fact": fact, "tally": len(swept.items), "pages": pages})

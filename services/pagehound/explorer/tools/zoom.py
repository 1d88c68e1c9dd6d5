from pydantic_ai import RunContext, ToolFailed, ToolReturn

from pagehound.explorer.desk import Desk, box_of

_SMALLEST_SIDE = 0.02


async def zoom(context: RunContext[Desk], page: int, region: list[int], document: int = 1) -> ToolReturn:
    """See a region of a page at high resolution: x0, y0, x1, y1 from 0 to 1000, from the page's top left."""
    desk = context.deps
    ref, box = desk.locate(document, page), box_of(region)
    if box is None or min(box[2] - box[0], box[3] - box[1]) < _SMALLEST_SIDE:
        raise ToolFailed("Give x0, y0, x1, y1 from 0 to 1000, at least 20 wide and 20 high.")
    picture = await desk.picture(ref, box)
    await desk.note(f"Zoomed in on {desk.corpus.describe([ref])}")
    return ToolReturn("The close-up follows.", content=picture)

from pydantic_ai import RunContext, ToolReturn

from pagehound.explorer.desk import Desk


async def view_page(context: RunContext[Desk], page: int, document: int = 1) -> ToolReturn:
    """See a page as a picture."""
    desk = context.deps
    ref = desk.locate(document, page)
    picture = await desk.picture(ref)
    await desk.note(f"Viewed {desk.corpus.describe([ref])}")
    return ToolReturn("The picture follows.", content=picture)

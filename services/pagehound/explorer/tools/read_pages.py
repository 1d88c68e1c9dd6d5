from pydantic_ai import RunContext

from pagehound.explorer.desk import Desk


async def read_pages(context: RunContext[Desk], pages: list[int], document: int = 1) -> str:
    """Read the text of some pages."""
    desk = context.deps
    return await desk.several_pages([desk.locate(document, page) for page in dict.fromkeys(pages)])

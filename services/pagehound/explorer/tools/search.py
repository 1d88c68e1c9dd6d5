from pydantic_ai import RunContext, ToolFailed

from pagehound.explorer.desk import Desk
from pagehound_core import retrieval
from pagehound_core.llm.prompting import page_name, tagged

_HITS = 8


async def search(context: RunContext[Desk], query: str) -> str:
    """Find pages by meaning, in all the documents. Gives a passage from each."""
    desk = context.deps
    if query in desk.queries:
        raise ToolFailed("You have run that search already. Try other words, or report.")
    desk.queries.append(query)
    hits = [ref for ref, _ in await desk.corpus.best_pages(query, _HITS)]
    await desk.note(f"Searched for “{query[:200]}”")
    lines = [
        f"{page_name(desk.corpus, ref)}{', shown above' if ref in desk.read else ''}: "
        + " ".join(retrieval.snippet(desk.corpus.page(ref), query).split())
        for ref in hits
    ]
    return desk.spend(tagged("results", "\n".join(lines)))

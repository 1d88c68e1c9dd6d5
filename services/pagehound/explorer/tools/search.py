from pydantic_ai import RunContext, ToolFailed

from pagehound.explorer.desk import NOT_TO_QUOTE, Desk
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
    lines = []
    for ref in hits:
        page = desk.corpus.page(ref)
        passage = " ".join(retrieval.snippet(page, query).split())
        lines.append(f"{page_name(desk.corpus, ref)}{', shown above' if ref in desk.read else ''}: {passage}")
        if caption := retrieval.matching_caption(page, query):
            lines.append(f"  ({NOT_TO_QUOTE}: {caption})")
    return desk.spend(tagged("results", "\n".join(lines)))

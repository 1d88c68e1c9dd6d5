import asyncio
from collections import Counter

from pydantic_ai import RunContext, ToolFailed

from pagehound.explorer.desk import Desk
from pagehound_core.citations.quotes import Span, occurrences
from pagehound_core.documents.page_refs import PageRef, page_list
from pagehound_core.documents.types import Document
from pagehound_core.llm.prompting import page_name, tagged
from pagehound_core.memory import Evidence

_WITH_CONTEXT = 25
_CONTEXT = 15


async def find_exact(context: RunContext[Desk], text: str, document: int = 1) -> str:
    """Find every place where whole words or a number stand, in any letter case, with a total.

    The total goes into your report by itself.
    """
    desk = context.deps
    source = desk.corpus.document(desk.locate(document))
    if not any(map(str.isalnum, text)):
        raise ToolFailed("Give a word or a number to find.")
    matches = await asyncio.to_thread(_matches, source, text)
    per_page = Counter(page for page, _ in matches)
    await desk.note(f"Looked for the exact words “{text[:200]}”: {len(matches)} found")
    desk.tallies.append(_tally(source, document, text, matches))
    lines = [f"Total: {len(matches)}, on {len(per_page)} pages."]
    for page, span in matches[:_WITH_CONTEXT]:
        around = source.pages[page - 1].text[slice(*_with_context(source, page, span))]
        lines.append(f"{page_name(desk.corpus, PageRef(document, page))}: {' '.join(around.split())}")
    if len(matches) > _WITH_CONTEXT:
        lines.append(f"All, as file page (matches): {', '.join(f'{page} ({n})' for page, n in per_page.items())}")
    return desk.spend(tagged("results", "\n".join(lines)))


def _matches(source: Document, text: str) -> list[tuple[int, Span]]:
    return [(page.number, span) for page in source.pages for span in occurrences(text, page.text)]


def _with_context(source: Document, page: int, span: Span) -> Span:
    """Widened to whole lines."""
    text = source.pages[page - 1].text
    start = text.rfind("\n", 0, max(span[0] - _CONTEXT, 0)) + 1
    end = text.find("\n", span[1] + _CONTEXT)
    return start, len(text) if end < 0 else end


def _tally(source: Document, document: int, text: str, matches: list[tuple[int, Span]]) -> Evidence:
    if not matches:
        searched = [page.number for page in source.pages if page.source != "unreadable"]
        fact = f"The exact words “{text[:200]}”, in the text (pictures were not searched)"
        return Evidence(kind="absence", fact=fact, document=document, pages=searched, tally=0)
    pages = sorted({page for page, _ in matches})
    fact = f"“{text[:200]}” is found {len(matches)}× in all. Pages ({len(pages)}): {page_list(pages)[:300]}."
    first = Evidence.quoting(source, document, pages[0], _with_context(source, *matches[0]), fact)
    return first.model_copy(update={"tally": len(matches), "pages": pages})

"""What a model wrote about a page. It is searched, and kept apart from the page's own words."""

from pagehound_core.documents.types import Page
from pagehound_core.retrieval.analysis import terms


def captions_of(page: Page) -> list[str]:
    described = [page.summary, *(block.description for block in page.blocks)]
    return list(dict.fromkeys(caption for caption in described if caption))


def searched_text(page: Page) -> str:
    """For scoring only: no part of it may be shown as the page's."""
    return "\n".join([page.text, *captions_of(page)])


def matching_caption(page: Page, query: str) -> str | None:
    """The caption with the most words of the query that the page's own text lacks, if one has any."""
    lacking = set(terms(query)).difference(terms(page.text))
    found = {caption: len(lacking.intersection(terms(caption))) for caption in captions_of(page)}
    return max(found, key=found.__getitem__) if any(found.values()) else None

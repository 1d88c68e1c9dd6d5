"""Finds the pages that bear on a query."""

from pagehound_core.retrieval.analysis import terms
from pagehound_core.retrieval.captions import captions_of, matching_caption
from pagehound_core.retrieval.embedders import configured_embedder
from pagehound_core.retrieval.index import PageIndex, build_index
from pagehound_core.retrieval.search import similarity
from pagehound_core.retrieval.snippets import snippet

__all__ = [
    "PageIndex",
    "build_index",
    "captions_of",
    "configured_embedder",
    "matching_caption",
    "similarity",
    "snippet",
    "terms",
]

"""Small models that run on the CPU. Each is loaded on first use and shared by the process's threads."""

from pagehound_core.encoders.checkpoints import EMBEDDER, RERANKER, SPAN_READER
from pagehound_core.encoders.embedding import embed, embed_quickly, token_closeness, token_ids
from pagehound_core.encoders.reranking import relevance
from pagehound_core.encoders.runtime import load_ahead
from pagehound_core.encoders.spans import Span, best_spans

FOR_SEARCH = (EMBEDDER, RERANKER)
FOR_READING = (SPAN_READER,)

__all__ = [
    "FOR_READING",
    "FOR_SEARCH",
    "Span",
    "best_spans",
    "embed",
    "embed_quickly",
    "load_ahead",
    "relevance",
    "token_closeness",
    "token_ids",
]

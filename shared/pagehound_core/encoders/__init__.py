"""Small models that run on the CPU. Each is loaded on first use and shared by the process's threads."""

from pagehound_core.encoders.embedding import embed, embed_quickly, token_closeness, token_ids
from pagehound_core.encoders.reranking import relevance
from pagehound_core.encoders.spans import Span, best_spans

__all__ = ["Span", "best_spans", "embed", "embed_quickly", "relevance", "token_closeness", "token_ids"]

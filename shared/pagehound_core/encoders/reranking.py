"""A cross-encoder, which reads a query and a passage together."""

from collections.abc import Sequence

import numpy as np

from pagehound_core.encoders.checkpoints import RERANKER
from pagehound_core.encoders.runtime import Floats, encoder_of, in_parallel

_MAX_TOKENS = 512
_MAX_QUERY_TOKENS = 96
_encoder = encoder_of(RERANKER)


def relevance(query: str, passages: Sequence[str]) -> Floats:
    """A logit for each passage, from about -11 (unrelated) to 11 (answers the query)."""
    separator = _encoder.token_id("[SEP]")
    asked = [_encoder.token_id("[CLS]"), *_encoder.tokenize(query)[:_MAX_QUERY_TOKENS], separator]
    room = _MAX_TOKENS - len(asked) - 1

    def logit(passage: str) -> float:
        return _encoder.run(asked, [*_encoder.tokenize(passage)[:room], separator]).item()

    return np.array(in_parallel(logit, passages), np.float32)

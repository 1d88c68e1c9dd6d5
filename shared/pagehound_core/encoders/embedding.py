"""Vectors whose dot products say how close two meanings are."""

from collections.abc import Sequence

import numpy as np

from pagehound_core.encoders.checkpoints import EMBEDDER
from pagehound_core.encoders.runtime import Encoder, Floats, in_parallel

DIMENSIONS = 384
_MAX_TOKENS = 254
_encoder = Encoder(EMBEDDER)


def embed(texts: Sequence[str]) -> Floats:
    """A unit vector for each text, from its first 254 tokens."""
    means = [states.mean(axis=0) for states in in_parallel(_token_states, texts)]
    return unit(np.array(means, np.float32).reshape(-1, DIMENSIONS))


def embed_tokens(texts: Sequence[str]) -> list[Floats]:
    """For each text, a unit vector for each of its tokens in context."""
    return [unit(states) for states in in_parallel(_token_states, texts)]


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled


def _token_states(text: str) -> Floats:
    tokens = _encoder.tokenize(text)[:_MAX_TOKENS]
    return _encoder.run([_encoder.token_id("[CLS]"), *tokens, _encoder.token_id("[SEP]")])

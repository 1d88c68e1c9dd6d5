"""Vectors whose dot products say how close two meanings are."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from pagehound_core.encoders.checkpoints import EMBEDDER, VOCABULARY_FILE, converted_folder
from pagehound_core.encoders.runtime import Encoder, Floats, in_parallel

DIMENSIONS = 384
_MAX_TOKENS = 254
_STEPS = 1024
_encoder = Encoder(EMBEDDER)


def embed(texts: Sequence[str]) -> Floats:
    """A unit vector for each text, from its first 254 tokens."""
    means = [states.mean(axis=0) for states in in_parallel(_token_states, texts)]
    return unit(np.array(means, np.float32).reshape(-1, DIMENSIONS))


def token_ids(text: str) -> list[int]:
    return _encoder.tokenize(text)


def token_closeness(tokens: Sequence[int]) -> Floats:
    """The cosine of each token (a row) with every token of the vocabulary, out of context."""
    vocabulary = _vocabulary()
    cosines: Floats = vocabulary[list(tokens)] @ vocabulary.T / _STEPS**2
    return cosines


@cache
def _vocabulary() -> Floats:
    """Whole numbers, whose sums are exact in any order, however many threads add them."""
    vectors = np.load(converted_folder(EMBEDDER) / VOCABULARY_FILE).astype(np.float32)
    return (unit(vectors - vectors.mean(axis=0)) * _STEPS).round()


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled


def _token_states(text: str) -> Floats:
    tokens = _encoder.tokenize(text)[:_MAX_TOKENS]
    return _encoder.run([_encoder.token_id("[CLS]"), *tokens, _encoder.token_id("[SEP]")])

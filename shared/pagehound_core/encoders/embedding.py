"""Vectors whose dot products say how close two meanings are."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pagehound_core.encoders.checkpoints import EMBEDDER, VOCABULARY_FILE, VOCABULARY_STEPS, converted_folder
from pagehound_core.encoders.runtime import Floats, encoder_of, in_parallel, unit

DIMENSIONS = 384
_MAX_TOKENS = 254
_FIRST_WORD = 1990
_encoder = encoder_of(EMBEDDER)


def embed(texts: Sequence[str]) -> Floats:
    """A unit vector for each text, from its first 254 tokens."""
    means = [states.mean(axis=0) for states in in_parallel(_token_states, texts)]
    return unit(np.array(means, np.float32).reshape(-1, DIMENSIONS))


def embed_quickly(texts: Sequence[str]) -> Floats:
    """From its tokens out of context, the rarer counting more. Far quicker, and not comparable to `embed`."""
    vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        tokens = np.array(token_ids(text), np.int64)
        # The vocabulary lists single characters, and then words from the commonest to the rarest.
        weights = np.log1p((tokens - _FIRST_WORD).clip(min=5) / 100)
        vector[:] = np.einsum("t,td->d", weights, _vocabulary()[tokens])
    return unit(vectors)


def token_ids(text: str) -> list[int]:
    return _encoder.tokenize(text)


def token_closeness(tokens: Sequence[int], others: NDArray[np.uint32]) -> Floats:
    """The cosine of each token (a row) with each of the others (the column of its id), out of context."""
    vocabulary = _vocabulary()
    present = np.flatnonzero(np.bincount(others))
    cosines = np.zeros((len(tokens), len(vocabulary)), np.float32)
    cosines[:, present] = vocabulary[list(tokens)].astype(np.float32) @ vocabulary[present].astype(np.float32).T
    return cosines / np.float32(VOCABULARY_STEPS**2)


@cache
def _vocabulary() -> NDArray[np.int16]:
    return np.asarray(np.load(converted_folder(EMBEDDER) / VOCABULARY_FILE, mmap_mode="r"))


def _token_states(text: str) -> Floats:
    tokens = _encoder.tokenize(text)[:_MAX_TOKENS]
    return _encoder.run([_encoder.token_id("[CLS]"), *tokens, _encoder.token_id("[SEP]")])

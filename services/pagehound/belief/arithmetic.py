"""DocMemo's selection and update rules."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pagehound_core.state import Beliefs

# Tuned, with the prior's strength, by benchmarks/belief_rounds.py.
GAMMA = 0.75
RADIUS = 2
_LAMBDA_STEP = 0.25
# A Beta of a few observations is so wide that its noise drowns the search's order, so samples come from a narrower one.
_SHARPNESS = 32
# The reflector's new queries never count for less than the beliefs.
_LAST_LAMBDA = 0.5


def belief_weight(round_number: int) -> float:
    """Lambda. It rises with the round from 0, as beliefs gather more than the search knew."""
    return min(_LAMBDA_STEP * (round_number - 1), _LAST_LAMBDA)


def scores(
    similarity: NDArray[np.float64], beliefs: Beliefs, round_number: int, seed: int | None
) -> NDArray[np.float64]:
    """A row of scores for each query's row of similarities, mixed with each page's Thompson sample.

    Without a seed, its mean stands in for the sample.
    """
    alpha, beta = beliefs.parameters()
    theta = alpha / (alpha + beta)
    if seed is not None:
        theta = np.random.default_rng([seed, round_number]).beta(_SHARPNESS * alpha, _SHARPNESS * beta)
    weight = belief_weight(round_number)
    return (1 - weight) * similarity + weight * theta


def updated(beliefs: Beliefs, useful: Iterable[tuple[int, range]], irrelevant: Iterable[int]) -> Beliefs:
    """Each useful page comes with its document's extent, which its credit does not leave."""
    alpha_gains = dict(beliefs.alpha_gains)
    for page, extent in useful:
        for neighbour in range(max(page - RADIUS, extent.start), min(page + RADIUS + 1, extent.stop)):
            alpha_gains[neighbour] = alpha_gains.get(neighbour, 0) + GAMMA ** abs(neighbour - page)
    beta_gains = dict(beliefs.beta_gains)
    for page, times in Counter(irrelevant).items():
        beta_gains[page] = beta_gains.get(page, 0) + times
    return Beliefs(prior=beliefs.prior, alpha_gains=alpha_gains, beta_gains=beta_gains)

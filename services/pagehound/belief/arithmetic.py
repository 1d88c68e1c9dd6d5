"""DocMemo's selection and update rules."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pagehound_core.state import Beliefs

GAMMA = 0.5
RADIUS = 2
_FIRST_LAMBDA, _LAMBDA_STEP, _LAST_LAMBDA = 0.05, 0.1, 0.5


def belief_weight(round_number: int) -> float:
    """Lambda. It rises with the round, as beliefs gather more than the search knew."""
    return min(_FIRST_LAMBDA + _LAMBDA_STEP * (round_number - 1), _LAST_LAMBDA)


def scores(
    similarity: NDArray[np.float64], beliefs: Beliefs, round_number: int, seed: int | None
) -> NDArray[np.float64]:
    """A row of scores for each query's row of similarities, mixed with each page's Thompson sample.

    Without a seed, its mean stands in for the sample.
    """
    alpha, beta = beliefs.parameters()
    theta = alpha / (alpha + beta) if seed is None else np.random.default_rng([seed, round_number]).beta(alpha, beta)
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

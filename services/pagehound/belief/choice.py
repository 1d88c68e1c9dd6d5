"""Which pages a round should read, as plain arithmetic on page indexes."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

PAGES_PER_ROUND = 5
CANDIDATES = 15
# When the best page leads the first one left out by less than this, the search has not made up its mind.
_CLOSE = 0.1


def ranked(scores: NDArray[np.float64], read: Collection[int]) -> list[int]:
    """The best pages, given a row of scores for each query."""
    # What was read is in the memory already, so it is picked again only when nothing else is left.
    unread_first = scores - np.isin(np.arange(scores.shape[1]), list(read))
    # The queries take turns, so that each unmet need gets pages of its own.
    in_turn = np.argsort(-unread_first, axis=1, kind="stable")[:, :CANDIDATES].T.ravel().tolist()
    return list(dict.fromkeys(in_turn))[:CANDIDATES]


def is_close(similarity: NDArray[np.float64]) -> bool:
    best = np.sort(similarity)[::-1]
    return len(best) > PAGES_PER_ROUND and bool(best[0] - best[PAGES_PER_ROUND] < _CLOSE)

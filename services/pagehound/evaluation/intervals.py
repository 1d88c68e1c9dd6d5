"""Confidence intervals by resampling documents, since questions about one document stand or fall together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pagehound_core.documents.types import Frozen

_RESAMPLES = 2000


class Share(NamedTuple):
    """One question's part in a ratio of sums. A mean is the ratio whose wholes are all 1."""

    part: float
    whole: float = 1


class Estimate(Frozen):
    value: float
    interval: tuple[float, float] | None
    """95%. One document gives none."""
    questions: int

    def text(self, scale: float = 100, form: str = ".1f") -> str:
        value = f"{scale * self.value:{form}}"
        if self.interval is None:
            return value
        return f"{value} ({scale * self.interval[0]:{form}} to {scale * self.interval[1]:{form}})"


def estimate(shares: Sequence[tuple[str, Share]]) -> Estimate | None:
    """Each share comes with its document. None where there is nothing to measure."""
    counted = [(document, share) for document, share in shares if share.whole]
    if not counted:
        return None
    documents = np.unique([document for document, _ in counted], return_inverse=True)[1]
    parts, wholes = (np.bincount(documents, column) for column in np.array([share for _, share in counted]).T)
    draws = np.random.default_rng(0).integers(len(parts), size=(_RESAMPLES, len(parts)))
    low, high = np.percentile(parts[draws].sum(axis=1) / wholes[draws].sum(axis=1), [2.5, 97.5])
    return Estimate(
        value=parts.sum() / wholes.sum(), interval=(low, high) if len(parts) > 1 else None, questions=len(counted)
    )

"""Counts terms and weighs them as BM25 does."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pagehound_core.retrieval.analysis import terms

Scores = NDArray[np.float64]
Places = NDArray[np.int64]

_SATURATION = 1.2
_LENGTH_DISCOUNT = 0.6


def code(term: str) -> int:
    """Checksums stand for terms, so that documents need no common vocabulary."""
    return zlib.crc32(term.encode())


def term_codes(text: str) -> list[int]:
    return list(map(zlib.crc32, map(str.encode, terms(text))))


@dataclass(frozen=True)
class Stream:
    """The codes of many texts, end to end. Scanning it takes a millisecond for a thousand pages."""

    codes: NDArray[np.uint32]
    lengths: Places

    @classmethod
    def of(cls, texts: Iterable[Sequence[int]]) -> "Stream":
        listed = list(texts)
        codes = np.fromiter(chain.from_iterable(listed), np.uint32)
        return cls(codes, np.array([len(text) for text in listed], np.int64))

    @classmethod
    def join(cls, streams: Sequence["Stream"]) -> "Stream":
        if len(streams) == 1:
            return streams[0]
        codes = np.concatenate([stream.codes for stream in streams])
        return cls(codes, np.concatenate([stream.lengths for stream in streams]))

    def count(self, phrases: Sequence[tuple[int, ...]]) -> Scores:
        """How often each phrase (a row) starts in each text (a column)."""
        ends = self.lengths.cumsum()
        counts = np.zeros((len(phrases), len(ends)))
        for row, phrase in enumerate(phrases):
            places = np.flatnonzero(self.codes == phrase[0])
            places = places[places + len(phrase) <= len(self.codes)]
            for step, code in enumerate(phrase[1:], 1):
                places = places[self.codes[places + step] == code]
            counts[row] = np.bincount(ends.searchsorted(places, side="right"), minlength=len(ends))
        return counts

    def highest(self, values: NDArray[np.float32]) -> Scores:
        """For each text, the highest of `values[code]` among its codes, or 0 if it has none."""
        best = np.zeros(len(self.lengths))
        filled = self.lengths > 0
        best[filled] = np.maximum.reduceat(values[self.codes], (self.lengths.cumsum() - self.lengths)[filled])
        return best


def rarity(counts: Scores) -> Scores:
    """Each row's inverse document frequency, or 0 if it occurs nowhere."""
    found = (counts > 0).sum(axis=1)
    weights: Scores = np.log1p((counts.shape[1] - found + 0.5) / (found + 0.5)) * (found > 0)
    return weights


def saturate(counts: Scores, lengths: Places) -> Scores:
    """From 0 to 1: repeats count for less and less, and so do matches in long texts."""
    relative = lengths / max(lengths.mean(), 1)
    shares: Scores = counts / (counts + _SATURATION * (1 - _LENGTH_DISCOUNT + _LENGTH_DISCOUNT * relative))
    return shares


def weighted_sum(weights: Scores, rows: Scores) -> Scores:
    # Not `@`, whose rounding varies with the number of BLAS threads.
    total: Scores = np.einsum("r,rc->c", weights, rows)
    return total


def share_of_best(scores: Scores) -> Scores:
    shares: Scores = scores / scores.max(initial=1e-9)
    return shares

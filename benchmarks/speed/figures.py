"""A measurement beside its peer's, and whether it meets its target."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

REPEATS = 3


@dataclass(frozen=True)
class Figure:
    work: str
    ours: float
    unit: str = "s"
    beside: float | None = None
    times: float | None = None
    """How many times better than `beside` it must be."""
    at_most: float | None = None

    @property
    def ratio(self):
        return self.ours / self.beside if self.unit.endswith("/s") else self.beside / self.ours

    @property
    def is_met(self):
        return (not self.times or self.ratio >= self.times) and (not self.at_most or self.ours <= self.at_most)

    def __str__(self):
        beside = f"beside {self.beside:8.4g}  {self.ratio:6.3g}x" if self.beside else ""
        target = f"target {self.times:.2g}x" if self.times else f"target {self.at_most:g}" if self.at_most else ""
        return f"{self.work:66}{self.ours:8.4g} {self.unit:12}{beside:26}{target}{'' if self.is_met else '  MISSED'}"


def medians(measure: Callable[[], tuple[float, ...]], repeats=REPEATS):
    return [statistics.median(column) for column in zip(*(measure() for _ in range(repeats)), strict=True)]

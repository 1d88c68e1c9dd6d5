"""Joins the runs of text that Office formats cut a paragraph into."""

import itertools
from collections.abc import Callable, Iterable

Mark = Callable[[str], str]


def joined(runs: Iterable[tuple[Mark, str]]) -> str:
    """Neighbours are marked as one, since editors cut runs in the middle of words."""
    groups = itertools.groupby((run for run in runs if run[1]), key=lambda run: run[0])
    return "".join(mark("".join(text for _, text in group)) for mark, group in groups)

"""Where things are in a format that has no pages of its own: slides, cells, sections and lines."""

from collections.abc import Sequence

from pagehound_core.documents.basics import Box, Frozen


class Place(Frozen):
    """A band of a rendition's page, from `top` down to the next place."""

    name: str
    """Such as `slide 3`. For cells, what goes before their address, such as `Sales!`."""
    top: float
    row: int | None = None
    columns: tuple[tuple[float, str], ...] = ()
    """The left edge and the letters of each column."""


def locate(places: Sequence[Place], boxes: Sequence[Box]) -> str | None:
    """Names what the boxes cover."""
    covered: list[Place] = []
    letters: list[str] = []
    for left, top, right, bottom in boxes:
        for place in [place for place in places if place.top <= (top + bottom) / 2][-1:]:
            covered.append(place)
            first = sum(edge <= left for edge, _ in place.columns) - 1
            letters += [name for edge, name in place.columns[max(first, 0) :] if edge < right]
    return span_name(covered, letters)


def span_name(places: Sequence[Place], letters: Sequence[str]) -> str | None:
    if (rows := [place.row for place in places if place.row]) and letters:
        ordered = sorted(letters, key=lambda name: (len(name), name))
        corners = dict.fromkeys([f"{ordered[0]}{min(rows)}", f"{ordered[-1]}{max(rows)}"])
        return next(place.name for place in places if place.row) + ":".join(corners)
    names = [place.name for place in places if place.name]
    return " to ".join(dict.fromkeys(names[:1] + names[-1:])) or None

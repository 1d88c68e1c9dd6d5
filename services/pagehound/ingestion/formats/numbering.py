"""The numbers that Word puts before headings and list items. A file holds only the rules for them."""

import re
from collections import defaultdict

from pagehound.ingestion.formats.package import Element, attribute, find_all, is_on

_ROMAN = [
    *[("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50), ("xl", 40)],
    *[("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1)],
]


class Numbering:
    def __init__(self, roots: list[Element]) -> None:
        self._schemes = {
            attribute(scheme, "abstractNumId"): scheme for root in roots for scheme in find_all(root, "abstractNum")
        }
        self._lists = {attribute(used, "numId"): used for root in roots for used in find_all(root, "num")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def next_label(self, list_id: str | None, depth: int) -> str:
        used = self._lists.get(list_id)
        scheme = None if used is None else attribute(used, path="abstractNumId")
        if scheme not in self._schemes:
            return ""
        rules = find_all(self._schemes[scheme], "lvl") + find_all(used, "lvlOverride/lvl")
        levels = {int(attribute(rule, "ilvl") or 0): rule for rule in rules}
        if depth not in levels:
            return ""
        if attribute(levels[depth], path="numFmt") == "bullet":
            return "•"
        counts = self._counts[scheme] = {level: n for level, n in self._counts[scheme].items() if level <= depth}
        counts[depth] = counts[depth] + 1 if depth in counts else _start(levels[depth])
        for override in find_all(used, "lvlOverride") if (list_id, depth) not in self._begun else ():
            if attribute(override, "ilvl") == str(depth) and (restart := attribute(override, path="startOverride")):
                counts[depth] = int(restart)
        self._begun.add((list_id, depth))

        def numeral(slot: re.Match[str]) -> str:
            rule = levels.get(level := int(slot[1]) - 1, levels[depth])
            style = None if is_on(levels[depth], "isLgl") else attribute(rule, path="numFmt")
            return _numeral(counts.setdefault(level, _start(rule)), style or "decimal")

        return re.sub(r"%(\d)", numeral, attribute(levels[depth], path="lvlText") or "")


def _start(rule: Element) -> int:
    return int(attribute(rule, path="start") or 1)


def _numeral(count: int, style: str) -> str:
    text = "" if style == "none" else str(count).zfill(2 if style == "decimalZero" else 1)
    if style.endswith("Letter") and 0 < count < 800:
        text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    elif style.endswith("Roman") and 0 < count < 4000:
        text = ""
        for letters, worth in _ROMAN:
            times, count = divmod(count, worth)
            text += letters * times
    return text.upper() if style.startswith("upper") else text

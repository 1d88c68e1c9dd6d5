"""Reads a Word document as it stands with its tracked changes accepted."""

import re
from collections import Counter
from collections.abc import Iterator

from pagehound.ingestion.formats.content import Grid, Item, Paragraph, Part, cell_text
from pagehound.ingestion.formats.drawings import drawn_items
from pagehound.ingestion.formats.numbering import Numbering
from pagehound.ingestion.formats.package import Element, Package, attribute, find_all, is_on, tag_of
from pagehound.ingestion.formats.runs import Mark, joined
from pagehound_core.documents.marks import raised, struck

_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote", "comment")
_BODY_LEVEL = 9


def read(package: Package, main: str) -> list[Part]:
    reader = _Reader(package, main)
    return [Part([*reader.margin("header"), *reader.items(main, package.xml(main)), *reader.margin("footer")])]


class _Reader:
    def __init__(self, package: Package, main: str) -> None:
        self._package, self._main = package, main
        self._styles = {
            attribute(style, "styleId"): style
            for part in package.linked(main, "styles")
            for style in find_all(package.xml(part), "style")
        }
        self._inherited: dict[tuple[str | None, str], str | None] = {}
        self._numbering = Numbering([package.xml(part) for part in package.linked(main, "numbering")])
        self._notes = {
            (kind, attribute(note, "id")): (part, note)
            for kind in _NOTES
            for part in package.linked(main, f"{kind}s")
            for note in package.xml(part)
        }
        self._notes_seen: Counter[str] = Counter()

    def margin(self, kind: str) -> list[Item]:
        """Each distinct header or footer, once."""
        parts = self._package.linked(self._main, kind)
        texts = (cell_text(list(self.items(part, self._package.xml(part)))).strip() for part in parts)
        return [Paragraph(text, place=kind) for text in dict.fromkeys(texts)]

    def items(self, part: str, container: Element) -> Iterator[Item]:
        for child in container:
            if (tag := tag_of(child)) == "p":
                yield from self._paragraph(part, child)
            elif tag == "tbl":
                yield from self._table(part, child)
            elif tag not in _UNSEEN:
                yield from self.items(part, child)

    def _paragraph(self, part: str, paragraph: Element) -> list[Item]:
        attached: list[Item] = []
        if not (text := self._text(part, paragraph, attached).strip()):
            return attached
        depth = int(self._property(paragraph, "pPr/numPr/ilvl") or 0)
        label = self._numbering.next_label(self._property(paragraph, "pPr/numPr/numId"), depth)
        return [Paragraph(f"{label} {text}".strip(), self._level(paragraph)), *attached]

    def _level(self, paragraph: Element) -> int:
        if named := re.fullmatch(r"heading (\d)|title", self._property(paragraph, "name") or "", re.IGNORECASE):
            return int(named[1] or 1)
        level = int(self._property(paragraph, "pPr/outlineLvl") or _BODY_LEVEL)
        return level + 1 if level < _BODY_LEVEL else 0

    def _property(self, paragraph: Element, path: str) -> str | None:
        key = style, _ = attribute(paragraph, path="pPr/pStyle"), path
        if key not in self._inherited:
            chain: list[Element] = []
            while style in self._styles and self._styles[style] not in chain:
                chain.append(self._styles[style])
                style = attribute(chain[-1], path="basedOn")
            self._inherited[key] = next(filter(None, (attribute(link, path=path) for link in chain)), None)
        return attribute(paragraph, path=path) or self._inherited[key]

    def _text(self, part: str, element: Element, attached: list[Item]) -> str:
        """Notes, text boxes and pictures go to `attached`, to follow their paragraph."""
        tag = tag_of(element)
        if tag == "t":
            return element.text or ""
        if tag in _UNSEEN or (tag == "r" and is_on(element, "rPr/vanish")):
            return ""
        if tag.endswith("Reference"):
            return self._note(tag.removesuffix("Reference"), attribute(element, "id"), attached)
        if tag == "txbxContent":
            attached += self.items(part, element)
            return ""
        if tag in ("blip", "imagedata", "chart", "relIds"):
            attached += drawn_items(self._package, part, element)
        # Alternatives repeat the same content for older programs.
        children = element[:1] if tag == "AlternateContent" else element
        text = joined((_mark(child), self._text(part, child, attached)) for child in children)
        return _CHARACTERS.get(tag, text)

    def _note(self, kind: str, identifier: str | None, attached: list[Item]) -> str:
        if (kind, identifier) not in self._notes:
            return ""
        part, note = self._notes.pop((kind, identifier))
        text = cell_text(list(self.items(part, note)))
        if kind == "comment":
            attached.append(Paragraph(f"Comment by {attribute(note, 'author') or 'a reader'}: {text}"))
            return ""
        self._notes_seen[kind] += 1
        attached.append(Paragraph(f"{kind.title()} {self._notes_seen[kind]}: {text}"))
        return f"[{self._notes_seen[kind]}]"

    def _table(self, part: str, table: Element) -> list[Item]:
        grid, pictures = Grid(), list[Item]()
        rows = [row for row in _members(table, "tr") if not find_all(row, "trPr/del")]
        for number, row in enumerate(rows, 1):
            column = 1 + int(attribute(row, path="trPr/gridBefore") or 0)
            for cell in _members(row, "tc"):
                items = list(self.items(part, cell))
                if len(rows) == 1 and len(_members(row, "tc")) == 1:  # a frame around ordinary content
                    return items
                pictures += [item for item in items if not isinstance(item, Paragraph | Grid)]
                continues = find_all(cell, "tcPr/vMerge") and attribute(cell, path="tcPr/vMerge") != "restart"
                grid.put(
                    number, column, grid.rows.get(number - 1, {}).get(column, "") if continues else cell_text(items)
                )
                across = int(attribute(cell, path="tcPr/gridSpan") or 1)
                if across > 1:
                    grid.merges.append((column, number, column + across - 1, number))
                column += across
        return [grid, *pictures]


def _mark(element: Element) -> Mark:
    if tag_of(element) != "r":
        return str
    if is_on(element, "rPr/strike") or is_on(element, "rPr/dstrike"):
        return struck
    return raised if attribute(element, path="rPr/vertAlign") == "superscript" else str


def _members(parent: Element, tag: str) -> list[Element]:
    """Rows and cells may be wrapped in content controls."""
    found = ([child] if tag_of(child) == tag else _members(child, tag) for child in parent)
    return [member for members in found for member in members]

"""Reads what a browser would show of an HTML page. Nothing is fetched and no script is run."""

import base64
import binascii
import re
from contextlib import suppress
from typing import Any

from lxml import etree

from pagehound.ingestion.formats.content import Grid, Item, Paragraph, Picture, cell_text
from pagehound_core.documents.marks import raised, struck
from pagehound_core.errors import InputError

_UNSEEN = re.compile(r"title|script|style|template|del|iframe|datalist|rp|rt|desc|annotation|ix:header")
_BLOCK = re.compile(
    r"p|div|h[1-6r]|li|[uod]l|d[td]|pre|blockquote|section|article|aside|header|footer|nav|main|address|center"
    r"|figure|figcaption|caption|form|fieldset|legend|details|summary|table|t[rdh]|button|text"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_STRUCK_STYLE = re.compile(r"text-decoration[^;]*line-through", re.IGNORECASE)
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_WIDEST_SPAN = 1000


def read(text: str) -> list[Item]:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers show what follows the closing tags, and lxml would drop it.
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", text).encode(), parser)
    if parser.error_log.filter_from_fatals():
        raise InputError("damaged_file", "its HTML is nested too deeply to be read whole")
    return [] if root is None else _items(root)


def _items(element: Any) -> list[Item]:
    flow = _Flow()
    flow.add_inside(element)
    flow.end_paragraph()
    return flow.items


def _is_seen(element: Any) -> bool:
    hidden = element.get("hidden") is not None or element.get("type") == "hidden"
    return not (hidden or _UNSEEN.fullmatch(element.tag) or _HIDDEN.search(element.get("style", "")))


class _Flow:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self._pieces: list[str] = []
        self._marker = ""
        self._line_end = " "

    def end_paragraph(self) -> None:
        if text := "".join(self._pieces).strip():
            self.items.append(Paragraph(self._marker + text))
            self._marker = ""
        self._pieces = []

    def add_inside(self, parent: Any) -> None:
        self._pieces.append((parent.text or "").replace("\n", self._line_end))
        count = _integer(parent, "start")
        for child in parent:
            if _is_seen(child):
                if child.tag == "li":
                    self.end_paragraph()
                    count = _integer(child, "value", count)
                    self._marker = f"{count}. " if parent.tag == "ol" else "• "
                    count += 1
                self._add(child)
            self._pieces.append((child.tail or "").replace("\n", self._line_end))

    def _add(self, element: Any) -> None:
        tag = element.tag
        if is_block := _BLOCK.fullmatch(tag):
            self.end_paragraph()
        if re.fullmatch(r"h[1-6]", tag):
            self.items.append(Paragraph(cell_text(_items(element)), level=int(tag[1])))
        elif tag == "pre":
            outside, self._line_end = self._line_end, "\n"
            self.add_inside(element)
            self._line_end = outside
        elif tag == "table" and element.find(".//table") is None and not element.xpath(".//h1|.//h2|.//h3"):
            # The other tables only arrange the page.
            self.items += _table(element)
        elif tag == "img":
            self._add_picture(element)
        elif tag in ("input", "select"):
            self._pieces.append(f" {_filled_in(element)} ")
        elif tag == "br":
            self._pieces.append("\n")
        else:
            self._add_marked(element)
        if is_block:
            self.end_paragraph()

    def _add_marked(self, element: Any) -> None:
        pieces, start, style = self._pieces, len(self._pieces), element.get("style", "")
        self.add_inside(element)
        if pieces is not self._pieces:  # it held whole paragraphs
            return
        if element.tag in ("s", "strike") or _STRUCK_STYLE.search(style):
            pieces[start:] = [struck("".join(pieces[start:]))]
        elif element.tag == "sup" or _RAISED_STYLE.search(style):
            pieces[start:] = [raised("".join(pieces[start:]))]

    def _add_picture(self, image: Any) -> None:
        self._pieces.append(f" {image.get('alt', '')} ")
        kind, _, encoded = image.get("src", "").partition(";base64,")
        if kind.startswith("data:"):
            with suppress(binascii.Error):
                self.items.append(Picture(base64.b64decode(encoded)))


def _filled_in(field: Any) -> str:
    if field.tag == "select":
        options = field.xpath(".//option[@selected]") or field.xpath("(.//option)[1]")
        return ", ".join("".join(option.itertext()).strip() for option in options)
    kind = field.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return "[ ]" if field.get("checked") is None else "[x]"
    return "" if kind == "password" else str(field.get("value", ""))


def _table(table: Any) -> list[Item]:
    grid, pictures = Grid(), list[Item]()
    taken_until: dict[int, int] = {}
    rows = (row for row in table.iter("tr") if _is_seen(row) and _is_seen(row.getparent()))
    for number, row in enumerate(rows, 1):
        column = 1
        for cell in filter(_is_seen, row.iter("td", "th")):
            while taken_until.get(column, 0) >= number:
                column += 1
            across, down = (min(max(_integer(cell, name), 1), _WIDEST_SPAN) for name in ("colspan", "rowspan"))
            items = _items(cell)
            grid.put(number, column, cell_text(items))
            pictures += [item for item in items if isinstance(item, Picture)]
            if across * down > 1:
                grid.merges.append((column, number, column + across - 1, number + down - 1))
                taken_until |= dict.fromkeys(range(column, column + across), number + down - 1)
            column += across
        for cell in list(row.iter("td", "th")):
            cell.clear(keep_tail=True)
    # What is left is the caption, and stray text, which browsers also show above the table.
    return [*_items(table), grid, *pictures]


def _integer(element: Any, name: str, default: int = 1) -> int:
    value = element.get(name, "").strip()
    return int(value[:9]) if value.isdecimal() else default

"""Reads a workbook, with values as they are displayed."""

import re
from collections.abc import Iterator

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from pagehound.ingestion.formats.content import Grid, Item, Paragraph, Part
from pagehound.ingestion.formats.drawings import drawn_items
from pagehound.ingestion.formats.number_formats import displayed
from pagehound.ingestion.formats.package import Element, Package, attribute, find_all, is_on
from pagehound.ingestion.formats.runs import Mark, joined
from pagehound_core.documents.marks import STRUCK_OUT, raised, struck

# These follow the viewer's locale, so they are shown in the one order that nobody misreads.
_LOCAL_DATES = {
    **dict.fromkeys([14, *range(27, 32), *range(34, 37), *range(50, 59)], "yyyy-mm-dd"),
    **dict.fromkeys([32, 33], "h:mm:ss"),
    22: "yyyy-mm-dd h:mm",
}
_ACCOUNTING = {44: '"$"#,##0.00;"$"(#,##0.00);"$"-'}
HIDDEN = " (hidden sheet)"


def read(package: Package, main: str) -> list[Part]:
    workbook = _Workbook(package, main)
    sheets = [(sheet, package.target(main, sheet)) for sheet in find_all(workbook.root, "sheets/sheet")]
    package.limits.check_cells(sum(package.count(part, b"</c>") for _, part in sheets if part))
    parts = []
    for sheet, part in sheets:
        name = sheet.get("name")
        if part is None:
            raise KeyError(name)
        title = name if sheet.get("state", "visible") == "visible" else name + HIDDEN
        if items := list(workbook.items(part, name)):
            parts.append(Part([Paragraph(title, level=1), *items], name=f"sheet {name}"))
    return parts


class _Workbook:
    def __init__(self, package: Package, main: str) -> None:
        self._package = package
        self.root = package.xml(main)
        self._from_1904 = attribute(self.root, "date1904", "workbookPr") in ("1", "true")
        self._strings = [
            _string(item) for part in package.linked(main, "sharedStrings") for item in package.stream(part, "si")
        ]
        self._codes: dict[int, str] = {}
        self._struck_styles: set[str] = set()
        for styles in map(package.xml, package.linked(main, "styles")):
            own = {int(code.get("numFmtId")): code.get("formatCode") for code in find_all(styles, "numFmts/numFmt")}
            codes = BUILTIN_FORMATS | _LOCAL_DATES | _ACCOUNTING | own
            fonts = {str(index) for index, font in enumerate(find_all(styles, "fonts/font")) if is_on(font, "strike")}
            for index, style in enumerate(find_all(styles, "cellXfs/xf")):
                self._codes[index] = codes.get(int(style.get("numFmtId", 0)), "General")
                if style.get("fontId") in fonts:
                    self._struck_styles.add(str(index))

    def items(self, part: str, name: str) -> Iterator[Item]:
        quoted = name if re.fullmatch(r"\w+", name) else "'{}'".format(name.replace("'", "''"))
        if (grid := self._grid(part, f"{quoted}!")).rows:
            yield grid
        for comments in self._package.linked(part, "comments"):
            for comment in find_all(self._package.xml(comments), ".//comment"):
                cell, text = comment.get("ref"), "".join(map(_string, comment))
                yield Paragraph(f"Comment on {cell}: {text}", place=f"{quoted}!{cell}")
        for drawing in self._package.linked(part, "drawing"):
            yield from drawn_items(self._package, drawing, self._package.xml(drawing))

    def _grid(self, part: str, address: str) -> Grid:
        grid, row = Grid(address=address), 0
        for element in self._package.stream(part, "row", "mergeCell"):
            if merged := element.get("ref"):
                grid.merges.append(range_boundaries(merged))
                continue
            row, column = int(element.get("r", row + 1)), 0
            for cell in element:
                column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
                if len(cell):
                    shown = self._shown(cell)
                    # A partly struck cell has marks of its own.
                    is_struck = cell.get("s") in self._struck_styles and not STRUCK_OUT.search(shown)
                    grid.put(row, column, struck(shown) if is_struck else shown)
        return grid

    def _shown(self, cell: Element) -> str:
        kind, stored = cell.get("t", "n"), str(cell.findtext("{*}v") or "")
        if kind == "inlineStr":
            return "".join(map(_string, find_all(cell, "is")))
        if not stored:
            # Programs that write workbooks often store a formula and no result.
            formula = cell.findtext("{*}f")
            return f"={formula}" if formula and kind == "n" else ""
        if kind == "n":
            return displayed(stored, self._codes.get(int(cell.get("s", 0)), "General"), from_1904=self._from_1904)
        if kind == "s":
            return self._strings[int(stored)]
        return ("TRUE" if stored == "1" else "FALSE") if kind == "b" else stored


def _string(item: Element) -> str:
    """Without the phonetic guides that Japanese text carries."""
    texts = (text for text in item.iter("{*}t") if not text.getparent().tag.endswith("rPh"))
    return str(unescape(joined((_mark(text.getparent()), text.text or "") for text in texts)))


def _mark(run: Element) -> Mark:
    if len(run) == 1:  # no properties, as in most cells
        return str
    if is_on(run, "rPr/strike"):
        return struck
    return raised if attribute(run, path="rPr/vertAlign") == "superscript" else str

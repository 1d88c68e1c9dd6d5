"""Shapes, tables, charts, diagrams and pictures, which all Office formats describe alike."""

from collections.abc import Iterator

from pagehound.ingestion.formats.content import Grid, Item, Paragraph, Picture
from pagehound.ingestion.formats.number_formats import displayed
from pagehound.ingestion.formats.package import Element, Package, attribute, find_all, tag_of
from pagehound.ingestion.formats.runs import Mark, joined
from pagehound_core.documents.marks import raised, struck


def drawn_items(package: Package, part: str, element: Element) -> Iterator[Item]:
    match tag_of(element):
        case "p":
            yield Paragraph(text_of(element))
        case "tbl":
            yield _table(element)
        case "blip" | "imagedata":
            if picture := package.target(part, element, "embed") or package.target(part, element):
                yield Picture(package.data(picture))
        case "chart":
            if chart := package.target(part, element):
                yield from _chart(package.xml(chart))
        case "relIds":
            if diagram := package.target(part, element, "dm"):
                yield from map(Paragraph, map(text_of, find_all(package.xml(diagram), ".//p")))
        case "AlternateContent":
            for choice in element[:1]:
                yield from drawn_items(package, part, choice)
        case _:
            for child in element:
                yield from drawn_items(package, part, child)


def text_of(element: Element) -> str:
    pieces = element.iter("{*}t", "{*}v", "{*}br", "{*}p")
    return joined(
        (_mark(piece), piece.text or "") if tag_of(piece) in ("t", "v") else (str, "\n") for piece in pieces
    ).strip()


def _mark(text: Element) -> Mark:
    if (style := text.getparent().find("{*}rPr")) is None:
        return str
    if style.get("strike", "noStrike") != "noStrike":
        return struck
    return raised if style.get("baseline", "0")[:1] not in "-0" else str


def _table(table: Element) -> Grid:
    grid = Grid()
    for row, cells in enumerate(find_all(table, "tr"), 1):
        for column, cell in enumerate(find_all(cells, "tc"), 1):
            grid.put(row, column, text_of(cell))
            across, down = int(cell.get("gridSpan", 1)), int(cell.get("rowSpan", 1))
            if across * down > 1:
                grid.merges.append((column, row, column + across - 1, row + down - 1))
    return grid


def _chart(chart: Element) -> Iterator[Item]:
    """Its titles, and the values that it plots as a table: a row for each category."""
    titles = filter(None, map(text_of, find_all(chart, ".//title")))
    yield Paragraph(f"Chart: {'; '.join(titles)}".removesuffix(": "))
    grids: list[tuple[dict[int, str], Grid]] = []
    for number, series in enumerate(find_all(chart, ".//ser"), 1):
        categories = _points(series, "cat", "xVal")
        if not grids or grids[-1][0] != categories:
            grids.append((categories, Grid.of([["Category"]])))
        grid = grids[-1][1]
        column = len(grid.rows[1]) + 1
        grid.put(1, column, " ".join(map(text_of, find_all(series, "tx"))) or f"Series {number}")
        for index, value in _points(series, "val", "yVal").items():
            grid.put(index + 2, 1, categories.get(index, str(index + 1)))
            grid.put(index + 2, column, value)
    yield from (grid for _, grid in grids)


def _points(series: Element, *tags: str) -> dict[int, str]:
    points: dict[int, str] = {}
    for values in (found for tag in tags for found in find_all(series, tag)):
        code = values.findtext(".//{*}formatCode")
        for point in find_all(values, ".//pt"):
            index, text = int(attribute(point, "idx") or 0), text_of(point)
            shown = displayed(text, point.get("formatCode", code)) if code else text
            # Categories with several levels give a point for each, the innermost first.
            points[index] = f"{shown} {points.get(index, '')}".strip()
    return points

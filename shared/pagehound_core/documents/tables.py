"""A document's tables, joined over page breaks, and what a quote from one means."""

import functools
from dataclasses import replace

from pagehound_core.documents.cells import Cell as Cell
from pagehound_core.documents.cells import Row as Row
from pagehound_core.documents.cells import Table as Table
from pagehound_core.documents.cells import has_figures
from pagehound_core.documents.grid_tables import grid_tables
from pagehound_core.documents.types import Document, Frozen, Page
from pagehound_core.documents.word_tables import word_tables


class CitedCell(Frozen):
    column: str | None
    value: str


class TableContext(Frozen):
    """What a reader needs in order to understand cells quoted from one row."""

    caption: str | None
    unit: str | None
    row_label: str
    cells: list[CitedCell]


def tables_on(document: Document, number: int) -> list[Table]:
    tables = list(_own_tables(document.pages[number - 1]))
    if tables and (start := _start_of(document, tables[0])):
        part = tables[0]
        lost_row = part.header and _header_is_a_guess(part) and not _same_header(start, part)
        rows = (part.header, *part.rows) if lost_row else part.rows
        tables[0] = replace(
            part, rows=rows, header=start.header, unit=start.unit, caption=start.caption, continued=True
        )
    return tables


def whole_table(document: Document, part: Table) -> list[Table]:
    """Every page's part of the table that `part` belongs to."""
    parts = [part]
    while parts[0].continued:
        parts.insert(0, tables_on(document, parts[0].page - 1)[-1])
    while parts[-1].page < len(document.pages) and parts[-1] == tables_on(document, parts[-1].page)[-1]:
        following = tables_on(document, parts[-1].page + 1)[:1]
        if not following or not following[0].continued:
            break
        parts += following
    return parts


def table_context(document: Document, number: int, start: int, end: int) -> TableContext | None:
    for table in tables_on(document, number):
        rows = [row for row in table.rows if row[0].start < end and start < row[-1].end]
        if len(rows) == 1 and len(rows[0]) > 1:
            label, *others = rows[0]
            cells = [
                CitedCell(column=table.column_of(cell), value=cell.text)
                for cell in others
                if cell.start < end and start < cell.end
            ]
            return TableContext(caption=table.caption, unit=table.unit, row_label=label.text, cells=cells)
    return None


def text_with_cells(page: Page) -> str:
    """The page's text, with each table row on one line and bars between its cells."""
    pieces, position = [], 0
    for row in (row for table in _own_tables(page) for row in table.rows):
        pieces += [page.text[position : row[0].start], " | ".join(cell.text for cell in row)]
        position = row[-1].end
    return "".join([*pieces, page.text[position:]])


def _start_of(document: Document, part: Table) -> Table | None:
    """The table on an earlier page that `part` carries on, if there is one."""
    start = None
    while part.page > 1:
        before = _own_tables(document.pages[part.page - 2])
        if not before or not _carries_on(before[-1], part):
            break
        start = part = before[-1]
        if len(before) > 1:
            break
    return start


def _carries_on(earlier: Table, part: Table) -> bool:
    if part.caption or part.width != earlier.width:
        return False
    at_the_break = part.rows[0][0].box[1] < 0.25 and earlier.rows[-1][0].box[3] > 0.7
    if not part.header:
        return at_the_break or part.runs_on
    if _same_header(earlier, part):
        return at_the_break and part.unit in (None, earlier.unit if part.runs_on else None)
    return at_the_break and part.runs_on and _header_is_a_guess(part)


def _same_header(first: Table, second: Table) -> bool:
    return [cell.text for cell in first.header] == [cell.text for cell in second.header]


def _header_is_a_guess(table: Table) -> bool:
    """Nothing sets the first row of a table of words apart from the others."""
    return all(cell.grid_width for cell in table.header) and not any(map(has_figures, table.rows))


@functools.lru_cache(maxsize=512)
def _own_tables(page: Page) -> tuple[Table, ...]:
    """MinerU's grids, and tables from word positions where it has none or has only pieces."""
    tables = grid_tables(page)
    for table in word_tables(page):
        rivals = [rival for rival in tables if rival.start < table.end and table.start < rival.end]
        if not rivals or _is_broken_up(table, rivals):
            tables = [*(other for other in tables if other not in rivals), table]
    return tuple(sorted(tables, key=lambda table: table.start))


def _is_broken_up(table: Table, grids: list[Table]) -> bool:
    held = [cell for grid in grids for row in (grid.header, *grid.rows) for cell in row if cell.grid_width]
    figures = [row[-1] for row in table.rows if has_figures(row)]
    missed = any(not any(cell.start < figure.end <= cell.end for cell in held) for figure in figures)
    return missed or (bool(figures) and not all(any(cell.grid_width for cell in grid.header) for grid in grids[1:]))

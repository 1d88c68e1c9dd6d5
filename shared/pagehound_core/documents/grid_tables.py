"""Tables from the cells that the layout pass tied to a page's words."""

import bisect
import itertools
from dataclasses import replace

from pagehound_core.documents.blocks import Block, is_centred_in
from pagehound_core.documents.cells import MOST_HEADER_ROWS, Cell, Row, Table, has_figures, is_year_header
from pagehound_core.documents.types import Page, enclose
from pagehound_core.documents.word_tables import rows_of, table_around


def grid_tables(page: Page) -> list[Table]:
    grids = [block for block in page.blocks if block.cells]
    printed = rows_of(page) if grids else []
    tables, floor = [], 0
    for block in sorted(grids, key=lambda block: block.cells[0].start):
        rows = _rows(page, block)
        header_rows = _header_rows(rows) if block.header_rows is None else block.header_rows
        body = rows[header_rows:]
        if not any(len(row) > 1 for row in body):
            continue
        before = [row for row in printed if floor <= row[0].start < body[0][0].start]
        floor = body[-1][-1].end
        table = table_around(page, before, body, [row for row in printed if row[0].start >= floor])
        own = [cell for row in rows[:header_rows] for cell in row if cell.text != table.unit]
        # MinerU's box often starts below the header, or in the middle of it.
        above = [cell for cell in table.header if not is_centred_in(cell.box, block.box)]
        if not any(map(has_figures, body)) or has_figures(tuple(above)):
            above = []
        caption = table.caption or block.caption
        tables.append(replace(table, header=(*above, *own), caption=caption, runs_on=block.runs_on))
    return tables


def _rows(page: Page, block: Block) -> list[Row]:
    starts, boxes = [start for start, _ in page.word_spans], page.boxes
    grid_width = max(cell.column + cell.width for cell in block.cells)
    return [
        tuple(
            Cell(
                page.text[start:end].replace("\n", " "),
                start,
                end,
                enclose(boxes[bisect.bisect_left(starts, start) : bisect.bisect_left(starts, end)]),
                range(column, column + width),
                grid_width,
            )
            for _, column, width, start, end in row
        )
        for _, row in itertools.groupby(block.cells, key=lambda cell: cell.row)
    ]


def _header_rows(rows: list[Row]) -> int:
    """MinerU does not mark them: they are those above the first figures, or else the first of a wide table."""
    count = next((index for index, row in enumerate(rows) if has_figures(row)), len(rows))
    if count > MOST_HEADER_ROWS or count == len(rows):
        count = int(len(rows) > 1 and (len(rows[0]) > 2 or is_year_header(rows[0])))
    # A lone label is a subheading of the body.
    while count and len(rows[count - 1]) == 1 and rows[count - 1][0].columns.start == 0:
        count -= 1
    return count

from pydantic_ai import RunContext, ToolFailed

from pagehound.explorer.desk import Desk
from pagehound_core.documents.cells import Row, aligned
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.tables import Table, tables_on, whole_table
from pagehound_core.llm.prompting import page_name, tagged


async def read_table(context: RunContext[Desk], page: int, document: int = 1) -> str:
    """Read the tables on a page as cells, with their headers and their rows on other pages."""
    desk = context.deps
    ref = desk.locate(document, page)
    source = desk.corpus.document(ref)
    tables = tables_on(source, page)
    if not tables:
        raise ToolFailed("No table was recognised on that page. Use read_pages or view_page.")
    await desk.note(f"Read the tables on {desk.corpus.describe([ref])}")
    return "\n".join(desk.spend(_written(desk, document, whole_table(source, table))) for table in tables)


def _written(desk: Desk, document: int, parts: list[Table]) -> str:
    first = parts[0]
    full_row = _full_row(first)
    columns = " | ".join(first.column_of(cell) or "" for cell in full_row)
    lines = [*filter(None, [first.caption, first.unit]), f"Columns: {columns}"]
    for part in parts:
        lines.append(f"Rows on {page_name(desk.corpus, PageRef(document, part.page))}:")
        columns_here = _full_row(part)
        lines += [" | ".join(_under(columns_here, row)) for row in part.rows]
    return tagged("table", "\n".join(lines))


def _full_row(table: Table) -> Row:
    """A grid's longest row; by word positions alone, that one may be a row split once too often."""
    longest = max(table.rows, key=len)
    return longest if longest[0].grid_width else next(row for row in table.rows if len(row) == table.width)


def _under(columns: Row, row: Row) -> list[str]:
    """With a blank for each empty cell, so that the others stay under their headers."""
    placed = {
        next((index for index, column in enumerate(columns) if aligned(column, cell)), None): cell for cell in row
    }
    if len(row) == 1 or None in placed or list(placed.values()) != list(row):
        return [cell.text for cell in row]
    return [placed[index].text if index in placed else "" for index in range(len(columns))]

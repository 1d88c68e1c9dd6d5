"""Writes a batch as CSV, XLSX or JSON Lines."""

import codecs
import csv
import json
from collections.abc import Iterable, Sequence
from typing import BinaryIO, Literal

from pagehound_core.batches.rows import Row, Value, row_of, tabular
from pagehound_core.batches.spreadsheet_text import looks_like_formula, printable
from pagehound_core.batches.types import BatchQuestion, Cell

ExportFormat = Literal["csv", "xlsx", "jsonl"]
MEDIA_TYPES: dict[ExportFormat, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/x-ndjson",
}


def write_export(
    target: BinaryIO, format: ExportFormat, questions: Sequence[BatchQuestion], cells: Iterable[Cell]
) -> None:
    """Blocks. Cells come by row and then by column, and none is kept. `target` is left open."""
    rows = ((cell, row_of(cell, questions[cell.column])) for cell in cells)
    if format == "xlsx":
        from pagehound_core.batches.workbook import write_workbook

        write_workbook(target, questions, rows)
    elif format == "csv":
        # Without the byte order mark, Excel reads the file in the machine's own code page.
        table = csv.writer(codecs.getwriter("utf-8-sig")(target))
        table.writerow(Row._fields)
        table.writerows([_inert(tabular(value)) for value in row] for _, row in rows)
    else:
        for cell, row in rows:
            line = row._asdict() | cell.model_dump(mode="json", include={"row", "column", "result", "error"})
            target.write(f"{json.dumps(line)}\n".encode())


def _inert(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    return printable(f"'{value}" if looks_like_formula(value) else value)

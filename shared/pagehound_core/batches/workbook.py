"""A batch as a workbook: a sheet with a row for each answer, and a grid of documents by questions."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from pagehound_core.batches.rows import Row, Value, tabular
from pagehound_core.batches.spreadsheet_text import looks_like_formula, printable
from pagehound_core.batches.types import BatchQuestion, Cell

_WIDTHS = {"document": 32, "question": 48, "answer": 32, "page": 8, "quote": 64, "reason": 40, "citations": 48}
_USUAL_WIDTH = 16
_LONGEST_TEXT = 32_767
_MOST_DIGITS = 15
_NUMBER = re.compile(
    r"[-−]?(?P<whole>0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?P<fraction>\.[0-9]+)?(?P<percent>%?)"
)
# Excel would read "_x0041_" as "A".
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
# A workbook has room for about 200 number formats, so free text stays out of them.
_SHORT_UNIT = re.compile(r"[A-Z]{3}|[%$€£¥₩]")


def write_workbook(target: BinaryIO, questions: Sequence[BatchQuestion], rows: Iterable[tuple[Cell, Row]]) -> None:
    book = Workbook(write_only=True)
    answers = _sheet(book, "answers", [(name, _WIDTHS.get(name, _USUAL_WIDTH)) for name in Row._fields])
    headings = ["document", *(question.name or question.question for question in questions)]
    grid = _sheet(book, "grid", [(heading, _WIDTHS["answer"]) for heading in headings])
    for _, of_document in itertools.groupby(rows, key=lambda pair: pair[0].row):
        line: list[Any] = [None] * len(headings)
        for cell, row in of_document:
            answers.append(
                (_answer_cell if name == "answer" else _cell)(answers, tabular(value))
                for name, value in row._asdict().items()
            )
            line[0], line[cell.column + 1] = _cell(grid, row.document), _grid_cell(grid, row)
        grid.append(line)
    book.save(target)


def _sheet(book: Workbook, title: str, columns: list[tuple[str, int]]) -> Any:
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "B2"
    header = [_cell(sheet, heading) for heading, _ in columns]
    for number, (cell, (_, width)) in enumerate(zip(header, columns, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    sheet.append(header)
    return sheet


def _cell(sheet: Any, value: Value) -> Any:
    if isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS:
        value = str(value)
    if not isinstance(value, str):
        return None if value is None else WriteOnlyCell(sheet, value)
    cell = WriteOnlyCell(sheet, _fitted(_ESCAPE.sub("_x005F_", printable(value))))
    cell.data_type = "s"
    if looks_like_formula(value):
        cell.quotePrefix = True  # so it stays text when somebody edits it
    return cell


def _fitted(text: str) -> str:
    """Excel counts UTF-16 units."""
    if len(units := text.encode("utf-16-le")) <= 2 * _LONGEST_TEXT:
        return text
    return units[: 2 * (_LONGEST_TEXT - 1)].decode("utf-16-le", "ignore") + "…"


def _answer_cell(sheet: Any, answer: Value) -> Any:
    """Text is a number only where a number can show every digit as it was written."""
    number = _NUMBER.fullmatch(answer) if isinstance(answer, str) else None
    if not number or sum(map(str.isdigit, number[0])) > _MOST_DIGITS:
        return _cell(sheet, answer)
    cell = _cell(sheet, float(number[0].replace("−", "-").replace(",", "").replace("%", "e-2")))
    whole = "#,##0" if "," in number["whole"] else "0"
    cell.number_format = whole + re.sub(r"\d", "0", number["fraction"] or "") + number["percent"]
    return cell


def _grid_cell(sheet: Any, row: Row) -> Any:
    if row.status != "answered":
        return _cell(sheet, f"({row.status.replace('_', ' ')})")
    cell = _answer_cell(sheet, tabular(row.answer))
    # Documents differ in scale, and the grid has no column for it.
    scale = row.scale.removesuffix("s") if row.scale and row.scale != "ones" else None
    if suffix := " ".join(filter(None, [scale, row.unit if _SHORT_UNIT.fullmatch(row.unit or "") else None])):
        cell.number_format = f'General" {suffix}"'
    return cell

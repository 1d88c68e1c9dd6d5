"""Tells a CSV table from a list of questions, in which a comma is only a comma."""

import csv
import io
import itertools
import re

from pagehound.ingestion.formats.content import Grid
from pagehound.ingestion.formats.text import HTML_PAGE, STATED_DELIMITER
from pagehound.question_files.faults import unclear
from pagehound.question_files.tables import HEADER_ROWS, Header, header_of, no_header, unnumbered
from pagehound_core.batches.types import MOST_QUESTIONS

_DELIMITERS = "\t;|,"
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')
# A spreadsheet saves even a single column with quotes where needed, and with the delimiters of its empty neighbours.
_LINE = re.compile(r'[,;\t ]*+(?:"((?:[^"]|"")*+)"[,;\t ]*+|(.*))(?:\n|\Z)')
_QUOTED = re.compile(r'"[^"]*"')
# Not the comma of a sentence, or of 1,000.
_SEPARATOR = re.compile(r"\t|[;|](?! )|,(?! |(?<=\d,)\d{3}\b)")
_HEADING = re.compile(r"#+ (?!of\b).*[^?]$")


def grid_of(text: str) -> Grid:
    if HTML_PAGE.match(text) or _JSON.match(text):
        raise unclear("it is HTML or JSON; write one question a line, or a table with a column headed `question`")
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    stated = STATED_DELIMITER.match(text)
    text = text[stated.end() :] if stated else text
    for delimiter in stated[1] if stated else _DELIMITERS:
        top = itertools.islice(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), HEADER_ROWS)
        if (header := header_of(grid := Grid.of(list(top)))) and len(grid.rows[header.row]) > 1:
            _check_uncut(grid := _table(text, delimiter), header)
            return grid
    return _list(text)


def _table(text: str, delimiter: str) -> Grid:
    rows: list[list[str]] = []
    # Spaces that align columns are no fault, but an unclosed quote would swallow the rows after it.
    unpadded = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    try:
        rows.extend(csv.reader(io.StringIO(unpadded), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise unclear(f"row {len(rows) + 1} has a stray quotation mark; double it, and quote the whole cell") from None
    return Grid.of(rows)


def _check_uncut(grid: Grid, header: Header) -> None:
    """An unquoted comma moves the end of a question into the next column, where nothing else would notice it."""
    column = next(column for column, field in header.fields.items() if field == "question")
    for row, cells in grid.rows.items():
        start, rest = cells.get(column, "?"), cells.get(column + 1, "")
        if row > header.row and rest.endswith("?") and not rest[0].isupper() and not start.endswith(("?", ".")):
            raise unclear(
                f"row {row} seems to be cut after “{start[-30:]}”; quote the question, and end it with ? or ."
            )


def _list(text: str) -> Grid:
    grid, widths = Grid(), {}
    for row, line in enumerate(_LINE.finditer(text), 1):
        quoted, bare = line[1], (line[2] or "").rstrip(",;\t ")
        if _HEADING.match(bare):
            continue
        grid.put(row, 1, bare if quoted is None else quoted.replace('""', '"'))
        if row in grid.rows:
            widths[row] = len(_SEPARATOR.split(_QUOTED.sub('""', unnumbered(bare))))
        if len(grid.rows) > 10 * MOST_QUESTIONS:
            break  # it will be refused whatever follows
    below_titles = list(itertools.dropwhile(lambda row: widths[row] == 1, widths))
    is_table = len(below_titles) > max(1, len(widths) / 2) and len({widths[row] for row in below_titles}) == 1
    if is_table and not header_of(grid):
        raise no_header(below_titles[0])
    return grid

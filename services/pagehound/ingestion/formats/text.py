"""Tells HTML, CSV, Markdown and plain text apart, and reads them."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt

from pagehound.ingestion.formats import html
from pagehound.ingestion.formats.content import Grid, Item, Paragraph
from pagehound.ingestion.formats.limits import Limits

_SAMPLE = 64_000
HTML_PAGE = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:!doctype\s+html|html|head|body)\b", re.IGNORECASE)
_HTML_TAG = re.compile(r"</(?:html|body|p|div|table|h[1-6]|ul|span|script)>|<(?:br|p)\s*/?>", re.IGNORECASE)
_MARKDOWN_TABLE = re.compile(r"^[ |]*:?-{3,}:? *\|[ |:-]*$", re.MULTILINE)
_MARKDOWN = re.compile(r"^#{1,6} \S|^```|^\S.*\n={3,}$|\]\([^\s()]+\)|(?<!\S)\*\*\w[^*\n]*\*\*", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\n(\w[\w -]*:.*?\n)(?:---|\.\.\.)(?:\n|\Z)", re.DOTALL)
_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]*)")
_STANDS_ALONE = {"br", "hr", "img", "input", "col", "source", "wbr", "link", "meta", "p", "li", "tr", "td", "th"}
STATED_DELIMITER = re.compile(r'"?sep=(.)"?\n')
_COLUMN_GAP = re.compile(r"\s*\t\s*|(?<![.?!]) {2,}")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_REGULAR_SHARE = 0.6


def read(text: str, limits: Limits) -> tuple[str, list[Item]]:
    """The format's name, and the content."""
    text = tidied(text)
    sample = text[:_SAMPLE]
    is_markdown = _MARKDOWN.search(sample) or _MARKDOWN_TABLE.search(sample)
    if HTML_PAGE.match(sample) or (not is_markdown and sample.lstrip().startswith("<") and _HTML_TAG.search(sample)):
        return "html", html.read(text)
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    if stated := STATED_DELIMITER.match(text):
        return "csv", [_grid(text[stated.end() :], stated[1], limits)]
    if not _MARKDOWN_TABLE.search(sample) and (delimiter := _delimiter(sample)):
        return "csv", [_grid(text, delimiter, limits)]
    limits.check_text(len(text))
    if is_markdown:
        return "markdown", _markdown(text)
    return "text", list(_lines(text))


def tidied(text: str) -> str:
    return _COLOUR_CODE.sub("", text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _markdown(text: str) -> list[Item]:
    front = _FRONT_MATTER.match(text)
    body = text[front.end() :] if front else text
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body)
    closed = _STANDS_ALONE | {name.lower() for name in re.findall(r"</([\w-]+)\s*>", page)}
    # "<your-token>" and "List<String>" are words, though CommonMark takes them for HTML.
    page = _OPENING_TAG.sub(lambda tag: tag[0] if tag[1].lower() in closed else f"&lt;{tag[1]}", page)
    return [*([Paragraph(front[1].strip())] if front else []), *html.read(page)]


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _delimiter(sample: str) -> str | None:
    """The one that splits most lines alike. Commas come last, since they also stand in numbers."""
    best, best_share = None, _REGULAR_SHARE
    for delimiter in "\t;|,":
        records = [record for record in _records(sample, delimiter) if any(record)]
        body = list(itertools.dropwhile(lambda record: len(record) < 2, records))
        if len(body) < 2 or len(records) - len(body) > min(len(body) + 2, 12):
            continue
        width, alike = Counter(map(len, body)).most_common(1)[0]
        filled = sum(sum(map(bool, record)) > 1 for record in body)
        sentences = sum(record[-1].rstrip().endswith((".", "!", "?")) for record in body)
        is_prose = sample.count(f"{delimiter} ") > sample.count(delimiter) / 2 and (width < 3 or sentences > alike / 2)
        if width > 1 and filled > 1 and not is_prose and alike / len(body) > best_share:
            best, best_share = delimiter, alike / len(body)
    return best


def _grid(text: str, delimiter: str, limits: Limits) -> Grid:
    grid, cells = Grid(address=""), 0
    for row, record in enumerate(_records(text, delimiter), 1):
        for column, value in enumerate(record, 1):
            grid.put(row, column, value)
        limits.check_cells(cells := cells + len(grid.rows.get(row, ())))
    return grid


def _lines(text: str) -> Iterator[Item]:
    """Three or more lines with the same number of wide gaps are a table."""
    split = ((number, _COLUMN_GAP.split(line.strip())) for number, line in enumerate(text.split("\n"), 1))
    for width, group in itertools.groupby(split, key=lambda line: len(line[1])):
        lines = list(group)
        if width > 1 and len(lines) > 2:
            yield Paragraph("", place=f"lines {lines[0][0]}-{lines[-1][0]}")
            yield Grid.of([cells for _, cells in lines])
        else:
            yield from (Paragraph(" ".join(cells), place=f"line {number}") for number, cells in lines if any(cells))

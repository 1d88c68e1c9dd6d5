"""Ties the cells of MinerU's HTML tables to a page's own words, so that no model's reading is ever quoted."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pagehound.ingestion.words import Word
from pagehound_core.documents.blocks import is_centred_in
from pagehound_core.documents.cells import CURRENCIES
from pagehound_core.documents.types import Box, enclose

_IGNORED = re.compile(r"\.{2,}|[\s\u00ad]")
_LOOKALIKES = str.maketrans("‐‑‒–—−‘’“”", "------''\"\"")
_AMOUNT = re.compile(r"[(\-–−+$€£¥]*\d[\d.,]*[%)]*")
_CLOSERS = (")", "%", ")%", "%)")
_WIDEST_SPAN = 100


@dataclass
class TiedCell:
    row: int
    column: int
    width: int
    words: list[int]
    """Indexes into the page's words."""


def tie(html: str, box: Box, words: Sequence[Word], free: Sequence[int]) -> list[TiedCell]:
    """Nothing, unless the cells and the `free` words in the box agree in both text and position."""
    unused = {index: _key(words[index][0]) for index in free if is_centred_in(words[index][1], box)}
    cells = []
    for row, column, width, text in _html_cells(html):
        if key := _key(text):
            if not (found := _find(key, unused, words)):
                return []
            cells.append(TiedCell(row, column, width, found))
            for index in found:
                del unused[index]
    if not cells:
        return []
    cells = _with_signs_attached(cells, words)
    extent = enclose([words[index][1] for cell in cells for index in cell.words])
    left_out = any(is_centred_in(words[index][1], extent) for index in unused)
    return [] if left_out or not _is_a_grid(cells, words) else cells


def _key(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", text)).translate(_LOOKALIKES)


def _html_cells(html: str) -> Iterator[tuple[int, int, int, str]]:
    from bs4 import BeautifulSoup

    if not html.startswith("<table"):
        return
    held_until: dict[int, int] = {}
    for row, element in enumerate(BeautifulSoup(html, "html.parser").find_all("tr")):
        column = 0
        for cell in element.find_all(["td", "th"], recursive=False):
            while held_until.get(column, 0) > row:
                column += 1
            width, height = _span(cell.get("colspan")), _span(cell.get("rowspan"))
            held_until |= dict.fromkeys(range(column, column + width), row + height)
            yield row, column, width, cell.get_text()
            column += width


def _span(attribute: object) -> int:
    return min(max(int(str(attribute)), 1), _WIDEST_SPAN) if str(attribute).isdecimal() else 1


def _find(key: str, unused: dict[int, str], words: Sequence[Word]) -> list[int]:
    """Cells come row by row, so of the places that spell one it has the leftmost on the highest line."""
    firsts = sorted(_openers(key, unused), key=lambda index: words[index][1][1])
    spellings: list[list[int]] = []
    for first in firsts:
        if spellings and _middle(words[first][1]) > words[spellings[0][0]][1][3]:
            break
        if spelling := _spell(key, first, unused, words):
            spellings.append(spelling)
    return min(spellings, key=lambda spelling: words[spelling[0]][1][0], default=[])


def _openers(key: str, unused: dict[int, str]) -> list[int]:
    return [index for index, text in unused.items() if text and key.startswith(text)]


def _spell(key: str, first: int, unused: dict[int, str], words: Sequence[Word]) -> list[int]:
    spelling, rest = [first], key.removeprefix(unused[first])
    # A word with an empty key is a run of leader dots.
    while rest or unused.get(spelling[-1] + 1) == "":
        following = spelling[-1] + 1
        if following in spelling or following not in unused or not rest.startswith(unused[following]):
            # The cell wraps, and the text pass has read across the table before its next line.
            left, last = words[first][1][0], words[spelling[-1]][1]
            below = [
                index
                for index in _openers(rest, unused)
                if index not in spelling and last[3] < _middle(words[index][1]) < last[3] + 2 * (last[3] - last[1])
            ]
            if not below:
                return []
            following = min(below, key=lambda index: abs(words[index][1][0] - left))
        spelling.append(following)
        rest = rest.removeprefix(unused[following])
    return spelling


def _with_signs_attached(cells: list[TiedCell], words: Sequence[Word]) -> list[TiedCell]:
    """Accounts set currency signs and closing brackets apart, and MinerU gives them to the wrong cell or their own."""
    kept = cells[:1]
    for cell in cells[1:]:
        last = kept[-1]
        text = "".join(words[index][0] for index in cell.words)
        is_amount = _AMOUNT.fullmatch(text.rstrip("".join(CURRENCIES))) or text[0] in "—–-"
        if last.row == cell.row and words[cell.words[0]][0] in _CLOSERS and words[last.words[-1]][0][-1].isdigit():
            last.words.append(cell.words.pop(0))
        elif last.row == cell.row and is_amount and words[last.words[-1]][0] in CURRENCIES:
            cell.words.insert(0, last.words.pop())
        kept = [*kept[:-1], *(part for part in (last, cell) if part.words)]
    return kept


def _is_a_grid(cells: list[TiedCell], words: Sequence[Word]) -> bool:
    """`flash` sometimes runs rows or columns together."""
    boxes = [enclose([words[index][1] for index in cell.words]) for cell in cells]
    for (cell, box), (following, beside) in itertools.pairwise(zip(cells, boxes, strict=True)):
        apart = box[3] < beside[1] or beside[3] < box[1]
        if cell.row == following.row and (box[2] > beside[2] or (apart and _amounts(following, words))):
            return False
    return all(_amounts(cell, words) < 2 and not _has_a_gutter(cell, words) for cell in cells)


def _has_a_gutter(cell: TiedCell, words: Sequence[Word]) -> bool:
    boxes = sorted(words[index][1] for index in cell.words if words[index][0] not in (*CURRENCIES, *_CLOSERS))
    reaches = itertools.accumulate((box[2] for box in boxes), max)
    return any(x0 - reach > y1 - y0 for reach, (x0, y0, _, y1) in zip(reaches, boxes[1:], strict=False))


def _amounts(cell: TiedCell, words: Sequence[Word]) -> int:
    """How many numbers there are in a cell that has no letters."""
    texts = [words[index][0] for index in cell.words]
    return 0 if any(map(str.isalpha, "".join(texts))) else sum(bool(_AMOUNT.fullmatch(text)) for text in texts)


def _middle(box: Box) -> float:
    return (box[1] + box[3]) / 2

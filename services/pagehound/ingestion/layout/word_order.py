"""Puts a page's words in the layout's order. An order is a permutation of their indexes, so none is lost."""

import itertools
import unicodedata
from collections import Counter
from collections.abc import Sequence

from pagehound.ingestion.words import WordLine, with_words, words_of
from pagehound_core.documents.blocks import Block, is_centred_in
from pagehound_core.documents.types import Page
from pagehound_core.documents.word_tables import word_tables

_PROSE_WORDS = 20
_PROSE_SHARE = 0.7


def reading_order(page: Page, blocks: Sequence[Block]) -> list[int]:
    """The blocks' order on a page of prose. Elsewhere it would part labels from their values, so the page's stands."""
    own = list(range(len(page.word_spans)))
    owners = _owners(page, blocks)
    prose = {
        owner: count
        for owner, count in Counter(owners).items()
        if owner >= 0 and blocks[owner].kind == "paragraph" and count >= _PROSE_WORDS
    }
    lines = _line_numbers(page)
    cuts_a_short_line = any(
        lines[index] == lines[index + 1] and first != second and not (first in prose and second in prose)
        for index, (first, second) in enumerate(itertools.pairwise(owners))
    )
    # MinerU orders columns from the left, whatever the script.
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in set(page.text))
    if sum(prose.values()) < _PROSE_SHARE * len(own) or cuts_a_short_line or right_to_left:
        return own
    order = sorted(own, key=owners.__getitem__)
    return order if order == own or _table_rows(page) <= _table_rows(reordered(page, order)) else own


def gathered(order: Sequence[int], run: Sequence[int]) -> list[int]:
    """The same order, with the words of `run` together where the first of them stood."""
    members = set(run)
    others = [index for index in order if index not in members]
    place = next(place for place, index in enumerate(order) if index in members)
    return [*others[:place], *run, *others[place:]]


def reordered(page: Page, order: Sequence[int]) -> Page:
    words, numbers = [word for line in words_of(page) for word in line], _line_numbers(page)
    lines: list[WordLine] = []
    for previous, index in itertools.pairwise([-2, *order]):
        if index != previous + 1 or numbers[index] != numbers[previous]:
            lines.append([])
        lines[-1].append(words[index])
    return with_words(page, lines)


def _owners(page: Page, blocks: Sequence[Block]) -> list[int]:
    """For each word, the smallest block that holds it, or else that of the word before."""
    by_size = sorted(enumerate(blocks), key=lambda numbered: numbered[1].area)
    owners = [-1]
    for box in page.boxes.tolist():
        owners.append(next((number for number, block in by_size if is_centred_in(box, block.box)), owners[-1]))
    return owners[1:]


def _line_numbers(page: Page) -> list[int]:
    return [number for number, line in enumerate(words_of(page)) for _ in line]


def _table_rows(page: Page) -> set[tuple[str, ...]]:
    return {tuple(cell.text for cell in row) for table in word_tables(page) for row in table.rows}

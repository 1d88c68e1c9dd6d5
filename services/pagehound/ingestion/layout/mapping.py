"""Makes a page's blocks of MinerU's regions. The words remain those of the text pass."""

import re
from collections.abc import Sequence

from pagehound.ingestion.layout.grids import TiedCell, tie
from pagehound.ingestion.layout.mineru_output import MineruOutput, Region
from pagehound.ingestion.layout.word_order import gathered, reading_order, reordered
from pagehound.ingestion.words import Word, words_of
from pagehound_core.documents.blocks import Block, GridCell, is_centred_in
from pagehound_core.documents.cells import has_figures
from pagehound_core.documents.types import Box, Page, enclose
from pagehound_core.documents.word_tables import word_tables

_WHOLE_SCAN = 0.8
_LONGEST_HEADING = 120
_LONGEST_CAPTION = 300
_UNLIKE_A_HEADING = re.compile(r"^[(•●▪*$%©]|[,;]$|[a-z]{4}\. \S+ [a-z]|(?:\S+ ){7}\S+[.:]$")
# Bars and slices are drawings; a table's rules are not.
_CHART_DRAWINGS = 4
_TABLE_SHARE = 0.7


def lay_out_pages(pages: Sequence[Page], output: MineruOutput) -> list[Page]:
    found = {page.page_idx: page.regions() for page in output.pages}
    return [lay_out(page, found.get(index, [])) for index, page in enumerate(pages)]


def lay_out(page: Page, regions: Sequence[Region]) -> Page:
    words = [word for line in words_of(page) for word in line]
    regions = _with_missed_tables(page, words, [region for region in regions if not _is_the_scan(page, region.block)])
    order = reading_order(page, [region.block for region in regions])
    free = list(range(len(words)))
    grids = []
    for region in regions:
        grids.append(tie(region.html, region.block.box, words, free) if region.html else [])
        if run := [index for cell in grids[-1] for index in cell.words]:
            order, free = gathered(order, run), sorted(set(free) - set(run))
    page = reordered(page, order)
    spans = dict(zip(order, page.word_spans, strict=True))
    blocks = [_block(region, _cells(grid, spans), words) for region, grid in zip(regions, grids, strict=True)]
    return page.model_copy(update={"blocks": tuple(blocks)})


def _is_the_scan(page: Page, block: Block) -> bool:
    """`flash` takes a scanned page for one figure."""
    return page.source == "ocr" and bool(page.text) and block.kind == "figure" and block.area > _WHOLE_SCAN


def _with_missed_tables(page: Page, words: Sequence[Word], regions: list[Region]) -> list[Region]:
    """`flash` returns some tables as pictures, some in part, and others as a scatter of headings and formulas."""
    for table in word_tables(page):
        box = enclose([cell.box for row in (table.header, *table.rows) for cell in row])
        touched = [
            index
            for index, region in enumerate(regions)
            if is_centred_in(region.block.box, box) or is_centred_in(box, region.block.box)
        ]
        blocks = [regions[index].block for index in touched]
        whole = enclose([box, *(block.box for block in blocks)])
        kinds = {block.kind for block in blocks}
        found = [block.box for block in blocks if block.kind == "table"]
        missed = any(
            has_figures(row) and not any(is_centred_in(row[-1].box, known) for known in found) for row in table.rows
        )
        if not missed or "chart" in kinds or ("figure" in kinds and page.drawings >= _CHART_DRAWINGS):
            continue
        if len(_text_in(box, words)) >= _TABLE_SHARE * len(_text_in(whole, words)):
            caption_box = next(filter(None, (regions[index].caption_box for index in touched)), None)
            place = min(touched, default=len(regions))
            regions = [region for index, region in enumerate(regions) if index not in touched]
            regions.insert(place, Region(Block(kind="table", box=whole), caption_box=caption_box))
    return regions


def _cells(grid: Sequence[TiedCell], spans: dict[int, tuple[int, int]]) -> tuple[GridCell, ...]:
    return tuple(
        GridCell(cell.row, cell.column, cell.width, spans[cell.words[0]][0], spans[cell.words[-1]][1]) for cell in grid
    )


def _block(region: Region, cells: tuple[GridCell, ...], words: Sequence[Word]) -> Block:
    block = region.block
    if block.kind == "heading" and not _is_heading(block.box, words):
        return Block(kind="paragraph", box=block.box)
    caption = _text_in(region.caption_box, words)[:_LONGEST_CAPTION] if region.caption_box else None
    return block.model_copy(update={"cells": cells, "caption": caption or None})


def _is_heading(box: Box, words: Sequence[Word]) -> bool:
    """`flash` takes almost any bold, italic or linked line for one."""
    inside = [index for index, word in enumerate(words) if is_centred_in(word[1], box)]
    title = " ".join(words[index][0] for index in inside)
    if not 2 <= len(title) <= _LONGEST_HEADING or sum(map(str.isalpha, title)) <= len(title) / 2:
        return False
    following = words[inside[-1] + 1][0] if inside[-1] + 1 < len(words) else ""
    sentence_goes_on = following.isalpha() and following.islower() and len(following) > 1
    return not (title.split()[0].islower() or sentence_goes_on or _UNLIKE_A_HEADING.search(title))


def _text_in(box: Box, words: Sequence[Word]) -> str:
    return " ".join(text for text, place in words if is_centred_in(place, box))

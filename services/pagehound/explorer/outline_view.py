"""The outline, cut to fit a prompt."""

import math
from collections.abc import Sequence

from pagehound_core.documents.page_refs import page_list
from pagehound_core.documents.types import Document, Exhibit, Section

_EXHIBITS_SHARE = 0.4


def outline_text(document: Document, room: int) -> str:
    outline = document.outline
    lines = [f"Title: {outline.title[:150]}"] if outline.title else []
    lines += _numbering(document)
    if document.unreadable_pages:
        lines.append(f"Unreadable pages: {page_list(document.unreadable_pages)[:100]}")
    exhibits = _exhibit_lines(outline.exhibits, int(room * _EXHIBITS_SHARE))
    sections = section_lines(outline.sections, room - _size(lines + exhibits))
    return "\n".join(lines + sections + exhibits) or "(no headings found)"


def section_lines(sections: Sequence[Section], room: int) -> list[str]:
    """The deepest levels go first, so that the whole document stays in view."""
    levels = sorted({section.level for section in sections}, reverse=True)
    lines: list[str] = []
    for level in levels:
        shallower = [section for section in sections if section.level < level]
        lines = [_section_line(section, levels[-1]) for section in sections if section.level <= level]
        if _size(lines) <= room or len(shallower) < 8:
            break
    return _headed("Sections", _thinned(lines, room), len(sections))


def _section_line(section: Section, top_level: int) -> str:
    pages = page_list(range(section.first_page, section.last_page + 1))
    return f"{' ' * (section.level - top_level)}{section.title[:80]} [{pages}]"


def _exhibit_lines(exhibits: Sequence[Exhibit], room: int) -> list[str]:
    for length in (100, 60, 30):
        lines = [f"{exhibit.caption[:length]} [{exhibit.page}]" for exhibit in exhibits]
        if _size(lines) <= room:
            break
    return _headed("Captioned figures and tables", _thinned(lines, room), len(exhibits))


def _numbering(document: Document) -> list[str]:
    """Where the printed numbers part from file order, as a few anchors."""
    anchors: list[str] = []
    expected = None
    for page in document.pages:
        if page.label is None:
            continue
        offset = int(page.label) - page.number if page.label.isdecimal() else "not Arabic"
        if offset != expected and (offset != 0 or anchors):
            anchors.append(f'file page {page.number} is printed "{page.label[:20]}"')
        expected = offset
    return [f"Numbering: {'; '.join(anchors[:6])}."] if anchors else []


def _headed(title: str, lines: list[str], total: int) -> list[str]:
    partial = f", {len(lines)} of {total} shown" if len(lines) < total else ""
    return [f"{title} [file pages]{partial}:", *lines] if lines else []


def _thinned(lines: list[str], room: int) -> list[str]:
    return lines[:: max(math.ceil(_size(lines) / room), 1)] if room > 0 else []


def _size(lines: list[str]) -> int:
    return sum(len(line) + 1 for line in lines)

"""The outline, cut to fit a prompt."""

from collections.abc import Sequence

from pagehound_core.documents.page_refs import page_list
from pagehound_core.documents.types import Document, Exhibit, Page, Section
from pagehound_core.llm.prompting import size, thinned

LEGEND = "After ~ come a model's words, not the document's: never quote them."
_EXHIBITS_SHARE = 0.4
_FEWEST_SECTIONS = 8
_LINE_CHARACTERS = 120


def outline_text(document: Document, room: int) -> str:
    """At most `room` characters."""
    outline = document.outline
    lines = [f"Title: {outline.title[:150]}"] if outline.title else []
    lines += _legend(document)
    lines += [
        f"{name} ~ {words}" for name, words in [("Type", outline.document_type), ("Topic", outline.topic)] if words
    ]
    lines += _numbering(document)
    if document.unreadable_pages:
        lines.append(f"Unreadable pages: {page_list(document.unreadable_pages)[:100]}")
    lines += _contents(outline.sections, outline.exhibits, document.pages, room - size(lines))
    return ("\n".join(lines) or "(no headings found)")[:room]


def part_text(document: Document, pages: range, room: int, top_level: int = 1) -> str:
    """The outline of some pages, which shows what that of the whole had no room for."""
    outline, legend = document.outline, _legend(document)
    sections = [section for section in outline.sections if section.first_page in pages and section.level >= top_level]
    exhibits = [exhibit for exhibit in outline.exhibits if exhibit.page in pages]
    lines = _contents(sections, exhibits, document.pages[pages.start - 1 : pages.stop - 1], room - size(legend))
    return "\n".join(legend + lines) or "(no headings found)"


def _legend(document: Document) -> list[str]:
    return [LEGEND] if "captions" in document.passes else []


def _contents(sections: Sequence[Section], exhibits: Sequence[Exhibit], pages: Sequence[Page], room: int) -> list[str]:
    exhibit_lines = _exhibit_lines(exhibits, int(room * _EXHIBITS_SHARE))
    lines = _section_lines(sections, room - size(exhibit_lines)) + exhibit_lines
    summaries = [f"[{page.number}] ~ {page.summary[:_LINE_CHARACTERS]}" for page in pages if page.summary]
    return lines + _listed("Pages", summaries, len(summaries), room - size(lines))


def _section_lines(sections: Sequence[Section], room: int) -> list[str]:
    """The deepest topics go first, then the deepest levels, so that the whole document stays in view."""
    levels = sorted({section.level for section in sections}, reverse=True)
    lines: list[str] = []
    for level in levels:
        shown = [section for section in sections if section.level <= level]
        last_chance = sum(section.level < level for section in sections) < _FEWEST_SECTIONS
        for topics_to in (level, levels[-1], *([0] if last_chance else [])):
            lines = [_section_line(section, levels[-1], section.level <= topics_to) for section in shown]
            if size([_heading("Sections", len(lines), len(sections)), *lines]) <= room:
                return _listed("Sections", lines, len(sections), room)
        if last_chance:
            break
    return _listed("Sections", lines, len(sections), room)


def _section_line(section: Section, top_level: int, with_topic: bool) -> str:
    pages = page_list(range(section.first_page, section.last_page + 1))
    topic = f" ~ {section.topic}" if with_topic and section.topic else ""
    return f"{' ' * (section.level - top_level)}{section.title[:80]} [{pages}]{topic}"


def _exhibit_lines(exhibits: Sequence[Exhibit], room: int) -> list[str]:
    title = "Captioned figures and tables"
    for length in (100, 60, 30):
        lines = [f"{exhibit.caption[:length]} [{exhibit.page}]" for exhibit in exhibits]
        if size([_heading(title, len(lines), len(lines)), *lines]) <= room:
            break
    return _listed(title, lines, len(exhibits), room)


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


def _listed(title: str, lines: list[str], total: int, room: int) -> list[str]:
    if size([_heading(title, len(lines), total), *lines]) > room:
        lines = thinned(lines, room - size([_heading(title, total - 1, total)]))
    return [_heading(title, len(lines), total), *lines] if lines else []


def _heading(title: str, shown: int, total: int) -> str:
    partial = f", {shown} of {total} shown" if shown < total else ""
    return f"{title} [file pages]{partial}:"

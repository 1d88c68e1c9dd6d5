"""The document's type and topic, and its sections' topics, from the lines written for its pages."""

from collections.abc import Sequence

from pydantic import BaseModel

from pagehound.captioning.captioner import Captioner, Task, one_line, together
from pagehound_core.documents.types import Outline, Page, Section
from pagehound_core.llm.prompting import tagged, thinned

_MOST_SECTIONS = 400
_SECTIONS_IN_A_CALL = 20
_SECTION_CHARACTERS = 600
_PART_CHARACTERS = 4000
_LINE_CHARACTERS = 200
_LONGEST_LABEL = 80


class Nature(BaseModel):
    document_type: str
    topic: str


class SectionTopic(BaseModel):
    number: int
    topic: str


class SectionTopics(BaseModel):
    sections: list[SectionTopic]


_DOCUMENT = Task("document_prompt.md", Nature)
_SECTIONS = Task("sections_prompt.md", SectionTopics)


async def with_topics(captioner: Captioner, outline: Outline, pages: Sequence[Page]) -> Outline:
    sections = outline.sections
    # The deepest go without, so that this is a few calls however long the document.
    places = sorted(sorted(range(len(sections)), key=lambda place: sections[place].level)[:_MOST_SECTIONS])
    batches = [places[start : start + _SECTIONS_IN_A_CALL] for start in range(0, len(places), _SECTIONS_IN_A_CALL)]
    labelled = await together(_topics(captioner, {at: sections[at] for at in batch}, pages) for batch in batches)
    topics = {place: topic for batch in labelled for place, topic in batch.items()}
    nature = await captioner.ask(_DOCUMENT, _overview(outline, pages))
    return outline.model_copy(
        update={
            "document_type": nature and one_line(nature.document_type, _LONGEST_LABEL),
            "topic": nature and one_line(nature.topic, _LINE_CHARACTERS),
            "sections": [section.model_copy(update={"topic": topics.get(at)}) for at, section in enumerate(sections)],
        }
    )


async def _topics(captioner: Captioner, sections: dict[int, Section], pages: Sequence[Page]) -> dict[int, str | None]:
    parts = []
    for place, section in sections.items():
        lines = _page_lines(pages[section.first_page - 1 : section.last_page], _SECTION_CHARACTERS)
        parts.append(tagged("section", f"Title: {section.title[:_LINE_CHARACTERS]}\n{lines}", f'number="{place}"'))
    reply = await captioner.ask(_SECTIONS, "\n".join(parts))
    given = reply.sections if reply else []
    return {label.number: one_line(label.topic, _LONGEST_LABEL) for label in given if label.number in sections}


def _overview(outline: Outline, pages: Sequence[Page]) -> str:
    top_level = min((section.level for section in outline.sections), default=1)
    titles = [section.title[:_LONGEST_LABEL] for section in outline.sections if section.level == top_level]
    opening = "\n".join([outline.title or "", *(page.text for page in pages[:3])])
    parts = {
        "opening": opening[:_PART_CHARACTERS],
        "sections": "\n".join(thinned(titles, _PART_CHARACTERS)),
        "pages": _page_lines(pages, _PART_CHARACTERS),
    }
    return "\n".join(tagged(name, body) for name, body in parts.items())


def _page_lines(pages: Sequence[Page], room: int) -> str:
    lines = [one_line(page.summary or page.text[:_LINE_CHARACTERS], _LINE_CHARACTERS) for page in pages]
    return "\n".join(thinned([line for line in lines if line], room))

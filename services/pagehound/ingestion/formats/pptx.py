"""Reads a presentation: a page for each slide, with its notes and comments."""

from pagehound.ingestion.formats.content import Item, Paragraph, Part
from pagehound.ingestion.formats.drawings import drawn_items, text_of
from pagehound.ingestion.formats.package import Element, Package, attribute, find_all

# Shapes whose tops are within about 6 mm count as side by side.
_BAND = 220_000


def read(package: Package, main: str) -> list[Part]:
    slides = find_all(package.xml(main), "sldIdLst/sldId")
    package.limits.check_pages(len(slides))
    return [_slide(package, package.target(main, slide) or "", number) for number, slide in enumerate(slides, 1)]


def _slide(package: Package, part: str, number: int) -> Part:
    slide = package.xml(part)
    shapes = [shape for tree in find_all(slide, "cSld/spTree") for shape in tree]
    titles = [shape for shape in shapes if _role(shape) in ("title", "ctrTitle") and text_of(shape)]
    items: list[Item] = [Paragraph(text_of(shape), level=1) for shape in titles]
    layouts = [package.xml(layout) for layout in package.linked(part, "slideLayout")]
    inherited = [shape for layout in layouts for shape in find_all(layout, "cSld/spTree/sp")]
    for shape in sorted(shapes, key=lambda shape: _position(shape, inherited)):
        if shape not in titles and _role(shape) != "sldNum" and attribute(shape, "hidden", ".//cNvPr") != "1":
            items += drawn_items(package, part, shape)
    for background in find_all(slide, "cSld/bg"):
        items += drawn_items(package, part, background)
    items += [Paragraph(text_of(shape)) for shape in inherited if not find_all(shape, ".//ph")]
    for notes in map(package.xml, package.linked(part, "notesSlide")):
        spoken = (text_of(shape) for shape in find_all(notes, ".//sp") if _role(shape) in ("body", None))
        items += [Paragraph(f"Notes: {text}") for text in spoken if text]
    for comments in map(package.xml, package.linked(part, "comments")):
        items += [Paragraph(f"Comment: {comment.findtext('{*}text') or text_of(comment)}") for comment in comments]
    return Part(items, name=f"slide {number}", title=None if titles else f"Slide {number}", is_slide=True)


def _role(shape: Element) -> str | None:
    return attribute(shape, "type", "nvSpPr/nvPr/ph")


def _position(shape: Element, inherited: list[Element]) -> tuple[int, int]:
    """A placeholder that was never moved stands where the slide's layout has it."""
    index = attribute(shape, "idx", ".//ph")
    sources = [shape, *(other for other in inherited if index and attribute(other, "idx", ".//ph") == index)]
    corners = (corner for source in sources for corner in find_all(source, ".//xfrm/off"))
    return next(((int(corner.get("y")) // _BAND, int(corner.get("x"))) for corner in corners), (0, 0))

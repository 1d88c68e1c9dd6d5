"""Makes the sample report of a fictional water utility: `python samples/make_report.py OUT.pdf`.

The report holds what makes real ones hard to read: printed page numbers that differ from the file's,
a table that crosses a page, figures that appear only in a chart, two columns and a scanned page.
"""

import argparse
import io
import random
import textwrap
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import reportlab
from PIL import Image, ImageDraw, ImageFont
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib.colors import HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    FrameBreak,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

Content = dict[str, Any]

REPORT: Content = tomllib.loads(Path(__file__).with_name("report_text.toml").read_text(encoding="utf-8"))
RUNNING_TITLE = f"{REPORT['company']} · {REPORT['title']}"
FRONT_PAGES = 3

PAGE_WIDTH, PAGE_HEIGHT = A4
MARGIN = 72
TEXT_WIDTH, TEXT_HEIGHT = PAGE_WIDTH - 2 * MARGIN, PAGE_HEIGHT - 2 * MARGIN
NAVY, TEAL, MIST, INK, GREY = map(HexColor, ["#12355b", "#1b8a9b", "#e9f3f5", "#22282e", "#66717c"])

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=12, leading=18, spaceAfter=11, textColor=INK)
BOLD = ParagraphStyle("bold", fontName="Helvetica-Bold", textColor=NAVY)
SECTION = ParagraphStyle("section", BOLD, fontSize=26, leading=31, spaceAfter=16)
TITLE = ParagraphStyle("title", BOLD, fontSize=18, leading=22, spaceAfter=14, textColor=TEAL)
SUBHEADING = ParagraphStyle("subheading", BOLD, fontSize=13, leading=16, spaceBefore=12, spaceAfter=6)
CAPTION = ParagraphStyle("caption", BOLD, fontSize=10.5, leading=14, spaceBefore=10, spaceAfter=2)
UNIT = ParagraphStyle("unit", fontName="Helvetica-Oblique", fontSize=9.5, spaceAfter=8, textColor=GREY)


class Bookmark(Flowable):
    def __init__(self, title: str, level: int = 0) -> None:
        super().__init__()
        self.title, self.level = title, level

    def draw(self) -> None:
        self.canv.bookmarkPage(self.title)
        self.canv.addOutlineEntry(self.title, self.title, self.level)


def write_report(path: Path) -> None:
    """Writes the same bytes every time."""
    document = BaseDocTemplate(str(path), pagesize=A4, invariant=True, title=RUNNING_TITLE, author=REPORT["company"])
    document.addPageTemplates(page_templates())
    document.build([*front_matter(), *(part for page in REPORT["pages"] for part in body_page(page))])


def page_templates() -> list[PageTemplate]:
    def frame(left: float, below_margin: float, width: float, height: float) -> Frame:
        return Frame(left, PAGE_HEIGHT - MARGIN - below_margin - height, width, height, 0, 0, 0, 0)

    whole = frame(MARGIN, 0, TEXT_WIDTH, TEXT_HEIGHT)
    banner = frame(MARGIN, 0, TEXT_WIDTH, 40)
    column_width = TEXT_WIDTH / 2 - 13
    columns = [frame(left, 40, column_width, 440) for left in (MARGIN, PAGE_WIDTH - MARGIN - column_width)]
    return [
        PageTemplate("cover", [whole], onPage=draw_cover),
        PageTemplate("plain", [whole], onPageEnd=draw_footer),
        PageTemplate("columns", [banner, *columns], onPageEnd=draw_footer),
        PageTemplate("scan", [whole], onPage=draw_scan),
    ]


def front_matter() -> Iterator[Flowable]:
    yield from (NextPageTemplate("plain"), PageBreak(), Bookmark("Contents"), Paragraph("Contents", SECTION))
    yield contents()
    yield from (PageBreak(), Bookmark("Foreword"), Paragraph("Foreword", SECTION))
    yield from prose(REPORT["foreword"])


def body_page(page: Content) -> Iterator[Flowable]:
    layout = page.get("layout", "plain")
    yield from (NextPageTemplate(layout), PageBreak())
    if section := page.get("section"):
        yield from (Bookmark(section), Paragraph(section, SECTION))
    yield Bookmark(page["title"], level=1)
    if layout == "scan":
        return
    yield Paragraph(page["title"], TITLE)
    if layout == "columns":
        yield FrameBreak()
    yield from prose(page["text"])


def numbered_pages() -> Iterator[tuple[int, Content]]:
    printed_number = 1
    for page in REPORT["pages"]:
        yield printed_number, page
        printed_number += page.get("length", 1)


def contents() -> Table:
    rows = [["Foreword", "iii"]]
    style: list[tuple[Any, ...]] = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 11),
        ("TEXTCOLOR", (0, 0), (-1, -1), INK),
        ("ALIGN", (1, 0), (1, -1), "RIGHT"),
        ("LEFTPADDING", (0, 1), (0, -1), 16),
        ("LEFTPADDING", (0, 0), (0, 0), 0),
    ]
    for number, page in numbered_pages():
        if section := page.get("section"):
            row = (0, len(rows)), (-1, len(rows))
            style += [("FONT", *row, "Helvetica-Bold", 12), ("TEXTCOLOR", *row, NAVY)]
            style += [("LINEBELOW", *row, 0.5, TEAL), ("TOPPADDING", *row, 18), ("LEFTPADDING", *row, 0)]
            rows.append([section, str(number)])
        rows.append([page["title"], str(number)])
    return Table(rows, colWidths=[TEXT_WIDTH - 40, 40], style=style)


def prose(text: str) -> Iterator[Flowable]:
    exhibits = {"highlights": highlights, "leakage": bar_chart, "income": table, "reservoirs": table}
    for block in text.strip().split("\n\n"):
        if block.startswith("@"):
            yield from exhibits[block[1:]](REPORT[block[1:]])
            yield Spacer(0, 16)
        elif block.startswith("# "):
            yield Paragraph(block[2:], SUBHEADING)
        else:
            yield Paragraph(block, BODY)


def highlights(labels: Content) -> Iterator[Flowable]:
    drawing = Drawing(TEXT_WIDTH, 84)
    gap = 12
    width = (TEXT_WIDTH + gap) / len(labels) - gap
    for position, (figure, label) in enumerate(labels.items()):
        left = position * (width + gap)
        drawing.add(Rect(left, 0, width, 78, fillColor=MIST, strokeColor=None))
        drawing.add(String(left + 14, 40, figure, fontName="Helvetica-Bold", fontSize=22, fillColor=NAVY))
        drawing.add(String(left + 14, 19, label, fontName="Helvetica", fontSize=10, fillColor=INK))
    yield drawing


def bar_chart(figure: Content) -> Iterator[Flowable]:
    chart = VerticalBarChart()
    chart.x, chart.y, chart.width, chart.height = 30, 24, TEXT_WIDTH - 40, 210
    chart.data = [list(figure["bars"].values())]
    chart.bars[0].fillColor, chart.bars.strokeColor = TEAL, None
    chart.barLabelFormat, chart.barLabels.nudge, chart.barLabels.fontName = "%d", 9, "Helvetica-Bold"
    years, litres = chart.categoryAxis, chart.valueAxis
    years.categoryNames = list(figure["bars"])
    litres.valueMin, litres.valueMax, litres.valueStep = 0, 70, 10
    for axis in (years, litres):
        axis.labels.fontName, axis.strokeColor = "Helvetica", GREY
    yield Drawing(TEXT_WIDTH, 250, chart)
    yield Paragraph(figure["caption"], CAPTION)


def table(exhibit: Content) -> Iterator[Flowable]:
    rows = [line.split("|") for line in exhibit["rows"].splitlines()]
    style: list[tuple[Any, ...]] = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 10),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 10),
        ("TEXTCOLOR", (0, 0), (-1, 0), white),
        ("BACKGROUND", (0, 0), (-1, 0), NAVY),
        ("ALIGN", (exhibit["label_columns"], 0), (-1, -1), "RIGHT"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.25, GREY),
    ]
    for number, cells in enumerate(rows):
        if cells[0] in exhibit["totals"]:
            row = (0, number), (-1, number)
            style += [("FONT", *row, "Helvetica-Bold", 10), ("BACKGROUND", *row, MIST)]
    yield Paragraph(exhibit["caption"], CAPTION)
    yield Paragraph(exhibit["unit"], UNIT)
    yield Table(rows, [share * TEXT_WIDTH for share in exhibit["widths"]], rowHeights=21, style=style)


def draw_cover(canvas: Canvas, _document: BaseDocTemplate) -> None:
    canvas.saveState()
    canvas.setFillColor(NAVY)
    canvas.rect(0, 0, PAGE_WIDTH, PAGE_HEIGHT, stroke=0, fill=1)
    for level, colour in ((330, HexColor("#175f7c")), (250, TEAL), (160, MIST)):
        wave = canvas.beginPath()
        wave.moveTo(0, 0)
        wave.lineTo(0, level)
        wave.curveTo(level * 0.7, level + 90, 380, level - 90, PAGE_WIDTH, level + 20)
        wave.lineTo(PAGE_WIDTH, 0)
        canvas.setFillColor(colour)
        canvas.drawPath(wave, stroke=0, fill=1)
    for line, font, size, colour, height in (
        ("company", "Helvetica-Bold", 46, white, 630),
        ("title", "Helvetica", 26, white, 585),
        ("strapline", "Times-Italic", 16, MIST, 535),
        ("disclaimer", "Helvetica", 10, NAVY, 60),
    ):
        canvas.setFont(font, size)
        canvas.setFillColor(colour)
        canvas.drawString(MARGIN, height, REPORT[line])
    canvas.restoreState()


def draw_footer(canvas: Canvas, document: BaseDocTemplate) -> None:
    number = document.page - FRONT_PAGES if document.page > FRONT_PAGES else "i" * document.page
    canvas.setStrokeColor(TEAL)
    canvas.setLineWidth(0.5)
    canvas.line(MARGIN, 52, PAGE_WIDTH - MARGIN, 52)
    canvas.setFont("Helvetica", 9)
    canvas.setFillColor(GREY)
    canvas.drawString(MARGIN, 38, RUNNING_TITLE)
    canvas.drawRightString(PAGE_WIDTH - MARGIN, 38, str(number))


def draw_scan(canvas: Canvas, document: BaseDocTemplate) -> None:
    number = document.page - FRONT_PAGES
    jpeg = scanned_certificate(dict(numbered_pages())[number], number)
    canvas.drawImage(ImageReader(io.BytesIO(jpeg)), 0, 0, PAGE_WIDTH, PAGE_HEIGHT)


def scanned_certificate(page: Content, printed_number: int) -> bytes:
    """An A4 sheet at 150 dots an inch, slightly askew and grainy."""

    def font(name: str, size: int) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(Path(reportlab.__file__).with_name("fonts") / f"{name}.ttf", size)

    paper, ink = 250, 25
    sheet = Image.new("L", (1240, 1754), paper)
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((110, 130, 1130, 1400), outline=ink, width=4)
    pen.text((620, 260), page["title"], ink, font("VeraBd", 54), anchor="mm")
    pen.line((180, 330, 1060, 330), ink, width=2)
    lines = "\n\n".join(textwrap.fill(block, 56) for block in page["text"].strip().split("\n\n"))
    pen.multiline_text((180, 400), lines, ink, font("Vera", 28), spacing=18)
    pen.text((150, 1670), RUNNING_TITLE, ink, font("Vera", 21), anchor="ls")
    pen.text((1090, 1670), str(printed_number), ink, font("Vera", 21), anchor="rs")

    askew = sheet.rotate(0.3, Image.Resampling.BILINEAR, fillcolor=paper)
    grain = Image.frombytes("L", sheet.size, random.Random(0).randbytes(sheet.width * sheet.height))
    jpeg = io.BytesIO()
    Image.blend(askew, grain, 0.06).save(jpeg, "JPEG", quality=60)
    return jpeg.getvalue()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make the sample annual report.")
    parser.add_argument("out", type=Path, metavar="OUT.pdf")
    write_report(parser.parse_args().out)

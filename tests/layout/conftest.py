import pytest
from PIL import Image as Picture
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

BODY = ParagraphStyle("body", spaceAfter=8)
HEADING = ParagraphStyle("heading", fontName="Helvetica-Bold", spaceBefore=16, spaceAfter=10)
PROSE = "The depots were surveyed in spring, and each of them reported the stock that it held at the time. " * 7
RULED = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


@pytest.fixture(scope="session")
def survey_pdf(tmp_path_factory):
    """A logo on every page; prose on page 1, a table over pages 2 and 3, a chart and a table of words on page 4."""

    def logo(canvas, _):
        canvas.drawImage(ImageReader(Picture.radial_gradient("L")), 72, 780, 450, 50)

    chart = VerticalBarChart()
    chart.data, chart.width, chart.height = [(3, 7, 5, 9, 4)], 350, 150
    stock = [["Depot", "Crates", "Barrels"], *([f"Depot {n}", str(100 + n), str(500 + n)] for n in range(50))]
    stock[45][1] = ""
    duties = [["Role", "Duty", "Place"], ["Keeper", "Counts the\nstock", "North yard"], ["Clerk", "Files", "Office"]]
    story = [
        Paragraph(PROSE, BODY),
        *(part for title in ("Survey Method", "Stock Levels") for part in _section(title)),
        PageBreak(),
        Paragraph("Table 1: Stock by depot", BODY),
        Table(stock, colWidths=120, style=RULED),
        PageBreak(),
        Drawing(400, 180, chart),
        Paragraph("Figure 1: Deliveries by day", BODY),
        Spacer(0, 30),
        Table(duties, colWidths=120, style=RULED),
    ]
    path = tmp_path_factory.mktemp("layout") / "survey.pdf"
    SimpleDocTemplate(str(path), invariant=True).build(story, onFirstPage=logo, onLaterPages=logo)
    return path


def _section(title):
    return [Paragraph(title, HEADING), Paragraph(PROSE, BODY), Paragraph(PROSE, BODY)]

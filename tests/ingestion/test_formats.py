import datetime
import io
import socket
import struct
import zipfile
import zlib

import numpy as np
import openpyxl
import pptx
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from pagehound.cli.readable import result_text
from pagehound.ingestion.formats.limits import Limits
from pagehound.ingestion.formats.number_formats import displayed
from pagehound.ingestion.formats.opening import open_file
from pagehound.local import Workspace
from pagehound_core.citations.quotes import find_quote
from pagehound_core.conclusion import _citation
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.errors import InputError
from pagehound_core.memory import Evidence
from pagehound_core.result import Result, Usage
from pagehound_core.settings import Settings
from tests.support.office import compound_file, encoded, paragraph, run, sign, write_docx


@pytest.fixture
def read(settings, tmp_path):
    async def read(content):
        """The name never tells the format."""
        (path := tmp_path / "보고서 ملف.PDF").write_bytes(content.encode() if isinstance(content, str) else content)
        return await Workspace(settings).open(path)

    return read


def saved(office_file):
    office_file.save(stream := io.BytesIO())
    return stream.getvalue()


def text_of(corpus):
    return "\n".join(page.text for page in corpus.documents[0].pages)


def cite(corpus, quote):
    document = corpus.documents[0]
    page, span = next((page, span) for page in document.pages for span in find_quote(quote, page.text))
    return _citation(corpus, Evidence.quoting(document, 1, page.number, span, ""))


def cell_of(citation):
    return citation.table.row_label, [(cell.column, cell.value) for cell in citation.table.cells]


async def test_a_word_file_shows_all_that_a_reader_sees(read, tmp_path):
    box = f"<w:txbxContent>{paragraph('Boxed remark')}</w:txbxContent>"
    rows = [["Grade", "Duties", "Salary"], ["Junior", "Sorts the post " * 12, "41,000"], ["Senior", "Signs", "58,000"]]
    table = "".join(f"<w:tr>{''.join(f'<w:tc>{paragraph(text)}</w:tc>' for text in row)}</w:tr>" for row in rows)
    body = [
        *(paragraph(title, style) for title, style in [("Scope", "H0"), ("Terms", "H0"), ("Pay", "H1")]),
        paragraph(
            f"{run('Paid on the ')}<w:del><w:r><w:delText>first</w:delText></w:r></w:del><w:ins>{run('last')}</w:ins>"
            f'{run(" day")}<w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="0"/></w:r>'
            f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
            "</mc:AlternateContent></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>unseen</w:t></w:r>"
        ),
        f"<w:tbl>{table}</w:tbl>",
    ]
    file = write_docx(
        tmp_path / "made",
        "".join(body),
        header=paragraph("Staff handbook"),
        footnotes=f'<w:footnote w:id="2">{paragraph("Except in December")}</w:footnote>',
        comments=f'<w:comment w:id="0" w:author="Payroll">{paragraph("Check this")}</w:comment>',
        styles="".join(
            f'<w:style w:styleId="H{n}"><w:name w:val="heading {n + 1}"/><w:pPr><w:numPr><w:ilvl w:val="{n}"/>'
            '<w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
            for n in (0, 1)
        ),
        numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:lvlText w:val="%1"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    )
    corpus = await read(file.read_bytes())
    assert text_of(corpus).startswith(
        "Staff handbook\n1 Scope\n2 Terms\n2.1 Pay\nPaid on the last day[1]\nFootnote 1: Except in December\n"
        "Comment by Payroll: Check this\nBoxed remark\nGrade"
    )
    sections = corpus.documents[0].outline.sections
    assert [(section.title, section.level) for section in sections] == [("1 Scope", 1), ("2 Terms", 1), ("2.1 Pay", 2)]
    assert cite(corpus, "Paid on the last day").location == "section 2.1 Pay"
    assert cell_of(cite(corpus, "41,000")) == ("Junior", [("Salary", "41,000")])


async def test_a_slide_is_one_page_with_its_notes_chart_and_picture(read):
    deck = pptx.Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[1]) for _ in range(2))
    first.shapes.title.text, second.shapes.title.text = "Agenda", "Results"
    first.placeholders[1].text = "\n".join(f"Point {number}" for number in range(60))
    second.notes_slide.notes_text_frame.text = "Mention the audit"
    data = CategoryChartData(number_format="0%")
    data.categories = ["North", "South"]
    data.add_series("Share", [0.62, 0.38])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    second.shapes.add_picture(io.BytesIO(encoded(sign("Pump 7 failed"), "PNG")), 0, 0)
    corpus = await read(saved(deck))
    assert [page.location for page in corpus.documents[0].pages] == ["slide 1", "slide 2"]
    assert [cite(corpus, quote).page for quote in ("Point 59", "Mention the audit", "Pump 7 failed")] == [1, 2, 2]
    assert cell_of(citation := cite(corpus, "38%")) == ("South", [("Share", "38%")])
    assert ".PDF, slide 2" in result_text(
        Result(status="answered", citations=[citation], model="", rounds=1, usage=Usage())
    )


async def test_a_workbook_is_cited_by_cell_with_values_as_displayed(read):
    book = openpyxl.Workbook()
    sales, wide = book.active, book.create_sheet("Wide sheet")
    sales.title = "Sales"
    for row in [["Sales by shop"], [], ["Shop", "Growth", "Opened", "Takings"]]:
        sales.append(row)
    sales.merge_cells("A1:D1")
    for number in range(4, 120):
        sales.append([f"Shop {number}", number / 1000, datetime.date(2024, 1, 31), number * 1000])
        sales.cell(number, 2).number_format, sales.cell(number, 4).number_format = "0.0%", '"$"#,##0'
    wide.append(["Part", *(f"Week {number}" for number in range(1, 61))])
    wide.append(["Valve", *range(7001, 7061)])
    wide["A1048576"] = "Far away"
    corpus = await read(saved(book))
    citation = cite(corpus, "11.0% 2024-01-31 $110,000")
    assert (citation.page, citation.location) == (3, "Sales!B110:D110")
    assert cell_of(citation) == ("Shop 110", [("Growth", "11.0%"), ("Opened", "2024-01-31"), ("Takings", "$110,000")])
    assert cell_of(cite(corpus, "7060")) == ("Valve", [("Week 60", "7060")])
    locations = [cite(corpus, quote).location for quote in ("7060", "Sales by shop", "Far away")]
    assert locations == ["'Wide sheet'!BI2", "Sales!A1", "'Wide sheet'!A1048576"]


@pytest.mark.parametrize(
    ("stored", "code", "shown"),
    [
        ("0.30000000000000004", "General", "0.3"),
        ("-1234.5", "#,##0_);[Red](#,##0)", "(1,235)"),
        ("-2.675", "0.00", "-2.68"),
        ("1500000", '0.0,,"M"', "1.5M"),
        ("12", "#,##0.00\\ [$€-407]", "12.00 €"),
        ("501", "00000", "00501"),
        ("5550100", "000-0000", "555-0100"),
        ("12345", "0.00E+00", "1.23E+04"),
        ("45322.75", "d mmm yy h:mm AM/PM", "31 Jan 24 6:00 PM"),
        ("45322", "dd.mm.yyyy", "31.01.2024"),
        ("1.5", "[h]:mm", "36:00"),
        ("950", '[>=1000]0,"k";0', "950"),
    ],
)
def test_number_formats(stored, code, shown):
    assert displayed(stored, code) == shown


async def test_html_shows_no_script_and_nothing_is_fetched(read, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        corpus = await read(
            f'<!DOCTYPE html SYSTEM "{url}"><link rel=stylesheet href="{url}"><script src="{url}">secret()</script>'
            f'<h2>Fees</h2><p hidden>secret</p><p>It costs <del>secret</del><b>5</b>0 €<img src="{url}"></p>'
            "<table><tr><th rowspan=2>Plan<th colspan=2>Price<tr><th>Month<th>Year"
            "<tr><td>Basic<td>5<td>55<tr><td>Plus<td>9<td>99</table>"
        )
        assert "secret" not in text_of(corpus)
        assert cite(corpus, "It costs 50 €").location == "section Fees"
        assert cell_of(cite(corpus, "99")) == ("Plus", [("Price Year", "99")])
        linked = write_docx(tmp_path / "made", paragraph(f'{run("Linked")}<a:blip r:embed="image"/>'), external=url)
        assert text_of(await read(linked.read_bytes())) == "Linked"
        entity = write_docx(tmp_path / "made", paragraph("&x;"), prolog=f'<!DOCTYPE d [<!ENTITY x SYSTEM "{url}">]>')
        with pytest.raises(InputError, match="entities"):
            await read(entity.read_bytes())
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_csv_as_spreadsheets_save_it(read, encoding):
    rows = "Umsätze;;\r\n;;\r\nStadt;Größe;Umsatz\r\nKöln;groß;1.200,50\r\nMünchen;mittel;980,25\r\n"
    citation = cite(await read(rows.encode(encoding)), "980,25")
    assert (citation.location, cell_of(citation)) == ("C5", ("München", [("Umsatz", "980,25")]))


@pytest.mark.parametrize(
    ("content", "name", "location"),
    [
        ("# Guide\n\n## Leave\n\nYou get **30 days**.\n", "markdown", "section Leave"),
        ("Dear all, hello.\nYou get 30 days, as agreed.\nThanks, and goodbye.\n", "text", "line 2"),
    ],
)
async def test_markdown_and_prose_are_told_apart(read, content, name, location):
    corpus = await read(content)
    assert (corpus.documents[0].format, cite(corpus, "You get 30 days").location) == (name, location)


async def test_any_script_is_quoted_exactly(read):
    lines = [
        "연차 휴가는 15일입니다",
        "公司的年度收入增长了百分之十二，" * 8,
        "売上高は増加した",
        "Größe",
        "بلغت الإيرادات 500 مليون",
    ]
    corpus = await read("\n".join(lines))
    assert [cite(corpus, line).quote for line in lines] == lines


async def test_boxes_land_on_the_drawn_words(read):
    corpus = await read("# Title\n\n" + "Some words here. " * 90 + "\n\n| Item | Cost |\n|---|---|\n| Nut | 4 |\n")
    ink = np.asarray(Image.open(io.BytesIO(await corpus.image(PageRef(1, 1)))).convert("L")) < 140
    boxed = np.zeros_like(ink)
    for x0, y0, x1, y1 in (corpus.documents[0].pages[0].boxes * np.tile(ink.shape[::-1], 2)).round().astype(int):
        assert ink[y0:y1, x0:x1].any()
        boxed[y0 - 1 : y1 + 1, x0 - 1 : x1 + 1] = True
    assert not (ink & ~boxed).any()


@hypothesis_settings(max_examples=40)
@given(st.lists(st.lists(st.text("aZ9é한語ب  ", max_size=90), min_size=2, max_size=12), min_size=1, max_size=8))
def test_every_cell_is_recorded_with_its_own_text(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("cells")
    rows = [[f"r{number}", *(f"{text}x" for text in row)] for number, row in enumerate(rows)]
    rows.insert(0, [f"h{number}" for number in range(13)])
    (folder / "file").write_text("sep=;\n" + "\n".join(";".join(row) for row in rows), encoding="utf-8-sig")
    _, pages = open_file(folder / "file", folder / "pdf", Limits(100, 1, 1))
    cells = [page.text[cell.start : cell.end] for page in pages for block in page.blocks for cell in block.cells]
    assert {tuple(text.split()) for text in cells} == {tuple(text.split()) for row in rows for text in row}


def turned_jpeg():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(sign("Invoice 4471").rotate(90, expand=True).convert("CMYK"), "JPEG", exif=exif)


@pytest.mark.parametrize(
    ("make", "texts"),
    [
        (turned_jpeg, ["Invoice 4471"]),
        (lambda: encoded(sign("Invoice 4471", "RGBA", (0, 0, 0, 0)), "PNG"), ["Invoice 4471"]),
        (
            lambda: encoded(sign("First", "1"), "TIFF", save_all=True, append_images=[sign("Second")]),
            ["First", "Second"],
        ),
    ],
)
async def test_pictures_are_read_upright(read, make, texts):
    pages = (await read(make())).documents[0].pages
    assert [page.text for page in pages] == texts
    assert all(page.width > page.height and page.boxes[0, 3] < 0.5 for page in pages)


def vast_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0)
    small = encoded(sign(""), "PNG")
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def zipped(content):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", content)
    return stream.getvalue()


def many_cells():
    book = openpyxl.Workbook()
    for _ in range(70):
        book.active.append(range(10))
    return saved(book)


@pytest.mark.parametrize(
    ("make", "code", "words"),
    [
        (vast_png, "too_many_pixels", "60,000 by 60,000"),
        (lambda: zipped(bytes(8 << 20)), "unpacks_too_large", "8 MB"),
        (many_cells, "too_many_cells", "600"),
        (lambda: b"a,b,c\n" * 300, "too_many_cells", "600"),
        (lambda: b"line\n" * 300, "too_many_pages", "3 pages"),
        (lambda: encoded(sign(""), "TIFF", save_all=True, append_images=[sign("")] * 3), "too_many_pages", "3 pages"),
        (lambda: many_cells()[:2000], "damaged_file", "cut short"),
        (lambda: turned_jpeg()[:3000], "damaged_file", "JPEG"),
        (lambda: encoded(sign("Cut"), "PNG")[:900], "damaged_file", "PNG"),
        (lambda: encoded(sign(""), "TIFF", save_all=True, append_images=[sign("")])[:9000], "damaged_file", "TIFF"),
        (lambda: compound_file("EncryptedPackage"), "unsupported_protection", "password"),
        (lambda: compound_file("WordDocument"), "old_office_format", ".docx"),
        (lambda: encoded(sign(""), "GIF"), "unsupported_format", "image/gif"),
        (lambda: zipped("no package"), "unsupported_format", "supported formats are PDF"),
        (lambda: b" \r\n\r\n", "empty_file", "no text"),
    ],
)
async def test_refusals_under_a_memory_cap(settings, tmp_path, make, code, words):
    (path := tmp_path / "file").write_bytes(make())
    tight = Settings(home=settings.home, max_pages=3, max_unpacked_megabytes=4, parser_megabytes=512)
    with pytest.raises(InputError) as refusal:
        await Workspace(tight).open(path)
    assert refusal.value.code == code
    assert words in refusal.value.message

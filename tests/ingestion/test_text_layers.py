import base64
import inspect
import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from pagehound.ingestion import garbled
from pagehound.ingestion.page_labels import page_labels
from pagehound.local import Workspace
from pagehound_core.citations.quotes import boxes_of, find_quote
from pagehound_core.errors import InputError
from tests.support.font_maps import write_mapped_pdf
from tests.support.pdfs import page_of, write_pdf

ENGLISH = (
    "The board reviewed every contract signed during the winter and found that several suppliers had raised their "
    "prices without giving written notice, which the purchasing manager promised to discuss before autumn begins."
)


@pytest.fixture(scope="module")
def read(settings):
    workspace = Workspace(settings)

    async def pages(file, password=None):
        return (await workspace.open(file, password)).documents[0].pages

    return pages


def box_of(page, quote):
    """In points from the bottom left, as the files are drawn."""
    [span] = find_quote(quote, page.text)
    [(x0, y0, x1, y1)] = boxes_of(page, span)
    return x0 * page.width, (1 - y1) * page.height, x1 * page.width, (1 - y0) * page.height


@pytest.mark.parametrize("algorithm", ["RC4-40", "RC4-128", "AES-128", "AES-256"])
async def test_only_a_user_password_has_to_be_given(read, tmp_path, algorithm):
    for name, password in (("owner", ""), ("user", "sésame")):
        writer = PdfWriter(clone_from=write_pdf(tmp_path / "plain.pdf", ["The code is 4471."]))
        writer.encrypt(password, "master", permissions_flag=0, algorithm=algorithm)
        writer.write(tmp_path / f"{name}.pdf")
    for password, code in ((None, "password_required"), ("guess", "wrong_password")):
        with pytest.raises(InputError) as caught:
            await read(tmp_path / "user.pdf", password)
        assert caught.value.code == code
    pages = await read(tmp_path / "owner.pdf") + await read(tmp_path / "user.pdf", "sésame")
    assert [page.text for page in pages] == ["The code is 4471."] * 2


async def test_form_values_stand_by_their_labels_and_comments_are_marked(read, tmp_path):
    canvas = Canvas(str(tmp_path / "form.pdf"))
    labels = [(72, 700, "Town:"), (300, 700, "Plan:"), (92, 660, "Smoker"), (92, 630, "Driver"), (72, 590, "Remarks")]
    for label in [*labels, (72, 400, "Sign below.")]:
        canvas.drawString(*label)
    form = canvas.acroForm
    form.textfield(name="town", value="Lower Weir", x=120, y=695, width=150, height=18)
    form.choice(name="plan", value="g", options=[("Silver", "s"), ("Gold", "g")], x=340, y=695, width=90, height=18)
    form.checkbox(name="smoker", checked=False, x=72, y=657, size=14)
    form.checkbox(name="driver", checked=True, x=72, y=627, size=14)
    form.textfield(name="remarks", value="None so far", x=72, y=540, width=200, height=40)
    form.textfield(name="pin", value="7731", x=72, y=300, fieldFlags="password")
    form.textfield(name="internal", value="batch 9", x=72, y=200, annotationFlags="hidden")
    canvas.textAnnotation("Ask for proof of address.", Rect=(500, 690, 520, 710))
    canvas.save()
    [page] = await read(tmp_path / "form.pdf")
    assert page.text.splitlines() == [
        *("Town: Lower Weir Plan: Gold", "[ ] Smoker", "[x] Driver", "Remarks", "None so far", "Sign below."),
        "[Comment] Ask for proof of address.",
    ]
    assert box_of(page, "Lower Weir") == pytest.approx((120, 695, 270, 713), abs=1)
    assert box_of(page, "proof of address") == pytest.approx((500, 690, 520, 710), abs=1)


@pytest.mark.parametrize("across", [False, True])
async def test_columns_are_read_in_turn_however_they_were_drawn(read, tmp_path, across):
    left = ["The river rose in the night", "and covered the low road", "before the town was awake."]
    right = ["By noon the water had gone", "and the market was opened", "as on any other Saturday."]
    texts = [(x, 700 - 15 * row, line) for x, side in ((72, left), (260, right)) for row, line in enumerate(side)]
    canvas = Canvas(str(tmp_path / "columns.pdf"))
    for text in sorted(texts, key=lambda text: -text[1]) if across else texts:
        canvas.drawString(*text)
    canvas.showPage()
    rows = [(f"Office of district {name}", "Closed for repairs until May") for name in ("one", "two", "six")]
    for row, (office, state) in enumerate(rows):
        canvas.drawString(72, 700 - 15 * row, office)
        canvas.drawString(260, 700 - 15 * row, state)
    canvas.save()
    prose, table = await read(tmp_path / "columns.pdf")
    assert prose.text.splitlines() == left + right
    assert table.text.splitlines() == [" ".join(row) for row in rows]


async def test_quotes_are_found_over_ligatures_and_hyphens(read, tmp_path):
    lines = [b"The o#ce has a $nal re-", b"port on long-", b"term costs."]
    [page] = await read(write_mapped_pdf(tmp_path / "set.pdf", lines, {ord("#"): "ﬃ", ord("$"): "ﬁ"}))
    assert page.text.startswith("The office has a final")
    [span] = find_quote("final report on long-term costs", page.text)
    assert len(boxes_of(page, span)) == 3


async def test_roman_numbers_give_way_to_arabic_ones(read, tmp_path):
    footers = ["iii", "iv", "v", "1", "2", "3"]
    pages = await read(write_pdf(tmp_path / "book.pdf", ["Some words"] * 6, footers=footers))
    assert [page.label for page in pages] == footers


def test_a_footer_is_found_right_under_a_short_pages_text():
    footers = ["2 PUMPS, INC.", "2019 FORM 10-K 3", "4 PUMPS, INC.", "2019 FORM 10-K 5"]
    pages = [page_of("Some words" + "\n" * 30 + footer, number) for number, footer in enumerate(footers, 1)]
    assert page_labels(pages, [""] * 4) == ["2", "3", "4", "5"]


async def test_two_pages_on_a_sheet_have_both_numbers_and_the_left_comes_first(read, tmp_path):
    canvas = Canvas(str(tmp_path / "spreads.pdf"), (840, 595))
    for number in (12, 14):
        for y, left, right in ((500, "West", "East"), (480, "Low", "High"), (30, number, number + 1)):
            canvas.drawString(460, y, str(right))
            canvas.drawString(40, y, str(left))
        canvas.showPage()
    canvas.save()
    pages = await read(tmp_path / "spreads.pdf")
    assert [page.label for page in pages] == ["12-13", "14-15"]
    assert pages[0].text.splitlines() == ["West", "Low", "12", "East", "High", "13"]


@pytest.mark.parametrize(
    ("font", "before", "quote", "after"),
    [
        ("HYSMyeongJo-Medium", "올해 회사의 ", "매출", "은 크게 증가했습니다"),
        ("STSong-Light", "公司2024年的", "营业收入", "增长了百分之十二。"),
        ("HeiseiMin-W3", "当社の2024年の", "売上高", "は大きく増えました。"),
        ("Helvetica", "Die Straße hat ", "größere Schäden", " als früher."),
    ],
)
async def test_a_quote_is_found_and_boxed_in_any_language(read, tmp_path, font, before, quote, after):
    if font != "Helvetica":
        pdfmetrics.registerFont(UnicodeCIDFont(font))
    canvas = Canvas(str(tmp_path / "text.pdf"), initialFontName=font)
    canvas.drawString(72, 700, before + quote + after)
    canvas.save()
    [page] = await read(tmp_path / "text.pdf")
    assert (page.source, page.text) == ("text", before + quote + after)
    edges = [72 + pdfmetrics.stringWidth(text, font, 12) for text in (before, before + quote)]
    assert box_of(page, quote)[::2] == pytest.approx(edges, abs=3)


@pytest.mark.parametrize(
    "glyphs",
    [
        ["ر", "لا", "و", "د", " ", *"12.5", " ", "ي", "ف", " ", *"SAP", " ", "ح", "ب", "ر"],
        ["ﺭ", "ﻻ", "ﻭ", "ﺩ", " ", *"12.5", " ", "ي", "ف", " ", *"SAP", " ", "ﺢ", "ﺑ", "ﺭ"],
    ],
    ids=["letters", "presentation forms"],
)
@pytest.mark.parametrize("english_lines", [0, 3])
async def test_arabic_is_read_in_typed_order(read, tmp_path, glyphs, english_lines):
    codes = bytes(ord(glyph) if glyph.isascii() else 97 + index for index, glyph in enumerate(glyphs))
    lines = [codes] + [b"A LINE IN CAPITALS"] * english_lines
    [page] = await read(write_mapped_pdf(tmp_path / "arabic.pdf", lines, dict(zip(codes, glyphs, strict=True))))
    assert page.text.splitlines()[0] == "ربح SAP في 12.5 دولار"
    assert box_of(page, "دولار")[0] == pytest.approx(30, abs=1)
    assert box_of(page, "رِبْح SAP")[0] > box_of(page, "12.5 دولار")[2]


@given(st.integers(1, 25))
def test_shifted_letters_are_garbled(shift):
    letters = string.ascii_lowercase
    assert garbled.is_garbled(ENGLISH.lower().translate(str.maketrans(letters, letters[shift:] + letters[:shift])))


def test_glyph_numbers_and_another_code_page_are_garbled():
    numbers = {character: chr(33 + index) for index, character in enumerate(dict.fromkeys(ENGLISH))}
    assert garbled.is_garbled("".join(numbers[character] for character in ENGLISH))
    assert garbled.is_garbled(REAL["Russian"].encode("cp1251").decode("latin-1"))


REAL = {
    "English": ENGLISH,
    "German": "Der Vorstand prüfte sämtliche Verträge des Winters und stellte fest, dass Zulieferer ihre Preise "
    "ohne schriftliche Ankündigung erhöht hatten, worüber noch gesprochen wird.",
    "Polish": "Zarząd przejrzał wszystkie umowy podpisane zimą i stwierdził, że kilku dostawców podwyższyło ceny bez "
    "pisemnego zawiadomienia, co kierownik zakupów obiecał wyjaśnić przed jesienią.",
    "Russian": "Правление рассмотрело все договоры, подписанные зимой, и выяснило, что несколько поставщиков подняли "
    "цены без письменного уведомления, о чём предстоит отдельный разговор.",
    "Chinese": "董事会审查了冬季签订的所有合同，发现几家供应商在没有书面通知的情况下提高了价格。" * 4,
    "code": inspect.getsource(garbled),
    "table": "\n".join(f"FY{2000 + n} $({n * 917:,}) {n / 7:.1f}% +{n}* USD" for n in range(40)),
    "hex": random.Random(0).randbytes(900).hex(" ", 8),
    "key": base64.encodebytes(random.Random(0).randbytes(900)).decode(),
}


@pytest.mark.parametrize("kind", REAL)
def test_real_text_is_not_garbled(kind):
    assert not garbled.is_garbled(REAL[kind])

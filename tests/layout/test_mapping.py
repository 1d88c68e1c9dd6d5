from hypothesis import given
from hypothesis import strategies as st

from pagehound.ingestion.layout.mapping import lay_out
from pagehound.ingestion.layout.mineru_output import Region
from pagehound.ingestion.outline import build_outline
from pagehound.ingestion.pdf_file import Heading, Survey
from pagehound_core.documents.blocks import Block
from pagehound_core.documents.tables import tables_on, text_with_cells
from pagehound_core.documents.types import WHOLE_PAGE, Document, Outline
from tests.support.pdfs import page_of

ACCOUNTS = page_of(
    "Our\nown\nnew\nbooks\nItem        2025      2024\nSales    $   910   $   875\nCosts        (12)      (15)"
)


def region(kind, box=WHOLE_PAGE):
    return Region(Block(kind=kind, box=box))


def grid(*rows, runs_on=False):
    html = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return Region(Block(kind="table", box=WHOLE_PAGE, runs_on=runs_on), f"<table>{html}</table>")


def cells(*pages):
    (table,) = tables_on(Document(pages=list(pages), outline=Outline(), passes={}), len(pages))
    return [[(table.column_of(cell), cell.text) for cell in row] for row in table.rows]


def test_a_currency_sign_goes_to_its_own_amount():
    page = lay_out(ACCOUNTS, [grid(["Item", 2025, 2024], ["Sales", "$ 910 $", 875], ["Costs", "(12)", "(15)"])])
    assert page.blocks[0].cells
    assert cells(page)[0] == [("Item", "Sales"), ("2025", "$ 910"), ("2024", "$ 875")]


def test_cells_that_are_misread_swapped_or_run_together_are_not_used():
    for last_row in (["Costs", "(72)", "(15)"], ["Costs", "(15)", "(12)"], ["Costs", "(12) (15)"], ["Costs", "(12)"]):
        page = lay_out(ACCOUNTS, [grid(["Item", 2025, 2024], ["Sales", "$ 910", "$ 875"], last_row)])
        assert not page.blocks[0].cells
        assert cells(page)[1][1:] == [("2025", "(12)"), ("2024", "(15)")]


def test_headers_that_are_run_together_are_not_used():
    page = page_of("Item     First     Second\nSales    910       875")
    assert lay_out(page, [grid(["Item", "First", "Second"], ["Sales", 910, 875])]).blocks[0].cells
    assert not lay_out(page, [grid(["Item", "First Second"], ["Sales", 910, 875])]).blocks[0].cells


def test_a_table_returned_as_a_picture_is_a_table():
    assert [block.kind for block in lay_out(ACCOUNTS, [region("figure")]).blocks] == ["table"]


def test_a_scan_is_not_a_figure():
    scan = page_of("A letter").model_copy(update={"source": "ocr"})
    assert not lay_out(scan, [region("figure")]).blocks


def test_a_cell_that_wraps_is_gathered_from_lines_read_across():
    page = page_of("Role     Duty         Place\nKeeper   Counts the   Yard\n         stock")
    page = lay_out(page, [grid(["Role", "Duty", "Place"], ["Keeper", "Counts the stock", "Yard"])])
    assert cells(page) == [[("Role", "Keeper"), ("Duty", "Counts the stock"), ("Place", "Yard")]]


def test_a_table_of_words_that_runs_on_keeps_its_first_row():
    first = page_of("\n" * 45 + "Role     Duty     Place\nKeeper   Counts   Yard")
    second = page_of("Clerk    Files    Office\nGuard    Locks    Gate", 2)
    first = lay_out(first, [grid(["Role", "Duty", "Place"], ["Keeper", "Counts", "Yard"])])
    second = lay_out(second, [grid(["Clerk", "Files", "Office"], ["Guard", "Locks", "Gate"], runs_on=True)])
    assert [row[2] for row in cells(first, second)] == [("Place", "Office"), ("Place", "Gate")]


def test_two_columns_read_across_are_parted_unless_they_run_from_the_right():
    columns = [region("paragraph", (0, 0, 0.3, 1)), region("paragraph", (0.3, 0, 1, 1))]
    page = page_of("\n".join([f"{'left left left left':40}right right right right"] * 6))
    assert lay_out(page, columns).text.split() == ["left"] * 24 + ["right"] * 24
    arabic = page_of("\n".join([f"{'نص نص نص نص':40}كتاب كتاب كتاب كتاب"] * 6))
    assert lay_out(arabic, columns).text == arabic.text


def test_false_headings_are_dropped_and_bookmarks_win():
    lines = ["Royalties", "We pay them.", "See Item 5", "for more.", "(In millions)", "$ 4,029"]
    headings = [region("heading", (0, row / 50, 1, (row + 1) / 50)) for row in (0, 2, 4, 5)]
    pages = [lay_out(page_of("\n".join(lines)), headings)]
    for bookmarks, title in ([], "Royalties"), ([Heading(title="Notes", level=1, page=1)], "Notes"):
        outline = build_outline(pages, Survey(page_count=1, title=None, bookmarks=bookmarks, labels=[""]))
        assert [section.title for section in outline.sections] == [title]


@given(st.data())
def test_no_word_is_lost_or_moved_whatever_mineru_says(data):
    texts = st.sampled_from(["$", "12", "(3)", ")", "%", "....", "Net sales", "Tax", "—", ""])
    rows = data.draw(st.lists(st.lists(texts, min_size=3, max_size=3), min_size=1, max_size=5))
    page = page_of("\n".join("".join(f"{cell:14}" for cell in row) for row in rows))
    claimed = data.draw(st.just(rows) | st.permutations(rows))
    after = lay_out(page, data.draw(st.permutations([grid(*claimed), region("paragraph", (0, 0, 0.2, 1))])))
    placed = [sorted(zip(each.text.split(), each.boxes.tolist(), strict=True)) for each in (page, after)]
    assert placed[0] == placed[1]
    assert text_with_cells(after).replace(" | ", " ").split() == after.text.split()

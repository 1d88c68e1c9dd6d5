from pagehound_core.documents.tables import table_context, tables_on, text_with_cells, whole_table
from pagehound_core.documents.types import Document, Outline, Page, pack_boxes

LETTER, LINE = 0.008, 0.016


def typeset(*lines):
    """A page in a fixed-width font, so that words stand where they do in the source."""
    boxes = []
    for row, line in enumerate(lines):
        column = 0
        for word in line.split():
            column = line.index(word, column)
            top = 0.1 + row * LINE
            boxes.append((column * LETTER, top, (column + len(word)) * LETTER, top + LINE))
            column += len(word)
    text = "\n".join(" ".join(line.split()) for line in lines)
    page = Page(number=1, width=600, height=800, text=text, packed_boxes=pack_boxes(boxes))
    return Document(pages=[page], outline=Outline(), passes={})


def columns(table):
    return [table.column_of(cell) for cell in table.rows[0][1:]]


FILING = typeset(
    "Table of Contents",
    "The segment's results were as follows ($ in millions):",
    "                     Three Months Ended",
    "                 2025       2024       2023",
    "Net sales     $   910 $    875    $    790",
    "Costs:",
    "Interest         (12)       (15)       (18)",
)


def test_a_filing_has_its_unit_and_periods_but_no_navigation_link_for_a_caption():
    (table,) = tables_on(FILING, 1)
    assert (table.caption, table.unit) == (None, "($ in millions)")
    assert columns(table) == [f"Three Months Ended {year}" for year in (2025, 2024, 2023)]


def test_currency_signs_stay_with_their_amounts():
    assert "Net sales | $ 910 | $ 875 | $ 790\nCosts:\nInterest | (12) | (15) | (18)" in text_with_cells(
        FILING.pages[0]
    )


def test_a_quoted_cell_has_its_row_and_column():
    start = FILING.pages[0].text.index("(15)")
    context = table_context(FILING, 1, start, start + 4)
    assert context.row_label == "Interest"
    assert [(cell.column, cell.value) for cell in context.cells] == [("Three Months Ended 2024", "(15)")]
    assert table_context(FILING, 1, 0, 5) is None


def test_a_paper_has_its_caption_below_and_spreads_beside_its_figures():
    paper = typeset(
        "Method      Recall        Precision",
        "Sparse      61.2(0.4)     70.1(0.9)",
        "Dense       66.0(0.7)     72.3(0.2)",
        "Table 2: Results on the test set.",
    )
    (table,) = tables_on(paper, 1)
    assert table.caption == "Table 2: Results on the test set."
    assert all(cell.is_figure for cell in table.rows[0][1:])
    assert columns(table) == ["Recall", "Precision"]


def test_prose_with_numbers_is_no_table():
    assert not tables_on(typeset("Sales rose to 910 in 2025", "from 875 in 2024 and 790", "in 2023."), 1)


async def test_a_table_across_two_pages_keeps_its_header_and_unit(corpus):
    (report,) = corpus.documents
    (second,) = tables_on(report, 12)
    assert second.continued
    assert second.unit == "(in million litres)"
    assert columns(second) == ["Region", "Capacity", "Storage 2024", "Storage 2025"]
    assert [part.page for part in whole_table(report, second)] == [11, 12]
    assert not tables_on(report, 11)[0].continued


def test_the_unit_of_one_column_is_not_the_tables():
    document = typeset(
        "Country     Population (millions)     Area",
        "Austria     8.9                       83,879",
        "Belgium     11.5                      30,689",
    )
    (table,) = tables_on(document, 1)
    assert (table.unit, columns(table)) == (None, ["Population (millions)", "Area"])

import csv
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pagehound_core.batches.export import write_export
from pagehound_core.batches.types import BatchQuestion, Cell
from pagehound_core.jobs.records import Failure
from pagehound_core.result import Citation, Result, Usage

LOSS = {"value": -4625, "unit": "USD", "scale": "thousands"}
ASKED = [BatchQuestion(question="순이익은?", name="Profit"), BatchQuestion(question="Who audits it?")]


def answered(answer, row=0, column=0, document="a.pdf", quote="Net loss (4,625)"):
    where = {"document": document, "document_id": "d", "revision": 1, "boxes": []}
    citations = [
        Citation(id="e1", page=7, page_label="v", kind="text", quote=quote, **where),
        Citation(id="e2", page=9, page_label=None, kind="visual", quote=None, fact="The bar falls.", **where),
    ]
    result = Result(status="answered", answer=answer, citations=citations, model="m", rounds=1, usage=Usage())
    return Cell(row=row, column=column, document=document, document_id="d", state="done", result=result)


FAILED = Cell(
    row=1, column=1, document="b.pdf", document_id="", state="failed", error=Failure(code="x", message="It is empty.")
)


def exported(format, cells, questions=ASKED):
    write_export(target := io.BytesIO(), format, questions, iter(cells))
    return target.getvalue()


def table(cells, questions=ASKED):
    return list(csv.DictReader(io.StringIO(exported("csv", cells, questions).decode("utf-8-sig"), newline="")))


def workbook(cells, questions=ASKED):
    return openpyxl.load_workbook(io.BytesIO(exported("xlsx", cells, questions)))


def test_csv_has_a_row_for_each_cell():
    assert exported("csv", []).startswith(b"\xef\xbb\xbfdocument,question,status,answer,page,quote,")
    first, second = ({name: text for name, text in row.items() if text} for row in table([answered(LOSS), FAILED]))
    assert first == {
        "document": "a.pdf", "question": "순이익은?", "status": "answered", "answer": "-4625", "page": "7",
        "quote": "Net loss (4,625)", "unit": "USD", "scale": "thousands", "printed_page": "v", "name": "Profit",
        "citations": "p. 7: “Net loss (4,625)”\np. 9: The bar falls.", "document_id": "d",
    }  # fmt: skip
    assert second == {"document": "b.pdf", "question": "Who audits it?", "status": "failed", "reason": "It is empty."}


@pytest.mark.parametrize(
    ("answer", "in_csv", "in_xlsx"),
    [
        ("-4625", "-4625", -4625),
        ("-5.2", "-5.2", -5.2),
        ("-5%", "-5%", -0.05),
        ("-1,284", "-1,284", -1284),
        ("007", "007", "007"),
        ("1" * 20, "1" * 20, "1" * 20),
        ("2025-03", "2025-03", "2025-03"),
        ("=1+1", "'=1+1", "=1+1"),
        (" @SUM(A1)", "' @SUM(A1)", " @SUM(A1)"),
        ("-2+3", "'-2+3", "-2+3"),
        ("#N/A", "#N/A", "#N/A"),
        ("a\x00b\x1b", "a\ufffdb\ufffd", "a\ufffdb\ufffd"),
        (False, "No", "No"),
        (["=A1", "b"], "'=A1; b", "=A1; b"),
        ({"a": [1]}, '{"a": [1]}', '{"a": [1]}'),
        (LOSS | {"value": 0}, "0", 0),
    ],
)
def test_an_answer_keeps_its_meaning(answer, in_csv, in_xlsx):
    assert table([answered(answer)])[0]["answer"] == in_csv
    book = workbook([answered(answer)])
    for cell in book["answers"]["D2"], book["grid"]["B2"]:
        assert (cell.value, cell.data_type) == (in_xlsx, "s" if isinstance(in_xlsx, str) else "n")


def test_the_grid_has_a_row_for_each_document():
    grid = workbook([answered(LOSS), answered("Marsh", column=1), FAILED])["grid"]
    assert list(grid.values) == [
        ("document", "Profit", "Who audits it?"),
        ("a.pdf", -4625, "Marsh"),
        ("b.pdf", None, "(failed)"),
    ]
    assert (grid["B2"].number_format, grid.freeze_panes) == ('General" thousand USD"', "B2")


def test_long_text_is_cut_to_what_excel_holds():
    assert workbook([answered("😀" * 20_000)]).active["D2"].value == "😀" * 16_383 + "…"


def test_json_lines_keep_the_whole_result():
    cell = answered(LOSS, quote="=a\u2028b")
    first, second = map(json.loads, exported("jsonl", [cell, FAILED]).decode().splitlines())
    assert (first["answer"], first["page"], first["quote"]) == (-4625, 7, "=a\u2028b")
    assert Result.model_validate(first["result"]) == cell.result
    assert (second["status"], second["row"], second["error"]["code"]) == ("failed", 1, "x")


@settings(max_examples=40)
@given(st.text("=+-@ \t\r\n", max_size=3), st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=9))
def test_no_text_becomes_a_formula(lead, rest):
    text = f"{lead}A1{rest}"
    cells, questions = [answered(text, document=text, quote=text)], [BatchQuestion(question=text, name=text)]
    (row,) = table(cells, questions)
    assert not any(value.lstrip().startswith(tuple("=+-@")) for value in row.values())
    with zipfile.ZipFile(io.BytesIO(exported("xlsx", cells, questions))) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())
    assert workbook(cells, questions).active["D2"].data_type == "s"

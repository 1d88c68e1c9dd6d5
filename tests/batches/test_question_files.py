import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font

from pagehound.question_files import read_questions
from pagehound.question_files.opening import questions_in
from pagehound.question_files.plain_text import grid_of
from pagehound.question_files.tables import questions_of
from pagehound_core.batches.types import BatchQuestion
from pagehound_core.errors import InputError
from pagehound_core.parsers import ParserPool

TWO = ["What was revenue, in total?", "Who is the auditor?"]
TABLE = [
    ["Name", "QUESTION ", "Answer type", "Unit", "Scale", "Choices", "Owner"],
    ["Revenue", TWO[0], "Number", "USD", "Million", "", "Ann"],
    ["", TWO[1], "", "", "", "", ""],
    ["", "Is it listed?", "Yes/No", "-", "", "", ""],
    ["Risk", "How risky is it?", "", "", "", "Low; High, or worse", ""],
]
TYPED = [
    BatchQuestion(question=TWO[0], name="Revenue", answer_type={"type": "number", "unit": "USD", "scale": "millions"}),
    BatchQuestion(question=TWO[1]),
    BatchQuestion(question="Is it listed?", answer_type="boolean"),
    BatchQuestion(
        question="How risky is it?", name="Risk", answer_type={"type": "choice", "choices": ["Low", "High, or worse"]}
    ),
]


@pytest.fixture
def read(tmp_path):
    def read(content):
        (file := tmp_path / "upload").write_bytes(content.encode() if isinstance(content, str) else content)
        return questions_in(file)

    return read


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(change=None, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "form",
    [
        "{}\n{}",
        "\n {}  \r\n\r\n{}\r\n",
        "# Review\n\n- {}\n---\n* [ ] {}\n",
        "Ask of each report:\n1. {}\n2){}\n",
        "1.\t{}\n•\t{}\n",
        "Question\n{}\n{}\n",
        '"{}"\n{}\n',
        'Our list,,\n,,\n,Questions:,\n,"{}",\n,{},\n',
        "sep=;\nid;question\n1;{}\n2;{}\n",
    ],
)
def test_a_list_has_one_question_a_line(read, form):
    assert [each.question for each in read(form.format(*TWO))] == TWO


def test_what_only_looks_like_numbering_or_columns_stays(read):
    lines = ["1.5 million of what, and when?", "-5% or 1,000?", "Q3 revenue, net?", '"Net debt" is what?', "# of staff"]
    assert [each.question for each in read("\n".join(lines))] == lines


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_a_table_gives_names_and_types(read, delimiter, encoding):
    assert read(as_csv([["Questions"], [], *TABLE[:3], [""] * 7, *TABLE[3:]], delimiter).encode(encoding)) == TYPED


def test_korean_as_excel_saves_it(read):
    lines = ["2024년 매출액은 얼마입니까?", "감사인은 누구입니까?"]
    assert [each.question for each in read("\r\n".join(lines).encode("cp949"))] == lines


def test_a_workbook_is_read_as_its_author_sees_it(read):
    def change(book):
        book["old"].sheet_state = "hidden"
        book["list"]["B8"].font = Font(strike=True)

    rows = [["Review"], [], *TABLE, ["", "Dropped?"]]
    assert read(as_xlsx(change, notes=[["Read me"]], old=TABLE[:2], list=rows)) == TYPED
    assert [each.question for each in read(as_xlsx(list=[[None, line] for line in TWO]))] == TWO


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,query\n1,Who?\n2,When?\n", "row 1 has several columns"),
        ("question,type\nWho?,text\nHow much?,money\n", "row 3: “money” is not a type"),
        ("name,question\nA,List the directors, by age\n", "row 2 has more cells"),
        ('question,type\nWho?,text\n"When?,date\nWhy?,text\n', "row 3 has a stray quotation mark"),
        ("question,type\n,date\n", "row 2: it has no question"),
        ("question,type,unit\nWhen?,date,USD\n", "row 2: `unit` goes with the type number"),
        ("question,scale\nHow much?,M\n", "row 2: “M” is not a scale"),
        ("question,type\nWhich?,choice\n", "row 2: a choice needs two"),
        ("question,Question\nWho?,When?\n", "two columns headed `question`"),
        ("question,name\nWho, and when?\n", "row 2 seems to be cut after “Who”"),
        ("Who?\nQuestions:\nWhen?\n", "row 2 is a header with a question above it"),
        ("question,type\n", "no questions"),
        ('["Who?"]', "JSON"),
        ("%PDF-1.7\n", "PDF file"),
        pytest.param("Who?\n" + "x" * 9000, "row 2: Invalid question", id="long"),
        pytest.param("Who?\n" * 100_000, "over the 500 questions", id="many"),
        pytest.param(as_xlsx(a=TABLE, b=TABLE), "“a” and “b” could both", id="two sheets"),
        pytest.param(as_xlsx(a=TABLE[1:]), "row 1 has several columns", id="no header"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


async def test_a_parser_process_reads_it_unless_it_is_too_large(tmp_path, settings):
    parsers, file = ParserPool(60, 4096), tmp_path / "questions.txt"
    file.write_bytes(as_xlsx(list=TABLE))
    assert await read_questions(file, parsers, settings) == TYPED
    file.write_bytes(b"Who?\n" * 2_000_000)
    with pytest.raises(InputError, match="5 MB"):
        await read_questions(file, parsers, settings)


@settings(max_examples=60)
@given(st.lists(st.text('ab1,;|"é가?'), min_size=1, max_size=5), st.sampled_from(",;\t"), st.booleans())
def test_what_a_spreadsheet_saves_is_read_back(middles, delimiter, has_names):
    lines = [f"What {middle}?" for middle in middles]
    rows = [[line, "name"][: 1 + has_names] for line in ["question", *lines]]
    assert [each.question for each in questions_of(grid_of(as_csv(rows, delimiter).replace("\r", "")))] == lines

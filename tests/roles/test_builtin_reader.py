import pytest
from reportlab.pdfgen.canvas import Canvas

import pagehound
from pagehound.cli.readable import round_text
from pagehound.explorer.builtin.question import Question
from pagehound_core.encoders import best_spans
from tests.support.pdfs import write_pdf


@pytest.fixture
def ask(sample_report, settings):
    return lambda question, **options: pagehound.ask(question, sample_report, settings=settings, **options)


@pytest.fixture
def answer_from(tmp_path, settings):
    return lambda text, question: (
        pagehound.ask(question, write_pdf(tmp_path / "note.pdf", [text]), settings=settings).answer
    )


@pytest.mark.parametrize(
    ("question", "answer", "page"),
    [
        ("When did the Alder Creek treatment plant open?", "March 2025", 5),
        ("How many people did Larkspur Water employ at the end of 2025?", "1,284", 6),
        ("How many samples did the laboratory test in 2025?", "9,412", 16),
        ("What was revenue in 2024?", "171,900", 10),
        ("What were staff costs in 2025?", "(68,480)", 10),
        ("What is the capacity of Wren Hollow?", "7,300", 12),
    ],
)
def test_a_lookup_is_answered_from_its_sentence_or_row(ask, question, answer, page):
    result = ask(question)
    assert (result.status, result.answer) == ("answered", answer)
    (citation,) = result.citations
    assert citation.page == page
    assert answer in citation.quote != answer
    assert [step.evidence for step in result.reasoning] == [[citation.id]]


def test_a_cell_is_explained_with_the_header_and_unit_of_the_page_before(ask):
    (step,) = ask("What is the capacity of Wren Hollow?").reasoning
    assert '"Wren Hollow" has 7,300 (in million litres) under "Capacity"' in step.step


@pytest.mark.parametrize(
    "question",
    [
        "What was revenue in 2030?",
        "What dividend did the board approve for 2025?",
        "What is the chief executive's salary?",
        "How many people did Larkspur Water employ at the end of 2024?",
        "When did the Birch Hill treatment plant open?",
        "When did the Alder Creek sewage plant open?",
        "When did the Alder Creek treatment plant close?",
        "What was the average business bill?",
        "How many trucks are electric?",
        "How much did the Millbrook burst cost?",
        "What was the revenue growth in 2025?",
        "Which reservoir has the largest capacity?",
        "?",
    ],
)
def test_what_is_not_stated_gets_passages_and_no_answer(ask, question):
    result = ask(question)
    assert (result.status, result.answer, result.best_guess) == ("inconclusive", None, None)
    assert (result.reason.code, result.rounds) == ("needs_model", 1)
    assert 1 <= len(result.citations) <= 3


def test_the_closest_passage_is_a_whole_sentence(ask):
    closest = ask("What dividend did the board approve for 2025?").citations[0]
    assert (closest.page, closest.quote) == (6, "The board has not approved a dividend for 2025.")


def test_the_memory_says_what_a_declined_question_needs(ask):
    rounds = []
    ask("Which reservoir has the largest capacity?", on_round=rounds.append)
    assert "a comparison" in rounds[0].memory.episodic.needs[0]


@pytest.mark.parametrize(
    ("question", "needs"),
    [
        ("How many tables are there?", "a count"),
        ("How many pages contain a table?", "a count"),
        ("In the year when the dam opened, what was the rainfall?", "one fact to find another"),
        ("What are the four regions?", "a list"),
        ("What is the difference between the two tariffs?", "a calculation"),
        ("What colour is the logo?", "a look at the page"),
        ("Is the company profitable?", "a judgement"),
        ("How many vans are electric, according to this report?", None),
    ],
)
def test_questions_beyond_quoting_are_recognised(question, needs):
    assert Question.parse(question).needs == needs


def test_a_field_is_found_by_its_abbreviated_label(tmp_path, settings):
    letter = write_pdf(tmp_path / "letter.pdf", ["Harbour Road Library\nFax: 555 0199\nTel: 555 0142"])
    assert pagehound.ask("What is the telephone number?", letter, settings=settings).answer == "555 0142"


def test_a_change_is_not_given_for_a_level(tmp_path, settings):
    note = write_pdf(tmp_path / "note.pdf", ["Sales in 2025 increased by $40 million."])
    assert pagehound.ask("What were sales in 2025?", note, settings=settings).status == "inconclusive"
    assert pagehound.ask("How much did sales increase in 2025?", note, settings=settings).answer == "$40 million"


def test_a_synonym_may_replace_a_word_of_the_question(answer_from):
    text = "The club's annual membership fee for adults is $40."
    assert answer_from(text, "What is the club's yearly membership fee for adults?") == "$40"
    assert answer_from(text, "What is the club's monthly membership fee for adults?") is None


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Norvane has 5,200 employees.", "5,200"),
        ("Over 900 Norvane employees use the tuition programme every year.", None),
        ("Norvane hired 300 new employees.", None),
        ("Norvane has 140 employees who volunteer as firefighters.", None),
    ],
)
def test_a_count_of_some_is_not_given_for_all(answer_from, text, answer):
    assert answer_from(text, "How many employees does Norvane have?") == answer


def test_a_negated_question_is_not_answered_by_an_affirmation(answer_from):
    text = "In the survey, 62% of tenants were satisfied with the repairs."
    assert answer_from(text, "What percentage of tenants were satisfied with the repairs?") == "62%"
    assert answer_from(text, "What percentage of tenants were not satisfied with the repairs?") is None


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is the phone no. for Harbour Road Library?", "555 0142"),
        ("What is the email address of Harbour Road Library?", "desk@harbour.example"),
        ("What is the website of Harbour Road Library?", "www.harbour.example/visit"),
        ("What is the email address of Mill Lane School?", None),
    ],
)
def test_contact_details_are_read_from_a_letterhead(answer_from, question, answer):
    letterhead = "Harbour Road Library\n14 Harbour Road\nTel: 555 0142\ndesk@harbour.example\nwww.harbour.example/visit"
    assert answer_from(letterhead, question) == answer


def table(*rows):
    return "\n".join((" " * 12).join(row) for row in rows)


def test_the_years_of_a_period_do_not_choose_the_column(answer_from):
    rows = table(["Mode", "2019", "2023", "Growth"], ["Tram", "1200", "1500", "25%"], ["Ferry", "2000", "2200", "10%"])
    assert answer_from(rows, "What is the growth of ferry from 2019 to 2023?") == "10%"


def test_the_cell_asked_for_beats_prose_about_a_part(answer_from):
    rows = table(["In dollars", "2022", "2023"], ["Net sales", "7,100", "8,400"], ["Net costs", "5,000", "5,600"])
    prose = "Net sales in 2023 were $3,300 in the shops.\nThe shops' net sales in 2023 of $3,300 were a record."
    text = prose + "\n" * 7 + rows
    assert answer_from(text, "What were net sales in 2023?") == "8,400"


def test_a_word_broken_between_lines_is_read_whole():
    question, passage = "Who designed the bridge?", "The bridge was de-\nsigned by Ada Ander-\nson in 1931."
    broken, whole = best_spans(question, passage)[0], best_spans(question, passage.replace("-\n", ""))[0]
    assert passage[broken.start : broken.end] == "Ada Ander-\nson"
    assert broken.score == whole.score


def test_a_struck_out_value_is_no_answer(answer_from):
    assert answer_from("The parking fee is [struck out: $40].", "What is the parking fee?") is None


def test_a_former_holder_is_not_the_holder(answer_from):
    text = "The CEO is Maria Okafor. The former CFO was John Brandt."
    assert answer_from(text, "Who is the CFO?") is None
    assert answer_from(text, "Who was the former CFO?") == "John Brandt"


def test_a_value_under_another_label_is_no_answer(answer_from):
    text = "Invoice number: 88213\nTotal: $432.00\nDue date: 5 June 2025"
    assert answer_from(text, "What is the invoice date?") is None
    assert answer_from(text, "What is the due date?") == "5 June 2025"


def test_a_round_names_the_file_of_its_evidence(tmp_path, settings):
    files = [write_pdf(tmp_path / name, [text]) for name, text in [("a.pdf", "Rain fell."), ("b.pdf", "Tel: 555 0142")]]
    rounds = []
    pagehound.ask("What is the telephone number?", files, settings=settings, on_round=rounds.append)
    assert "text, b.pdf, p. 1: Tel: 555 0142" in round_text(rounds[0])


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("The board rejected a proposal to raise the membership fee to $90.", "What is the membership fee?", None),
        ("The deposit is no longer $200.", "What is the deposit?", None),
        ("If the grant is approved, the budget will be $2 million.", "What is the budget?", None),
        ("The target for 2025 is 500 members.", "How many members are there?", None),
        ("The target for 2025 is 500 members.", "What is the target for 2025?", "500 members"),
    ],
)
def test_what_may_be_or_was_is_not_given_for_what_is(answer_from, text, question, answer):
    assert answer_from(text, question) == answer


@pytest.mark.parametrize(("gap", "answer"), [(1, "Alice Marsh"), (20, None)])
def test_an_answer_does_not_run_into_the_next_column(answer_from, gap, answer):
    assert answer_from(f"The treasurer is Alice{' ' * gap}Marsh.", "Who is the treasurer?") == answer


def test_an_answer_does_not_run_from_a_form_field_into_the_next_label(tmp_path, settings):
    canvas = Canvas(str(tmp_path / "form.pdf"))
    for x, y, label in [(60, 700, "First Name"), (250, 700, "Last Name"), (60, 685, "Birthday")]:
        canvas.drawString(x, y, label)
    canvas.acroForm.textfield("Alder", x=125, y=697, width=118, height=14, fontSize=10)
    canvas.save()
    assert pagehound.ask("What is the first name?", tmp_path / "form.pdf", settings=settings).answer in ("Alder", None)


def test_an_answer_does_not_join_labels_from_across_a_slide(answer_from):
    slide = "Largest Reservoirs By Region\n\n\n\nAlder Creek\n\n\n\nWren Hollow\n\n\n\nBlack Tarn"
    answer = answer_from(slide, "What are the largest reservoirs by region called?")
    assert answer in (None, "Alder Creek", "Wren Hollow", "Black Tarn")


def placed(path, *pieces):
    canvas = Canvas(str(path))
    canvas.setFontSize(9)
    for x, y, text in pieces:
        canvas.drawString(x, y, text)
    canvas.save()
    return path


def test_a_heading_and_the_start_of_the_next_row_are_no_answer(tmp_path, settings):
    heading = [(40, 700, "Class of share"), (200, 700, "Listing venue"), (380, 700, "Name of the Registrar")]
    row = [(40, 689, "Ordinary Shares"), (200, 689, "Oslo"), (380, 689, "Tarn Trust")]
    form = placed(tmp_path / "form.pdf", *heading, *row)
    assert pagehound.ask("What is the listing venue?", form, settings=settings).answer in ("Oslo", None)


def test_a_signer_does_not_get_the_title_in_the_next_column(tmp_path, settings):
    left = [(40, 700, "/s/ Maria Okafor"), (40, 688, "Maria Okafor, Managing Director and Chief Executive Officer")]
    right = [(340, 700, "/s/ John Brandt"), (340, 688, "John Brandt, Executive Vice President and Chief")]
    letter = placed(tmp_path / "letter.pdf", *left, *right, (340, 677, "Financial Officer"))
    answer = pagehound.ask("Who is the chief executive officer?", letter, settings=settings).answer
    assert answer in ("Maria Okafor", None)


def test_a_signature_gives_its_name_once(answer_from):
    signature = "/s/ John Brandt\nJohn Brandt\nChief Financial Officer"
    assert answer_from(signature, "Who is the chief financial officer?") == "John Brandt"


@pytest.mark.parametrize(("body", "answer"), [("Norvane Marine Systems", None), ("Norvane", "Ada Lind")])
def test_the_head_of_a_division_is_not_the_head(tmp_path, settings, body, answer):
    pages = ["Norvane annual report", f"Ada Lind has been Chief Executive Officer of {body} since 2016."]
    report = write_pdf(tmp_path / "report.pdf", pages)
    assert pagehound.ask("Who is Norvane's chief executive officer?", report, settings=settings).answer == answer


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Norvane reported net income of $14 million in 2024.", "$14 million"),
        ("Other income, net was $14 million in 2024.", None),
        ("Net income tax payments were $14 million in 2024.", None),
        ("Included in net income for 2024 is $4 million of restructuring charges.", None),
        ("Adjusted net income was $14 million in 2024.", None),
        ("Net income was $9 million and $14 million in 2023 and 2024, respectively.", None),
    ],
)
def test_a_figure_is_given_only_under_its_own_name(answer_from, text, answer):
    assert answer_from(text, "What was net income in 2024?") == answer


@pytest.mark.parametrize(("year", "answer"), [(2024, "March 31, 2024"), (2031, None)])
def test_the_year_that_goes_without_saying_is_the_one_on_the_cover(tmp_path, settings, year, answer):
    pages = ["Norvane report 2024", f"The award vests in the fiscal year ending March 31, {year}."]
    report = write_pdf(tmp_path / "report.pdf", pages)
    assert pagehound.ask("When does the fiscal year end?", report, settings=settings).answer == answer


@pytest.mark.parametrize(
    ("question", "code", "other"),
    [("What is the ticker symbol?", "NRV", "payables"), ("What is the licence number?", "AB 12-345", "Item 1A")],
)
def test_a_code_has_the_form_of_one(question, code, other):
    assert Question.parse(question).admits(code)
    assert not Question.parse(question).admits(other)


def test_an_answer_ends_with_its_sentence(answer_from):
    text = "Trading Symbol – NRV.\nStock Exchange Listings – The Oslo market is the principal market for our stock."
    assert answer_from(text, "What is the trading symbol?") == "NRV"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("We consent to the incorporation by reference in the statement.", "What is the state of incorporation?"),
        ("The deed was signed by Norvane Finance (USA) for the company.", "Where is the company headquartered?"),
    ],
)
def test_a_guess_is_no_answer(answer_from, text, question):
    assert answer_from(text, question) is None

import pytest

import pagehound
from pagehound.explorer.builtin.question import Question
from pagehound_core.encoders import best_spans
from tests.support.pdfs import write_pdf


@pytest.fixture
def ask(sample_report, settings):
    return lambda question, **options: pagehound.ask(question, sample_report, settings=settings, **options)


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


def test_a_word_broken_between_lines_is_read_whole():
    question, passage = "Who designed the bridge?", "The bridge was de-\nsigned by Ada Ander-\nson in 1931."
    broken, whole = best_spans(question, passage)[0], best_spans(question, passage.replace("-\n", ""))[0]
    assert passage[broken.start : broken.end] == "Ada Ander-\nson"
    assert broken.score == whole.score

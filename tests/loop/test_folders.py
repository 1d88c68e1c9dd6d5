import pytest

import pagehound
from tests.support.companies import RECALL, revenue_line, write_reports
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, keeps, reports


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    write_reports(folder / "filed")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    (folder / ".hidden.txt").write_text("Heron's revenue in 2023 was a secret.")
    return folder


@pytest.mark.parametrize(
    ("question", "answer", "file"),
    [
        ("Heron's revenue in 2023", "310", "a"),
        ("Heron's revenue in 2024", "345", "b"),
        ("Osprey's revenue in 2024", "58", "d"),
    ],
)
def test_the_right_file_of_a_folder_is_found_and_a_broken_one_is_named(folder, settings, question, answer, file):
    result = pagehound.ask(f"What was {question}?", folder, settings=settings)
    assert (result.answer.split()[0], result.citations[0].document) == (answer, f"scan-{file}.pdf")
    assert result.warnings[0].startswith("broken.pdf was left out")


def test_a_comparison_is_shown_each_document(folder, model, model_settings):
    model.script(explorer=[reports()], refiner=[keeps()], reflector=[decides("explore")])
    question = "Was revenue in 2024 higher at Heron or at Larkspur?"
    pagehound.ask(question, folder, budget=pagehound.Budget(rounds=1), settings=model_settings)
    shown = model.asked("explorer")[0].text
    assert revenue_line("Heron", 2024) in shown
    assert revenue_line("Larkspur", 2024) in shown


def test_a_follow_up_starts_from_the_evidence_and_beliefs(folder, model, model_settings):
    chat, rounds = pagehound.Conversation(folder, settings=model_settings), []
    model.script(explorer=[reports((3, RECALL))], refiner=[keeps("e1")], reflector=[decides("answer", "Valves", "e1")])
    chat.ask("What did Osprey recall?", on_round=rounds.append)
    model.script(explorer=[reports()], reflector=[decides("answer", "The seals perished", "e1")])
    result = chat.ask("Why?", on_round=rounds.append)
    assert (result.status, result.citations[0].quote, result.usage.model_calls) == ("answered", RECALL, 3)
    assert "Q: What did Osprey recall?\nA: Valves" in model.asked("explorer")[-1].text
    assert rounds[1].beliefs[2].alpha >= 2


def test_the_built_in_reader_does_not_choose_between_documents_that_disagree(folder, settings):
    result = pagehound.ask("What was revenue in 2024?", folder, settings=settings)
    assert (result.status, len({citation.document for citation in result.citations})) == ("inconclusive", 3)


def test_a_follow_up_keeps_its_subject_until_it_names_another(folder, settings):
    chat = pagehound.Conversation(folder, settings=settings)
    questions = ["What was Heron's revenue in 2024?", "And Osprey?", "What was revenue in 2024?", "And the staff?"]
    answers = [chat.ask(question).answer_text.partition(" ")[0] for question in questions]
    assert answers == ["345", "58", "58", ""]


def test_a_quarter_is_not_given_as_its_year(settings, tmp_path):
    file = write_pdf(tmp_path / "q.pdf", ["Net income was $16 million in the six months ended June 2022."])
    assert pagehound.ask("What was net income in 2022?", file, settings=settings).answer is None
    asked = "What was net income in the six months ended June 2022?"
    assert pagehound.ask(asked, file, settings=settings).answer == "$16 million"

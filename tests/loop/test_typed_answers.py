import pytest

import pagehound
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import decides, reports, says

PARTIES = "This lease is between Heron Ltd and Larkspur Water."
RENT = "The rent is $2.4 million a year from 1 June 2025."
LEASE = {
    "type": "object",
    "properties": {
        "parties": {"type": "array", "items": {"type": "string"}},
        "rent": {"type": "number", "minimum": 0},
        "deposit": {"type": "number"},
    },
    "required": ["parties", "rent", "deposit"],
}


def field(path, value, *evidence, reason=None):
    return {"path": path, "value": value, "evidence": list(evidence), "reason": reason}


GOOD = [
    field("/parties/0", "Heron Ltd", "e1"),
    field("/parties/1", "Larkspur Water", "e1"),
    field("/rent", 2_400_000, "e2"),
    field("/deposit", None, reason="No deposit is mentioned."),
]


@pytest.fixture
def ask(model, model_settings, tmp_path):
    def asking(answer_type, *verdicts):
        model.script(
            explorer=[reports((1, PARTIES), (2, RENT))], refiner=[says({"keep": ["e1", "e2"]})], reflector=verdicts
        )
        lease = write_pdf(tmp_path / "lease.pdf", [PARTIES, RENT])
        budget = pagehound.Budget(rounds=1)
        return pagehound.ask("The terms?", lease, answer_type=answer_type, budget=budget, settings=model_settings)

    return asking


@pytest.mark.parametrize(
    ("answer_type", "said", "value"),
    [
        (
            {"type": "number", "scale": "thousands"},
            "2.4 million USD",
            {"value": 2400, "unit": "USD", "scale": "thousands"},
        ),
        ("date", "2025-06-01", "2025-06-01"),
        ("boolean", "No.", False),
        ({"type": "choice", "choices": ["Under 1 million", "Over 1 million"]}, "over 1 million", "Over 1 million"),
    ],
)
def test_a_wrong_form_is_sent_back_once_and_the_value_is_typed(ask, model, answer_type, said, value):
    result = ask(answer_type, decides("answer", "It depends", "e2"), decides("answer", said, "e2"))
    assert (result.status, result.answer) == ("answered", value)
    assert [citation.page for citation in result.citations] == [2]
    assert "<answer_type>" in model.asked("explorer")[0].text


def test_each_field_has_its_own_citations_and_a_lacking_one_its_reason(ask):
    result = ask({"type": "schema", "schema": LEASE}, decides("answer", fields=GOOD))
    assert result.answer == {"parties": ["Heron Ltd", "Larkspur Water"], "rent": 2_400_000, "deposit": None}
    assert [(each.path, each.evidence, each.reason) for each in result.fields[1:]] == [
        ("/parties/1", ["e1"], None),
        ("/rent", ["e2"], None),
        ("/deposit", [], "No deposit is mentioned."),
    ]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ([*GOOD[:2], field("/rent", 2_400_000, "e1"), GOOD[3]], "in /rent, it has 2400000"),
        ([*GOOD[:2], field("/rent", "2.4 million", "e2"), GOOD[3]], "/rent: "),
        ([field("/parties/0", "Heron Ltd"), *GOOD[2:]], "cites no evidence"),
        ([*GOOD[:3], field("/deposit", None)], "needs a reason"),
        (GOOD[:3], "deposit"),
        ([field("/parties/0", "PwC", "e1"), *GOOD[2:]], "none of its words"),
    ],
)
def test_a_field_that_fails_its_check_is_never_an_answer(ask, fields, fault):
    result = ask({"type": "schema", "schema": LEASE}, decides("answer", fields=fields))
    assert (result.status, result.answer, result.reason.code) == ("inconclusive", None, "unsupported_answer")
    assert fault in result.reason.message


def test_a_list(ask):
    fields = [field("/0", "Heron Ltd", "e1"), field("/1", "Larkspur Water", "e1")]
    assert ask("list", decides("answer", fields=fields)).answer == ["Heron Ltd", "Larkspur Water"]


def test_the_built_in_reader_types_what_it_quotes_and_follows_up(settings, sample_report):
    chat = pagehound.Conversation(sample_report, settings=settings)
    in_millions = {"type": "number", "scale": "millions"}
    assert chat.ask("What was revenue in 2024?", answer_type=in_millions).answer["value"] == 171.9
    assert chat.ask("And in 2025?", answer_type=in_millions).answer["value"] == 184.25
    opening = "When did the Alder Creek treatment plant open?"
    assert chat.ask(opening, answer_type="date").answer == "2025-03"
    assert chat.ask(opening, answer_type="boolean").reason.code == "needs_model"

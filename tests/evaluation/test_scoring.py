import pytest

from pagehound.evaluation.scoring import score, score_as_written


@pytest.mark.parametrize(
    ("answer", "expected", "answer_format", "earned"),
    [
        ("1,284 people", "1284", "Int", 1),
        ("1,285", "1284", "Int", 0),
        ("12.5", "12", "Int", 0),
        ("several", "12", "Int", 0),
        ("$100.9", "100", "Float", 1),
        ("101.5", "100", "Float", 0),
        ("0.372", "37.2%", "Float", 1),
        ("0.12", "0.124", "Float", 1),
        ("0", "0.3", "Float", 0),
        ("-5.5", "5.5", "Float", 0),
        ('"Alder Creek" (north)', "alder creek", "Str", 1),
        ("abcx", "abcd", "Str", 0.75),
        ("abxy", "abcd", "Str", 0),
        ("", "abcd", "Str", 0),
        ("2025-03-02", "2025-03-01", "Str", 0),
        ("555 0101", "555 0100", "Str", 0),
        ("anna@example.org", "anne@example.org", "Str", 0),
        ("https://example.org/a", "https://example.org/b", "Str", 0),
        ("['West', 'East']", "['east', 'west']", "List", 1),
        ("['east', 'wesx']", "['east', 'west']", "List", 0.75),
        ("['east']", "['east', 'west']", "List", 0),
        ("east", "['East']", "List", 1),
        ("[unclosed", "['east']", "List", 0),
        ("Not answerable", "Not answerable, as no year is given", None, 1),
        ("Not answerable", " not\xa0answerable.", None, 1),
        ("answerable", "Not answerable", None, 0),
        ("Not answerable", "Not available", "Str", 0),
    ],
)
def test_the_answer_rules(answer, expected, answer_format, earned):
    assert score(answer, expected, answer_format) == pytest.approx(earned)


@pytest.mark.parametrize(
    ("answer", "expected", "answer_format", "earned"),
    [
        ("Rye, oats and barley.", "['Barley', 'Oats', 'Rye']", "List", 1),
        ("Salt and pepper; oil", "['Oil', 'Salt and pepper']", "List", 1),
        ("1,200, 950", "['950', '1,200']", None, 1),
        ("Rye and oats", "['Barley', 'Oats', 'Rye']", "List", 0),
        ("$1,204 million", "$1204.00", None, 1),
        ("2020", "2019", None, 0),
    ],
)
def test_answers_as_a_model_writes_them(answer, expected, answer_format, earned):
    assert score_as_written(answer, expected, answer_format) == earned

import pytest

from pagehound.evaluation.scoring import f1, score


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
        ("answerable", "Not answerable", None, 0),
        ("Not answerable", "Not available", "Str", 0),
    ],
)
def test_the_answer_rules(answer, expected, answer_format, earned):
    assert score(answer, expected, answer_format) == pytest.approx(earned)


def test_f1_is_the_harmonic_mean_of_precision_and_recall():
    assert f1(right=3, answered=4, answerable=12) == pytest.approx(2 / (4 / 3 + 12 / 3))
    assert f1(right=0, answered=0, answerable=0) == 0

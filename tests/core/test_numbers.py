from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagehound_core.citations.calculator import CalculationError, calculate
from pagehound_core.citations.numbers import Ledger
from pagehound_core.citations.support import ProposedStep, check_steps, ledger_for
from pagehound_core.memory import Evidence


def unaccounted(answer, source, unit=None, computed=()):
    ledger = Ledger(computed=list(map(Decimal, computed)))
    ledger.add_text(source, unit)
    ledger.add_pages([14, "12"])
    return ledger.unaccounted(answer)


@pytest.mark.parametrize(
    ("answer", "source", "unit", "computed"),
    [
        ("1284 people", "employed 1,284 people", None, ()),
        ("3", "three plants", None, ()),
        ("twenty-one", "21 sites", None, ()),
        ("$184.25 million", "Revenue 184,250", "(in thousands)", ()),
        ("$5.9 billion", "5,854,430", "(In thousands)", ()),
        ("96,000,000", "96 million dollars", None, ()),
        ("0.21", "21%", None, ()),
        ("-4,625", "(4,625)", None, ()),
        ("7.2%", "", None, ["0.071844"]),
        ("7.18", "", None, ["7.1844"]),
        ("12.35 million", "184,250", "in thousands", ["12350"]),
        ("2025-03-14", "on 14 March 2025", None, ()),
        ("1234.5", "1.234,5 Euro", None, ()),
        ("1. North\n2. South", "North and South", None, ()),
        ("21.5%", "Margin (%) 21.46", None, ()),
        ("7.2%", "Revenue 184,250 171,900 7.2", "(in thousands)", ()),
        ("0.215", "21.46%", None, ()),
        ("$184.25 million", "Revenue 184,250 ; Amounts are in thousands", None, ()),
        ("$1.2 billion", "1,200", "($m)", ()),
        ("$184.25 million", "184,250", "($000)", ()),
        ("200", "two hundred staff", None, ()),
        ("Q3", "the third quarter", None, ()),
        ("2023", "in FY23", None, ()),
        ("FY23", "in 2023", None, ()),
        ("03/14/2025", "March 14, 2025", None, ()),
        ("5", "5 in ſep", "İN MİLLİONS", ()),
        ("See page 12.", "", None, ()),
        ("No one was hurt.", "", None, ()),
    ],
)
def test_numbers_with_a_source(answer, source, unit, computed):
    assert unaccounted(answer, source, unit, computed) == []


@pytest.mark.parametrize(
    ("answer", "source", "unit", "computed"),
    [
        ("1,285", "1,284", None, ()),
        ("128", "1,284", None, ()),
        ("four", "three", None, ()),
        ("96 billion", "96 million", None, ()),
        ("184.25 billion", "184,250", "(in thousands)", ()),
        ("184,250 million", "184,250", "(in thousands)", ()),
        ("7.3%", "", None, ["0.071844"]),
        ("0", "", None, ["0.3"]),
        ("12", "", None, ()),
        ("one", "", None, ()),
        ("2", "about 2.4", None, ()),
        ("71.8%", "184,250", "in thousands", ["0.071844"]),
        ("12,350 billion", "184,250", "in thousands", ["12350"]),
        ("184,250 million", "184,250 ; Amounts are in thousands", None, ()),
        ("5%", "5 million", None, ()),
        ("5 million", "5%", None, ()),
        ("two hundred", "two million", None, ()),
    ],
)
def test_numbers_without_a_source(answer, source, unit, computed):
    assert unaccounted(answer, source, unit, computed) == [answer]


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("(184,250 - 171,900) / 171,900 * 100", "7.18440954043048"),
        ("$33,690 + (4,625)", "29065"),
        ("12% * 50", "6"),
        ("0.1 + 0.2", "0.3"),
        ("round(2.675, 2)", "2.68"),
        ("round(2.5)", "3"),
        ("(121 / 100) ^ (1 / 2) - 1", "0.1"),
        ("sum(1,200, 3,400, (100))", "4500"),
        ("mean(1, 2, 6)", "3"),
        ("abs(5) × 2", "10"),
        ("round (2.5)", "3"),
        ("1000 * 1000", "1000000"),
        ('days("2024-01-31", "2024-03-01")', "30"),
    ],
)
def test_calculations(expression, result):
    assert calculate(expression).result == result


@pytest.mark.parametrize(
    "expression",
    ["__import__('os')", "x + 1", "1 / 0", "0 / 0", "9 ^ 9 ^ 9", "sum(100,200)", "'a' * 9", "(" * 900, "", "0x10"],
)
def test_what_cannot_be_calculated_is_refused(expression):
    with pytest.raises(CalculationError):
        calculate(expression)


@given(st.text("0123456789+-*/^().,%$ esumround", max_size=30))
def test_the_calculator_gives_a_number_or_its_own_error(expression):
    try:
        result = calculate(expression).result
    except CalculationError:
        return
    assert Decimal(result).is_finite()


@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=8))
def test_sums_of_numbers_as_accounts_write_them(values):
    written = [f"({-value:,})" if value < 0 else f"${value:,}" for value in values]
    assert calculate(" + ".join(written)).value == calculate(f"sum({', '.join(written)})").value == sum(values)


EVIDENCE = [
    Evidence(id="e1", kind="text", fact="It was 999.", document=1, page=1, quote="Revenue 184,250 171,900"),
    Evidence(id="e2", kind="visual", fact="Bars for North and South", document=1, page=2),
    Evidence(id="e3", kind="absence", fact="West", document=1, pages=[2], tally=0),
]


def test_steps_build_on_the_values_of_earlier_steps():
    proposed = [
        ProposedStep(step="Change.", evidence=["e1"], calculation="184,250 - 171,900"),
        ProposedStep(step="Each day.", evidence=["e1"], calculation="round(12350 / 365, 1)"),
        ProposedStep(step="Regions.", evidence=["e2"], counted=["North", "South", "north "]),
    ]
    steps, faults = check_steps(proposed, "How much?", EVIDENCE)
    assert ([step.value for step in steps], faults) == (["12350", "33.8", "2"], [])


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ({"evidence": ["e9"]}, "no evidence e9"),
        ({"evidence": []}, "names no evidence"),
        ({"evidence": ["e1"], "calculation": "999 - 171,900"}, "uses 999"),
        ({"evidence": ["e2"], "calculation": "184,250 / 2"}, "uses 184250"),
        ({"evidence": ["e1"], "calculation": "12 + 7"}, "uses 12, 7"),
        ({"evidence": ["e2"], "counted": ["North", "East"]}, '"East"'),
        ({"evidence": ["e2"], "counted": ["North", "e3"]}, '"e3"'),
        ({"evidence": ["e1"], "calculation": "min(1e9999999, 184,250)"}, "too large"),
    ],
)
def test_steps_that_do_not_hold(step, fault):
    steps, [found] = check_steps([ProposedStep(step="So.", **step)], "How much?", EVIDENCE)
    assert not steps
    assert fault in found


def test_a_word_that_begins_like_a_month_is_not_one():
    assert unaccounted("2025-03-14", "14 markets in 2025") == ["03"]


@pytest.mark.parametrize(("answer", "missing"), [("184.25", []), ("$184", []), ("0.184", ["0.184"])])
def test_a_bare_answer_may_be_in_the_scale_that_was_asked_for(answer, missing):
    unit = Evidence(id="e4", kind="text", fact="", document=1, page=1, quote="(in thousands)")
    assert ledger_for("What was revenue, in USD millions?", [EVIDENCE[0], unit], []).unaccounted(answer) == missing


def test_a_calculation_may_change_the_scale():
    evidence = [Evidence(id="e1", kind="visual", fact="In thousands: 184,250 and 171,900", document=1, page=1)]
    change = ProposedStep(step="Change.", evidence=["e1"], calculation="(184,250 - 171,900) / 1,000")
    steps, _ = check_steps([change], "How much?", evidence)
    assert ledger_for("How much?", evidence, steps).unaccounted("12.35 million") == []

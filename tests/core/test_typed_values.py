import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, TypeAdapter, ValidationError

from pagehound_core.answers import values
from pagehound_core.answers.fields import ProposedField, assemble
from pagehound_core.answers.schemas import field_names, pointer
from pagehound_core.answers.types import POWERS, AnswerType, NumberType, as_text
from pagehound_core.citations.support import ProposedStep, UnsupportedError, check_steps, ledger_for
from pagehound_core.documents.tables import TableContext
from pagehound_core.memory import Evidence


def number(text, quote=None, heading=None, row="Net income", question="How much?", sum=None, **asked):
    table = heading and TableContext(caption=None, unit=heading, row_label=row, cells=[])
    evidence = [Evidence(id="e1", kind="text", fact="", document=1, page=1, quote=quote or text, table=table)]
    steps, _ = check_steps([ProposedStep(step="", evidence=["e1"], calculation=sum)], question, evidence)
    ledger = ledger_for(question, evidence, steps)
    found = values.read_number(text, NumberType(type="number", **asked), evidence, ledger, steps)
    return tuple(found.values())


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("42 million litres", {}, (42, "litres", "millions")),
        ("$1.5 billion", {"scale": "millions", "unit": "USD"}, (1500, "USD", "millions")),
        ("-4,625 thousand USD", {"scale": "ones"}, (-4_625_000, "USD", "ones")),
        ("−12.5%", {"unit": "percent"}, (-12.5, "percent", "ones")),
        ("-$3", {}, (-3, "$", "ones")),
        ("(4,625)", {"heading": "$ in thousands", "unit": "USD", "scale": "millions"}, (-4.625, "USD", "millions")),
        ("2.41", {"heading": "in millions, except per share", "row": "Earnings per share"}, (2.41, None, "ones")),
        ("5", {"quote": "It cost 5 million."}, (5, None, "millions")),
        ("184.25", {"quote": "184,250,000", "question": "Revenue, in USD millions?"}, (184.25, None, "millions")),
        ("1.234,5 €", {"unit": "EUR"}, (1234.5, "EUR", "ones")),
        ("84 m", {}, (84, "m", "ones")),
        ("$84m", {}, (84, "$", "millions")),
        ("twelve", {}, (12, None, "ones")),
        ("negative 5", {}, (-5, None, "ones")),
        ("USD (4,625)", {}, (-4625, "USD", "ones")),
        ("(USD) 5", {}, (5, "USD", "ones")),
        ("about 5 m dollars", {}, (5, "dollars", "millions")),
        ("2.41 USD per share", {"unit": "USD"}, (2.41, "USD", "ones")),
        ("4,625", {"quote": "4,625.3", "heading": "in thousands"}, (4625, None, "thousands")),
        ("$200", {"quote": "900 700", "heading": "in thousands", "sum": "900 - 700"}, (200, "$", "thousands")),
        ("1.5", {"quote": "900 600", "heading": "in thousands", "sum": "900 / 600"}, (1.5, None, "ones")),
        ("5,000,000", {"quote": "5 million", "question": "Sales, in millions?"}, (5_000_000, None, "ones")),
    ],
)
def test_a_number_keeps_its_sign_scale_and_unit(text, context, expected):
    assert number(text, **context) == expected


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        *[
            (text, None)
            for text in ["5 to 7", "many", "over 5", "5 or more", "5+", "a loss of $5", "320억 원", "5 lakh"]
        ],
        *[(text, "USD") for text in ["€5", "5 CAD", "$5 CAD", "5 mln USD", "5 USD million", "(5) thousand USD"]],
        ("5", "km"),
        ("5 square metres", "metres"),
    ],
)
def test_what_is_not_one_number_in_the_unit_is_refused(text, unit):
    with pytest.raises(UnsupportedError):
        number(text, unit=unit)


@given(st.integers(-(10**9), 10**9), st.sampled_from(list(POWERS)), st.sampled_from(list(POWERS)))
def test_converting_a_scale_keeps_the_amount(cents, stated, wanted):
    text = as_text({"value": cents / 100, "unit": "USD", "scale": stated})
    value, *_ = number(text, scale=wanted)
    assert Decimal(str(value)).scaleb(POWERS[wanted]) == Decimal(cents).scaleb(POWERS[stated] - 2)


@pytest.mark.parametrize(
    ("text", "date"),
    [("14 March 2025", "2025-03-14"), ("in March 2025", "2025-03"), ("2025", "2025"), ("25/12/2024", "2024-12-25")],
)
def test_a_date_is_only_as_exact_as_its_text(text, date):
    assert values.read_date(text) == date


@pytest.mark.parametrize("text", ["01/02/2024", "14 March", "2025-02-30", "March 45", "soon", ""])
def test_an_unclear_date_is_refused(text):
    with pytest.raises(UnsupportedError):
        values.read_date(text)


@pytest.mark.parametrize("quote", ["6 January 2025", "25/01/2025", "2025-01-06", "2025年1月6日"])
def test_a_date_has_the_month_of_its_evidence(quote):
    evidence = [Evidence(kind="text", fact="", document=1, page=1, quote=quote)]
    values.check_month("2025-01-06", evidence, ledger := ledger_for("When?", evidence, []))
    with pytest.raises(UnsupportedError):
        values.check_month("2025-06-01", evidence, ledger)


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return [ProposedField(path=pointer(path), value=value)]
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for step, item in items for leaf in leaves(item, (*path, step))]


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-999, 999) | st.text("ab"),
        lambda inner: st.lists(inner, min_size=1) | st.dictionaries(st.text("a/~1"), inner, min_size=1),
        max_leaves=8,
    )
)
def test_any_value_is_rebuilt_from_its_fields(value):
    assert assemble(leaves(value), {}) == value


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "text"},
        {"$ref": "http://127.0.0.1:1/s.json"},
        {"$ref": "file:///etc/hostname"},
        {"title": "x" * 30_000},
        {"$ref": "#/title/x", "title": "x"},
        {"properties": {"child": {"$ref": "#"}}},
        {
            "$ref": "#/$defs/40",
            "$defs": {f"{n + 1}": {"allOf": [{"$ref": f"#/$defs/{n}"}] * 2} for n in range(40)} | {"0": {}},
        },
        {"allOf": [{"pattern": f"(a{{{500 + n}}}){{200}}"} for n in range(500)]},
        json.loads('{"not": ' * 100 + "{}" + "}" * 100),
    ],
)
def test_a_schema_that_is_wrong_costly_or_points_elsewhere_is_refused(schema):
    with pytest.raises(ValidationError):
        TypeAdapter(AnswerType).validate_python({"type": "schema", "schema": schema})


def test_a_schema_from_pydantic_has_its_nested_fields_checked():
    class Party(BaseModel):
        name: str
        town: str = ""

    class Lease(BaseModel):
        tenant: Party | None

    schema = Lease.model_json_schema()
    lacking = {"tenant": {"name": "Heron", "town": None}}
    assert assemble(leaves(lacking), schema) == lacking
    assert list(field_names(schema)) == ["tenant"]
    for tenant, fault in [({"name": "Heron"}, "/tenant/town is left out"), ({"name": 5, "town": None}, "/tenant: ")]:
        with pytest.raises(UnsupportedError, match=fault):
            assemble(leaves({"tenant": tenant}), schema)


def test_a_currency_that_the_evidence_contradicts_is_refused():
    with pytest.raises(UnsupportedError, match="in €"):
        number("171.9 million USD", quote="Revenue was €171.9 million, and the rest did not add up.", unit="USD")
    assert number("5", heading="in thousands of dollars", unit="USD") == (5, "USD", "thousands")


def test_a_negative_cell_is_positive_only_as_the_size_of_a_loss():
    table = TableContext(caption=None, unit=None, row_label="Operating income", cells=[])
    evidence = [Evidence(kind="text", fact="", document=1, page=1, quote="Operating income (4,625) 310", table=table)]
    with pytest.raises(UnsupportedError, match="negative"):
        values.check_sign("4,625 USD", 4625, "What was operating income?", evidence)
    values.check_sign("4,625 USD", 4625, "What was the operating loss?", evidence)
    values.check_sign("310", 310, "What was operating income?", evidence)

"""What the SQL makes of one document, through `tieout.verify`."""

import copy
from datetime import date
from decimal import Decimal

import pymupdf
import pytest
from pydantic import BaseModel
from sql.documents.pages import form, pdf, table

from tieout import verify
from tieout.engine.errors import TieoutError

LINES = [
    *form(("Invoice no.", "A-1042"), ("Invoice date", "5 March 2024"), ("Due date", "4 April 2024")),
    "",
    *table(
        ("Description", "Qty", "Unit price", "Amount"),
        ("Rope", "3", "12.50", "37.50"),
        ("Anchor chain", "2", "410.00", "820.00"),
        ("Deck paint", "7", "21.30", "149.10"),
        ("Brass cleat", "4", "9.95", "39.80"),
    ),
    "",
    *form(("Total", "1,046.40")),
]
ROWS = [
    ("Rope", 3, 12.5, 37.5),
    ("Anchor chain", 2, 410, 820),
    ("Deck paint", 7, 21.3, 149.1),
    ("Brass cleat", 4, 9.95, 39.8),
]
TRUE = {
    "invoice_number": "A-1042",
    "invoice_date": "2024-03-05",
    "due_date": "2024-04-04",
    "lines": [dict(zip(("description", "quantity", "unit_price", "amount"), row, strict=True)) for row in ROWS],
    "total": 1046.4,
}


@pytest.fixture
def check(tmp_path):
    def check(lines, data, schema=None):
        (path := tmp_path / "a.pdf").write_bytes(lines if isinstance(lines, bytes) else pdf(lines))
        return verify(path, data, schema)

    return check


def test_a_true_extraction_is_verified_with_its_places(check):
    result = check(LINES, TRUE)
    assert (result.status, result.data, result.flagged) == ("verified", TRUE, [])
    [total] = [value for value in result.values if value.pointer == "/total"]
    assert (total.printed, total.label, total.page, round(total.box[0])) == ("1,046.40", "Total", 1, 220)


@pytest.mark.parametrize(
    ("change", "pointer", "said"),
    [
        (lambda d: d.update(invoice_date="2024-04-04"), "/invoice_date", "5 March 2024"),
        (lambda d: d.update(invoice_number="A-1043"), "/invoice_number", "A-1042"),
        (lambda d: d.update(total=-1046.4), "/total", "other sign"),
        (lambda d: d.update(total=104640), "/total", "1,046.40"),
        (lambda d: d.update(due_date=None), "/due_date", "has no value"),
        (lambda d: d["lines"][1].update(unit_price=21.3), "/lines/1/unit_price", "410.00"),
        (lambda d: d["lines"][2].update(amount=21.3), "/lines/2/amount", "149.10"),
        (lambda d: d["lines"][1].update(description="Anchor chein"), "/lines/1/description", "Anchor chain"),
        (lambda d: d["lines"][3].update(quantity=None), "/lines/3/quantity", "has no value"),
        (lambda d: d["lines"].pop(1), "/lines", "Anchor chain"),
        (lambda d: d["lines"].pop(), "/lines", "Brass cleat"),
        (lambda d: d["lines"].append(d["lines"][0]), "/lines/4", "as often"),
        (lambda d: d["lines"].insert(1, {"description": "Oar", "quantity": 9, "amount": 81.5}), "/lines/1", "row"),
    ],
)
def test_one_mistake_flags_one_value(check, change, pointer, said):
    change(data := copy.deepcopy(TRUE))
    result = check(LINES, data)
    assert result.status == "flagged"
    assert [(value.pointer, said in value.reason) for value in result.flagged] == [(pointer, True)]


@pytest.mark.parametrize(
    ("key", "lines", "value", "status"),
    [
        ("total", form(("Gesamt", "1.234,50 EUR")), 1234.5, "verified"),
        ("total", form(("Total", "(1,234.50)")), -1234.5, "verified"),
        ("total", form(("Total", "1,234.50-")), -1234.5, "verified"),
        ("total", form(("Total", "-1,234.50")), 1234.5, "flagged"),
        ("total", form(("Total", "$1.5 million")), 1500000, "verified"),
        ("total", form(("Total", "$1.5 million")), 1.5, "consistent"),
        ("total", ["Amounts in thousands", *form(("Total", "812.5"))], 812500, "verified"),
        ("total", form(("Totaal", "55.725")), 55725, "consistent"),
        ("total", form(("Totaal", "55.725"), ("Korting", "3,50")), 55725, "verified"),
        ("total", form(("Totaal", "55.725"), ("Korting", "3,50")), 55.725, "flagged"),
        ("due_date", form(("Due date", "03/04/2024")), "2024-04-03", "consistent"),
        ("due_date", form(("Due date", "03/04/2024"), ("Sent", "25/03/2024")), "2024-04-03", "verified"),
        ("due_date", form(("Due date", "03/04/2024"), ("Sent", "25/03/2024")), "2024-03-04", "flagged"),
        ("due_date", form(("Date d'échéance", "3 février 2024")), "2024-02-03", "verified"),
        ("term", form(("Term", "two (2) years")), "2 years", "verified"),
        ("Forward current (A)", form(("Forward current", "215 mA")), 0.215, "verified"),
        ("Forward current (A)", form(("Forward current", "215 mA")), 215, "flagged"),
        ("iban", form(("IBAN", "GB82 WEST 1234 5698 7654 32")), "GB82WEST12345698765432", "verified"),
        ("iban", form(("IBAN", "GB83 WEST 1234 5698 7654 32")), "GB83WEST12345698765432", "accepted"),
        ("iban", ["No account is named."], "GB83WEST12345698765432", "flagged"),
        ("order_number", form(("Order no.", "77-4410")), "4410", "consistent"),
        ("range", form(("Range", "15 - 41")), "1.5 - 4.1", "consistent"),
        ("mood", ["Thank you for your custom."], "friendly", "unverified"),
    ],
)
def test_spellings(check, key, lines, value, status):
    assert [each.status for each in check(lines, {key: value}).values] == [status]


def test_hidden_text_is_not_on_the_page(check):
    document = pymupdf.open(stream=pdf(form(("Total", "40.00"))))
    document[0].insert_text((50, 200), "Total: 95.00", color=(1, 1, 1))
    assert check(document.tobytes(), {"total": 95}).status == "flagged"


def test_a_value_that_may_be_in_a_picture_is_not_flagged(check):
    document = pymupdf.open(stream=pdf([f"A line of words, number {n}, about the drawing below." for n in range(8)]))
    document[0].insert_image((50, 300, 450, 700), pixmap=pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 50, 50), False))
    assert check(document.tobytes(), {"length": 37.75}).status == "unverified"


def test_hints_name_a_label_and_excuse_a_value(check):
    fields = {"ticket": {"x-labels": ["Vorgang"]}, "score": {"x-inferred": True}}
    result = check(form(("Vorgang", "4471"), ("Akte", "9920")), {"ticket": 4471, "score": 0.83}, {"properties": fields})
    assert (result.status, [value.status for value in result.values]) == ("verified", ["verified", "unverified"])


def test_a_pydantic_object_brings_its_schema(check):
    class Invoice(BaseModel):
        invoice_date: date
        total: Decimal
        due_date: date | None = None

    result = check(LINES, Invoice(invoice_date=date(2024, 3, 5), total=Decimal("1046.40")))
    assert {value.pointer: value.status for value in result.values} == {
        "/invoice_date": "verified",
        "/total": "verified",
        "/due_date": "flagged",
    }


def test_what_breaks_the_schema_is_flagged_at_its_own_pointer(check):
    line = {"type": "object", "properties": {"quantity": {"maximum": 5}}}
    schema = {
        "$defs": {"l": line},
        "properties": {"lines": {"items": {"anyOf": [{"$ref": "#/$defs/l"}, {"type": "null"}]}}},
    }
    assert [value.pointer for value in check(LINES, TRUE, schema | {"required": ["vat"]}).flagged] == [
        "/vat",
        "/lines/2/quantity",
    ]


@pytest.mark.parametrize(
    "schema",
    [{"$ref": "#"}, {"properties": {"next": {"$ref": "#"}}}, {"properties": {"total": {"pattern": r"^(?=a)(a+)+\1$"}}}],
)
def test_no_schema_hangs(check, schema):
    assert check(LINES, {"total": "a" * 60 + "b"}, schema).values


@pytest.mark.parametrize(
    ("data", "schema", "said"),
    [
        ({}, {"properties": {"a": {"type": "strin"}}}, "not a valid schema at /properties/a/type"),
        ({}, {"$ref": "other.json"}, "The schema cannot be read"),
        ("{", None, "The extraction cannot be read: it is not valid JSON"),
        ("[" * 40 + "]" * 40, None, "limit of 32 levels"),
        ({"a": [0] * 100_001}, None, "limit of 100,000 values"),
    ],
    ids=range(5),
)
def test_bad_input_is_named(check, data, schema, said):
    with pytest.raises(TieoutError, match=said):
        check(LINES, data, schema)

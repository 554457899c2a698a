"""Values that are printed close to their field's place, but are not its own."""

import pytest
from sql.documents.pages import form, pdf, table

from tieout import verify

PRICES = table(
    ("SKU", "Product", "List price", "Dealer price"),
    ("K-10", "Kettle", "31.00", "22.50"),
    ("T-20", "Toaster", "44.00", "30.75"),
)
TESTS = table(
    ("Test", "Result", "Flag", "Limit"),
    ("Lead", "14.5", "High", "<10"),
    ("Free Chlorine", "0.6", "", "<4"),
    ("Copper", "0.2", "", "<2"),
)
WATER = [
    {"test": "Lead", "result": 14.5, "flag": "High", "limit": "<10"},
    {"test": "Free Chlorine", "result": 0.6, "flag": None, "limit": "<4"},
    {"test": "Copper", "result": 0.2, "flag": None, "limit": "<2"},
]


def prices(*amounts):
    names = [("K-10", "Kettle"), ("T-20", "Toaster")]
    return {
        "goods": [
            {"sku": sku, "name": name, "list_price": each} for (sku, name), each in zip(names, amounts, strict=True)
        ]
    }


def water(**change):
    return {"tests": [WATER[0], WATER[1] | change, WATER[2]]}


CASES = {
    "a whole column that no field takes": (PRICES, prices(31, 44), prices(22.5, 30.75), "/goods/0/list_price"),
    "the end of a cell": (TESTS, water(), water(test="Chlorine"), "/tests/1/test"),
    "the cell above an empty one": (TESTS, water(), water(flag="High"), "/tests/1/flag"),
    "a comparison turned round": (TESTS, water(), water(limit=">4"), "/tests/1/limit"),
    "years for months": (
        form(("Warranty", "2 years")),
        {"warranty_months": 24},
        {"warranty_months": 2},
        "/warranty_months",
    ),
    "a month's for a year's": (
        form(("Rent", "$700 per month")),
        {"monthly_rent": 700},
        {"annual_rent": 700},
        "/annual_rent",
    ),
    "a rate for an amount": (form(("Fee", "3% of the sum")), {"fee_rate": 3}, {"fee_amount": 3}, "/fee_amount"),
    "an empty box": (["Cover:  [ ] Basic   [X] Full"], {"cover": "Full"}, {"cover": "Basic"}, "/cover"),
    "a label with a qualifier": (
        form(("Original balance", "900.50")),
        {"original_balance": 900.5},
        {"balance": 900.5},
        "/balance",
    ),
    "the only date, under another label": (
        form(("Order date", "14 May 2025")),
        {"order_date": "2025-05-14"},
        {"ship_date": "2025-05-14"},
        "/ship_date",
    ),
    "the day that was asked for": (
        form(("Need by", "20 March 2025"), ("Received on", "24 March 2025")),
        {"delivery_date": "2025-03-24"},
        {"delivery_date": "2025-03-20"},
        "/delivery_date",
    ),
    "another party's section": (
        ["Tenant", *form(("Name", "Ada Finch")), "", "Agent", *form(("Name", "Bo Crane"), ("Email", "bo@example.com"))],
        {"tenant_name": "Ada Finch", "agent_name": "Bo Crane", "agent_email": "bo@example.com"},
        {"tenant_name": "Ada Finch", "agent_name": "Bo Crane", "tenant_email": "bo@example.com"},
        "/tenant_email",
    ),
    "the letterhead of an order": (
        ["Wren Works Ltd", "PURCHASE ORDER", "", "Vendor", "Swift Bolts Inc"],
        {"vendor": {"name": "Swift Bolts Inc"}},
        {"vendor": {"name": "Wren Works Ltd"}},
        "/vendor/name",
    ),
    "a count that the next words name": (
        ["Each year the employee will have 25 days of vacation and 6 days of training, all of them paid."],
        {"vacation_days": 25},
        {"vacation_days": 6},
        "/vacation_days",
    ),
}


@pytest.mark.parametrize(("lines", "right", "wrong", "pointer"), CASES.values(), ids=CASES)
def test_the_wrong_value_is_not_trusted_and_the_right_one_is_left_alone(tmp_path, lines, right, wrong, pointer):
    (path := tmp_path / "a.pdf").write_bytes(pdf(lines))
    assert {value.pointer: value.status for value in verify(path, wrong).values}[pointer] != "verified"
    result = verify(path, right, repair=True)
    assert (result.data, result.flagged) == (right, [])


def test_a_discount_may_be_given_without_its_printed_minus(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf(form(("Discount", "-12.50"), ("Total", "112.50"))))
    result = verify(path, {"discount": 12.5, "total": 112.5}, repair=True)
    assert (result.status, result.data["discount"]) == ("consistent", 12.5)

"""What repair mends, and what it must leave as it is."""

import pymupdf
import pytest
from sql.documents.pages import form, pdf, table

from tieout import verify

CHARGES = [("Standing charge", 14.25), ("Day units", 62.4), ("Night units", 18.35), ("Meter rent", 3.5)]
CHARGES_PAGE = [{50: name, 300: f"{amount:.2f}"} for name, amount in CHARGES]
ENTRIES = [("Rent", "850.00 DR", -850), ("Wages", "2,100.00 CR", 2100), ("Fuel", "61.20 DR", -61.2)]
ENTRIES += [("Books", "18.40 DR", -18.4)]
STATEMENT = table(("Description", "Amount"), *(entry[:2] for entry in ENTRIES))
RENTS = [("Year 1", 11.25, 4500.5), ("Year 2", 11.75, 4700.5), ("Year 3", 12.25, 4900.5), ("Year 4", 12.75, 5100.5)]
RATES = [f"{rate:.2f}" for _, rate, _ in RENTS]
HIGH_COLUMN = table(
    ("Period", "Rate", "Rent"),
    ("", RATES[0], ""),
    *((period, rate, f"{rent:,.2f}") for (period, _, rent), rate in zip(RENTS, [*RATES[1:], ""], strict=True)),
)


def rows(name, keys, values, **change):
    found = [dict(zip(keys, each, strict=True)) for each in values]
    return {name: [found[0] | change, *found[1:]]}


def entries(**change):
    return rows("entries", ("description", "amount"), [(name, amount) for name, _, amount in ENTRIES], **change)


def rents(**change):
    return rows("rents", ("period", "rate", "rent"), RENTS, **change)


MENDED = {
    "a lost point, with no label": (["Kindly remit 412.75 soon."], {"balance": 41275}, {"balance": 412.75}),
    "day and month": (["Sealed on 3 April 2025."], {"closed": "2025-03-04"}, {"closed": "2025-04-03"}),
    "a digit of a long figure": (["A pool of 7,250,000 is set up."], {"size": 7250300}, {"size": 7250000}),
    "a tolerance's limit": (form(("Length", "4.20±0.15")), {"max_length": 4.2}, {"max_length": 4.35}),
    "a unit at the end of a key": (
        form(("Idle current", "420 uA")),
        {"idle_current_ma": 0.47},
        {"idle_current_ma": 0.42},
    ),
    "degrees of the other scale": (form(("Max temperature", "104 °F")), {"max_temp_c": 104}, {"max_temp_c": 40}),
    "seconds": (form(("Time", "14:32:07")), {"time": "14:32:48"}, {"time": "14:32:07"}),
    "a letter beside one that folds to two": (
        form(("Approved by", "Annika Roßbach")),
        {"approved_by": "Annioa Roßbach"},
        {"approved_by": "Annika Roßbach"},
    ),
    "a debit's sign": (STATEMENT, entries(amount=850), entries()),
    "a column that is set a row too high": (HIGH_COLUMN, rents(rate=11.75), rents()),
}
LEFT = {
    "a figure that is a thousand times off": (form(("Leak", "420 uA")), {"leak": 0.42}),
    "a figure that two could have been read for": (["Take 18,624 or 1,862.40 of it."], {"points": 186240}),
    "a printed value under a label that is not understood": (
        form(("Kennung", "77-31905"), ("Order number", "0092246")),
        {"order_number": "77-31905"},
    ),
    "a product of two printed figures": (
        form(("Price per licence", "149.50"), ("Licences", "10")),
        {"total_price": 1495},
    ),
    "a difference of two printed figures": (
        form(("Total", "1,254.50"), ("Includes shipping", "4.00")),
        {"total_excluding_shipping": 1250.5},
    ),
    "a figure that may count cents": (form(("Total", "$1,249.50")), {"total_cents": 1249.5}),
    "debits that mostly lack their minus": (
        STATEMENT,
        rows("entries", ("description", "amount"), [("Rent", 850), ("Wages", 2100), ("Fuel", 61.2), ("Books", -18.4)]),
    ),
    "a row in other words": (
        [*CHARGES_PAGE, {50: "Setup & config", 300: "FREE"}],
        rows("charges", ("description", "amount"), [*CHARGES, ("Setup and configuration", 7.77)]),
    ),
    "a line that may be a row or a summary": (
        [*CHARGES_PAGE, {50: "VAT", 300: "9.85"}],
        rows("charges", ("description", "amount"), CHARGES),
    ),
    "a minus that the extraction never keeps": (form(("Change due", "-3.90")), {"change_due": 3.9}),
}
RIGHT = {
    "a tax under the charges": (
        [*CHARGES_PAGE, {50: "Sales tax", 300: "9.85"}],
        rows("charges", ("description", "amount"), CHARGES) | {"tax": 9.85},
    ),
    "a line after the charges' sum": (
        [*CHARGES_PAGE, {50: "Subtotal", 300: "98.50"}, {50: "Donation", 300: "1.50"}],
        rows("charges", ("description", "amount"), CHARGES),
    ),
    "a due date that the terms give": (
        [*form(("Invoice date", "14 May 2025")), "Payable within 30 days."],
        {"invoice_date": "2025-05-14", "due_date": "2025-06-13"},
    ),
    "a term that two dates give": (
        form(("Start date", "5 October 2022"), ("End date", "5 October 2027")),
        {"start_date": "2022-10-05", "term_months": 60},
    ),
    "a sum that is ten times the tax": (
        [*CHARGES_PAGE, {50: "GST 10%", 300: "9.85"}],
        rows("charges", ("description", "amount"), CHARGES) | {"subtotal": 98.5, "tax": 9.85},
    ),
    "a total in cents": (form(("Total", "$1,249.50")), {"total_cents": 124950}),
    "a letter that is no unit": (form(("Vitamin C", "60 mg")), {"vitamin_c": 60}),
    "a foreign invoice to the US": (
        ["Leeds LS1 4AB", "Austin, TX 78701", *form(("Invoice date", "03/04/2025")), "Terms of January 1, 2024"],
        {"invoice_date": "2025-04-03"},
    ),
    "an empty cell marked n/a": (form(("Limit", "n/a"), ("Result", "14.2")), {"limit": None, "result": 14.2}),
    "more decimals than are printed": (form(("Unit price", "3.33")), {"unit_price": 3.3333}),
}
VERIFIED = {
    "a time of twelve hours": (form(("Time", "7:48 PM")), {"time": "19:48"}),
    "times without minutes, or without an M": (
        form(("Arrival time", "3 PM"), ("Departure time", "6:45P")),
        {"arrival_time": "15:00", "departure_time": "18:45"},
    ),
    "a loss in brackets": (["Net income ($1,250)"], {"net_income": -1250}),
    "pounds as rounded kilograms": (form(("Weight", "220 lbs")), {"weight_kg": 99.8}),
    "a rate as basis points": (form(("Margin", "2.75%")), {"margin_bps": 275}),
    "debits and credits": (STATEMENT, entries()),
    "both ends of a range with units": (
        form(("Supply voltage", "4.2V to 36V")),
        {"supply_voltage_min_v": 4.2, "supply_voltage_max_v": 36},
    ),
    "a rate in brackets": ([{50: "Sales tax (8.25%)", 300: "41.25"}], {"tax_rate": 8.25}),
    "a letter's date": (
        [
            "9 January 2025",
            "",
            "Dear Ms Wren,",
            "We said that we would write to you, and hope to meet on 12 March 2025.",
        ],
        {"issue_date": "2025-01-09"},
    ),
    "a row of labels over their values": (
        table(("Buyer", "Carrier", "Delivery date"), ("Ada Finch", "Redline Freight", "23 May 2025")),
        {"carrier": "Redline Freight", "delivery_date": "2025-05-23"},
    ),
}
UNTRUSTED = {
    "a rate in brackets as negative": ([{50: "Sales tax (8.25%)", 300: "41.25"}], {"tax_rate": -8.25}),
    "the document's currency as its bank": (form(("Balance", "£12.50")), {"bank": "GBP"}),
    "a state's letters as a company's": (["Merchant", "Denver, CO 80204"], {"company": "Denver"}),
    "the start of a term as its end": (form(("TERM", "15 MAR 2025 TO 15 MAR 2026")), {"expiration_date": "2025-03-15"}),
    "a lone balance's side": (form(("Balance", "2,316.48 DR")), {"balance": 2316.48}),
    "a loss in brackets as a gain": (["Net income ($1,250)"], {"net_income": 1250}),
    "pounds as kilograms": (form(("Weight (lb)", "220")), {"weight_kg": 220}),
    "a falling range's first end as its least": (form(("Storage", "-20 to -80 °C")), {"storage_min": -20}),
    "sizes in another order": (form(("Size (W x H x D)", "60 x 180 x 45 cm")), {"width_cm": 180}),
    "another number under the title": (
        ["Invoice", *form(("Bill of lading no", "MU12345"))],
        {"invoice_number": "MU12345"},
    ),
    "a box as an order": (["P.O. Box 4471"], {"po_number": "4471"}),
    "a letter's date as the day that it names": (
        ["14 March 2025", "", "Dear Ms Wren,", "We are glad that you will join us on 1 May 2025 at our office."],
        {"effective_date": "2025-03-14"},
    ),
    "watts as millimetres": (form(("Width", "250 mW")), {"width_mm": 250}),
}


@pytest.fixture
def checked(tmp_path):
    def check(lines, data):
        (path := tmp_path / "a.pdf").write_bytes(pdf(lines))
        return verify(path, data, repair=True)

    return check


@pytest.mark.parametrize(("lines", "wrong", "right"), MENDED.values(), ids=MENDED)
def test_a_slip_is_mended(checked, lines, wrong, right):
    result = checked(lines, wrong)
    assert (result.data, result.flagged) == (right, [])


@pytest.mark.parametrize(("lines", "data"), LEFT.values(), ids=LEFT)
def test_with_a_doubt_the_value_is_neither_changed_nor_trusted(checked, lines, data):
    result = checked(lines, data)
    assert result.data == data and result.status not in ("verified", "repaired")


@pytest.mark.parametrize(("lines", "data"), RIGHT.values(), ids=RIGHT)
def test_a_right_extraction_is_neither_flagged_nor_changed(checked, lines, data):
    result = checked(lines, data)
    assert (result.data, result.flagged) == (data, [])


@pytest.mark.parametrize(("lines", "data"), VERIFIED.values(), ids=VERIFIED)
def test_a_spelling_is_verified(checked, lines, data):
    assert checked(lines, data).status == "verified"


@pytest.mark.parametrize(("lines", "data"), UNTRUSTED.values(), ids=UNTRUSTED)
def test_a_wrong_value_is_not_verified(checked, lines, data):
    assert checked(lines, data).status != "verified"


def test_a_nominal_size_is_flagged_where_the_field_asks_for_a_limit(tmp_path):
    document = pymupdf.open(stream=pdf(["A body of 6.4 mm is usual for this part, and it has three leads in all."]))
    for y, text in ((300, "6.6"), (310, "6.2")):
        document[0].insert_text((200, y), text, fontsize=9)
    document.save(path := tmp_path / "a.pdf")
    [flagged] = verify(path, {"max_length_mm": 6.4}, repair=True).flagged
    assert "midway between two limits" in flagged.reason and flagged.printed == "6.6"
    assert verify(path, {"max_length_mm": 6.6}).flagged == []


def test_a_period_that_one_row_lacks_is_flagged_and_so_is_an_invented_one(checked):
    names = ["revenue", "gross_profit", "operating_income", "income_tax", "net_income", "dividends"]
    figures = {name: [1311 - 187 * row + 23 * column for column in range(3)] for row, name in enumerate(names)}
    page = table(
        ("", "2025", "2024", "2023"),
        *((name.replace("_", " ").capitalize(), *(f"{each:,}" for each in row)) for name, row in figures.items()),
    )
    true = {
        name: [{"period": f"FY{2025 - at}", "value": value} for at, value in enumerate(row)]
        for name, row in figures.items()
    }
    assert checked(page, true).flagged == []
    assert [each.pointer for each in checked(page, true | {"revenue": true["revenue"][:2]}).flagged] == ["/revenue"]
    wrong = true | {"revenue": [*true["revenue"], {"period": "FY2022", "value": 90817}]}
    assert [each.pointer for each in checked(page, wrong).flagged] == ["/revenue/3/value"]

"""The standard line items of reports that have no extraction."""

import pymupdf
import pytest
from ingest.finance.layout_cases import CASES, STANDARD, build, expected_items, print_page, trusted_items
from support import make_project

TICKERS = {name: "".join(chr(65 + digit) for digit in divmod(at, 26)) + "X" for at, name in enumerate(CASES)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("items"), "finance")
    for name, ticker in TICKERS.items():
        document = pymupdf.open()
        print_page(document, build(name, 0)[0], f"{ticker.title()} Inc.")
        project.write(f"data/finance/pdfs/{ticker}/{ticker}_Annual_2024.pdf", document.tobytes())
    project.check()
    project.trusted = trusted_items(project)
    return project


def item(built, case, name):
    sql = "from finance.line_items where ticker = ? and item = ? order by period_end desc"
    return built.query(sql, TICKERS[case], name)[0]


def amounts(built, case):
    sql = f"select amounts from finance.wide_{case[:2]} where ticker = ? and fiscal_year = 2024"
    return built.column(sql, TICKERS[case])[0]


@pytest.mark.parametrize("name", CASES)
def test_a_layout_gives_its_items_and_no_others(built, name):
    assert built.trusted.get(TICKERS[name], {}) == expected_items(*build(name, 0))


def test_every_filing_has_every_item(built):
    found = built.column("select list(distinct item) from finance.line_items group by filing")
    assert [set(items) for items in found] == [STANDARD] * len(CASES)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("gross_profit", "No row of the profit and loss statement was found to be this item"),
        ("inventory", "No balance sheet was found in this filing"),
    ],
)
def test_an_item_that_was_not_found_says_so(built, name, reason):
    found = item(built, "pl: a lender's revenue before its provisions", name)
    assert (found["amount"], found["status"], found["reason"]) == (None, "unverified", reason)
    assert found["path"].endswith("_Annual_2024.pdf")


@pytest.mark.parametrize(
    ("case", "name", "reason"),
    [
        ("bs: property with no net total, and two classes of share", "property_equipment", "Accumulated depreciation"),
        ("bs: property with no net total, and two classes of share", "payables", "Its name is in doubt"),
        ("pl: earnings per share with a total, and costs of two kinds", "finance_cost", "net of interest income"),
        ("cf: depreciation with other things, and purchases net of sales", "capex", "net of sales"),
        ("cf: discontinued operations on a line of their own", "cfo", "leaves out discontinued operations"),
    ],
)
def test_a_guess_is_unverified_and_says_why(built, case, name, reason):
    found = item(built, case, name)
    assert (found["status"], found["amount"] is None) == ("unverified", False)
    assert reason in found["reason"]


def test_a_guess_does_not_reach_the_wide_views(built):
    assert "payables" not in amounts(built, "bs: property with no net total, and two classes of share")


def test_a_heading_ends_at_its_total(built):
    case = "bs: deferred taxes on both sides, after the current totals"
    assert {name for name in amounts(built, case) if "deferred" in name} == {
        "assets_deferred_income_taxes",
        "liabilities_deferred_income_taxes",
    }


def test_rows_of_different_sections_are_never_added(built):
    case = "pl: the same labels under sales and under their cost"
    sales, cost = (each.cells[0].value * 1000 for each in build(case, 0)[0].rows if each.label == "Products")
    found = {name: amount for name, amount in amounts(built, case).items() if "products" in name}
    assert found == {"net_sales_products": sales, "cost_sales_products": -cost}

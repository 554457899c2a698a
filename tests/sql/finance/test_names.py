"""The names of a statement that was read from a report and has no extraction."""

import pytest
from made_up_accounts import extraction_files
from report_pdf import pdf_files
from sql.finance.planting import Planted, annual

SCHEMA = {"CORPORATE": {"profit_loss": ["administrative_expenses", "income_tax", "turnover"]}}
EXTRACTED = {
    "OWN": {"distribution_costs": "freight", "administrative_expenses": "overheads"},
    "KEYS": {"revenue_net": "takings", "other_income": "net_sales"},
}


@pytest.fixture(scope="module")
def names(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("names"))
    for ticker, renamed in EXTRACTED.items():
        earlier = annual(ticker, "pl", fiscal_year=2021)
        for old, new in renamed.items():
            earlier["pl"][old].canonical = new
        planted.write(extraction_files(earlier))
    for ticker in [*EXTRACTED, "OTHER"]:
        planted.write(pdf_files(annual(ticker, "pl")))
    planted.write({"canonical_schema_fixed.json": SCHEMA})
    planted.project.check()
    facts = planted.query("select ticker, label, canonical from finance.facts where filing like '%2024'")
    return {(fact["ticker"], fact["label"]): fact["canonical"] for fact in facts}


def test_a_label_has_the_name_that_its_own_tickers_extractions_give_it(names):
    assert names["OWN", "Distribution costs"] == "freight"
    assert names["OTHER", "Distribution costs"] == "operating_expenses"


def test_the_schema_names_what_no_extraction_does(names):
    assert names["OWN", "Administrative expenses"] == "overheads"
    assert names["OTHER", "Administrative expenses"] == "administrative_expenses"
    assert "income_tax" in {name for (ticker, _), name in names.items() if ticker == "OTHER"}


def test_a_key_name_is_neither_taken_nor_given(names):
    assert (names["KEYS", "Revenue"], names["KEYS", "Other income"]) == ("revenue_net", "other_income")
    assert names["OTHER", "Revenue"] == "revenue_net"

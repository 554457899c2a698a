"""An extraction's names are held to its page, and the standard items come from the page whatever they are."""

import pytest
from sql.finance.planting import Planted, rows


def renamed(**names):
    def fault(table):
        lines = {old: table[old] for old in names}
        for old, new in names.items():
            lines[old].canonical = new

    return fault


def own_names(table):
    for at, line in enumerate(table.lines):
        line.canonical = f"Tag{at}"


EQUITY = rows(
    ("Cash", "cash", "A", 9100, 8300),
    ("Accounts and notes receivable", "receivables", "B", 2400, 2210),
    ("Total assets", "total_assets", "C=A+B", 11500, 10510),
    ("Total liabilities", "total_liabilities", "D", 5200, 5030),
    ("Common stock", "share_capital", "E", 410, 400),
    ("Retained earnings", "retained_earnings", "F", 7000, 6000),
    ("Common stock in treasury", "treasury", "G", -1110, -920),
    ("Total equity", "total_equity", "H=E+F+G", 6300, 5480),
    ("Total liabilities and equity", "total_equity_and_liabilities", "I=D+H", 11500, 10510),
)
GROUPED = rows(
    ("Revenue", "revenue_net", "A", 9100, 8300),
    ("Wages", "running_costs", "B", -2400, -2210),
    ("Rent", "running_costs", "C", -1150, -1051),
    ("Running costs", "all_costs", "D=B+C", -3550, -3261),
    ("Net profit", "net_profit", "E=A+D", 5550, 5039),
)
WRONG = {
    "SWAPPED": ("pl", renamed(taxation="finance_cost", finance_costs="taxation"), {"Taxation", "Finance costs"}),
    "SYNONYM": ("pl", renamed(taxation="levy", other_income="income_tax"), {"Other income"}),
    "EARLY": ("pl", renamed(profit_before_tax="net_profit", net_profit="result"), {"Profit before tax"}),
    "ADDED": ("pl", renamed(other_income="revenue_net"), {"Other income"}),
    "OWNSWAP": (
        "pl",
        renamed(distribution_costs="administrative_expenses", administrative_expenses="distribution_costs"),
        {"Distribution costs", "Administrative expenses"},
    ),
    "FLOWS": (
        "cf",
        renamed(cfi="cff", cff="cfi"),
        {"Net cash used in investing activities", "Net cash used in financing activities"},
    ),
}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("given"))
    planted.printed = {ticker: planted.plant(ticker, kind, fault) for ticker, (kind, fault, _) in WRONG.items()}
    planted.printed["OWN"] = planted.plant("OWN", "pl", own_names)
    planted.plant("NOPAGE", "pl", own_names, source=None)
    planted.plant("TREASURY", "bs", renamed(treasury="share_capital"), EQUITY)
    planted.plant("NEAR", "bs", None, EQUITY)
    planted.plant("GROUPED", "pl", None, GROUPED)
    planted.project.check()
    planted.flagged = planted.query("select distinct ticker, label from finance.facts where status = 'flagged'")
    planted.before = planted.query("from finance.line_items where ticker = 'SWAPPED' and item = 'taxation'")
    planted.messages = planted.project.column("select message from qc.findings where subject like '%SWAPPED%'")
    planted.project.run()
    return planted


def wide(planted, ticker, kind="pl"):
    return planted.query(f"from finance.wide_{kind} where ticker = ? and fiscal_year = 2024", ticker)[0]


@pytest.mark.parametrize("ticker", WRONG)
def test_a_name_that_the_page_contradicts_is_flagged_at_its_row_and_repaired(planted, ticker):
    kind, _, labels = WRONG[ticker]
    assert {cell["label"] for cell in planted.flagged if cell["ticker"] == ticker} == labels
    found = wide(planted, ticker, kind)
    assert found["status"] == "repaired"
    for name in {"pl": ("revenue_net", "taxation", "net_profit"), "cf": ("cfi", "cff")}[kind]:
        assert found[name] == planted.printed[ticker][kind][name].figures[0] * 1000


def test_the_finding_says_which_row_has_the_name(planted):
    wanted = '"Finance costs" is named taxation, but on page 2 taxation is "Taxation". Extract the statement again.'
    assert wanted in planted.messages


def test_the_items_of_a_flagged_statement_are_withheld(planted):
    assert [(item["status"], item["amount"]) for item in planted.before] == [("flagged", None)] * 2


def test_treasury_stock_is_not_share_capital(planted):
    assert {cell["label"] for cell in planted.flagged if cell["ticker"] == "TREASURY"} == {"Common stock in treasury"}
    assert wide(planted, "TREASURY", "bs")["amounts"]["share_capital"] == 410_000


def test_a_part_may_go_by_the_label_of_its_total(planted):
    assert planted.status("GROUPED") == "verified"


def test_names_of_its_own_stand_beside_the_standard_items(planted):
    found, profit = wide(planted, "OWN"), planted.printed["OWN"]["pl"]["net_profit"].figures[0] * 1000
    assert (found["status"], found["net_profit"], found["amounts"]["tag10"]) == ("verified", profit, profit)
    assert planted.fact("OWN", "tag10")["item"] == "net_profit"


def test_with_no_page_the_labels_and_formulas_give_the_items_untrusted(planted):
    found, printed = wide(planted, "NOPAGE"), planted.printed["OWN"]["pl"]
    assert [found["net_profit"], found["taxation"]] == [
        printed[n].figures[0] * 1000 for n in ("net_profit", "taxation")
    ]
    assert (planted.status("NOPAGE"), found["status"]) == ("consistent", "unverified")


def test_a_name_that_the_page_does_not_settle_is_unverified_everywhere(planted):
    assert (planted.status("NEAR"), planted.checks("NEAR", "warn")) == ("verified", {"name_unconfirmed"})
    cell = planted.fact("NEAR", "receivables")
    assert (cell["status"], cell["reason"].startswith("Its name is in doubt")) == ("unverified", True)
    sql = "select distinct status from finance.line_items where ticker = 'NEAR' and item = 'receivables'"
    assert [*planted.project.column(sql), wide(planted, "NEAR", "bs")["status"]] == ["unverified"] * 2

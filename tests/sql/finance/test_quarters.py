"""True quarters from cumulative figures."""

from decimal import Decimal

import pytest
from sql.finance.series_cases import CUMULATIVE, DIRECT, cash_flow, deliver, give_year_ends, profit, profit_rows, year
from support import make_project


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("quarters"), "finance")
    give_year_ends(project, WEEKS="09-30", FOUR="12-31")
    year(project, "CHAIN", [1000, 2100, 3300, 4600])
    year(project, "FOUR", [1000, 1100, 1200], DIRECT)
    year(project, "HALF", [1000, 2100])
    profit(project, "HALF", 3, {DIRECT[3]: 1200})
    year(project, "GAP", [1000, None, 3300])
    for ticker in ("FOUR", "HALF"):
        profit(project, ticker, 4, {CUMULATIVE[4]: 4600})

    profit(project, "COPY", 2, {CUMULATIVE[2]: 70})
    for ticker in ("COPY", "ALONE"):
        profit(project, ticker, 3, {CUMULATIVE[3]: 120, DIRECT[3]: 120})

    profit(project, "WEEKS", "quarterly_2022-12-31", {"3M Dec 2022": 1000, "3M Dec 2021": 900})
    profit(project, "WEEKS", "quarterly_2023-04-01", {"6M Apr 2023": 2100, "6M Apr 2022": 1850})
    profit(project, "WEEKS", "quarterly_2023-07-01", {"9M Jul 2023": 3300})
    profit(project, "JAN", "quarterly_2023-10-31", {"9M Oct 2023": 3300})
    profit(project, "JAN", "annual_2024", {"12M Jan 2024": 4600})

    profit(project, "OWN", 1, {DIRECT[1]: 1000})
    profit(project, "OWN", "quarterly_2024-03-31", {"3M Mar 2024": 1500, DIRECT[1]: 950})
    for ticker, nine_months in (("BASIS", 3000), ("SAME", 2700)):
        profit(project, ticker, "quarterly_2022-09-30", {"9M Sep 2022": 3000}, page=True)
        profit(project, ticker, "annual_2022", {"12M Dec 2022": 4000}, page=True)
        profit(project, ticker, 3, {CUMULATIVE[3]: 3300, "9M Sep 2022": nine_months}, page=True)
        profit(project, ticker, 4, {CUMULATIVE[4]: 4200, "12M Dec 2022": 3600}, page=True)

    profit(project, "WEAK", 1, {CUMULATIVE[1]: 1000}, page=True)
    profit(project, "WEAK", 2, {CUMULATIVE[2]: 2100})
    profit(project, "BAD", 1, {CUMULATIVE[1]: 1010}, page=profit_rows(1000))
    profit(project, "BAD", 2, {CUMULATIVE[2]: 2100}, page=True)
    profit(project, "UNITS", 1, {CUMULATIVE[1]: 1_000_000}, page=True)
    profit(project, "UNITS", 2, {CUMULATIVE[2]: 2100}, unit="millions", page=True)
    for quarter, revenue, eps in ((1, 1000, "1.25"), (2, 2100, "2.60")):
        extra = [("Basic earnings per share", "eps", "F", eps), ("Weighted average shares", "shares_basic", "G", 240)]
        profit(project, "EPS", quarter, {CUMULATIVE[quarter]: revenue}, extra)
    cash_flow(project, "CASH", 1, 100)
    cash_flow(project, "CASH", 2, 260)

    deliver(project, "TWICE", "quarterly_2023-03-31", [DIRECT[1]] * 2, profit_rows(1000, 900), page=True)
    (project.root / "data/finance/extracted_pl/TWICE_quarterly_2023-03-31_consolidated.md").unlink()

    year(project, "DRIFT", [1000])
    deliver(
        project,
        "DRIFT",
        "quarterly_2023-06-30",
        [CUMULATIVE[2]],
        [
            ("Turnover", "turnover", "A", 2100),
            ("Materials", "cost_of_sales", "B", -1000),
            ("Labour", "cost_of_sales", "C", -260),
            ("Profit for the period", "net_income", "D=A+B+C", 840),
        ],
    )
    project.check()
    return project


def quarters(project, ticker, canonical="revenue_net", columns="amount / 1000, method"):
    rows = project.query(
        f"select fiscal_year, quarter, {columns} from finance.quarters where ticker = ? and canonical = ?",
        ticker,
        canonical,
    )
    found = {values[:2]: values[2:] for values in (tuple(row.values()) for row in rows)}
    assert len(found) == len(rows)
    return found


def test_cumulative_periods_are_subtracted(built):
    assert quarters(built, "CHAIN") == {
        (2023, 1): (1000, "direct_3M"),
        (2023, 2): (1100, "6M-Q1"),
        (2023, 3): (1200, "9M-6M"),
        (2023, 4): (1300, "12M-9M"),
    }


@pytest.mark.parametrize("ticker", ["FOUR", "HALF"])
def test_with_no_nine_months_the_fourth_is_the_year_less_three_quarters(built, ticker):
    assert quarters(built, ticker)[2023, 4] == (1300, "12M-Q1-Q2-Q3")


def test_a_gap_is_not_filled(built):
    assert list(quarters(built, "GAP")) == [(2023, 1)]


def test_a_quarter_given_as_the_nine_months_is_derived_or_unknown(built):
    assert quarters(built, "COPY") == {(2023, 3): (50, "9M-6M")}
    assert quarters(built, "ALONE") == {}
    warned = built.column("select subject from qc.findings where check_name = 'finance_quarter_copied'")
    assert sorted(warned) == [f"finance/{t}_Quarterly_2023-09-30/consolidated/pl" for t in ("ALONE", "COPY")]


def test_periods_of_whole_weeks_belong_to_the_nearest_month_end(built):
    assert quarters(built, "WEEKS", columns="amount / 1000, period_end::varchar") == {
        (2022, 1): (900, "2021-12-31"),
        (2022, 2): (950, "2022-03-31"),
        (2023, 1): (1000, "2022-12-31"),
        (2023, 2): (1100, "2023-04-01"),
        (2023, 3): (1200, "2023-07-01"),
    }


def test_a_year_end_is_inferred_in_any_month(built):
    assert quarters(built, "JAN") == {(2024, 4): (1300, "12M-9M")}


def test_a_filings_own_column_beats_a_later_comparative(built):
    assert quarters(built, "OWN")[2023, 1] == (1000, "direct_3M")


def test_a_quarter_derived_across_a_restatement_is_unverified(built):
    found = quarters(built, "BASIS", columns="status, note")
    assert found[2023, 4] == ("unverified", "Derived across a restatement: its inputs are on different bases")
    assert found[2022, 4] == ("verified", None)


def test_inputs_that_were_both_restated_are_on_one_basis(built):
    assert quarters(built, "SAME", columns="status") == {(2022, 4): ("verified",), (2023, 4): ("verified",)}


def test_a_quarter_has_the_weakest_status_of_its_inputs(built):
    assert quarters(built, "WEAK", columns="status") == {(2023, 1): ("verified",), (2023, 2): ("consistent",)}


def test_a_flagged_statement_gives_no_quarter(built):
    assert quarters(built, "BAD") == {}


def test_a_page_that_heads_two_columns_alike_gives_no_quarter(built):
    assert built.column("select count(*) from finance.facts where ticker = 'TWICE'") == [10]
    assert quarters(built, "TWICE") == {}


def test_amounts_are_subtracted_whatever_their_units(built):
    assert quarters(built, "UNITS")[2023, 2] == (1_100_000, "6M-Q1")


def test_per_share_figures_and_share_counts_are_not_subtracted(built):
    assert quarters(built, "EPS", "eps", "amount") == {(2023, 1): (Decimal("1.25"),)}
    assert list(quarters(built, "EPS", "shares_basic")) == [(2023, 1)]


def test_cash_is_carried_and_only_flows_are_subtracted(built):
    rows = built.query("select canonical, amount from finance.quarters where ticker = 'CASH' and quarter = 2")
    assert {row["canonical"]: row["amount"] / 1000 for row in rows} == {
        "cfo": 160,
        "cfi": 0,
        "cff": 0,
        "net_cash_change": 160,
        "cash_start": 550,
        "cash_end": 710,
        "interest_paid": 7,
        "starting_profit": 151,
        "depreciation": 9,
    }


def test_synonyms_meet_and_a_name_with_other_rows_is_unverified(built):
    assert quarters(built, "DRIFT", columns="amount / 1000, status")[2023, 2] == (1100, "consistent")
    assert quarters(built, "DRIFT", "cost_of_revenue", "amount / 1000, status")[2023, 2] == (-660, "unverified")

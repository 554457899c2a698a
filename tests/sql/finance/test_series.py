"""The checks across filings, on planted faults, and one figure per name."""

import shutil

import pytest
from sql.finance.series_cases import (
    CUMULATIVE,
    DIRECT,
    cash_flow,
    deliver,
    give_year_ends,
    profit,
    profit_rows,
    year,
)
from support import make_project

Q1, Q2, Q3, YEAR = "Quarterly_2023-03-31", "Quarterly_2023-06-30", "Quarterly_2023-09-30", "Annual_2023"


def plant_sums(project):
    for ticker, total in (("SOUND", 46_001), ("SMALL", 46_200), ("SUM", 48_000), ("ALLOW", 48_000)):
        year(project, ticker, [10_000, 11_000, 12_000], DIRECT, page=True)
        profit(project, ticker, 4, {CUMULATIVE[4]: total, DIRECT[4]: 13_000})
    profit(project, "MIDDLE", 1, {DIRECT[1]: 12_000})
    profit(project, "MISREAD", 1, {DIRECT[1]: 12_000}, page=profit_rows(10_000))
    profit(project, "DIFFER", 1, {DIRECT[1]: 12_000}, page=True)
    for ticker in ("MIDDLE", "MISREAD", "DIFFER"):
        profit(project, ticker, 2, {CUMULATIVE[2]: 21_000, DIRECT[2]: 11_000}, page=True)
    for ticker in ("ORDER", "NOEXCUSE"):
        profit(project, ticker, 2, {CUMULATIVE[2]: 2100}, page=True)
        profit(project, ticker, 3, {CUMULATIVE[3]: 1900})
    year(project, "LOSS", [1000])
    rows = [*profit_rows(2100)[:3], ("Taxation", "taxation", "D", -800), ("Profit", "net_profit", "E=C+D", 40)]
    deliver(project, "LOSS", "quarterly_2023-06-30", [CUMULATIVE[2]], rows)
    entries = [
        {"ticker": "ALLOW", "fiscal_year": 2023, "consolidation": "consolidated", "reason": "A disposal"},
        {"ticker": "NOEXCUSE", "fiscal_year": 2023, "consolidation": "consolidated"},
        {"ticker": "SUM", "fiscal_year": 2022, "consolidation": "consolidated"},
        {"ticker": "SUM", "fiscal_year": 2023, "consolidation": "unconsolidated"},
    ]
    project.write("data/finance/step7_arithmetic_allowlist.json", {"allowlist": entries})
    project.write("data/finance/step7_arithmetic_allowlist_cf.json", {"allowlist": [{**entries[0], "ticker": "SUM"}]})


def plant_comparatives(project):
    for ticker, page in (("RESTATE", True), ("UNSURE", None)):
        profit(project, ticker, "annual_2022", {"12M Dec 2022": 4000}, page=page)
        profit(project, ticker, 4, {CUMULATIVE[4]: 4200, "12M Dec 2022": 3600}, page=page)
    for number, (figure, unit) in enumerate([(312, "thousands"), (314, "thousands"), ("0.3", "millions")]):
        columns = [f"12M Dec {2021 + n}" for n in range(number + 1)]
        rows = [(label, name, ref, *[figure] * len(columns)) for label, name, ref, _ in profit_rows(0)[::4]]
        deliver(
            project,
            "ROUND",
            f"annual_{2021 + number}",
            columns,
            [rows[0], (*rows[1][:2], "B", *rows[1][3:])],
            unit=unit,
        )


def plant_scales(project):
    year(project, "JUMP", [1000, 1_100_000, 1200], DIRECT)
    year(project, "BOOM", [1000, 1_100_000, 1200], DIRECT, page=True)
    year(project, "UNIT", [1000, 1100], DIRECT)
    profit(project, "UNIT", 3, {DIRECT[3]: 1_200_000}, unit="rupees")
    year(project, "PAIR", [1000], DIRECT)
    profit(project, "PAIR", 2, {DIRECT[2]: 1100}, unit="millions")
    cash_flow(project, "PAIR", 1, 100)
    cash_flow(project, "PAIR", 2, 260)
    year(project, "MIXED", [1000, 1100], DIRECT, page=True)
    profit(project, "MIXED", 3, {DIRECT[3]: 1_200_000}, unit="units", page=True)


def plant_coverage(project):
    year(project, "HOLE", [1000, None, 3300])
    year(project, "HALVES", [None, 2100, None, 4600])
    profit(project, "HALVES", "annual_2022", {"12M Dec 2022": 4000})
    profit(project, "HALVES", "annual_2021", {"12M Dec 2021": 3900})
    year(project, "NOCASH", [1000, 2100])
    cash_flow(project, "NOCASH", 1, 100)
    profit(project, "NAMED", 2, {"6M Jun 2022": 2100})
    year(project, "MOVED", [None, None, 3300, 4600])


NAMED = [
    ("Goods", "revenue_net", "A", 700),
    ("Services", "revenue_net", "B", 300),
    ("Revenue", "revenue_net", "C=A+B", 1000),
    ("Selling", "operating_expenses", "D", -200),
    ("Administration", "operating_expenses", "E", -200),
    ("Profit", "net_profit", "F=C+D+E", 600),
    ("Owners", "net_profit_parent", "G", 550),
    ("Minorities", "nci_income", "H", 50),
    ("Profit", "net_profit", "I=G+H", 600),
    ("Continuing, per share", "eps", "J", "1.50"),
    ("Discontinued, per share", "eps", "K", "0.25"),
    ("Basic earnings per share", "eps", "L", "1.75"),
    ("Interim dividend per share", "dividend_per_share", "M", "0.10"),
    ("Final dividend per share", "dividend_per_share", "N", "0.30"),
]
SIDES = [
    ("Cash", "cash", "A", 900),
    ("Deferred tax", "deferred_tax", "B", 100),
    ("Total assets", "total_assets", "C=A+B", 1000),
    ("Total equity", "total_equity", "D", 700),
    ("Loans", "loans", "E", 250),
    ("Deferred tax", "deferred_tax", "F", 50),
    ("Total equity and liabilities", "total_equity_and_liabilities", "G=D+E+F", 1000),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("series"), "finance")
    give_year_ends(project, MOVED="06-30")
    for plant in (plant_sums, plant_comparatives, plant_scales, plant_coverage):
        plant(project)
    deliver(project, "NAMES", "annual_2023", [CUMULATIVE[4]], NAMED)
    deliver(project, "SIDES", "annual_2023", ["31 Dec 2023"], SIDES, "bs")
    project.check()
    return project


EXPECTED = {
    "SOUND": set(),
    "SMALL": {(YEAR, "periods_differ", "warn")},
    "SUM": {(YEAR, "period_arithmetic", "error")},
    "ALLOW": {(YEAR, "period_arithmetic", "error")},
    "MIDDLE": {(Q1, "period_arithmetic", "error")},
    "MISREAD": set(),
    "DIFFER": {(Q2, "periods_differ", "warn")},
    "ORDER": {(Q3, "cumulative_order", "error")},
    "LOSS": set(),
    "RESTATE": {(YEAR, "restated", "warn")},
    "UNSURE": {(YEAR, "comparative_differs", "warn")},
    "JUMP": {(Q2, "scale_jump", "error")},
    "BOOM": {(Q2, "scale_jump_printed", "warn")},
    "UNIT": {(Q3, "unit_unusual", "error")},
    "PAIR": {(Q2, "unit_unusual", "error"), (Q2, "scale_jump", "error")},
    "MIXED": {(Q3, "units_mixed", "warn")},
    "HOLE": {(Q3, "filing_missing", "warn")},
    "HALVES": set(),
    "NOCASH": {(Q2, "statement_missing", "warn")},
    "NAMED": {(Q2, "period_misnamed", "error")},
    "MOVED": {(YEAR, "year_end_differs", "warn")},
    "SIDES": {(YEAR, "name_ambiguous", "warn")},
    "NAMES": {(YEAR, "name_ambiguous", "warn")},
}


def findings(project, ticker):
    return project.query(
        "select * from finance.subject_findings join finance.statements using (subject) where ticker = ?", ticker
    )


def statuses(project, ticker):
    rows = project.query("select filing, status from finance.statements where ticker = ?", ticker)
    return {row["filing"].removeprefix(f"{ticker}_"): row["status"] for row in rows}


@pytest.mark.parametrize("ticker", EXPECTED)
def test_each_case_has_exactly_its_findings(built, ticker):
    found = {
        (row["filing"].removeprefix(f"{ticker}_"), row["check_name"].removeprefix("finance_"), row["severity"])
        for row in findings(built, ticker)
    }
    assert found == EXPECTED[ticker]


def test_only_the_reading_that_its_page_does_not_confirm_is_flagged(built):
    assert statuses(built, "MIDDLE") == statuses(built, "MISREAD") == {Q1: "flagged", Q2: "verified"}
    assert statuses(built, "DIFFER") == {Q1: "verified", Q2: "verified"}


def test_an_allowlist_excuses_only_the_arithmetic_of_its_year_scope_and_statement(built):
    assert statuses(built, "ALLOW")[YEAR] == "accepted"
    assert {row["explanation"] for row in findings(built, "ALLOW")} == {"The allowlist excuses it: A disposal."}
    assert statuses(built, "SUM")[YEAR] == statuses(built, "NOEXCUSE")[Q3] == "flagged"


def test_a_restatement_keeps_both_figures(built):
    values = built.column(
        "select value from finance.facts where ticker = 'RESTATE' and canonical = 'revenue_net' "
        "and year(period_end) = 2022 and status = 'verified' order by filing"
    )
    assert values == [4000, 3600]
    assert set(statuses(built, "UNSURE").values()) == {"consistent"}


def test_312_and_314_thousand_conflict_and_a_rounded_million_fits_both(built):
    rows = [row for row in findings(built, "ROUND") if row["check_name"] == "finance_comparative_differs"]
    assert [(row["filing"], row["expected"], row["found"]) for row in rows] == [
        ("ROUND_Annual_2022", "312000", "314000")
    ]


def test_a_missing_filing_is_named(built):
    assert "Jun 2023" in findings(built, "HOLE")[0]["message"]


def test_a_name_has_one_figure(built):
    rows = built.query("select canonical, value from finance.figures where ticker = 'NAMES'")
    assert sorted((row["canonical"], row["value"]) for row in rows) == [
        ("eps", 1.75),
        ("nci_income", 50),
        ("net_profit", 600),
        ("net_profit_parent", 550),
        ("operating_expenses", -400),
        ("revenue_net", 1000),
    ]


def test_the_wide_view_has_one_row_per_period_from_its_own_filing(built):
    rows = built.query("select fiscal_year, revenue_net, net_profit from finance.wide_pl where ticker = 'RESTATE'")
    assert [tuple(row.values()) for row in rows] == [(2022, 4_000_000, 1_200_000), (2023, 4_200_000, 1_260_000)]


def test_a_banks_half_year_differs_from_its_first_quarter_as_filed(corpus, tmp_path):
    project = make_project(tmp_path, "finance")
    for path in (corpus / "finance/extracted_pl").glob("MEBL_*"):
        project.write(f"data/finance/extracted_pl/{path.name}", path.read_bytes())
    shutil.copytree(corpus / "finance/markdown_pages/MEBL", tmp_path / "data/finance/markdown_pages/MEBL")
    project.check()
    rows = project.query(
        "select severity, message from qc.findings where check_name = 'finance_periods_differ' and subject = ?",
        "finance/MEBL_Quarterly_2024-06-30/unconsolidated/pl",
    )
    assert [row["severity"] for row in rows] == ["warn", "warn"]
    assert all("3M Mar 2024 in MEBL_Quarterly_2024-03-31" in row["message"] for row in rows)
    assert {row["message"].partition("differ by ")[2][:11] for row in rows} == {"607,153,000", "309,648,000"}

"""Formulas, identities, formats and critical fields, with no page to tie to unless the report itself is wrong."""

import shutil

import pytest
from made_up_accounts import Line, ocr_files
from report_pdf import pdf_files
from sql.finance.planting import Planted, annual, change, rows, setting


def tens(total, part=10):
    parts = [(f"Part {ref}", f"part_{ref.lower()}", ref, part, 10) for ref in "ABC"]
    return rows(*parts, ("Profit", "net_profit", "D=A+B+C", total, 30))


def sheet(*lines):
    return rows(*[(name.replace("_", " "), name, ref, figure, figure) for name, ref, figure in lines])


def exchange(table):
    table.lines.insert(-1, Line("Exchange differences", "exchange", "X", [40, -15]))
    closing = table["cash_end"]
    closing.ref, closing.figures = "P", [closing.figures[0] + 40, closing.figures[1] - 15]


def unlinked(canonical, ref):
    """A wrong total with no formula, which only an identity can catch."""
    return lambda table: (setting(canonical, ref=ref)(table), change(canonical, 500)(table))


ASSETS = [("total_non_current_assets", "A", 700), ("total_current_assets", "B", 300)]
DEBTS = [("total_current_liabilities", "C", -200), ("total_non_current_liabilities", "D", -150)]
FORMATS = {
    "standard": [*ASSETS, *DEBTS, ("total_equity", "E", 650), ("total_equity_and_liabilities", "F=E-C-D", 1000)],
    "net_assets": [*ASSETS, *DEBTS, ("net_assets", "E=A+B+C+D", 650), ("total_equity", "F", 650)],
    "capital_employed": [*ASSETS, *DEBTS, ("capital_employed", "E=A+B+C", 800), ("total_equity", "F", 650)],
    "insurance": [
        *ASSETS,
        ("unearned_premium_reserve", "C", 250),
        ("other_creditors", "D", 100),
        ("total_equity", "E", 650),
        ("total_equity_and_liabilities", "F=C+D+E", 1000),
    ],
}
TEMPORARY = [("total_assets", "A", 1000), ("total_liabilities", "B", 300), ("total_equity", "D", 650)]
CASES = {
    "WITHIN": ("pl", tens(32), set()),
    "BEYOND": ("pl", tens(33), {"sum_fails"}),
    "DECIMALS": ("pl", tens("30.3", "10.0"), {"sum_fails"}),
    "NOPERCENT": ("pl", tens(3_000_003, 1_000_000), {"sum_fails"}),
    "HUGE": ("pl", tens(30, 9 * 10**17), {"sum_fails"}),
    "UNBALANCED": ("bs", change("payables", 900, add_up=True), {"identity_fails"}),
    "TEMPORARY": ("bs", sheet(*TEMPORARY, ("temporary_equity", "C", 50)), set()),
    "NOTEMPORARY": ("bs", sheet(*TEMPORARY), {"identity_fails"}),
    "NETASSETS": ("bs", sheet(*FORMATS["net_assets"][:-1], ("total_equity", "F", 600)), {"identity_fails"}),
    "EXCHANGE": ("cf", exchange, set()),
    "ROLL": ("cf", unlinked("cash_end", "P"), {"identity_fails"}),
    "FLOWS": ("cf", lambda t: (unlinked("net_cash_change", "N")(t), t.add_up()), {"identity_fails"}),
    "NOPROFIT": ("pl", setting("net_profit", label="Other comprehensive", canonical="result"), {"critical_missing"}),
    "SYNONYM": ("pl", setting("net_profit", canonical="net_income"), set()),
    "OWNNAME": ("pl", setting("net_profit", canonical="result"), set()),
    "NOCFO": ("cf", setting("cfo", label="Flow", canonical="flow"), {"critical_missing"}),
    "LOOP": ("pl", setting("gross_profit", ref="C=A+C"), {"unreadable"}),
    "NOROW": ("pl", setting("gross_profit", ref="C=A+ZZ"), {"unreadable"}),
    "GARBLED": ("pl", setting("other_income", figures=["1O4x", "2O4x"]), {"unreadable"}),
    "HEADING": ("pl", lambda table: setattr(table.columns[0], "heading", "This year"), {"unreadable"}),
}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("sums"))
    for ticker, (kind, fault, _) in CASES.items():
        planted.plant(ticker, kind, fault, source=None)
    for name, lines in FORMATS.items():
        planted.plant(name.upper(), "bs", sheet(*lines), source=None)
    planted.plant("PART", "pl", change("cost_of_revenue", 70), source=None)
    planted.plant("EXCUSED", "bs", change("payables", 900, add_up=True), source=None)
    planted.plant("NOTEXCUSED", "bs", change("payables", 900), source=None)
    entries = [
        {"ticker": t, "period": "2024-06-30", "consolidation": "consolidated"} for t in ("EXCUSED", "NOTEXCUSED")
    ]
    planted.write({"step7_arithmetic_allowlist_bs.json": {"allowlist": entries}})

    misprint = change("payables", 900)
    planted.plant("MISPRINT", "bs", printing=misprint)
    planted.plant("OCRONLY", "bs", printing=misprint, source=ocr_files)
    planted.plant("MISREADTOO", "bs", change("inventories", 1), misprint)
    planted.plant("MENDED", "bs", change("payables", -900), misprint)
    planted.plant("BADFORMULA", "pl", setting("operating_profit", ref="G=C+D+E"))
    alone = annual("READONCE", "bs")
    misprint(alone["bs"])
    planted.write(pdf_files(alone))
    planted.project.check()
    return planted


@pytest.mark.parametrize("ticker", CASES)
def test_each_check_finds_what_was_planted_and_no_more(planted, ticker):
    assert planted.checks(ticker) == CASES[ticker][2]
    assert not planted.cells(ticker, "verified", "repaired", "accepted")


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_passes_and_gives_its_three_totals(planted, name):
    sql = """select distinct format, total_assets, total_liabilities, total_equity
        from finance.bs_formats join finance.readings on table_id = reading_id where ticker = ?"""
    assert [tuple(row.values()) for row in planted.query(sql, name.upper())] == [(name, 1000, 350, 650)]
    assert planted.status(name.upper()) == "consistent"


def test_with_no_page_a_failing_sum_flags_the_cells_that_no_other_sum_clears(planted):
    assert planted.cells("PART", "flagged") == {("revenue_net", 1), ("cost_of_revenue", 1)}


def test_a_heading_that_cannot_be_read_flags_only_its_column(planted):
    assert {column for _, column in planted.cells("HEADING", "flagged")} == {1}


def test_the_allowlist_excuses_the_identity_but_no_formula(planted):
    assert (planted.status("EXCUSED"), planted.status("NOTEXCUSED")) == ("accepted", "flagged")
    assert not planted.cells("EXCUSED", "verified", "accepted")


def test_a_misprint_is_accepted_with_its_page_and_gap(planted):
    (finding,) = planted.findings("MISPRINT")
    assert planted.status("MISPRINT") == "accepted"
    assert finding["explanation"] == "The report itself does not add up: page 2 is out by 900."
    assert ("payables", 1) in planted.cells("MISPRINT", "accepted")
    assert ("payables", 2) in planted.cells("MISPRINT", "verified")


@pytest.mark.parametrize("ticker", ["OCRONLY", "MISREADTOO", "READONCE", "BADFORMULA"])
def test_a_failing_sum_is_not_the_reports_error_without_two_readings_that_agree(planted, ticker):
    assert (planted.status(ticker), planted.checks(ticker)) == ("flagged", {"sum_fails"})


def test_a_page_that_does_not_add_up_neither_confirms_nor_refutes(planted):
    assert (planted.status("MENDED"), planted.checks("MENDED", "warn")) == ("consistent", {"source_unproven"})


def test_a_real_report_that_does_not_add_up(corpus, project):
    for path in corpus.glob("finance/**/FCCL_?uarterly_2023-09-30*"):
        target = project.root / "data" / path.relative_to(corpus)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    project.check()
    sql = """select statement, status, explanation from finance.statements join qc.findings using (subject)
        where severity = 'error' order by statement"""
    assert [tuple(row.values()) for row in project.query(sql)] == [
        ("bs", "accepted", "The report itself does not add up: page 11 is out by 100,000."),
        ("cf", "accepted", "The report itself does not add up: page 15 is out by 800,000."),
    ]

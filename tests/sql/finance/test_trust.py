"""Ways in which a wrong value could pass for a trusted one. Each case is a ticker."""

import json
from dataclasses import replace
from datetime import date

import pytest
from made_up_accounts import Line, extraction_files, filings, ocr_files
from report_pdf import pdf_files
from sql.finance.planting import Planted, annual, both, setting
from sql.finance.series_cases import table

TRUSTED = ("verified", "repaired", "accepted")


def add(*lines):
    """A change that appends rows: label, canonical, ref, figures. With no figures, a total adds up."""

    def append(statement):
        for label, canonical, ref, *figures in lines:
            statement.lines.append(Line(label, canonical, ref, figures))
            if not figures:
                statement.add_up()

    return append


def build_on_a_wrong_total(statement):
    add(("Operating expenses", "opex", "Y=D+E", -7, -9))(statement)
    add(("All costs", "costs", "Z=Y+B", *(a + b for a, b in zip((-7, -9), statement.lines[1].figures, strict=True))))(
        statement
    )


def build_on_an_unreadable_part(statement):
    statement["other_income"].figures[0] = "n.m."
    add(("All income", "income", "Z=A+F", 777_777, statement.lines[0].figures[1] + statement.lines[5].figures[1]))(
        statement
    )


def no_other_income(statement):
    statement["other_income"].figures[0] = None
    statement.add_up()


def attribute(statement):
    minorities = [1_234, 1_111]
    owners = [whole - part for whole, part in zip(statement["net_profit"].figures, minorities, strict=True)]
    statement.lines[-1:-1] = [
        Line("Owners of the parent", "net_profit_parent", "M", owners, section="Attributable to:"),
        Line("Non-controlling interests", "nci_income", "N", minorities),
    ]


def turn_minorities(ref):
    def fault(statement):
        statement["nci_income"].figures = [-1_234, -1_111]
        statement["net_profit_parent"].ref = ref

    return fault


def misname(statement):
    statement["net_profit"].canonical, statement["operating_profit"].canonical = "result", "net_profit"


def repeat_a_column(statement):
    add(("Operating expenses", "opex", "Z=D+E"))(statement)
    statement.columns.append(statement.columns[0])
    for line in statement.lines:
        line.figures.append(line.figures[0])


def plant_outflows_printed_positive(planted):
    """The first quarter's extraction keeps the printed sign, and the half year's does not."""
    for filing, sign in zip(filings("TURNED"), (-1, 1), strict=False):
        filing.tables = [filing["cf"]]
        printed = filing.copy()
        for cash, factor in ((printed["cf"], -1), (filing["cf"], sign)):
            cash["tax_paid"].label = "Less: tax paid"
            cash["tax_paid"].figures = [factor * figure for figure in cash["tax_paid"].figures]
            cash["cfo"].ref = "G=A+B+C+D+E" + ("+F" if factor > 0 else "-F")
        planted.write(pdf_files(printed) | extraction_files(filing))


def plant_second_page(planted, ticker, text):
    """OCR text whose P&L stops short of its earnings per share, and a page after it."""
    [path] = ocr_files(printed := annual(ticker, "pl"))
    del printed["pl"].lines[-1]
    planted.write(ocr_files(printed) | {path.replace("page_002", "page_003"): text})
    return printed


def continuation(length, caption="(In thousands of US dollars)"):
    head = ["", f"{length} ended 30 June 2024", f"{length} ended 30 June 2023"]
    rows = [["Currency translation", "7,100", "6,200"], ["Hedges", "1,300", "1,400"], ["Total", "8,400", "7,600"]]
    return f"# Consolidated Income Statement (continued)\n\n{caption}\n\n{table(head, rows)}"


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("trust"))
    planted.plant("BUILT", "pl", build_on_a_wrong_total)
    planted.plant("UNREADABLE", "pl", build_on_an_unreadable_part, no_other_income)
    planted.plant("ZERO", "pl", add(("Dividend per share", "dividend_per_share", "Z", 0, 0)))
    planted.plant("CENTS", "pl", setting("eps", label="Basic earnings per share (cents)"))
    planted.plant("MINORITY", "pl", turn_minorities("M"), attribute)
    planted.plant("DEDUCTED", "pl", turn_minorities("M=K+N"), attribute)
    planted.plant("FORMULA", "pl", setting("other_income", ref="F=D+E"))
    planted.plant("MISNAMED", "pl", misname)
    planted.plant("ADDED", "pl", setting("other_income", canonical="revenue_net"))
    planted.plant("JULY", "pl", year_end_month=7)
    early = filings("EARLY")[0]
    planted.write(pdf_files(replace(early, period_key="quarterly_2023-09-01")))
    planted.plant("OWNER", "pl", company="Owner Limited")
    planted.plant("STRAY", "pl", company="Owner Limited")
    planted.write(ocr_files(annual("OCR", "pl")))
    plant_outflows_printed_positive(planted)
    plant_second_page(planted, "SAME", continuation("Year"))
    plant_second_page(planted, "SHORTER", continuation("Three months"))
    plant_second_page(planted, "SCALED", continuation("Year", "(In millions of US dollars)"))
    plant_second_page(planted, "DAMAGED", continuation("Year") + "\nLost 1,234 5,678\n")
    companies = [{"Symbol": name, "Company Name": f"{name.title()} Limited"} for name in ("OWNER", "STRAY")]
    planted.write({"tickers100.json": [*companies, {"Symbol": "JULY", "fiscal_period": "06-30"}]})
    planted.project.check()
    return planted


def published(planted, ticker, view="wide_pl"):
    return planted.query(f"from finance.{view} where ticker = ? order by period_end desc", ticker)[0]


def exported(planted, ticker):
    path = planted.project.root / f"warehouse/exports/finance/json_pl/{ticker}.json"
    return json.loads(path.read_text())["periods"][-1]


def test_no_cell_of_another_companys_report_is_trusted(planted):
    assert planted.status("STRAY") == "flagged"
    assert not planted.cells("STRAY", *TRUSTED)


@pytest.mark.parametrize(("ticker", "name"), [("BUILT", "costs"), ("UNREADABLE", "income")])
def test_an_unprinted_total_is_no_better_than_its_parts(planted, ticker, name):
    assert planted.fact(ticker, name)["status"] == "unverified"
    assert planted.fact(ticker, "revenue_net")["status"] == "verified"


def test_a_zero_that_the_page_does_not_print_is_not_trusted(planted):
    assert planted.cells("ZERO", "unverified") == both("dividend_per_share")


def test_a_rows_own_scale_needs_the_page_too(planted):
    assert planted.cells("CENTS", "unverified") == both("eps")


def test_the_minorities_share_turns_its_sign_only_in_a_sum_that_shows_why(planted):
    assert planted.cells("MINORITY", "flagged") == both("nci_income")
    assert planted.status("DEDUCTED") == "verified"


def test_a_wrong_formula_is_not_the_reports_error(planted):
    assert planted.status("FORMULA") == "flagged"
    assert planted.project.column("select action from qc.triage where subject like '%/FORMULA_%'") == ["reextract"]


@pytest.mark.parametrize("ticker", ["MISNAMED", "ADDED"])
def test_a_key_figure_that_the_page_gives_otherwise_is_withheld(planted, ticker):
    assert (planted.status(ticker), planted.checks(ticker)) == ("flagged", {"name_differs"})
    assert planted.query("from finance.wide_pl where ticker = ?", ticker) == []


def test_an_export_names_the_unconfirmed_figures_of_a_trusted_statement(planted):
    period = exported(planted, "OCR")
    assert (period["source_qc_status"], period["unconfirmed"]) == ("verified", ["eps"])
    assert "unconfirmed" not in exported(planted, "OWNER")


@pytest.mark.parametrize(("ticker", "day"), [("JULY", date(2024, 7, 31)), ("EARLY", date(2023, 9, 30))])
def test_a_printed_day_is_never_moved(planted, ticker, day):
    assert published(planted, ticker)["period_end"] == day


def test_a_year_end_that_is_given_a_month_early_is_reported(planted):
    sql = "select check_name from qc.findings where subject like '%/JULY_%'"
    assert planted.project.column(sql) == ["finance_year_end_differs"]


def test_figures_with_opposite_conventions_give_no_trusted_quarter(planted):
    assert planted.status("TURNED") == "verified verified"
    sql = "select canonical, status from finance.quarters where ticker = 'TURNED' and method = '6M-Q1'"
    assert {row["canonical"] for row in planted.query(sql) if row["status"] not in TRUSTED} == {"tax_paid"}


@pytest.mark.parametrize(("ticker", "count"), [("SAME", 2), ("SHORTER", 0), ("SCALED", 0), ("DAMAGED", 0)])
def test_a_page_continues_a_statement_only_in_its_periods_and_unit(planted, ticker, count):
    sql = "select status from finance.facts where ticker = ? and label = 'Hedges'"
    assert sum(status in TRUSTED for status in planted.project.column(sql, ticker)) == count


def test_a_repair_does_not_add_up_a_column_that_was_delivered_twice(tmp_path):
    planted = Planted(tmp_path)
    planted.plant("REPEATED", "pl", repeat_a_column)
    planted.project.run()
    assert planted.status("REPEATED") == "repaired"
    cells = planted.project.column("select (row_number, column_number) from finance.facts")
    assert len(cells) == len(set(cells))

"""Each figure is tied to its row and its column on the page, and the very cell is named."""

from datetime import date

import pymupdf
import pytest
from made_up_accounts import Line, extraction_files, ocr_files
from report_pdf import pdf_files
from sql.finance.planting import Planted, annual, both, change, setting

EXPENSES = both("distribution_costs") | both("administrative_expenses")
PL = [line.canonical for line in annual("ANY", "pl")["pl"].lines]
MONEY = {cell for name in PL if name != "eps" for cell in both(name)}


def swap_rows(table):
    first, second = table["distribution_costs"], table["administrative_expenses"]
    first.figures, second.figures = second.figures, first.figures


def swap_columns(table):
    for line in table.lines:
        line.figures.reverse()


def reword(table):
    names = ["Net sales", "COGS", "Margin", "Selling", "Overheads", "Sundry", "EBIT", "Interest", "PBT", "Tax", "PAT"]
    for line, name in zip(table.lines, names, strict=False):
        line.label = name


def reword_and(fault):
    return lambda table: (reword(table), fault(table))


def reorder(table):
    table.lines[3], table.lines[4] = table.lines[4], table.lines[3]
    swap_columns(table)
    table.columns.reverse()


def drop(table):
    table.lines.remove(table["other_income"])
    table["operating_profit"].ref = "G=C+D+E"
    table.add_up()


def derive(table):
    table.lines.append(Line("Operating expenses", "total_operating_expenses", "Z=D+E", []))
    table.add_up()


def derive_without_a_part(table):
    derive(table)
    table.lines.remove(table["administrative_expenses"])
    table["operating_profit"].ref = "G"
    table["total_operating_expenses"].ref = "Z=D"
    table.add_up()


def misdate(table):
    table.columns[1].end = date(2021, 6, 30)


def halve(table):
    table.columns[0].months = 6


def costs_positive(table):
    for name in ("cost_of_revenue", "distribution_costs", "administrative_expenses", "finance_costs", "taxation"):
        table[name].figures = [abs(figure) for figure in table[name].figures]


def drop_column(table):
    del table.columns[1]
    for line in table.lines:
        del line.figures[1]


def misname(table):
    table["net_profit"].canonical, table["operating_profit"].canonical = "result", "net_profit"


def slip_labels(table):
    first, second = table["distribution_costs"], table["administrative_expenses"]
    first.label, second.label = second.label, first.label


TOTALS = {(name, 1) for name in ("operating_profit", "profit_before_tax", "net_profit")}
FAULTS = {
    "DIGIT": (change("other_income", 70), {"figure_differs", "sum_fails"}, {("other_income", 1)}),
    "ROUNDING": (change("other_income", 1), {"figure_differs"}, {("other_income", 1)}),
    "EPS": (change("eps", 1), {"figure_differs"}, {("eps", 1)}),
    "BLANK": (setting("eps", figures=[None, None]), {"figure_differs"}, both("eps")),
    "RECOMPUTED": (change("other_income", 70, add_up=True), {"figure_differs"}, {("other_income", 1), *TOTALS}),
    "ROWS": (swap_rows, {"figure_differs"}, EXPENSES),
    "REWORDEDROWS": (reword_and(swap_rows), {"figure_differs"}, EXPENSES),
    "REWORDEDDIGIT": (reword_and(change("taxation", 9)), {"figure_differs", "sum_fails"}, {("taxation", 1)}),
    "COLUMNS": (swap_columns, {"column_differs"}, MONEY | both("eps")),
    "YEAR": (misdate, {"column_differs"}, {(name, 2) for name in PL}),
    "LENGTH": (halve, {"column_differs"}, {(name, 1) for name in PL}),
    "DROPPED": (drop, {"row_missing", "figure_differs"}, {cell for name, _ in TOTALS for cell in both(name)}),
    "SHORT": (lambda table: setattr(table, "lines", table.lines[:7]), {"row_missing"}, set()),
    "INVENTED": (lambda t: t.lines.append(Line("EBITDA", "ebitda", "Z", [911, 822])), {"row_invented"}, both("ebitda")),
    "UNIT": (setting(unit_type="millions"), {"unit_differs"}, MONEY),
    "NOUNIT": (setting(unit_type="bushels"), {"unit_doubtful"}, MONEY),
}
HARMLESS = {"SOUND": None, "REWORDED": reword, "REORDERED": reorder, "DERIVED": derive, "NARROW": drop_column}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("ties"))
    for ticker, (fault, *_) in FAULTS.items():
        planted.plant(ticker, "pl", fault)
    for ticker, fault in HARMLESS.items():
        planted.plant(ticker, "pl", fault)
    planted.plant("DERIVEDDIGIT", "pl", lambda table: (derive(table), change("distribution_costs", 70)(table)))
    planted.plant("DERIVEDSHORT", "pl", derive_without_a_part)
    planted.plant("MISNAMED", "pl", misname)
    planted.plant("OCR", "pl", swap_rows, source=ocr_files)
    planted.plant("SLIPPED", "pl", slip_labels, source=ocr_files)

    positive = annual("POSITIVE", "pl")
    planted.write(extraction_files(positive))
    costs_positive(positive["pl"])
    planted.write(pdf_files(positive))

    scopes = annual("SCOPE", "pl", scopes=("consolidated", "unconsolidated"))
    planted.write(pdf_files(scopes))
    scopes["pl"].lines = scopes.table("pl", "unconsolidated").lines
    planted.write(extraction_files(scopes))

    misread = planted.plant("OUTRANKED", "pl", change("other_income", 70, add_up=True))
    change("other_income", 70, add_up=True)(misread["pl"])
    planted.write(ocr_files(misread))

    for ticker, unit_type in [("AGREED", "thousands"), ("DISPUTED", "millions"), ("ALONE", "thousands")]:
        planted.plant(ticker, "pl", setting(unit_type=unit_type), setting(caption=""))
        if ticker != "ALONE":
            planted.plant(ticker, "bs", fiscal_year=2023)
    planted.project.check()
    return planted


@pytest.mark.parametrize("ticker", FAULTS)
def test_a_fault_is_flagged_at_its_cells_and_the_others_stay_verified(planted, ticker):
    _, checks, cells = FAULTS[ticker]
    assert (planted.status(ticker), planted.checks(ticker)) == ("flagged", checks)
    assert planted.cells(ticker, "flagged") == cells
    assert not planted.cells(ticker, "consistent", "unverified")


@pytest.mark.parametrize("ticker", [*HARMLESS, "POSITIVE"])
def test_a_faithful_extraction_is_verified_however_it_is_worded(planted, ticker):
    assert planted.status(ticker) == "verified"
    assert not planted.cells(ticker, "flagged", "consistent", "unverified")


def test_a_finding_points_at_the_figure_and_at_the_line_of_the_extraction(planted):
    (finding,) = planted.query("select * from qc.domain_findings where subject like '%/EPS_%' and severity = 'error'")
    with pymupdf.open(planted.project.root / finding["source_path"]) as report:
        assert report[finding["page"] - 1].get_textbox(finding["box"]).strip() == "5.00"
    assert (finding["expected"], finding["found"]) == ("5", "6")
    lines = (planted.project.root / finding["path"]).read_text().splitlines()
    assert lines[finding["line"] - 1].startswith("| Basic earnings per share")


def test_a_period_that_is_left_out_is_a_warning(planted):
    assert planted.checks("NARROW", "warn") == {"part_omitted"}
    assert not planted.checks("SOUND", "warn")


def test_a_derived_total_is_not_trusted_while_its_table_differs_from_the_page(planted):
    assert planted.cells("DERIVEDDIGIT", "flagged") == {("distribution_costs", 1)}
    for ticker in ("DERIVEDDIGIT", "DERIVEDSHORT"):
        assert planted.cells(ticker, "unverified") == both("total_operating_expenses")


def test_a_key_name_on_another_row_is_an_error(planted):
    assert planted.checks("MISNAMED") == {"name_differs"}


def test_the_other_scope_flags_every_cell_with_one_finding(planted):
    assert planted.status("SCOPE") == "flagged verified"
    assert [finding["check_name"] for finding in planted.findings("SCOPE")] == ["finance_scope_wrong"]
    assert planted.cells("SCOPE", "flagged") >= MONEY


def test_ocr_text_is_a_source_but_the_pdf_outranks_it(planted):
    assert planted.cells("OCR", "flagged") == EXPENSES
    assert planted.cells("OUTRANKED", "flagged") == {("other_income", 1), *TOTALS}


def test_ocr_text_cannot_say_whose_labels_slipped(planted):
    assert (planted.status("SLIPPED"), planted.checks("SLIPPED", "warn")) == ("consistent", {"source_unproven"})


def test_with_no_caption_the_tickers_other_statements_decide_the_unit(planted):
    assert planted.status("AGREED") == "verified verified"
    assert planted.checks("DISPUTED") == {"unit_doubtful"}
    assert planted.status("ALONE") == "consistent"


def test_source_match_is_the_share_of_figures_on_the_listed_pages(planted):
    sql = "select ticker, source_match from finance.source_matches join finance.readings using (reading_id)"
    shares = {row["ticker"]: row["source_match"] for row in planted.query(sql)}
    assert (shares["ROWS"], shares["DIGIT"]) == (1, pytest.approx(23 / 24))

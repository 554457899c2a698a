"""Small cases, each a kind of fault that extraction tools are known for."""

from decimal import Decimal

import pymupdf
import pytest
from made_up_accounts import extraction_files, ocr_files
from report_pdf import pdf_files
from sql.finance.planting import Planted, annual, rows, setting


def profit(revenue=412, tax=-35, exchange=-8):
    return rows(
        ("Revenue", "revenue_net", "A", revenue, 300),
        ("Tax", "taxation", "B", tax, -20),
        ("FX", "exchange", "C", exchange, -5),
        ("Profit for the year", "net_profit", "D=A+B+C", 369, 275),
    )


PER_SHARE = rows(
    ("Revenue", "revenue_net", "A", 800, 700),
    ("Expenses", "expenses", "B", -300, -260),
    ("Profit for the year", "net_profit", "C=A+B", 500, 440),
    ("Basic earnings per share", "eps", "D", "1.25", "1.10"),
)
TWO_PAGES = rows(
    ("Cash", "cash", "A", 40),
    ("Stock", "stock", "B", 25),
    ("Debtors", "debtors", "C", 35),
    ("Total assets", "total_assets", "D=A+B+C", 100),
    ("Share capital", "share_capital", "E", 55),
    ("Reserves", "reserves", "F", 15),
    ("Total equity", "total_equity", "G=E+F", 70),
    ("Creditors", "payables", "H", 30),
    ("Total equity and liabilities", "total_equity_and_liabilities", "I=G+H", 100),
)


CAFE = rows(
    ("Café 売上", "revenue_net", "A", 1250, 1100),
    ("Cost of sales", "cost_of_revenue", "B", -700, -640),
    ("Gross profit", "gross_profit", "C=A+B", 550, 460),
    ("Tax", "taxation", "D", -35, -20),
    ("Profit for the year", "net_profit", "E=C+D", 515, 440),
)


def with_kanji(filing):
    """The report, with the part of its first label that Helvetica lacks set in a Japanese font."""
    filing = filing.copy()
    filing["pl"]["revenue_net"].label = "Café"
    ((path, content),) = pdf_files(filing).items()
    with pymupdf.open(stream=content) as report:
        page = report[1]
        (box,) = page.search_for("Café")
        page.insert_text((box.x1 + 3, box.y1 - 2.7), "売上", fontname="japan", fontsize=9)
        return {path: report.tobytes()}


def split_ocr(filing):
    """The table's OCR text, with its rows from Debtors on a second page that has no title and no headings."""
    ((path, text),) = ocr_files(filing).items()
    head, mark, tail = text.partition(b"| Debtors")
    return {path: head, path.replace("002", "003"): mark + tail}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("cases"))
    planted.plant("EXAMPLE", "pl", profit(revenue=777), profit())
    planted.plant("SIGNS", "pl", profit(tax=35, exchange=8), profit(exchange="\N{MINUS SIGN}8"), source=ocr_files)
    planted.plant("ACCENTS", "pl", printing=CAFE, source=with_kanji)
    misprinted = annual("ONEDATE", "bs")
    misprinted["bs"].columns[1] = misprinted["bs"].columns[0]
    planted.write(pdf_files(misprinted))
    planted.plant("MILLIONS", "pl", setting(unit_type="units"), setting(caption="(In millions of US dollars)"))
    planted.plant("PERSHARE", "pl", printing=PER_SHARE)
    for ticker, source in [("TWOPAGES", pdf_files), ("TWOOCR", split_ocr)]:
        filing = annual(ticker, "bs")
        TWO_PAGES(filing["bs"])
        del filing["bs"].columns[1:]
        filing["bs"].break_before = "debtors"
        planted.write(extraction_files(filing) | source(filing))
    planted.project.check()
    return planted


def test_a_figure_that_is_not_on_the_page_is_not_used(planted):
    fact = planted.fact("EXAMPLE", "revenue_net")
    assert (fact["status"], fact["value"], fact["source_value"]) == ("flagged", 777, 412)


def test_brackets_and_a_minus_sign_that_were_lost_are_two_sign_errors(planted):
    assert planted.cells("SIGNS", "flagged") == {("taxation", 1), ("exchange", 1)}
    assert sum("the sign is wrong" in finding["message"] for finding in planted.findings("SIGNS")) == 2


def test_the_evidence_marks_exactly_the_figure(planted):
    fact = planted.fact("ACCENTS", "revenue_net")
    with pymupdf.open(planted.project.root / "data/finance/pdfs/ACCENTS/ACCENTS_Annual_2024.pdf") as report:
        assert report[fact["page"] - 1].get_textbox(fact["box"]).strip() == "1,250"
        assert "売上" in report[fact["page"] - 1].get_text()
    assert (fact["label"], fact["status"]) == ("Café 売上", "verified")


def test_two_columns_with_one_date_are_unverified_though_they_add_up(planted):
    facts = planted.query("select status, reason from finance.facts where ticker = 'ONEDATE'")
    assert {fact["status"] for fact in facts} == {"unverified"}
    assert all("heading is in doubt" in fact["reason"] and "same period" in fact["reason"] for fact in facts)


@pytest.mark.parametrize("ticker", ["TWOPAGES", "TWOOCR"])
def test_a_table_over_two_pages_ties_and_each_cell_cites_its_own(planted, ticker):
    assert planted.status(ticker) == "verified"
    assert [planted.fact(ticker, name)["page"] for name in ("cash", "stock", "debtors", "total_assets")] == [2, 2, 3, 3]


def test_a_wrong_unit_is_flagged_though_the_sums_hold(planted):
    assert (planted.status("MILLIONS"), planted.checks("MILLIONS")) == ("flagged", {"unit_differs"})
    assert planted.project.column("select action from qc.triage where subject like '%/MILLIONS_%'") == ["flag_review"]


def test_a_per_share_figure_is_not_scaled_as_money(planted):
    amounts = [planted.fact("PERSHARE", name)["amount"] for name in ("net_profit", "eps")]
    assert (amounts, planted.status("PERSHARE")) == ([500_000, Decimal("1.25")], "verified")

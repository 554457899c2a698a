"""Which files make a filing, which reading is used, and the status that follows."""

from dataclasses import replace

import pymupdf
import pytest
from made_up_accounts import extraction_files, filings, manifest, ocr_files
from report_pdf import pdf_files, report_pdf
from sql.finance.planting import Planted, annual, change, setting

from tieout.engine.store.ledger import appending


def subject(ticker, kind="pl"):
    return f"finance/{ticker}_Annual_2024/consolidated/{kind}"


def plant_files(planted):
    *_, third_quarter, year = filings("NAMED")
    planted.write({"pdfs/NAMED/2024/interim.pdf": report_pdf(third_quarter), "pdfs/NAMED/ar.pdf": report_pdf(year)})
    for ticker, seed in [("COPIED", 1), ("CLASH", 2)]:
        planted.write(pdf_files(annual(ticker, "pl")))
        planted.write({f"pdfs/{ticker}/old/{ticker}_Annual_2024.pdf": report_pdf(annual(ticker, "pl", seed=seed))})
    planted.write(pdf_files(replace(annual("MISFILED", "pl"), period_key="annual_2019")))
    for year, company in [(2022, "Alder Mills Limited"), (2023, "Alder Mills Ltd"), (2024, "Quince Shipping Limited")]:
        planted.write(pdf_files(annual("MIXED", "pl", fiscal_year=year, company=company)))
    (text,) = extraction_files(annual("ANY", "pl")).values()
    planted.write({"extracted_pl/notes.md": text})
    blank = pymupdf.open()
    blank.new_page().insert_text((50, 70), "The directors thank the staff for their work.")
    planted.write({"pdfs/EMPTY/EMPTY_Annual_2024.pdf": blank.tobytes(), "pdfs/EMPTY/letter.pdf": blank.tobytes()})
    planted.write(pdf_files(annual("REPORT", "pl")) | ocr_files(annual("SCANNED", "pl")))
    lost = annual("LOST", "pl")
    planted.write(pdf_files(lost) | {"extracted_pl/LOST_annual_2024_consolidated.md": "PAGE_ERROR: NOTES_ONLY\n"})
    lost["pl"].page = 1
    planted.write({"step2_statement_pages.json": manifest([lost])})


def attempt(planted, ticker, content, kind="pl", **fields):
    (basis,) = planted.project.column("select basis from finance.statements where subject = ?", subject(ticker, kind))
    record = {"domain": "finance", "subject": subject(ticker, kind), "action": "reextract", "basis": basis}
    with appending(planted.project.open().ledger, "attempt") as append:
        append(record | {"extractor": "reader", "reading": content} | fields)


def content(planted, ticker, origin):
    sql = "select content from finance.tables where filing like ? || '\\_%' escape '\\' and origin = ?"
    return planted.project.column(sql, ticker, origin)[0]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("status"))
    plant_files(planted)
    for ticker in ("REPAIRED", "WORSE", "LAPSED"):
        planted.plant(ticker, "pl", change("taxation", 50))
    planted.plant("KEPT", "pl")
    planted.plant("UNIT", "pl", setting(unit_type="millions"))
    for ticker in ("TWICE", "UNLIKE"):
        misprinted = annual(ticker, "bs")
        change("payables", 900)(misprinted["bs"])
        planted.write(pdf_files(misprinted))
    planted.project.check()

    right, wrong = content(planted, "KEPT", "pdf"), content(planted, "WORSE", "delivered")
    attempt(planted, "REPAIRED", {"statement": wrong})
    attempt(planted, "REPAIRED", {"statement": right})
    attempt(planted, "WORSE", {"statement": wrong}, extractor="a model")
    attempt(planted, "KEPT", {"statement": right})
    attempt(planted, "UNIT", {"statement": right})
    attempt(planted, "LAPSED", {"statement": right}, basis="of other inputs")
    attempt(planted, "LOST", {"statement": right, "pages": [2]})
    again = content(planted, "TWICE", "pdf")
    attempt(planted, "TWICE", {"evidence": {"pages": [], "statements": [again]}}, "bs")
    again["rows"][0]["cells"][0]["value"] += 1
    attempt(planted, "UNLIKE", {"evidence": {"pages": [], "statements": [again]}}, "bs")
    planted.project.check()
    return planted


def outcomes(planted, ticker):
    sql = """select outcome from qc.attempts
        where subject like 'finance/' || ? || '%' order by attempt_id"""
    return planted.project.column(sql, ticker)


def test_a_report_with_another_name_takes_its_filing_from_its_dates(planted):
    found = planted.project.column("select distinct filing from finance.statements where ticker = 'NAMED' order by 1")
    assert found == ["NAMED_Annual_2024", "NAMED_Quarterly_2024-03-31"]


def test_copies_count_once_and_files_with_no_place_are_flagged(planted):
    assert (planted.status("COPIED"), planted.status("CLASH")) == ("verified", "")
    assert planted.project.column("select subject from qc.findings where check_name = 'finance_file_unplaced'") == [
        "file:data/finance/extracted_pl/notes.md",
        "file:data/finance/pdfs/EMPTY/letter.pdf",
        "finance/CLASH_Annual_2024",
    ]


def test_a_report_whose_dates_contradict_its_name_is_misfiled(planted):
    assert planted.checks("MISFILED") == {"misfiled"}
    assert not planted.cells("MISFILED", "verified")


def test_a_report_of_another_company_is_a_warning(planted):
    found = planted.project.column("select subject from qc.findings where check_name = 'finance_other_company'")
    assert found == [subject("MIXED")]


def test_a_report_with_no_statement_is_not_lost(planted):
    assert planted.status("EMPTY") == "unverified unverified unverified"


def test_a_source_with_no_extraction_is_read_and_ocr_vouches_only_for_its_sums(planted):
    assert (planted.status("REPORT"), planted.status("SCANNED")) == ("verified", "verified")
    assert not planted.cells("REPORT", "unverified")
    assert planted.cells("SCANNED", "unverified") == {("eps", 1), ("eps", 2)}
    assert "no exact sum" in planted.fact("SCANNED", "eps")["reason"]


@pytest.mark.parametrize(
    ("ticker", "status", "delivered_status", "expected"),
    [
        ("REPAIRED", "repaired", "flagged", ["not_used", "used"]),
        ("LOST", "repaired", "flagged", ["used"]),
        ("WORSE", "flagged", "flagged", ["not_used"]),
        ("UNIT", "flagged", "flagged", ["not_used"]),
        ("LAPSED", "flagged", "flagged", ["lapsed"]),
        ("KEPT", "verified", "verified", ["not_used"]),
    ],
)
def test_the_best_reading_is_used_and_a_tie_goes_to_the_delivered(planted, ticker, status, delivered_status, expected):
    found = planted.query("select status, delivered_status from qc.subjects where subject = ?", subject(ticker))
    assert found == [{"status": status, "delivered_status": delivered_status}]
    assert outcomes(planted, ticker) == expected


def test_an_extraction_that_holds_only_an_error_fails(planted):
    sql = "select check_name from finance.reading_findings where reading_id like '%LOST%' and severity = 'error'"
    assert planted.project.column(sql) == ["finance_page_error"]


def test_a_misprint_is_accepted_only_when_ocr_agrees_cell_for_cell(planted):
    assert (planted.status("TWICE"), planted.status("UNLIKE")) == ("accepted", "flagged")
    assert not planted.cells("UNLIKE", "verified", "accepted", "consistent")

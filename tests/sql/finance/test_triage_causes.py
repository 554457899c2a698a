"""The causes of triage that need a ticker's other filings, or a page that settles nothing. Each case is a ticker."""

from dataclasses import replace

import pytest
from made_up_accounts import ocr_files
from report_pdf import pdf_files
from sql.finance.planting import Planted, annual, change, setting
from sql.finance.series_cases import year

CAUSES = {
    "MIXED_Annual_2024": ("mixed_units", "unit_variation", "flag_review", 0.6),
    "MISFILED_Annual_2020": ("misfiled", "wrong_page", "flag_review", 0.8),
    "LAYOUT_Annual_2024": ("layout_not_understood", "format_issue", "flag_review", 0.6),
    "UNPROVEN_Annual_2024": ("source_unproven", "extraction_error", "reextract", 0.92),
    "WITNESS_Annual_2024": ("needs_witness", "source_error", "reocr", 0.95),
    "DISAGREE_Quarterly_2023-06-30": ("filings_disagree", "source_error", "flag_review", 0.6),
    "UNSETTLED_Quarterly_2023-06-30": ("series_unsettled", "extraction_error", "flag_review", 0.5),
}


def stop_at_operating_profit(table):
    del table.lines[7:]


@pytest.fixture(scope="module")
def triage(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("causes"))
    project = planted.project
    planted.plant("MIXED", "pl", printing=setting(caption="(In millions of US dollars)", unit_type="millions"))
    planted.plant("MIXED", "bs", fiscal_year=2023)
    planted.write(pdf_files(replace(annual("MISFILED", "pl"), period_key="annual_2020")))
    planted.plant("LAYOUT", "pl", printing=stop_at_operating_profit, source=ocr_files)
    planted.plant("UNPROVEN", "pl", change("other_income", 70), stop_at_operating_profit)
    misprinted = annual("WITNESS", "pl")
    change("taxation", 700)(misprinted["pl"])
    planted.write(pdf_files(misprinted))
    year(project, "UNSETTLED", [9_000, 7_000])
    year(project, "DISAGREE", [9_000, 7_000], page=True)
    for page in project.root.glob("data/finance/markdown_pages/DISAGREE/**/*.md"):
        page.write_text(page.read_text().replace("(in thousands)", ""))
    project.check()
    sql = "select filing, triage.* from finance.triage inner join finance.statements using (subject)"
    return {row["filing"]: row for row in planted.query(f"{sql} where statement = 'pl'")}


@pytest.mark.parametrize("filing", CAUSES)
def test_a_cause_has_its_diagnosis_action_and_confidence(triage, filing):
    assert tuple(triage[filing][key] for key in ("cause", "diagnosis", "action", "confidence")) == CAUSES[filing]


def test_the_reader_tries_only_where_it_can_get_further(triage):
    assert [filing for filing in CAUSES if triage[filing]["reader_can_try"]] == ["WITNESS_Annual_2024"]

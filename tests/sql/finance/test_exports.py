"""The files that users' scripts read, and the wide views."""

import json
import shutil
from dataclasses import replace
from decimal import Decimal

import openpyxl
import pytest
from made_up_accounts import extraction_files, filings, manifest
from report_pdf import pdf_files
from sql.finance.series_cases import CUMULATIVE, profit
from support import make_project, snapshot

PRINTED = filings("DEMO", seed=3, fiscal_year=2024, year_end_month=6, company="Made-Up Marmalade Limited")
FLAGGED = "DEMO_quarterly_2023-12-31_consolidated.md"
ALLOWED = {"ticker": "DEMO", "fiscal_year": 2021, "consolidation": "consolidated", "reason": "A merger"}


def write(project, files):
    for path, content in files.items():
        project.write(f"data/finance/{path}", content)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """One wrong figure, one wrong unit, one wrong page, one misprint, and a report with no extraction."""
    project = make_project(tmp_path_factory.mktemp("exports"), "finance")
    printed = [filing.copy() for filing in PRINTED]
    printed[0]["bs"]["share_capital"].figures[0] += 900
    printed[0]["bs"].add_up()
    printed[2]["pl"]["other_income"].label = "Other income <net> | R&D [grants]"
    first, half, _, annual = (filing.copy() for filing in printed)
    annual["pl"]["distribution_costs"].figures[0] -= 600
    half["bs"].unit_type = "millions"
    for filing in printed:
        write(project, pdf_files(filing))
    for filing in (first, half, annual):
        write(project, extraction_files(filing))
    pages = manifest(printed)
    pages["DEMO"]["annual_2024"]["consolidated"]["CF"] = [1]
    write(
        project,
        {
            "step2_statement_pages.json": pages,
            "step7_arithmetic_allowlist.json": {"allowlist": [ALLOWED]},
            "extracted_cf/DEMO_annual_2024_consolidated.md": "PAGE_ERROR: NOTES_ONLY\n",
            "tickers100.json": [
                {"Symbol": "DEMO", "Company Name": PRINTED[0].company},
                {"Symbol": "STRAY", "Company Name": "Made-Up Mustard Limited"},
            ],
        },
    )
    write(project, pdf_files(replace(PRINTED[3], ticker="STRAY")))
    profit(project, "LARGE", 1, {CUMULATIVE[1]: 12_345_678_901_234_567})
    project.run(approve_pages=True)
    return project


def folder(project):
    return project.root / "warehouse/exports/finance"


def export(project, name):
    return json.loads((folder(project) / name).read_text(), parse_float=Decimal)


def test_a_period_is_exported_in_printed_units_with_its_source(built):
    document = export(built, "json_pl/DEMO.json")
    period = next(p for p in document["periods"] if (p["period_end"], p["duration"]) == ("2024-06-30", "12M"))
    table = PRINTED[3]["pl"]
    values = period.pop("values")
    assert list(document) == ["ticker", "periods"]
    assert period == {
        "period_end": "2024-06-30",
        "duration": "12M",
        "consolidation": "consolidated",
        "unit_type": "thousands",
        "source_file": "DEMO_annual_2024_consolidated.md",
        "source_pages": table.pages,
        "source_qc_status": "repaired",
    }
    assert {name: entry["value"] for name, entry in values.items()} == {
        line.canonical.replace("finance_costs", "finance_cost"): line.figures[0] for line in table.lines
    }
    assert values["gross_profit"] == {
        "value": table["gross_profit"].figures[0],
        "source_item": "Gross profit",
        "ref": "C=A+B",
        "is_calculated": True,
    }


def test_a_flagged_statement_is_withheld(built):
    periods = export(built, "json_bs/DEMO.json")["periods"]
    assert FLAGGED not in {period["source_file"] for period in periods}
    assert periods[-1]["values"]["total_assets"] == PRINTED[3]["bs"]["total_assets"].figures[0]
    assert not (folder(built) / "extracted_bs" / FLAGGED).exists()
    assert (folder(built) / "extracted_pl" / FLAGGED).exists()


def test_another_tickers_report_is_flagged_and_not_exported(built):
    checks = built.column("select distinct check_name from qc.findings where subject like 'finance/STRAY%'")
    assert checks == ["finance_company_wrong"]
    [workbook] = folder(built).rglob("STRAY*")
    cells = [cell for sheet in openpyxl.load_workbook(workbook) for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type in "nf" and cell.value is not None]


def test_quarters_are_exported_in_thousands(built):
    document = export(built, "quarterly_cf/DEMO.json")
    last = document["quarters"][-1]
    values, labels = last.pop("values"), last.pop("source_labels")
    assert (document["ticker"], document["fiscal_year_end_month"]) == ("DEMO", 6)
    assert last == {
        "quarter": "Q4",
        "period_end": "2024-06-30",
        "fiscal_year": 2024,
        "consolidation": "consolidated",
        "method": "12M-9M",
        "source": "12M Jun 2024 in DEMO_Annual_2024 - 9M Mar 2024 in DEMO_Quarterly_2024-03-31",
        "unit_type": "thousands",
    }
    assert values["cfo"] == PRINTED[3]["cf"]["cfo"].figures[0] - PRINTED[2]["cf"]["cfo"].figures[0]
    assert labels["cfo"] == "Net cash from operating activities"


def test_per_share_figures_are_not_scaled_and_large_figures_keep_every_digit(built):
    first = next(q for q in export(built, "quarterly_pl/DEMO.json")["quarters"] if q["period_end"] == "2023-09-30")
    assert first["values"]["eps"] == PRINTED[0]["pl"]["eps"].figures[0]
    large = export(built, "quarterly_pl/LARGE.json")["quarters"][0]
    assert large["values"]["revenue_net"] == 12_345_678_901_234_567


@pytest.mark.parametrize("step", ["step4_qc_results", "step6_qc"])
def test_each_file_passes_or_fails(built, step):
    files = [file for file in export(built, f"{step}_bs.json")["files"] if file["ticker"] == "DEMO"]
    failed = {file["file"]: file["failures"] for file in files if file["result"] == "fail"}
    assert len(files) == 4
    assert list(failed) == [FLAGGED]
    assert [failure["check_name"] for failure in failed[FLAGGED]] == ["finance_unit_differs"]


def test_the_manifest_has_the_approved_pages(built):
    assert export(built, "step2_statement_pages.json")["DEMO"] == manifest(PRINTED)["DEMO"]


def test_the_allowlists_have_the_users_entries_and_the_accepted_misprint(built):
    assert export(built, "step7_arithmetic_allowlist.json") == {"allowlist": [ALLOWED]}
    assert export(built, "step7_arithmetic_allowlist_cf.json") == {"allowlist": []}
    (entry,) = export(built, "step7_arithmetic_allowlist_bs.json")["allowlist"]
    assert (entry["ticker"], entry["period"]) == ("DEMO", "quarterly_2023-09-30")
    assert "900" in entry["reason"]


def test_the_wide_views_have_amounts(built):
    for kind, name in (("pl", "revenue_net"), ("bs", "total_liabilities"), ("cf", "cfo")):
        found = built.column(f"select {name} from finance.wide_{kind} where period_end = '2024-06-30'")
        assert found == [PRINTED[3][kind][name].figures[0] * 1000]


@pytest.mark.slow
def test_the_exports_read_back_to_the_same_figures(built, tmp_path):
    again = make_project(tmp_path, "finance")
    shutil.copytree(built.root / "data/finance/pdfs/DEMO", tmp_path / "data/finance/pdfs/DEMO")
    write(again, {path: data for path, data in snapshot(folder(built)).items() if "json_" not in str(path)})
    again.check()
    facts = """
        select subject, label, canonical, period_end, months, value, amount, page,
            replace(status, 'repaired', 'verified')
        from finance.facts
        where subject != 'finance/DEMO_Quarterly_2023-12-31/consolidated/bs' and ticker != 'STRAY'
        order by all
    """
    assert again.query(facts) == built.query(facts)
    assert again.column("select count(*) from finance.statements where origin = 'delivered'") == [12]

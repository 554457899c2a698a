"""Writes the made-up company in data/finance/: a year of reports, and extractions with the faults in data/README.md."""

import json
from pathlib import Path

from folders import write_files
from made_up_accounts import extraction_files, filings, manifest
from report_pdf import pdf_files

TICKER, COMPANY = "DEMO", "Made-Up Marmalade Limited"


def sample_files() -> dict[str, bytes]:
    """Each file's content, by its path under data/finance/."""
    printed = filings(TICKER, seed=7, fiscal_year=2024, year_end_month=6, company=COMPANY)
    printed[0]["bs"]["inventories"].figures[0] += 900  # a misprint, which the extraction copies

    first, half, _, annual = (filing.copy() for filing in printed)  # nobody extracted the third report
    annual["pl"]["distribution_costs"].figures[0] -= 600
    half["bs"].unit_type = "millions"

    files: dict[str, bytes] = {}
    for filing in printed:
        files |= pdf_files(filing)
    for filing in (first, half, annual):
        files |= extraction_files(filing)
    tickers = [{"Symbol": TICKER, "Company Name": COMPANY, "Industry": "Food", "fiscal_period": "06-30"}]
    for name, content in {"tickers100.json": tickers, "step2_statement_pages.json": manifest(printed)}.items():
        files[name] = (json.dumps(content, indent=2) + "\n").encode()
    return files


if __name__ == "__main__":
    write_files(Path(__file__).resolve().parents[1] / "finance", sample_files())

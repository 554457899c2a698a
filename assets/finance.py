"""The finance domain: its settings, its inputs and its repairs.

Each kind of statement has its own folders and its own allowlist, and so its own loaders: their names tell SQL the kind.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field

from tieout.engine.project.domain import Domain, Loader, Recognition, Section
from tieout.ingest.companions import BESIDE_OCR, BESIDE_PDFS
from tieout.ingest.finance import claims, extraction_files, sidecars
from tieout.ingest.finance.correct import KINDS, correct
from tieout.ingest.finance.markdown_pages import read_markdown_page
from tieout.ingest.finance.reader import read_report
from tieout.ingest.finance.reading import StatementReading
from tieout.ingest.finance.repair import REPAIRS
from tieout.ingest.finance.repair_llm import FINANCE_PROMPTS, LLM_REPAIRS
from tieout.ingest.finance.statement import Extraction, Report
from tieout.ingest.finance.workbook import write_workbook
from tieout.ingest.llm import PROMPTS
from tieout.ingest.pages import ocr


def _paths(default: str, description: str) -> Any:
    return Field([Path("data/finance", default)], description=description)


class FinanceSettings(Section):
    """`[finance]` in `tieout.toml`."""

    pdfs: list[Path] = _paths("pdfs", "Files or folders of PDF reports, under any names.")
    ocr_pages: list[Path] = _paths("markdown_pages", "Folders of OCR text, with a Markdown file for each page.")
    extractions: list[Path] = _paths("extracted", "Files or folders of extracted statements of any kind.")
    extractions_pl: list[Path] = _paths("extracted_pl", "Files or folders of extracted profit and loss statements.")
    extractions_bs: list[Path] = _paths("extracted_bs", "Files or folders of extracted balance sheets.")
    extractions_cf: list[Path] = _paths("extracted_cf", "Files or folders of extracted cash flow statements.")
    claims: list[Path] = _paths("claims", "Files or folders of single answers to check.")
    manifest: list[Path] = _paths("step2_statement_pages.json", "Each statement's pages.")
    tickers: list[Path] = _paths("tickers100.json", "Each company's year end and industry.")
    allowlist_pl: list[Path] = _paths("step7_arithmetic_allowlist.json", "Years whose profit quarters need not add up.")
    allowlist_bs: list[Path] = _paths("step7_arithmetic_allowlist_bs.json", "Balance sheets that need not balance.")
    allowlist_cf: list[Path] = _paths(
        "step7_arithmetic_allowlist_cf.json", "Years whose cash quarters need not add up."
    )
    canonical_schema: list[Path] = _paths("canonical_schema_fixed.json", "Your own canonical names.")
    period_tolerance: float = Field(
        0.01, ge=0, lt=1, description="The share of a year's figure by which its quarters may miss it."
    )


def _loader(setting: str, description: str, record: type, read: Callable[[Path], Sequence[Any]], **more: Any) -> Loader:
    """Of a JSON file, unless it has other `suffixes`. `tieout init` looks for the name of its default path."""
    [default] = FinanceSettings.model_fields[setting].default
    suffixes = more.pop("suffixes", (".json",))
    name, recognition = f"finance_{setting.removeprefix('canonical_')}", Recognition((default.name,))
    more = {"hashes_text": not default.suffix, "recognition": recognition, **more}
    return Loader(name, description, setting, suffixes, record, read, **more)


def _extractions(setting: str, what: str, kind: str | None) -> Loader:
    read = partial(extraction_files.read_extraction, kind=kind)
    more: dict[str, Any] = {"suffixes": extraction_files.SUFFIXES, "libraries": ("openpyxl",)}
    more |= {} if kind else {"recognition": Recognition(("finance/extracted",))}  # other jobs have such folders too
    return _loader(setting, f"{what}, as delivered.", Extraction, read, **more)


_REPORTS = Recognition(
    names=("pdfs", "database_pdfs"),
    file_name=r"_(annual|quarterly)_\d{4}|(?<!\d)10-?[kq](?![a-z])|annual.?report",
    pdf_text=r"form (10-[kq]|[24]0-f)\b|(annual|interim|quarterly) report|\((nasdaq|nyse)[^():]*:"
    r"|consolidated (balance sheet|statements? of|income statement)",
)

_CLAIMS = Recognition(("finance/claims",), content=r'"(company|ticker)"\s*:.*"(item|metric)"\s*:', goes_first=True)

DOMAIN = Domain(
    name="finance",
    settings=FinanceSettings,
    loaders=(
        Loader(
            name="finance_pdfs",
            description="One PDF report: its pages and the statements that the reader found.",
            setting="pdfs",
            suffixes=(".pdf",),
            record=Report,
            read=read_report,
            recognition=_REPORTS,
            companions=BESIDE_PDFS,
            isolated=True,
            libraries=("pymupdf",),
        ),
        _loader(
            "ocr_pages",
            "One page of OCR text and the statements on it.",
            Report,
            read_markdown_page,
            companions=BESIDE_OCR,
            suffixes=(".md", ".markdown"),
        ),
        _extractions("extractions", "A statement of any kind", None),
        _extractions("extractions_pl", "A profit and loss statement", "pl"),
        _extractions("extractions_bs", "A balance sheet", "bs"),
        _extractions("extractions_cf", "A cash flow", "cf"),
        Loader(
            name="finance_claims",
            description="One single answer: a company, an item, a period and a value.",
            setting="claims",
            suffixes=claims.SUFFIXES,
            record=claims.Claim,
            read=claims.read_claims,
            recognition=_CLAIMS,
        ),
        _loader("manifest", "The pages that are listed for one statement.", sidecars.Listing, sidecars.read_manifest),
        _loader("tickers", "One company's year end and industry.", sidecars.Ticker, sidecars.read_tickers),
        _loader("allowlist_pl", "An excused year of profit and loss.", sidecars.Allowance, sidecars.read_allowlist),
        _loader("allowlist_bs", "An excused balance sheet.", sidecars.Allowance, sidecars.read_allowlist),
        _loader("allowlist_cf", "An excused year of cash flows.", sidecars.Allowance, sidecars.read_allowlist),
        _loader(
            "canonical_schema", "One of the user's own canonical names.", sidecars.SchemaName, sidecars.read_schema
        ),
    ),
    reading=StatementReading,
    repairs=REPAIRS,
    llm_repairs=LLM_REPAIRS,
    prompts=(FINANCE_PROMPTS, PROMPTS),
    libraries=ocr.LIBRARIES,
    correct=correct,
    corrections=KINDS,
    writers={".xlsx": write_workbook},
)

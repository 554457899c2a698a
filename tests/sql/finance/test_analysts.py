"""From the extractions and answers that analysts have, through their corrections, to the workbook."""

import asyncio
import csv
import json
import shutil
import subprocess
from decimal import Decimal

import openpyxl
import pytest
from made_up_accounts import Line, extraction_files, filings
from mcp import Client
from report_pdf import pdf_files
from sql.finance.planting import Planted, annual, change, setting

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Correction
from tieout.mcp import create_server
from tieout.review.decisions import correct
from tieout.review.rules import findings_to_rule_on, rule_on_findings

YEAR = filings("DEMO", seed=7, company="Demo Trading Limited")
PROFIT = YEAR[-1]["pl"]
REVENUE, COSTS, LAST_YEAR = PROFIT.lines[0].figures[0], PROFIT.lines[1].figures[0], PROFIT.lines[0].figures[1]
FOURTH = REVENUE - YEAR[2]["pl"].lines[0].figures[0]
HOSTILE = '=HYPERLINK("x")'
CLAIMS = {
    "rounded": ("Demo Trading", "sales", "FY2024", f"${REVENUE / 1000:.0f} million", "PASS"),
    "exact": ("demo", "Revenue", "year ended 30 June 2024", REVENUE * 1000, "PASS"),
    "unsigned": ("DEMO", "COGS", "FY24", f"{-COSTS:,}k", "PASS"),
    "by label": ("DEMO", "distribution costs", "2024", f"{-PROFIT['distribution_costs'].figures[0]} thousand", "PASS"),
    "derived": ("DEMO", "revenue", "Q4 FY2024", f"{FOURTH} thousand", "PASS"),
    "balance": ("DEMO", "net PP&E", "2024-06-30", f"{YEAR[-1]['bs'].lines[0].figures[0]}k", "PASS"),
    "next digit": ("DEMO", "revenue", "FY2024", f"{REVENUE + 1} thousand", "FAIL"),
    "other year": ("DEMO", "revenue", "FY2024", f"{LAST_YEAR} thousand", "FAIL"),
    "other item": ("DEMO", "gross profit", "FY2024", f"{REVENUE} thousand", "FAIL"),
    "other scale": ("DEMO", "revenue", "FY2024", f"{REVENUE} million", "FAIL"),
    "other currency": ("DEMO", "revenue", "FY2024", f"€{REVENUE} thousand", "FAIL"),
    "a loss": ("DEMO", "net loss", "FY2024", f"{PROFIT['net_profit'].figures[0]}k", "FAIL"),
    "no scale": ("DEMO", "revenue", "FY2024", REVENUE, "NOT_FOUND"),
    "coarse": ("DEMO", "revenue", "FY2024", "0 billion", "NOT_FOUND"),
    "no report": ("DEMO", "revenue", "FY2019", "1m", "NOT_FOUND"),
    "no company": ("Nobody", "revenue", "FY2024", "1m", "NOT_FOUND"),
    "no item": ("DEMO", "EBITDA", "FY2024", "1m", "NOT_FOUND"),
    "not its label": (
        "LABEL",
        "EBITDA",
        "FY2024",
        f"{annual('A', 'pl')['pl']['operating_profit'].figures[0]}k",
        "NOT_FOUND",
    ),
    "withheld": ("DIGIT", "revenue", "FY2024", "1m", "NOT_FOUND"),
}


def as_json(table, times=1, unit=None):
    """With no names, no formulas and only the years."""
    rows = [
        {"label": line.label}
        | {
            f"FY{column.end.year}": float(figure * (1 if line.canonical == "eps" else times))
            for column, figure in zip(table.columns, line.figures, strict=True)
        }
        for line in table.lines
    ]
    return json.dumps({"unit": unit, "rows": rows})


def unsigned(table, but=None):
    for line in table.lines:
        line.figures = line.figures if line.canonical == but else [abs(figure) for figure in line.figures]


def swap_columns(table):
    for line in table.lines:
        line.figures.reverse()


def swap_words(table):
    table["profit_before_tax"].label, table["net_profit"].label = "net_income", "pretax_income"


PLAIN = {
    "SOUND": (None, {}, "verified"),
    "WHOLE": (None, {"times": 1000, "unit": "units"}, "verified"),
    "NOSIGN": (unsigned, {"unit": "thousands"}, "verified"),
    "MIXED": (lambda table: unsigned(table, but="taxation"), {}, "flagged"),
    "DIGIT": (change("revenue_net", 7, add_up=True), {"times": 1000, "unit": "units"}, "flagged"),
    "UNIT": (None, {"unit": "millions"}, "flagged"),
    "TIMES": (None, {"times": 1000, "unit": "thousands"}, "flagged"),
    "YEARS": (swap_columns, {}, "flagged"),
    "WORDS": (swap_words, {}, "flagged"),
    "LABEL": (setting("operating_profit", label="EBITDA"), {}, "verified"),
}


def subject(ticker, kind="pl"):
    return f"finance/{ticker}_Annual_2024/consolidated/{kind}"


def add_shares(count):
    def printing(table):
        table.lines.append(Line("Weighted average shares (in thousands)", "shares_basic", "M", [count, count]))

    return printing


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("analysts"))
    for filing in YEAR:
        filing["cf"]["capex"].label, filing["pl"]["other_income"].label = "Building of ships", HOSTILE
        planted.write(pdf_files(filing))
    for filing in filings("TWICE")[:2]:  # its cash flow has a row of a P&L item's name
        filing["cf"]["depreciation"].canonical = "taxation"
        planted.write(pdf_files(filing) | extraction_files(filing))
    for ticker, (fault, options, _) in PLAIN.items():
        planted.write(pdf_files(filing := annual(ticker, "pl")))
        (fault or id)(filing["pl"])
        planted.write({f"extracted_pl/{ticker}_annual_2024.json": as_json(filing["pl"], **options)})
    planted.write(
        pdf_files(filing := annual("ANYNAME", "bs", seed=3)) | {"extracted/answer.json": as_json(filing["bs"])}
    )
    planted.write({"extracted/stray.json": as_json(annual("STRAY", "bs", seed=4)["bs"])})
    planted.write({"extracted_pl/NOPAGE_annual_2024.json": as_json(annual("NOPAGE", "pl")["pl"], unit="thousands")})
    planted.plant("REFS", "pl", unsigned)
    planted.plant("SHARES", "pl", printing=add_shares(12_000))
    planted.plant("FEWER", "pl", printing=add_shares(11_000))
    other = filings("CASH")[-1]
    other["cf"]["cash_start"].figures[0] += 1234
    other["cf"].add_up()
    planted.write(pdf_files(other))
    other = filings("START")[-1]
    change("profit_before_tax", 99, add_up=True)(other["cf"])
    planted.write({path: text for path, text in extraction_files(other).items() if "_cf" in path})
    other.tables = [other["pl"]]
    planted.write(pdf_files(other))
    short = planted.plant("SHORT", "pl", lambda table: (table.lines.pop(5), setattr(table.lines[5], "ref", "G=C+D+E")))
    planted.plant("EXTRA", "pl", lambda table: table.lines.insert(3, Line("EBITDA", "ebitda", "Z", [71, 72])))
    planted.plant("PERIOD", "pl", lambda table: setattr(table.columns[0], "heading", "9M Jun 2024"))
    planted.plant("MONEY", "pl", printing=setting(caption="(In thousands of dollars)"))
    planted.plant("OLD", "pl", company="Renamed Limited")
    claims = [
        dict(zip(("id", "company", "item", "period", "value"), (id, *rest), strict=False))
        for id, rest in CLAIMS.items()
    ]
    planted.write({"claims/chat.jsonl": "\n".join(map(json.dumps, claims))})
    planted.project.check()

    project, planted.before = planted.project.open(), planted.query("from finance.line_items where ticker = 'DEMO'")
    for name, correction in {
        subject("SHORT"): Correction(
            "Administrative", add_row="Other income", value=";".join(short["pl"].lines[5].texts)
        ),
        subject("EXTRA"): Correction("EBITDA", remove=True),
        subject("PERIOD"): Correction(column="1", period="year ended 30 June 2024"),
        subject("MONEY"): Correction(currency="cad"),
        subject("OLD"): Correction(company="new"),
        subject("DEMO", "cf"): Correction("Building of ships", name="capex"),
        subject("DEMO"): Correction("Distribution costs", name="freight"),
        subject("SOUND"): Correction("Cost of sales", name="revenue_net"),
    }.items():
        correct(project, name, correction, "By eye")
    claim = "finance/claims/chat/next digit"
    rule_on_findings(project, claim, "accept", "An erratum", findings_to_rule_on(project, claim))
    planted.project.check()
    return planted


@pytest.mark.parametrize("ticker", PLAIN)
def test_a_plain_table_is_tied_like_any_other(planted, ticker):
    assert planted.status(ticker) == PLAIN[ticker][2]


@pytest.mark.parametrize("ticker", ["SOUND", "WHOLE", "NOSIGN", "REFS"])
def test_it_is_published_with_the_pages_unit_sign_date_and_names(planted, ticker):
    printed, fact = annual(ticker, "pl")["pl"].lines[1].figures[0], planted.fact(ticker, "cost_of_revenue")
    assert (fact["status"], fact["value"], fact["amount"]) == ("verified", printed, printed * 1000)
    assert (str(fact["period_end"]), fact["months"], fact["currency"]) == ("2024-06-30", 12, "USD")


def test_the_cost_that_breaks_with_the_others_is_the_one_flagged(planted):
    assert {name for name, _ in planted.cells("MIXED", "flagged")} == {"taxation"}


def test_a_label_that_the_page_lacks_is_not_trusted_and_the_figure_goes_by_the_pages_name(planted):
    assert {name for name, _ in planted.cells("LABEL", "unverified")} == {"operating_profit"}
    item = "select distinct status from finance.line_items where ticker = 'LABEL' and item = 'operating_profit'"
    assert planted.project.column(item) == ["verified"]


def test_a_file_of_any_name_goes_to_the_report_that_has_its_figures(planted):
    assert planted.query("select status, path from finance.statements where ticker = 'ANYNAME'") == [
        {"status": "verified", "path": "data/finance/extracted/answer.json"}
    ]
    [reason] = planted.project.column(
        "select reason from qc.subjects where subject like '%stray%' and status = 'flagged'"
    )
    assert "no one report has its figures" in reason


def test_with_no_page_a_year_gives_no_date(planted):
    assert planted.status("NOPAGE") == "unverified"
    assert not planted.query("from finance.wide_pl where ticker = 'NOPAGE'")


def test_each_claim_has_its_verdict_and_one_status(planted):
    found = {row["id"]: row for row in planted.query("from finance.verdicts inner join qc.subjects using (subject)")}
    assert {id: row["verdict"] for id, row in found.items()} == {id: claim[-1] for id, claim in CLAIMS.items()}
    assert found.pop("next digit")["status"] == "accepted"
    statuses = {(row["verdict"], row["status"]) for row in found.values()}
    assert statuses == {("PASS", "verified"), ("FAIL", "flagged"), ("NOT_FOUND", "unverified")}
    wrong = found["other year"]
    assert (wrong["amount"], wrong["page"], wrong["filing"]) == (REVENUE * 1000, 2, "DEMO_Annual_2024")
    assert "The claimed value is revenue_net for 12M Jun 2023" in wrong["message"]
    assert len(planted.query("from qc.triage where diagnosis = 'false_claim'")) == 5


def test_the_tool_gives_the_same_verdict(planted):
    async def call(**claim):
        async with Client(create_server(planted.project.root)) as client:
            return (await client.call_tool("verify_figure", claim)).structured_content

    answer = asyncio.run(call(company="DEMO", item="revenue", period="Q4 2024", value="$1 million"))
    assert (answer["verdict"], answer["amount"], answer["page"]) == ("FAIL", FOURTH * 1000, 2)


def test_statements_are_held_against_each_other(planted):
    names = ["finance_eps_differs", "finance_statements_differ", "finance_profit_differs"]
    found = planted.query(
        "select distinct subject, check_name from qc.findings where check_name in ? order by all", names
    )
    assert [tuple(row.values()) for row in found] == [
        (subject("CASH", "cf"), "finance_statements_differ"),
        (subject("FEWER"), "finance_eps_differs"),
        (subject("START", "cf"), "finance_profit_differs"),
        (subject("START", "cf"), "finance_statements_differ"),
    ]


def test_rows_periods_currencies_and_companies_are_corrected(planted):
    assert [planted.status(ticker) for ticker in ("SHORT", "EXTRA", "PERIOD")] == ["repaired"] * 3
    assert planted.fact("MONEY", "revenue_net")["currency"] == "CAD"
    assert (planted.status("OLD"), planted.status("NEW")) == ("", "verified")
    assert set(planted.project.column("select state from qc.decisions")) == {"standing"}
    with pytest.raises(TieoutError, match="is in USD"):
        correct(planted.project.open(), subject("SHARES"), Correction(currency="EUR"), "A guess")


def test_a_name_holds_in_the_companys_other_filings_but_not_against_the_sums(planted):
    assert {row["amount"] for row in planted.before if row["item"] == "capex"} == {None}
    for name in ("capex", "freight"):
        sql = "select status from finance.quarters where ticker = 'DEMO' and fiscal_year = 2024 and canonical = ?"
        assert planted.project.column(sql, name) == ["verified"] * 4
    assert planted.fact("SOUND", "revenue_net")["label"] == "Revenue"


def exported(planted, name):
    return planted.project.root / "warehouse/exports/finance" / name


def figures(sheet):
    """By item and heading."""
    headings = [cell.value for cell in sheet[3]]
    return {
        (row[0].value, name): row[at] for row in sheet.iter_rows(5) for at, name in enumerate(headings) if at and name
    }


def test_the_workbook_has_numbers_links_and_formulas_and_a_label_stays_text(planted):
    book = openpyxl.load_workbook(path := exported(planted, "workbooks/DEMO.xlsx"))
    cell = figures(book["Years"])["Revenue", "FY2024"]
    link = cell.offset(0, 1).hyperlink
    assert (cell.value, cell.offset(0, 1).value, book["Years"].freeze_panes) == (REVENUE * 1000, "✓ p. 2", "B5")
    assert ((path.parent / link.target.replace("\\", "/")).resolve().name, link.location) == (
        "DEMO_Annual_2024.pdf",
        "page=2",
    )
    assert figures(book["Quarters"])["Revenue", "FY2024 Q4"].value.count("'Income statements'!") == 2
    assert {cell.data_type for cell in book["Income statements"]["A"] if cell.value == HOSTILE} == {"s"}
    withheld = figures(openpyxl.load_workbook(exported(planted, "workbooks/DIGIT.xlsx"))["Years"])["Revenue", "FY2024"]
    assert withheld.value is None and "but page 2 has" in withheld.comment.text


def test_an_item_comes_only_from_its_own_statement(planted):
    found = planted.query("from finance.workbook_items where ticker = 'TWICE' and item = 'taxation'")
    assert {(row["statement"], row["amount"] < 0) for row in found} == {("pl", True)}


def test_line_items_are_exported_with_their_statuses(planted):
    with exported(planted, "line_items.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    wanted = planted.query("from finance.line_items")
    assert [(row["status"], row["amount"] and Decimal(row["amount"])) for row in rows] == [
        (row["status"], "" if row["amount"] is None else row["amount"]) for row in wanted
    ]
    assert exported(planted, "line_items.parquet").read_bytes()[:4] == b"PAR1"


@pytest.mark.slow
def test_libreoffice_works_out_the_same_quarters(planted, tmp_path):
    if not (office := shutil.which("soffice")):
        pytest.skip("install LibreOffice Calc to recalculate a workbook")
    openpyxl.load_workbook(exported(planted, "workbooks/DEMO.xlsx")).save(tmp_path / "DEMO.xlsx")  # drops the results
    command = [office, f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless", "--convert-to", "xlsx"]
    subprocess.run([*command, "--outdir", tmp_path / "out", tmp_path / "DEMO.xlsx"], check=True)
    found = figures(openpyxl.load_workbook(tmp_path / "out/DEMO.xlsx", data_only=True)["Quarters"])
    wanted = planted.query(
        "from finance.quarters inner join (select statement, item as canonical, title from finance.items"
        " where is_standard) using (statement, canonical) where ticker = 'DEMO'"
    )
    assert len(wanted) > 80
    for row in wanted:
        assert found[row["title"], f"FY{row['fiscal_year']} Q{row['quarter']}"].value == pytest.approx(
            float(row["amount"])
        )

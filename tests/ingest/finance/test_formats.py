"""One statement in the shapes and formats that people have, and single answers in their own words."""

import io
import json
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from tieout.engine.errors import InputError
from tieout.ingest.finance.claims import parse_claim, read_claims
from tieout.ingest.finance.extraction_files import read_extraction
from tieout.ingest.finance.periods import parse_loose_heading

YEARS = ["FY2024", "FY2023"]
ROWS = [
    ["Revenue", 4600, 4000],
    ["Cost of sales", -2760, -2400],
    ["Gross profit", 1840, 1600],
    ["Change in provisions", -990, -890],
    ["Net profit", 850, 710],
    ["Earnings per share", 4.255, 3.551],
]
BY_YEAR = {year: {row[0]: row[at] for row in ROWS} for at, year in enumerate(YEARS, 1)}
RECORDS = [{"label": row[0], "period": year, "value": row[at]} for row in ROWS for at, year in enumerate(YEARS, 1)]


def lines(rows, mark, edge=""):
    return "".join(f"{edge}{mark.join(map(str, row))}{edge}\n" for row in rows)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


TABLE = lines([["Line item", *YEARS], ["---"] * 3, *ROWS], " | ", "|")
SHAPES = {
    "plain.md": f"Here it is.\n\n**Income statement (USD millions)**\n\n{TABLE}",
    "corner.md": TABLE.replace("Line item", "$ in millions"),
    "rows.json": {"unit": "millions", "rows": [{"label": a, "FY2024": b, "FY2023": c} for a, b, c in ROWS]},
    "values.json": {"scale": 1000000, "periods": YEARS, "rows": [{"name": a, "values": rest} for a, *rest in ROWS]},
    "by_period.json": {"company": "Acme 2000", "units": "USD millions", "income_statement": BY_YEAR},
    "by_item.json": {
        "unit": "millions",
        **{a.lower().replace(" ", "_"): {"fy_2024": b, "fy_2023": c} for a, b, c in ROWS},
    },
    "periods.json": [{"fiscal_year": int(year[2:]), "unit": "millions", **items} for year, items in BY_YEAR.items()],
    "records.json": f"```json\n{json.dumps({'metadata': {'unit': 'millions'}, 'data': RECORDS})}\n```",
    "grid.json": {"unit": "millions", "columns": ["Item", *YEARS], "data": ROWS},
    "wide.csv": "In millions\n\n" + lines([["", *YEARS], *ROWS], ","),
    "semicolons.csv": lines([["Item", "Note", *YEARS, "Unit"], *([a, 4, b, c, "millions"] for a, b, c in ROWS)], ";"),
    "odd.csv": lines(
        [[*YEARS, "Item", "Checked by"], ["$m", "$m", "", ""], *([f"{b:E}", c, a, "AB"] for a, b, c in ROWS)], ","
    ),
    "long.csv": lines([["item", "period", "value", "unit"], *([*one.values(), "millions"] for one in RECORDS)], ","),
    "turned.csv": lines(
        [["Year", "Unit", *BY_YEAR["FY2024"]], *([y, "millions", *v.values()] for y, v in BY_YEAR.items())], ","
    ),
    "sheet.xlsx": workbook(
        Read_me=[["Made by an assistant"]],
        Data=[
            [],
            [None, "In millions"],
            [None, None, "Year ended"],
            [None, None, 2024, 2023],
            *([None, *row] for row in ROWS),
        ],
    ),
}


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape_gives_the_same_statement(name, project):
    [found] = read_extraction(project.write(name, SHAPES[name]))
    statement = found.statement
    assert (statement.kind, statement.scale, [column.year for column in statement.columns]) == (
        "pl",
        10**6,
        [2024, 2023],
    )
    assert [[row.label, *(float(cell.value) for cell in row.cells)] for row in statement.rows] == ROWS
    assert [row.ref for row in statement.rows[:5]] == ["A", "B", "C=A+B", "D", "E=C+D"]


def test_a_null_in_one_period_moves_no_row(project):
    items = {
        "FY2024": [("Other", None), ("Sales", 9), ("Other", 2)],
        "FY2023": [("Other", 1), ("Sales", 8), ("Other", 3)],
    }
    data = [{"period": year, "items": [{"label": a, "value": b} for a, b in rows]} for year, rows in items.items()]
    [found] = read_extraction(project.write("a.json", data), "pl")
    assert [[cell.value for cell in row.cells] for row in found.statement.rows] == [[1], [9, 8], [2, 3]]


BALANCES = [["Cash", 5, 4], ["Total assets", 5, 4]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.md",
            f"UNIT_TYPE: millions\n## Income statement\n{TABLE}\n## Balance sheet\n"
            + lines([["", *YEARS], *BALANCES], "|", "|"),
        ),
        ("a.json", {"unit": "millions", "pl": BY_YEAR, "balance_sheet": {"FY2024": {"Cash": 5, "Total assets": 5}}}),
        (
            "a.xlsx",
            workbook(
                Income_statement=[["$m", *YEARS], *ROWS], Balance_sheet=[["$m", date(2024, 12, 31), 2023], *BALANCES]
            ),
        ),
    ],
    ids=["md", "json", "xlsx"],
)
def test_one_file_may_hold_several_statements(name, content, project):
    found = [each.statement for each in read_extraction(project.write(name, content))]
    assert [(one.kind, one.scale, len(one.rows)) for one in found] == [("pl", 10**6, 6), ("bs", 10**6, 2)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.md",
            f"## Income statement\n{TABLE}\n## Balance sheet\n" + lines([["", "Now", "Then"], *BALANCES], "|", "|"),
        ),
        (
            "a.xlsx",
            workbook(
                Contents=[["Income statement", 2], ["Balance sheet", 3]],
                Income_statement=[["$m", *YEARS], *ROWS],
                Balance_sheet=[["$m", "Now", "Then"], *BALANCES],
            ),
        ),
    ],
    ids=["md", "xlsx"],
)
def test_a_statement_whose_header_is_not_understood_is_kept_with_no_rows(name, content, project):
    found = [each.statement for each in read_extraction(project.write(name, content))]
    assert [(one.kind, len(one.rows)) for one in found] == [("pl", 6), ("bs", 0)]


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.xlsx", b"not a workbook", "not an Excel workbook"),
        (
            "a.xlsx",
            workbook(Data=[["", *YEARS], ["Revenue", "=1+1", 2]]),
            "row 2 of 'Data' has a formula with no result",
        ),
        ("a.json", {"note": "I cannot read it"}, "no rows"),
        ("a.csv", "name,price\nbolt,3\n", "no rows"),
    ],
    ids=["damaged", "formula", "json", "csv"],
)
def test_a_file_with_no_statement_says_why(name, content, why, project):
    with pytest.raises(InputError, match=why):
        read_extraction(project.write(name, content))


@pytest.mark.parametrize(
    ("heading", "period"),
    [
        ("FY24", (None, 2024, 12, None)),
        ("2023-24", (None, 2024, None, None)),
        ("3Q24", (None, 2024, 3, 3)),
        ("Q3 FY2024", (None, 2024, 3, 3)),
        ("2024Q3", (None, 2024, 3, 3)),
        ("H1 2024", (None, 2024, 6, None)),
        ("2024-06-30", (date(2024, 6, 30), 2024, None, None)),
        ("nine_months_ended_2024_09_30", (date(2024, 9, 30), None, 9, None)),
    ],
)
def test_a_loose_heading_gives_what_it_says(heading, period):
    column = parse_loose_heading(heading)
    assert (column.period_end, column.year, column.months, column.quarter, column.doubt) == (*period, None)


@pytest.mark.parametrize(
    ("value", "amount", "half_unit", "currency"),
    [
        ("$1.58 billion", "1580e6", "5e6", "$"),
        ("about USD 1,577M", "1577e6", "5e5", "USD"),
        ("(€12.5m)", "-12.5e6", "5e4", "EUR"),
        ("4.2p", "0.042", "0.0005", None),
        (1.234, "1.234", "0.0005", None),
        ("5 million tonnes", None, None, None),
        ("from 3 to 4", None, None, None),
        ("12%", None, None, None),
    ],
)
def test_a_claimed_value_has_its_scale_and_precision(value, amount, half_unit, currency):
    claim = parse_claim({"Ticker": "A", "metric": "sales", "year": 2024, "answer": value})
    assert (claim.amount, claim.half_unit, claim.currency) == (
        amount and Decimal(amount),
        half_unit and Decimal(half_unit),
        currency,
    )
    assert bool(claim.not_understood) == (amount is None)


def test_a_bad_line_costs_only_itself(project):
    good = {"company": "A", "item": "sales", "period": "FY2024", "value": 5}
    path = project.write("a.jsonl", "\n".join([json.dumps(good), "{oops", '{"company": "A"}']))
    assert [(claim.line, (claim.failure or "")[:20]) for claim in read_claims(path)] == [
        (1, ""),
        (2, "it is not valid JSON"),
        (3, "it has no item and n"),
    ]

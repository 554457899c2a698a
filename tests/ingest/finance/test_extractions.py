"""Extractions, their formulas and the JSON files beside them, as people save them."""

import json
import re
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_accounts import extraction, filings

from tieout.engine.errors import InputError
from tieout.engine.records import json_line
from tieout.ingest.finance import sidecars
from tieout.ingest.finance.extraction_files import read_extraction
from tieout.ingest.finance.extractions import parse_extraction
from tieout.ingest.finance.formulas import resolve, tidy_ref
from tieout.ingest.finance.markdown_pages import parse_page
from tieout.ingest.finance.statement import Row

HALF = filings("DEMO")[1]
CLEAN = extraction(HALF, HALF["pl"])


def cells(row):
    return [(cell.column_number, cell.value, cell.decimals, cell.doubt) for cell in row.cells]


def essence(statement):
    rows = [
        (row.label.lower(), row.canonical, row.ref, row.terms, row.doubt, row.ref_problem, cells(row))
        for row in statement.rows
    ]
    columns = [(column.period_end, column.months, column.doubt) for column in statement.columns]
    return statement.kind, statement.scope, statement.scale, statement.pages, statement.doubts, columns, rows


def in_figures(old, new):
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: new[old.index(mark[0])], CLEAN)


def test_a_clean_extraction_is_read_as_written():
    statement = parse_extraction(CLEAN).statement
    assert (statement.kind, statement.scope, statement.scale, statement.pages) == ("pl", "consolidated", 1000, [2])
    assert [(c.period_end, c.months) for c in statement.columns] == [(c.end, c.months) for c in HALF["pl"].columns]
    assert [[cell.value for cell in row.cells] for row in statement.rows] == [x.figures for x in HALF["pl"].lines]
    assert CLEAN.split("\n")[statement.rows[0].line - 1].startswith("| Revenue |")


SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.replace("Gross profit", "Gross\u00a0profit").encode("cp1252"),
    "fence and chatter": f"Sure! Here is the table | as asked:\n```markdown\n{CLEAN}```\nSee page 9 | 10 for more.\n",
    "a table of remarks": CLEAN + "\n| Check | Result |\n|---|---|\n| Sums | 12 |\n",
    "lower case": CLEAN.lower(),
    "upper case": CLEAN.upper(),
    "blank lines": CLEAN.replace("\n", "\n\n"),
    "blank rows": CLEAN.replace("| Gross", "| | | | | | | |\n| Gross"),
    "no outer pipes": re.sub(r"(?m)^\| | \|$", "", CLEAN),
    "no closing pipes": re.sub(r"(?m) \|$", "", CLEAN),
    "tabs": re.sub(r"(?m)^\| -.*\n|^\| | \|$", "", CLEAN).replace(" | ", "\t"),
    "bold": re.sub(r"\| ([^|\n-]+) (?=\|)", r"| **\1** ", CLEAN).replace("UNIT_TYPE:", "**UNIT_TYPE:**"),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0"),
    "minus signs": re.sub(r"\(([\d,]+)\)", r"−\1", CLEAN),
    "dots": in_figures(",.", ".,"),
    "spaces": in_figures(",.", " ,"),
    "lakhs": re.sub(r"\b(\d)(\d\d,\d{3})", r"\1,\2", CLEAN),
    "other dates": re.sub(r"(\d)M Dec (\d+)", r"\1 months ended 31/12/\2", CLEAN),
    "a repeated header": CLEAN.replace("| Finance", "\n" + "\n".join(CLEAN.split("\n")[6:8]) + "\n| Finance"),
    "spaced formulas": CLEAN.replace("=A+", " = A + "),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_way_that_it_was_saved_changes_nothing(way, project):
    assert SAVED[way] != CLEAN
    (found,) = read_extraction(project.write("saved.md", SAVED[way]))
    assert essence(found.statement) == essence(parse_extraction(CLEAN).statement)


@pytest.mark.parametrize("heading", ["Last year", "", "Dec 2022"])
def test_a_heading_that_cannot_be_read_shifts_no_column(heading):
    statement = parse_extraction(CLEAN.replace("6M Dec 2022", heading)).statement
    assert [bool(column.doubt) for column in statement.columns] == [False, True, False, False]
    assert essence(statement)[-1] == essence(parse_extraction(CLEAN).statement)[-1]


def test_a_row_that_lost_a_cell_is_in_doubt():
    statement = parse_extraction(CLEAN.replace(f" {HALF['pl']['taxation'].texts[1]} |", "")).statement
    assert [(row.label, row.doubt[:36]) for row in statement.rows if row.doubt] == [
        ("Taxation", "the row has 6 cells under 7 headings")
    ]


def test_an_unlabelled_row_keeps_its_columns_with_no_outer_pipes():
    row = parse_extraction(SAVED["no outer pipes"].replace("Gross profit", "")).statement.rows[2]
    assert (row.label, row.canonical, row.doubt, len(row.cells)) == ("", "gross_profit", None, 4)


@pytest.mark.parametrize(
    ("listing", "pages"),
    [
        ("SOURCE_PAGES: 4, 5", [4, 5]),
        ("SOURCE_PAGES:\n- PL: consolidated=[10-12]", [10, 11, 12]),
        ("SOURCE_PAGES:\n  BS: consolidated=3\n  PL: consolidated=4, unconsolidated=9", [4]),
        ("", []),
    ],
)
def test_source_pages(listing, pages):
    assert parse_extraction(CLEAN.partition("SOURCE_PAGES")[0] + listing).statement.pages == pages


def test_a_page_error_is_kept_with_its_flag():
    found = parse_extraction("```\nPAGE_ERROR: NOTES_ONLY\n```\n")
    assert (found.statement, found.page_error) == (None, "NOTES_ONLY")


@pytest.mark.parametrize(
    ("text", "why"), [(" \n", "empty"), ("I cannot read it.", "no rows"), ("%PDF\0", "not a text")]
)
def test_a_file_with_no_table_says_so(text, why):
    with pytest.raises(InputError, match=why):
        parse_extraction(text)


def last_of(*refs):
    rows = [Row("", ref=tidy_ref(ref)) for ref in refs]
    resolve(rows)
    return rows[-1]


@pytest.mark.parametrize(
    ("ref", "signs"), [("X=W-(U+V)", [1, -1, -1]), ("x = -w − (u - v)", [-1, -1, 1]), ("X=(W+-U)+V", [1, -1, 1])]
)
def test_a_formula_gives_signed_terms(ref, signs):
    assert [(term.row_number, term.sign) for term in last_of("W", "U", "V", ref).terms] == list(enumerate(signs, 1))


@pytest.mark.parametrize(
    ("refs", "why"),
    [
        (["A", "C=A+B"], "names B, which is the Ref of no row"),
        (["A", "A", "C=A"], "the Ref of 2 rows"),
        (["A", "C=A+C"], "names its own row"),
        (["A=C", "C=A"], "by way of other formulas"),
        (["A", "C=A+"], "stops short"),
        (["A", "C=A*2"], "'*' is out of place"),
        (["A", "C=print('A')"], "is not a sum of rows"),
        (["A", "C=" + "(" * 5000 + "A" + ")" * 5000], "characters long"),
    ],
)
def test_a_bad_formula_has_a_problem_and_no_terms(refs, why):
    row = last_of(*refs)
    assert why in row.ref_problem
    assert not row.terms


PIECES = ["|", "||", "\n", "\n\n", "\t", "#", "-", "(", "=", "A", "9" * 25, "2024", "|---|\n", "Ref", "\\", "$", ":"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 40), st.sampled_from(PIECES) | st.text())))
def test_damaged_text_gives_records_or_an_input_error(edits):
    text = CLEAN.replace("PROFIT & LOSS", "Income Statement")
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    with suppress(InputError):
        found = [parse_extraction(text).statement, *parse_page(text).statements]
        for statement in filter(None, found):
            assert all(0 < c.column_number <= len(statement.columns) for row in statement.rows for c in row.cells)
        assert json_line(found)


def test_the_manifest_gives_each_statement_s_pages(project):
    pages = {"_note": {}, "DEMO": {"Annual_2024": {"Consolidated": {"PL": [5, "4"], "bs": "6-7", "CF": []}}}}
    listings = sidecars.read_manifest(project.write("pages.json", pages))
    assert {(one.ticker, one.period_key, one.scope) for one in listings} == {("DEMO", "annual_2024", "consolidated")}
    assert {one.statement: one.pages for one in listings} == {"pl": [4, 5], "bs": [6, 7], "cf": []}


@pytest.mark.parametrize(
    ("written", "month"),
    [("06-30", 6), ("30/06", 6), ("June", 6), ("June 30", 6), (6, 6), ("2024-06-30", 6), ("01-02", 12), ("", None)],
)
def test_a_year_end_in_any_spelling(written, month, project):
    (ticker,) = sidecars.read_tickers(project.write("tickers.json", [{"Symbol": "DEMO", "fiscal_period": written}]))
    assert ticker.year_end_month == month


def test_an_allowlist_names_a_year_or_a_period(project):
    entries = [{"fiscal_year": "2024"}, {"period": "annual_2024"}, {"period": "30 Jun 2024", "reason": "Restated"}]
    path = project.write("allow.json", {"allowlist": [{"ticker": "DEMO", **entry} for entry in entries]})
    assert [(one.fiscal_year, one.period, one.period_end, one.reason) for one in sidecars.read_allowlist(path)] == [
        (2024, None, None, None),
        (None, "annual_2024", None, None),
        (None, "2024-06-30", date(2024, 6, 30), "Restated"),
    ]


def test_the_schema_gives_names_by_type_of_company(project):
    path = project.write("schema.json", {"version": 2, "BANK": {"profit_loss": ["fee_income"]}})
    assert sidecars.read_schema(path) == [sidecars.SchemaName("BANK", "pl", "fee_income")]


@pytest.mark.parametrize(
    ("read", "content", "why"),
    [
        (sidecars.read_manifest, {"DEMO": {"annual_2024": {"consolidated": {"PL": [0]}}}}, "whole numbers from 1"),
        (sidecars.read_manifest, {"DEMO": {"2024": {}}}, "not annual_YYYY"),
        (sidecars.read_tickers, [{"Symbol": "DEMO", "fiscal_period": "13-45"}], "DEMO has the fiscal_period '13-45'"),
        (sidecars.read_allowlist, {"allowlist": [{"fiscal_year": 2024}]}, "entry 1 names no ticker"),
        (sidecars.read_allowlist, {"allowlist": [{"ticker": "DEMO"}]}, "no fiscal_year"),
        (sidecars.read_schema, {"BANK": {"profit_loss": 3}}, "not a list of names"),
    ],
)
def test_a_bad_json_file_names_the_entry(read, content, why, project):
    with pytest.raises(InputError, match=why):
        read(project.write("bad.json", content))


KEYS = st.sampled_from(["ticker", "fiscal_period", "period", "allowlist", "annual_2024", "consolidated", "PL", "²"])
JSON = st.recursive(
    st.none() | st.floats() | st.integers() | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None)
@given(JSON)
def test_any_json_gives_records_or_an_input_error(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps(value))
    for read in (sidecars.read_manifest, sidecars.read_tickers, sidecars.read_allowlist, sidecars.read_schema):
        with suppress(InputError):
            assert json_line(read(path)).startswith(b"[")

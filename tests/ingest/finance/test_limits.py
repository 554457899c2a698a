"""Past each limit the refusal names it. Just under, a build fits in 2 GB."""

import subprocess
import sys
from pathlib import Path

import pytest
from sql.finance.series_cases import table
from support import make_project

from tieout.engine.errors import InputError
from tieout.ingest.finance import limits
from tieout.ingest.finance.extraction_files import read_extraction
from tieout.ingest.finance.figures import parse_figure
from tieout.ingest.finance.llm_answer import PrintedTable, as_statement
from tieout.ingest.finance.markdown_html import without_html
from tieout.ingest.finance.markdown_pages import parse_page, read_markdown_page
from tieout.ingest.finance.reader import read_pages
from tieout.ingest.finance.sidecars import read_manifest
from tieout.ingest.pages.ocr import Scanned
from tieout.ingest.pages.words import Word

TITLE = "# Income Statement\n\n(in thousands)\n\n"


def periods(count):
    return [f"{number // 12 + 1}M 2024-{number % 12 + 1:02}-28" for number in range(count)]


def extraction(refs, columns=1):
    rows = [["Other", f"name_{number}", ref, *[7] * columns] for number, ref in enumerate(refs)]
    return "UNIT_TYPE: thousands\n\n" + table(["Source Item", "Canonical", "Ref", *periods(columns)], rows)


def page(rows, columns=1):
    return TITLE + table(["", *periods(columns)], [["Other", *[7] * columns]] * rows)


def plain_refs(count):
    return [f"R{number}" for number in range(count)]


def sums_of(terms):
    return ["A", *(f"R{number}={'+'.join('A' * 100)}" for number in range(terms // 100)), *["Z=A"] * (terms % 100)]


def spans(size):
    return f"{TITLE}<table>" + f"<tr><td colspan=10>{'a' * 99}</td></tr>" * -(-size // 1000)


def manifest(pages):
    return f'{{"A": {{"annual_2024": {{"PL": "1-{pages}"}}}}}}'


LIMITS = {
    "extraction characters": (read_extraction, limits.MOST_CHARACTERS, lambda n: extraction("A").ljust(n)),
    "extraction rows": (read_extraction, limits.MOST_ROWS, lambda n: extraction(plain_refs(n))),
    "extraction periods": (read_extraction, limits.MOST_COLUMNS, lambda n: extraction("A", n)),
    "terms": (read_extraction, limits.MOST_TERMS, lambda n: extraction(sums_of(n))),
    "source pages": (
        read_extraction,
        limits.MOST_LISTED_PAGES,
        lambda n: f"{extraction('A')}\nSOURCE_PAGES: {','.join(map(str, range(1, n + 1)))}",
    ),
    "page bytes": (read_markdown_page, limits.MOST_BYTES, lambda n: f"{page(1)}data:image/png;base64,".ljust(n, "A")),
    "page characters": (read_markdown_page, limits.MOST_CHARACTERS, lambda n: page(1).ljust(n)),
    "cells in a row": (read_markdown_page, limits.MOST_CELLS_IN_ROW, lambda n: f"{page(1)}|Other{'|' * n}"),
    "titles": (read_markdown_page, limits.MOST_TITLES, lambda n: TITLE * n),
    "spans": (read_markdown_page, limits.MOST_CHARACTERS, spans),
    "manifest pages": (read_manifest, limits.MOST_LISTED_PAGES, manifest),
}


@pytest.mark.parametrize(("read", "limit", "make"), LIMITS.values(), ids=LIMITS)
def test_a_file_at_a_limit_is_read_and_one_past_it_is_refused(tmp_path, read, limit, make):
    (path := tmp_path / "file").write_bytes(make(limit).encode())
    assert read(path)
    path.write_bytes(make(limit + 1).encode())
    with pytest.raises(InputError, match=f"more than the limit of {limit:,}$"):
        read(path)


def test_brackets_nest_as_deep_as_a_formula_is_long(tmp_path):
    (path := tmp_path / "file").write_text(extraction(["A", f"B={'-(' * 333}A{')' * 333}"]))
    [term] = read_extraction(path)[0].statement.rows[1].terms
    assert (term.row_number, term.sign) == (1, -1)


def words(rows):
    lines = [["Income Statement"], ["", "30.6.2024"], *rows]
    return [
        Word(20 + 300 * column, 14 * line, 80 + 300 * column, 14 * line + 9, text)
        for line, cells in enumerate(lines)
        for column, text in enumerate(cells)
        if text
    ]


def test_a_printed_table_that_is_too_long_is_cut_short_with_a_doubt(tmp_path):
    """Each total is part of the next, so its sums nest as deep as they can."""
    rows = [
        ["Total costs", f"{50_000 + 1_717 * (at // 2):,}"] if at % 2 == 0 else ["Cost", "1,717"] for at in range(999)
    ]
    (path := tmp_path / "file").write_text(TITLE + table(["", *periods(1)], rows))
    for report in (read_markdown_page(path)[0], read_pages({1: Scanned(words(rows))})):
        [statement] = report.statements
        assert len(statement.rows) == limits.MOST_PRINTED_ROWS
        assert statement.doubts == ["It has 999 rows, more than the limit of 300."]


def test_a_printed_table_that_is_too_wide_is_cut_short_with_a_doubt():
    [statement] = parse_page(page(2, 51)).statements
    assert (len(statement.columns), len(statement.rows[0].cells)) == (50, 50)
    assert statement.doubts == ["It has 51 columns, more than the limit of 50."]


@pytest.mark.parametrize(("columns", "count"), [(20, 1), (21, 0)])
def test_a_pdfs_table_with_too_many_columns_is_not_read(columns, count):
    rows = [[label, *["1,000"] * columns] for label in ("Sales", "Costs", "Profit")]
    assert len(read_pages({1: Scanned(words(rows))}).statements) == count


def test_an_html_span_counts_for_at_most_fifty():
    rows = [line for _, line in without_html("<table><tr><td>Item</td><td colspan=51>Year</td></tr></table>")]
    assert "".join(rows).count("Year") == 50


def test_a_figure_has_at_most_eighteen_digits_also_once_it_is_rounded():
    assert parse_figure("9" * 18).value == 10**18 - 1
    for text in ("1" + "0" * 18, f"{'9' * 18}.9999999"):
        assert "too many digits" in parse_figure(text).doubt


def test_short_rows_count_as_wide_as_the_widest():
    with pytest.raises(InputError, match="cells in a table, more than the limit of 500,000"):
        parse_page(f"{page(500)}|Other{'|' * 1000}")


def test_a_report_with_too_many_statements_is_refused():
    table = words([["Sales", "1,000"], ["Costs", "2,000"]])
    with pytest.raises(InputError, match="301 statements and tables like them, more than the limit of 300"):
        read_pages({2 * number: Scanned(table) for number in range(limits.MOST_STATEMENTS + 1)})


@pytest.mark.parametrize(("rows", "columns"), [(301, 1), (1, 25)])
def test_an_llms_table_that_is_too_large_is_refused(rows, columns):
    line = {"page": 1, "section": None, "label": "Other", "figures": ["7"] * columns}
    with pytest.raises(InputError, match="the limit is 300 rows and 24 periods"):
        as_statement(
            PrintedTable(caption=None, headings=periods(columns), rows=[line] * rows), "pl", "consolidated", [1]
        )


CAPPED = """
import os, pathlib, resource, sys
from support import make_project
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # each thread reserves address space
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
make_project(pathlib.Path(sys.argv[1]), "finance").check()
"""
LAST = limits.MOST_ROWS - 1
LARGEST = {
    "rows that all look alike": (extraction(plain_refs(LAST + 1), 49), page(limits.MOST_PRINTED_ROWS, 49)),
    "totals within totals": (extraction(["R0", *(f"R{number + 1}=R{number}" for number in range(LAST))]), None),
    "a finding on every row": (extraction([f"R{number}=R{(number + 1) % LAST}" for number in range(LAST)]), None),
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
@pytest.mark.parametrize(("delivered", "printed"), LARGEST.values(), ids=LARGEST)
def test_the_largest_statement_is_checked_within_2_gb(tmp_path, delivered, printed):
    project = make_project(tmp_path, "finance")
    project.write("data/finance/extracted_pl/BIG_annual_2024_consolidated.md", delivered)
    if printed:
        project.write("data/finance/markdown_pages/BIG/2024/BIG_Annual_2024/page_001.md", printed)
    subprocess.run([sys.executable, "-c", CAPPED, tmp_path], check=True, cwd=Path(__file__).parents[2])
    assert project.column("select count(distinct row_number) from finance.facts")[0] >= LAST

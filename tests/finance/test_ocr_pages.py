import re
from datetime import date

import pytest
from made_up_accounts import filings, ocr_files

from tieout.ingest.finance.markdown_pages import parse_page, read_markdown_page

HALF = filings("DEMO")[1]
PAGES = dict(zip(("pl", "bs", "cf"), (page.decode() for page in ocr_files(HALF).values()), strict=True))
TITLE = "# Income Statement\n\nfor the year ended 31 March 2024\n\n(£000)\n\n"


def only(text):
    (statement,) = parse_page(text).statements
    return statement


def figures(statement):
    return [(row.label, *(cell.value for cell in row.cells)) for row in statement.rows]


def doubts(statement):
    parts = [*statement.columns, *statement.rows, *(cell for row in statement.rows for cell in row.cells)]
    return statement.doubts + [part.doubt for part in parts if part.doubt]


@pytest.mark.parametrize("outer_pipes", [True, False])
@pytest.mark.parametrize("kind", PAGES)
def test_a_sound_page_gives_its_statement(kind, outer_pipes):
    statement = only(PAGES[kind] if outer_pipes else re.sub(r"(?m)^\| | \|$", "", PAGES[kind]))
    assert (statement.kind, statement.scope, statement.scale, statement.currency) == (kind, "consolidated", 1000, "USD")
    assert [(c.period_end, c.months) for c in statement.columns] == [(c.end, c.months) for c in HALF[kind].columns]
    assert figures(statement) == [(line.label, *line.figures) for line in HALF[kind].lines]
    assert statement.is_primary
    assert not doubts(statement)


def test_a_page_lists_its_titles_and_its_figures_without_signs():
    (page,) = parse_page(PAGES["pl"]).pages
    assert page.titles == ["pl"]
    assert -HALF["pl"]["taxation"].figures[0] in page.figures


def test_bare_years_take_their_period_from_the_title():
    statement = only(TITLE + "| | Note | 2024 | 2023 |\n|-|-|-|-|\n| Sales | 3 | 90 | 80 |\n")
    assert [(c.period_end, c.months) for c in statement.columns] == [(date(2024, 3, 31), 12), (date(2023, 3, 31), 12)]
    assert (statement.scale, figures(statement)) == (1000, [("Sales", 90, 80)])


def test_group_and_company_columns_are_two_statements():
    table = "| | Group | | Company | |\n|-|-|-|-|-|\n| | 2024 | 2023 | 2024 | 2023 |\n| Sales | 90 | 80 | 70 | 60 |\n"
    assert {one.scope: figures(one) for one in parse_page(TITLE + table).statements} == {
        "consolidated": [("Sales", 90, 80)],
        "unconsolidated": [("Sales", 70, 60)],
    }


def test_a_translation_into_dollars_is_no_column():
    table = "| | 2024 US$000 | 2024 £000 |\n|-|-|-|\n| Sales | 113 | 90 |\n"
    assert figures(only(TITLE + table)) == [("Sales", 90)]


def test_totals_that_became_headings_are_rows_again():
    header = "| Note | 2024 | 2023 |\n|-|-|-|\n"
    text = (
        f"{header}| Sales | 90 | 80 |\n| Costs | (50) | (45) |\n\n# Gross profit\n\n40\n35\n{header}| Tax | (9) | (8) |"
    )
    statement = only(TITLE + text)
    assert figures(statement) == [("Sales", 90, 80), ("Costs", -50, -45), ("Gross profit", 40, 35), ("Tax", -9, -8)]
    assert not doubts(statement)


def test_a_line_break_in_a_heading_or_a_label_is_mended():
    table = "| | 31 March\n2024 | $\\text { 2023 }$ |\n|-|-|-|\n| Sales of | | |\n| goods | 90 | 80 |\n"
    statement = only(TITLE + table)
    assert (figures(statement), doubts(statement)) == ([("Sales of goods", 90, 80)], [])


def test_an_untitled_page_continues_the_one_before():
    statement = only("| Debtors | 35 |\n| Total | 100 |\n")
    assert (statement.kind, figures(statement)) == (None, [("Debtors", 35), ("Total", 100)])


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ("| | 90 | 80 |\n| | 50 | 45 |\n", "lost their labels"),
        ("| Sales | 90 | 80 |\n| Adjustments: | 5 | 4 |\n", "slipped apart"),
        ("| Sales | 90 | 80 |\n| Tax | 1,2O4 | 4 |\n", "is not a figure"),
        ("| Sales | 90 | 80 |\n| Tax | 4 |\n", "fewer cells"),
        ("| Sales | 90 | 80 |\n\nTax 1,204 1,100\n", "outside the table"),
    ],
)
def test_damage_is_a_doubt(rows, why):
    assert why in " ".join(doubts(only(TITLE + "| | 2024 | 2023 |\n|-|-|-|\n" + rows)))


def test_rows_that_slipped_sideways_leave_no_column_trusted():
    statement = only(TITLE + "| | 2024 | 2023 | |\n|-|-|-|-|\n| | Sales | 90 | 80 |\n| | Costs | 50 | 45 |\n")
    assert {bool(column.doubt) for column in statement.columns} == {True}


@pytest.mark.parametrize("above", ["# Notes to the accounts\n\n# ", "# Six year summary: ", "# 21.4 Segment "])
def test_a_look_alike_is_not_primary(above):
    assert not only(above + PAGES["bs"].removeprefix("# ")).is_primary


def test_a_note_holds_no_statement():
    assert not parse_page("# 12. Debtors\n\n| | 2024 |\n|-|-|\n| Trade | 35 |\n| Total | 35 |\n").statements


@pytest.mark.slow
def test_every_real_page_is_read(corpus):
    paths = sorted((corpus / "finance" / "markdown_pages").rglob("*.md"))
    reports = [report for path in paths for report in read_markdown_page(path)]
    assert {statement.kind for report in reports for statement in report.statements} == {"pl", "bs", "cf", None}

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


NOTED = TITLE + "| | Note | 2024 | 2023 | |\n|-|-|-|-|-|\n"
TRADING = [("Sales", 900, 800), ("Costs", -500, -450), ("Gross profit", 400, 350)]
TRANSLATED = "# Income Statement\n\nfor the year ended 31 March 2024\n\n"
SHIFTED = {
    "total to the left": NOTED + "||Sales|3|900|800|\n||Costs||(500)|(450)|\n|Gross profit||400|350||\n|9|9|9|9||",
    "note in one row": TITLE + "|Note|2024|2023||\n|-|-|-|-|\n|Sales|900|800||\n|Costs|4|(500)|(450)|\n"
    "|Gross profit|Gross profit|Gross profit||\n|400|350|||",
    "dollars on the left": TRANSLATED + "|2024|2023|Note|2024|2023||\n|-|-|\n|US $ in '000|||£000|||\n"
    "|990|880|Sales|3|900|800|\n||(550)|(495)|Costs|(500)|(450)|\n|Gross profit||||400|350|",
    "html": TITLE + "<table><tr><td rowspan=2></td><th colspan='2'>Year ended 31 March</th></tr><tr><td>2024<td>2023"
    "<tr><td>Sales<sup>1</sup><td>900<td><b>800</b><tr><td>Costs<td>(500)<td>(450)"
    "<tr><td>Gross<br>profit<td>400&nbsp;<td>350</table>",
}


@pytest.mark.parametrize("case", SHIFTED)
def test_figures_that_have_only_one_place_are_put_there(case):
    statement = only(SHIFTED[case])
    assert (figures(statement), doubts(statement)) == (TRADING, [])
    assert [column.period_end.year for column in statement.columns] == [2024, 2023]
    assert (statement.scale, statement.currency) == (1000, "GBP")


@pytest.mark.parametrize("row", ["||Tax||150||", "|Tax|7|150|||", "|Tax|150|140|130||"])
def test_a_shifted_row_with_two_readings_leaves_no_column_trusted(row):
    statement = only(NOTED + "||Sales|3|900|800|\n||Costs|4|500|450|\n" + row)
    assert {bool(column.doubt) for column in statement.columns} == {True}


@pytest.mark.parametrize("header", ["|2024|2023|US $ in '000|£000|", "|2024|2023|Note|£000|\n|US $ in '000||||"])
def test_dollars_are_no_column_even_where_the_others_are_damaged(header):
    statement = only(TRANSLATED + header + "\n|990|880|Sales|900|\n")
    assert (figures(statement), statement.currency) == ([("Sales", 900)], "GBP")
    assert statement.columns[0].doubt


@pytest.mark.parametrize(
    "below",
    ["# Pounds\n\n|Earnings per share|8.1|2.25|1.75|\n|-|-|-|-|\n", "Earnings per share\n8\n2.25\n1.75\n"],
)
def test_earnings_per_share_below_the_table_join_it_without_their_note(below):
    statement = only(NOTED + "|Sales|3|900|800||\n\n" + below)
    assert (figures(statement)[1:], doubts(statement)) == ([("Earnings per share", 2.25, 1.75)], [])


def test_loose_dollars_before_a_label_are_left_out():
    statement = only(SHIFTED["dollars on the left"] + "\n\n# In US $\n\n2.48\n1.93\nEarnings per share\n2.25\n1.75\n")
    assert (figures(statement)[3:], doubts(statement)) == ([("Earnings per share", 2.25, 1.75)], [])


@pytest.mark.parametrize("kind", PAGES)
def test_an_html_table_reads_as_its_markdown_does(kind):
    def row(line):
        return "<tr>" + "".join(f"<td>{cell}</td>" for cell in line[1].split("|")) + "</tr>"

    page = re.sub(r"(?m)^\|(.*)\|$", row, re.sub(r"(?m)^\|[-:| ]+$", "", PAGES[kind]))
    page = re.sub(r"(?s)<tr>.*</tr>", r"<html><body><table>\g<0></table></body></html>", page)
    assert only(page) == only(PAGES[kind])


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


def test_a_figure_in_thousands_is_not_a_list_of_notes():
    statement = only(NOTED + "|Sales|12,500|11,400|||\n||Costs|4,5|(500)|(450)|\n")
    assert (figures(statement), doubts(statement)) == ([("Sales", 12500, 11400), ("Costs", -500, -450)], [])

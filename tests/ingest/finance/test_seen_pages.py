"""The statement reader takes a page's figures as a person sees them."""

from decimal import Decimal

import pytest
from page_making import make_page, map_characters, text

from tieout.ingest.finance.reader import read_report

ROWS = [("Revenue", "4,861", "5,438"), ("Cost of sales", "-2,734", "-2,496"), ("Profit before tax", "2,127", "2,942")]
ROWS += [("Income tax", "-1,054", "-1,032"), ("Profit for the year", "1,073", "1,910")]
EPS_AT = 200, 140


def statement_page(more="", eps="1.25", caption="In thousands of euros", mark=","):
    content = text("Consolidated income statement", 40, 280) + text("For the year ended 30 June 2024", 40, 266)
    content += text(caption, 40, 252) + text("2024", 200, 230) + text("2023", 300, 230)
    for at, (label, *cells) in enumerate(ROWS):
        content += text(label, 40, 215 - 15 * at)
        for x, cell in zip((200, 300), cells, strict=True):
            content += text(cell.replace(",", mark), x - 3.33 * cell.startswith("-"), 215 - 15 * at)
    if eps:
        content += text("Basic earnings per share", 40, 140) + text(eps, *EPS_AT) + text("0.94", 300, 140)
    return make_page(content + more, label="")


@pytest.fixture
def read(tmp_path):
    def read(page):
        page.parent.save(tmp_path / "report.pdf")
        [report] = read_report(tmp_path / "report.pdf")
        return report

    return read


def first_column(report):
    return [str(row.cells[0].value) for row in report.statements[0].rows]


def test_a_covered_figure_is_neither_in_its_row_nor_among_the_pages_figures(read):
    report = read(statement_page(f"1 g 195 136 40 13 re f 0 g {text('1.25', *EPS_AT)}", eps="1.52"))
    assert first_column(report)[-1] == "1.25"
    assert Decimal("1.52") not in report.pages[0].figures


def test_a_hidden_title_names_no_statement(read):
    [page] = read(make_page(f"1 g {text('Consolidated balance sheet', 40, 280)} {text('4,861')}")).pages
    assert (page.titles, page.figures) == ([], [])


@pytest.mark.parametrize("mark", ["2", "10", r"\(1\)", "a", "1,2"])
def test_a_raised_mark_is_no_part_of_a_figure_or_a_year(read, mark):
    report = read(statement_page(text(mark, 219.5, 143.5, size=6) + text(mark, 322.3, 233.5, size=6)))
    assert first_column(report)[-1] == "1.25"
    assert [column.period_end.year for column in report.statements[0].columns] == [2024, 2023]
    assert [figure for figure in report.pages[0].figures if 1 < figure < 2] == [Decimal("1.25")]


def test_a_minus_sign_that_the_font_calls_a_digit_is_a_minus_sign(read):
    report = read(map_characters(statement_page(eps="-0.41"), {"-": "2"}))
    assert first_column(report) == ["4861", "-2734", "2127", "-1054", "1073", "-0.41"]


def test_dots_group_the_digits_of_a_table_in_thousands(read):
    assert first_column(read(statement_page(eps="", mark=".")))[0] == "4861"


def test_dots_may_be_decimal_points_in_a_table_in_millions(read):
    [statement] = read(statement_page(eps="", mark=".", caption="In millions of euros")).statements
    assert "may be 4.861 or 4861" in statement.rows[0].cells[0].doubt


def test_a_statement_with_a_picture_pasted_over_a_figure_is_left_to_ocr(read):
    page, place = statement_page(eps="1.52"), (195, 151, 235, 164)
    page.insert_image(place, pixmap=statement_page().get_pixmap(dpi=300, clip=place))
    report = read(page)
    assert report.pages[0].text_layer == "scanned"
    assert "A picture is pasted over a figure on page 1." in report.statements[0].doubts
    assert Decimal("1.52") not in report.pages[0].figures

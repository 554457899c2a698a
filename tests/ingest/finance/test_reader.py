"""The statement reader, on made-up pages in the layouts of several countries."""

import math
from decimal import Decimal

import pymupdf
import pytest

from tieout.ingest.finance.reader import read_pages, read_report
from tieout.ingest.finance.reader.titles import read_title
from tieout.ingest.pages.ocr import Scanned
from tieout.ingest.pages.words import Word

SIZE = 8
CLOSING = "The accompanying notes form an integral part of these financial statements."


def table(edges, text, left=40, top=50):
    """Lines of `label | cell | cell`, each cell flush with its right edge. `>` centres a cell on one more column."""
    placed = []
    for number, line in enumerate(text.strip("\n").split("\n")):
        label, *cells = [part.strip() for part in line.split("|")]
        y = top + 12 * number
        placed.append((left, y, label))
        for at, cell in enumerate(cells):
            name = cell.rstrip(">")
            width, more = pymupdf.get_text_length(name, fontsize=SIZE), len(cell) - len(name)
            x = (edges[at] - 40 + edges[at + more] - width) / 2 if more else edges[at] - width
            placed.append((x, y, name))
    return [item for item in placed if item[2]]


def draw(*pages):
    document = pymupdf.open()
    for placed in pages:
        page = document.new_page(width=900, height=700)
        for x, y, text in placed:
            page.insert_text((x, y), text, fontsize=SIZE)
    return document


@pytest.fixture
def read(tmp_path):
    def read(*pages):
        document = pages[0] if isinstance(pages[0], pymupdf.Document) else draw(*pages)
        document.save(tmp_path / "report.pdf")
        return read_report(tmp_path / "report.pdf")[0]

    return read


def primaries(report):
    found = [statement for statement in report.statements if statement.is_primary]
    assert len({(s.kind, s.scope) for s in found}) == len(found)
    return {(s.kind, s.scope): s for s in found}


def only(report):
    (statement,) = primaries(report).values()
    return statement


def periods(statement):
    return ["doubt" if c.doubt else f"{c.months or ''} {c.period_end}".strip() for c in statement.columns]


def rows(statement):
    return [(row.label, *[cell.value and float(cell.value) for cell in row.cells]) for row in statement.rows]


def income(head, columns=2, edges=None, times=1, **where):
    """A profit and loss account under this heading. Column n's revenue is 1,000 times n."""
    parts = {
        "Revenue": 1000,
        "Cost of sales": -600,
        "Gross profit": 400,
        "Income tax": -100,
        "Profit for the year": 300,
    }
    lines = [
        " | ".join(
            [label, *(f"{v:,}" if v > 0 else f"({-v:,})" for v in (value * n * times for n in range(1, columns + 1)))]
        )
        for label, value in parts.items()
    ]
    edges = edges or [300 + 70 * at for at in range(columns)]
    return table(edges, "\n".join([head.strip("\n"), *lines, CLOSING]), **where)


ASSETS = """
Plant and machinery | 5,000 | 4,000
Inventories | 700 | 600
Trade receivables | 200 | 300
Cash and bank balances | 100 | 100
Total assets | 6,000 | 5,000
"""
FUNDING = """
Share capital | 1,000 | 1,000
Retained earnings | 3,000 | 2,500
Total equity | 4,000 | 3,500
Trade payables | 2,000 | 1,500
Total equity and liabilities | 6,000 | 5,000
"""
YEARS = "For the year ended 31 December 2023\n£000 | 2023 | 2022"


def balance(title="Balance sheet", dates="31 Dec 2023 | 31 Dec 2022", body=ASSETS + FUNDING, edges=(300, 370), **where):
    return table(edges, f"{title}\n£000 | {dates}\n{body}", **where)


HEADINGS = {
    "spanners": (
        "| Three Months Ended > | | Six Months Ended >\n"
        "| July 1, | July 2, | July 1, | July 2,\n| 2023 | 2022 | 2023 | 2022",
        ["3 2023-07-01", "3 2022-07-02", "6 2023-07-01", "6 2022-07-02"],
    ),
    "uneven spanners": (
        "| Quarter ended >> | | | Nine months ended > | | Year ended\n"
        "| 31.12.2023 | 30.09.2023 | 31.12.2022 | 31.12.2023 | 31.12.2022 | 31.03.2023",
        ["3 2023-12-31", "3 2023-09-30", "3 2022-12-31", "9 2023-12-31", "9 2022-12-31", "12 2023-03-31"],
    ),
    "stacked": (
        "| Six | Six | Year\n| months to | months to | to\n| 30 June | 30 June | 31 December\n| 2023 | 2022 | 2022",
        ["6 2023-06-30", "6 2022-06-30", "12 2022-12-31"],
    ),
    "date in the stub": (
        "Year ended 31 March | 2021 | 2022 | 2023",
        ["12 2021-03-31", "12 2022-03-31", "12 2023-03-31"],
    ),
    "weeks": (
        "| 52 weeks to | 53 weeks to\n| 28 January | 29 January\n| 2023 | 2022",
        ["12 2023-01-28", "12 2022-01-29"],
    ),
    "split years": ("For the year ended 31 March 2023\n| 2022/23 | 2021/22", ["12 2023-03-31", "12 2022-03-31"]),
    "months by number": ("| 4-6/2023 | 1-6/2023 | 1-12/2022", ["3 2023-06-30", "6 2023-06-30", "12 2022-12-31"]),
    "days by number": ("| 1.4.-30.6.2023 | 1.1.-30.6.2023", ["3 2023-06-30", "6 2023-06-30"]),
    "months by name": ("| Jul-Dec | Oct-Dec\n| 2023 | 2023", ["6 2023-12-31", "3 2023-12-31"]),
    "ranges": ("| 1 Jan 2023 to | 1 Jan 2022 to\n| 30 Sep 2023 | 31 Dec 2022", ["9 2023-09-30", "12 2022-12-31"]),
    "a year under a half-year's subtitle": (
        "For the six months ended 30 June 2023\n| 30 Jun 2023 | 30 Jun 2022 | 31 Dec 2022",
        ["6 2023-06-30", "6 2022-06-30", "doubt"],
    ),
    "a year under a quarter's subtitle": (
        "For the three months ended 31 March 2023\n| 31 Mar 2023 | 31 Mar 2022 | 31 Dec 2022",
        ["3 2023-03-31", "3 2022-03-31", "doubt"],
    ),
    "a full year beside halves": (
        "For the period ended 30 June 2023\n| Half year | Half year | Full year\n| 2023 | 2022 | 2022",
        ["6 2023-06-30", "6 2022-06-30", "doubt"],
    ),
    "one date twice": ("| Year ended >\n| 30 Jun 2023 | 30 Jun 2023", ["doubt", "doubt"]),
    "no length": ("Interim report\n| 30 Jun 2023 | 30 Jun 2022", ["doubt", "doubt"]),
    "the previous year's quarter": (
        "| 3 months | 3 months | Previous\n| ended | ended in the | year ended\n| | previous year\n"
        "| 31/12/2024 | 31/12/2023 | 31/03/2024",
        ["3 2024-12-31", "3 2023-12-31", "12 2024-03-31"],
    ),
}


@pytest.mark.parametrize(("head", "expected"), HEADINGS.values(), ids=HEADINGS)
def test_each_column_gets_its_period_or_a_doubt(read, head, expected):
    statement = only(read(income(f"Income statement\n{head}", len(expected))))
    assert periods(statement) == expected
    assert rows(statement)[0] == ("Revenue", *range(1000, 1000 * len(expected) + 1, 1000))


def test_quarters_and_years_are_dated_by_the_balance_sheet(read):
    head = "Income statement\nEUR million | Q2 2023 | Q2 2022 | H1 2023 | H1 2022 | 2022"
    statement = primaries(read(income(head, 5), balance(dates="30 Jun 2023 | 31 Dec 2022")))["pl", "consolidated"]
    assert periods(statement) == ["3 2023-06-30", "3 2022-06-30", "6 2023-06-30", "6 2022-06-30", "12 2022-12-31"]
    assert (statement.scale, statement.currency) == (10**6, "EUR")


def test_a_quarter_of_a_year_that_is_not_the_calendars_is_not_guessed(read):
    report = read(income("Income statement\n| Q2 2023 | Q2 2022"), balance(dates="30 Sep 2023 | 31 Mar 2023"))
    assert [periods(s) for s in report.statements if s.kind == "pl"] == [["doubt", "doubt"]]


def test_a_period_with_no_length_runs_from_the_last_year_end(read):
    head = "Statement of profit or loss\nFor the period ended March 31, 2024\n| 2024 | 2023"
    report = read(balance(dates="31 Mar 2024 | 30 Jun 2023"), income(head))
    assert periods(primaries(report)["pl", "consolidated"]) == ["9 2024-03-31", "9 2023-03-31"]


def test_dollar_columns_left_of_the_labels_are_left_out(read):
    head = """
Profit and Loss Account
For the year ended December 31, 2023
| 2023 | 2022 | 2023 | 2022
| US Dollars in '000 > | | ------ Rupees in '000 ------ >
"""
    statement = only(read(income(head, 4, [80, 140, 420, 490], left=170)))
    assert periods(statement) == ["12 2023-12-31", "12 2022-12-31"]
    assert rows(statement)[:2] == [("Revenue", 3000, 4000), ("Cost of sales", -1800, -2400)]
    assert (statement.scale, statement.doubts) == (1000, [])


def test_group_and_bank_side_by_side_with_notes_pages_and_changes(read):
    page = table(
        [230, 270, 340, 400, 440, 510, 570, 610],
        """
Income Statement
| | | Group >> | | | Bank >>
For the year ended 31 March | Note | Page No. | 2023 | 2022 | Change | 2023 | 2022 | Change
| | | Rs. '000 | Rs. '000 | % | Rs. '000 | Rs. '000 | %
Interest income | 7.1 | 212 | 9,000 | 6,000 | 50 | 8,000 | 4,000 | 100
Interest expense | 7.2, 8 | 213 | (3,000) | (2,000) | 50 | (2,000) | (1,000) | 100
Profit before tax | | | 6,000 | 4,000 | 50 | 6,000 | 3,000 | 100
Tax | 9 (a) | 215 | (30) | (20) | 50 | (12) | - | -
Profit for the year | | | 5,970 | 3,980 | 50 | 5,988 | 3,000 | 100
Registered in Colombo
""",
    )
    found = primaries(read(page))
    group, bank = found["pl", "consolidated"], found["pl", "unconsolidated"]
    assert periods(group) == periods(bank) == ["12 2023-03-31", "12 2022-03-31"]
    assert rows(group)[1] == ("Interest expense", -3000, -2000)
    assert rows(bank)[3] == ("Tax", -12, None)
    assert (bank.scale, bank.currency) == (1000, "LKR")


def test_serial_numbers_and_lakhs(read):
    body = """
Statement of Standalone Audited Financial Results for the year ended 31st March, 2024
| | (Rs. in Lakhs)
Particulars | Year ended >
| 31-03-2024 | 31-03-2023
Revenue from operations | 12,34,567.50 | 1,00,000.00
(a) Cost of materials | 2,34,567.50 | 40,000.00
Profit before tax (1-2) | 10,00,000.00 | 60,000.00
Tax expense | 1,000.00 | 600.00
Net profit (3-4) | 9,99,000.00 | 59,400.00
"""
    serials = [(20, 98 + 12 * at, str(at + 1)) for at in range(5)]
    statement = only(read(table([400, 480], body) + serials))
    assert rows(statement)[:2] == [
        ("Revenue from operations", 1234567.5, 100000),
        ("Cost of materials", 234567.5, 40000),
    ]
    assert (statement.scale, statement.scope) == (10**5, "consolidated")


@pytest.mark.parametrize("mark", [" ", "."])
def test_european_figures(read, mark):
    body = """
Consolidated income statement
EUR million | Note | 1 Jan-31 Dec 2023 | 1 Jan-31 Dec 2022
Net sales | 2 | 12_345,6 | 1_000,0
Materials | 3 | -11_000,1 | -900,5
Profit before tax | | 1_345,5 | 99,5
Income tax | 4 | -345,5 | -9,5
Profit for the year | | 1_000,0 | 90,0
"""
    statement = only(read(table([230, 330, 430], body.replace("_", mark))))
    assert periods(statement) == ["12 2023-12-31", "12 2022-12-31"]
    assert rows(statement)[:2] == [("Net sales", 12345.6, 1000), ("Materials", -11000.1, -900.5)]


def test_only_the_total_of_a_years_columns_is_read(read):
    head = "Group income statement\nFor the year ended 30 June 2023\n| 2023 >> | | | 2022 >>\n"
    statement = only(read(income(head + "£m" + " | Underlying | Exceptional | Total" * 2, 6)))
    assert rows(statement)[0] == ("Revenue", 3000, 6000)


def test_parts_in_an_inner_column_and_totals_in_an_outer_one(read):
    body = """
Balance sheet
As at 31 March 2023
| 2023 > | | 2022 >
| £ | £ | £ | £
Tangible assets | | 5,000 | | 4,000
Debtors | 700 | | 600
Cash at bank | 300 | | 400
Creditors | (400) | | (500)
Net current assets | | 600 | | 500
Net assets | | 5,600 | | 4,500
Share capital | | 5,600 | | 4,500
"""
    statement = only(read(table([300, 360, 420, 480], body)))
    assert periods(statement) == ["2023-03-31", "2022-03-31"]
    assert rows(statement)[:2] == [("Tangible assets", 5000, 4000), ("Debtors", 700, 600)]
    assert (statement.scale, statement.currency) == (1, "GBP")


@pytest.mark.parametrize(
    "where", [{"top": 250}, {"left": 450, "top": 53, "edges": (710, 780)}], ids=["under", "beside"]
)
def test_two_statements_on_one_page(read, where):
    found = primaries(read(income(f"Income statement\n{YEARS}") + balance(**where)))
    assert [len(found[kind, "consolidated"].rows) for kind in ("pl", "bs")] == [5, 10]
    assert rows(found["bs", "consolidated"])[0] == ("Plant and machinery", 5000, 4000)


def test_a_balance_sheet_in_two_halves_side_by_side(read):
    page = balance(body="EQUITY AND LIABILITIES" + FUNDING) + balance(
        "", body="ASSETS" + ASSETS, edges=(710, 780), left=450, top=62
    )
    statement = only(read(page))
    assert [row.section for row in statement.rows] == ["EQUITY AND LIABILITIES"] * 5 + ["ASSETS"] * 5


def test_a_second_page_with_no_heading_continues_the_table(read):
    first = balance(body="Cash | 40 | 30\nStock | 25 | 20")
    second = table((300, 370), "Debtors | 35 | 30\nTotal assets | 100 | 80")
    statement = only(read(first, second))
    assert [(row.label, row.cells[0].value, row.cells[0].page) for row in statement.rows] == [
        ("Cash", 40, 1),
        ("Stock", 25, 1),
        ("Debtors", 35, 2),
        ("Total assets", 100, 2),
    ]


def test_close_figures_loose_brackets_wrapped_labels_and_boxes(read):
    body = f"""
Income statement
{YEARS}
Sales | 7,104,220 | 6,980,115
Cost of goods sold and of services given to
customers in 2023 . . . . . . . | (104,220 ) | (80,115 )
Profit before tax (1) | 7,000,000 | 6,900,000
Tax | | (35)
Profit for the year attributable to the owners of | 7,000,000 | 6,899,965
the company
Basic earnings per share | 0.19p | 0.06p
"""
    document = draw(table([300, 303 + pymupdf.get_text_length("6,980,115", fontsize=SIZE)], body))
    statement = only(read(document))
    assert rows(statement) == [
        ("Sales", 7104220, 6980115),
        ("Cost of goods sold and of services given to customers in 2023", -104220, -80115),
        ("Profit before tax", 7000000, 6900000),
        ("Tax", -35),
        ("Profit for the year attributable to the owners of the company", 7000000, 6899965),
        ("Basic earnings per share", 0.19, 0.06),
    ]
    assert statement.rows[3].cells[0].column_number == 2
    assert statement.rows[0].cells[0].box == pytest.approx(list(document[0].search_for("7,104,220")[0]), abs=0.1)


def test_scopes_in_separate_sections_and_look_alikes(read):
    oci = f"Consolidated statement of comprehensive income\n{YEARS}\nProfit for the year | 900 | 1,800\n"
    oci += "Exchange gains | 10 | 20\nHedges | 1 | 2\nTotal comprehensive income | 911 | 1,822"
    report = read(
        income(f"Financial highlights\nConsolidated income statement\n{YEARS}", times=7),
        income(f"Income statement\n{YEARS}", times=2),
        balance(),
        income(f"Consolidated income statement\n{YEARS}", times=3),
        table((300, 370), oci),
        balance("Consolidated balance sheet"),
        income(f"Notes to the financial statements\n\nIncome statement\n{YEARS}", times=5),
    )
    assert {key: s.pages for key, s in primaries(report).items()} == {
        ("pl", "unconsolidated"): [2],
        ("bs", "unconsolidated"): [3],
        ("pl", "consolidated"): [4],
        ("bs", "consolidated"): [6],
    }
    assert [s.pages for s in report.statements if not s.is_primary] == [[1], [5], [7]]


def test_two_sets_that_name_no_scope_are_in_doubt(read):
    report = read(income(f"Income statement\n{YEARS}"), [], income(f"Income statement\n{YEARS}", times=7))
    assert only(report).doubts == ["Page 3 has another such statement, and neither names its scope."]


def test_two_scales_are_a_doubt_and_no_caption_is_no_scale(read):
    head = "Income statement\nYear ended 30 June | 2023 | 2022"
    assert "several scales" in only(read(income(head + "\n| £000 | £m"))).doubts[0]
    assert only(read(income(head))).scale is None


def test_the_company_and_its_dollar(read):
    page = income(
        "Wattle Mills Limited\nStatement of profit or loss\nYear ended 30 June | 2023 | 2022\n| $'000 | $'000"
    )
    report = read(page, [(40, 50, "The financial statements are presented in Australian dollars.")])
    assert (report.company, only(report).currency) == ("Wattle Mills Limited", "AUD")


@pytest.mark.parametrize(("drawn", "shown"), [(0, 90), (90, 0), (90, 90), (270, 0), (180, 180)])
def test_a_turned_page_with_a_watermark(read, drawn, shown):
    source = draw(income(f"Income statement\n{YEARS}"))
    source[0].insert_text((150, 150), "DRAFT 2021", fontsize=30, morph=(pymupdf.Point(150, 150), pymupdf.Matrix(40)))
    document = pymupdf.open()
    page = document.new_page(width=900, height=900)
    page.show_pdf_page(page.rect, source, rotate=drawn)
    page.set_rotation(shown)
    statement = only(read(document))
    assert rows(statement)[1] == ("Cost of sales", -600, -1200)
    box = page.search_for("(1,200)")[0] * page.rotation_matrix
    assert statement.rows[1].cells[1].box == pytest.approx(list(box), abs=0.1)


@pytest.mark.parametrize("degrees", [-1.5, 0, 0.7])
def test_skewed_words_from_ocr(degrees):
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    words = []
    for x0, y0, x1, y1, text, *_ in draw(income(f"Income statement\n{YEARS}", edges=[480, 560]))[0].get_text("words"):
        dx, dy = x0 * cosine - y0 * sine - x0, x0 * sine + y0 * cosine - y0
        words.append(Word(x0 + dx, y0 + dy, x1 + dx, y1 + dy, "4OO" if text == "400" else text))
    statement = only(read_pages({7: Scanned(words)}))
    assert (statement.scope, statement.pages, periods(statement)) == (None, [7], ["12 2023-12-31", "12 2022-12-31"])
    assert rows(statement)[1:3] == [("Cost of sales", -600, -1200), ("Gross profit", None, 800)]
    assert statement.rows[2].cells[0].doubt == "'4OO' cannot be read as one figure"
    assert statement.rows[0].cells[0].box == pytest.approx(next(w[:4] for w in words if w[4] == "1,000"), abs=0.1)


def test_each_pages_text_layer_and_figures(read):
    placed = income(f"Income statement\n{YEARS}")
    document = draw(placed, [], [], [(40, 50 + 12 * at, "Wkh judxs zdv vrog gxulqj wkh bhdu " * 3) for at in range(9)])
    picture = document[0].get_pixmap(colorspace="gray")
    for page in document.pages(1, 3):
        page.insert_image(page.rect, pixmap=picture)
    for x, y, text in placed:
        document[2].insert_text((x, y), text, fontsize=SIZE, render_mode=3)
    pages = read(document).pages
    assert [page.text_layer for page in pages] == ["sound", "none", "scanned", "garbled"]
    assert pages[0].titles == ["pl"]
    assert {Decimal(1200), Decimal(300)} <= set(pages[0].figures)


TITLES = {
    "pl": [
        "Consolidated Statements of Operations and Comprehensive (Loss) Income",
        "Condensed Interim Unconsolidated Statement of Profit and Loss Account (Un-audited)",
        "Profit & Loss Account for the year ended 31st March, 2024",
        "Statement of Unaudited Standalone Financial Results for the quarter ended June 30, 2024",
        "Consolidated Results of Operations",
        "B.1 Consolidated Income Statement, EUR million",
        "I N C O M E   S T A T E M E N T",
    ],
    "bs": [
        "Wattle Mills Limited Statement of Financial Position as at 30 June 2023",
        "Statement of Standalone Assets and Liabilities",
        "Parent company balance sheet at 31 December 2023",
        "Consolidated Statements of Condition (continued)",
    ],
    "cf": ["CASH FLOWS STATEMENTS", "Group and Company Statements of Cash Flows", "Statement of Cash Flow - Bank"],
    "other": ["Consolidated Statements of Stockholders' Equity", "Notes to and forming part of the accounts"],
    None: ["Summary balance sheet", "Cash flow hedges", "Recognised in the income statement", "Balance Sheet Data"],
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in TITLES.items() for text in texts])
def test_titles(kind, text):
    title = read_title(text)
    assert (title and title.kind) == kind


def test_a_unit_over_the_per_share_rows_covers_only_those(read):
    page = income(f"Income statement\n{YEARS}")[:-1]
    page += table((300, 370), "| Pence | Pence\nEarnings per share\nBasic | 4.5 | 3.5", top=146)
    statement = only(read(page))
    assert (statement.scale, statement.rows[-1].label, statement.rows[-1].scale) == (1000, "Basic", Decimal("0.01"))


def test_an_amount_between_two_columns_is_a_doubt(read):
    page = [*balance(body=ASSETS.replace("700 | 600", "| 600") + FUNDING, edges=(300, 420)), (335, 98, "7,000")]
    assert only(read(page)).rows[1].doubt == "'7,000' stands in none of the columns"


def test_two_pages_on_one_sheet(read):
    prose = [(470, 50 + 12 * at, "The directors have pleasure in presenting their report") for at in range(12)]
    statement = only(read(balance() + prose))
    assert rows(statement)[1] == ("Inventories", 700, 600)


@pytest.mark.parametrize(("width", "left"), [(1, 0), (2, 0), (2, 25)])
def test_small_figures_run_on_to_a_page_with_no_heading(read, width, left):
    def page(text, shift=0):
        lines = [" | ".join(line.split("|")[: width + 1]) for line in text.split("\n")]
        return table((300 + shift, 370 + shift), "\n".join(lines), left=40 + shift)

    first = page("Balance sheet\n£000 | 31 Dec 2023 | 31 Dec 2022\nCash | 40 | 30\nStock | 25 | 20")
    statement = only(read(first, page("Debtors | 35 | 15\nTotal | 100 | 65", left)))
    assert [row[:2] for row in rows(statement)] == [("Cash", 40), ("Stock", 25), ("Debtors", 35), ("Total", 100)]
    assert [[cell.page for cell in row.cells] for row in statement.rows] == [[n] * width for n in (1, 1, 2, 2)]
    assert statement.rows[-1].ref == "D=A+B+C"


def test_two_digit_amounts_are_told_from_notes_on_a_page_with_no_heading(read):
    edges = (230, 300, 370)
    first = "Balance sheet\n£000 | Note | 31 Dec 2023 | 31 Dec 2022\nCash | 4 | 40 | 30\nStock | 5 | 25 | 20"
    second = "Debtors | 6 | 15 | 12\nPlant | 7 | 11 | 13\nTotal assets | | 91 | 75"
    statement = only(read(table(edges, first), table(edges, second)))
    assert rows(statement)[2:] == [("Debtors", 15, 12), ("Plant", 11, 13), ("Total assets", 91, 75)]


def test_a_list_of_contents_is_no_statement(read):
    text = "Balance sheet\n| 31 Dec 2023\nDirectors | 3\nAuditors | 5\nCash flow statement | 9\nNotes | 11\nIndex | 30"
    assert read(table((300,), text)).statements == []


def test_a_stray_comma_after_its_figures_does_not_make_a_row_a_heading(read):
    statement = only(read(balance(body=ASSETS.replace("5,000 | 4,000", "5,000, | 4,000,") + FUNDING)))
    assert rows(statement)[0] == ("Plant and machinery", 5000, 4000)
    assert statement.rows[4].ref == "E=A+B+C+D"

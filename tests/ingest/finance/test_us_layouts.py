"""The reader on the layouts of US filings and earnings releases: periods, scopes, scales and currencies."""

import pytest
from ingest.finance.test_reader import CLOSING, periods, primaries, read, rows, table
from ingest.finance.us_reports import cover, earnings, page, position, release

__all__ = ["read"]

FORM = cover("Alder Mills, Inc.")
RELEASE = release("AUSTIN, Texas -- Alder Mills, Inc. (NYSE: ALD)")
THREE_YEARS = "| 2022 | 2021 | 2020"


def income_of(report):
    return primaries(report)["pl", "consolidated"]


HEADINGS = {
    "weeks past new year": (
        "Fiscal years ended January 1, 2023, January 2, 2022 and January 3, 2021\n" + THREE_YEARS,
        ["12 2023-01-01", "12 2022-01-02", "12 2021-01-03"],
    ),
    "either side of new year": (
        "Years ended December 31, 2022, January 1, 2022 and December 26, 2020\n" + THREE_YEARS,
        ["12 2022-12-31", "12 2022-01-01", "12 2020-12-26"],
    ),
    "named for its start": (
        "Years ended January 28, 2023, January 29, 2022 and January 30, 2021\n"
        "| Fiscal 2022 | Fiscal 2021 | Fiscal 2020",
        ["12 2023-01-28", "12 2022-01-29", "12 2021-01-30"],
    ),
    "beside the day of its release": (
        "Issued February 9, 2023\nYears ended December 31\n| 2022 | 2021",
        ["doubt", "doubt"],
    ),
    "oldest first": (
        "For the years ended January 31, 2023 and 2022\n| 2022 | 2023",
        ["12 2022-01-31", "12 2023-01-31"],
    ),
    "the date runs into the first year": (
        "| Years ended December 31, 2022 | 2021 | 2020",
        ["12 2022-12-31", "12 2021-12-31", "12 2020-12-31"],
    ),
    "12 and 36 weeks": (
        "| 12 Weeks Ended > | | 36 Weeks Ended >\n| 9/13/2025 | 9/7/2024 | 9/13/2025 | 9/7/2024",
        ["3 2025-09-13", "3 2024-09-07", "9 2025-09-13", "9 2024-09-07"],
    ),
    "16 and 28 weeks": (
        "| Sixteen Weeks | 28 Weeks\n| April 22, 2023 | July 15, 2023",
        ["3 2023-04-22", "6 2023-07-15"],
    ),
    "quarters": ("| Quarters Ended >\n| April 2, | April 3,\n| 2023 | 2022", ["3 2023-04-02", "3 2022-04-03"]),
    "two quarters": (
        "| Quarter Ended | Two Quarters Ended\n| Apr 2, 2023 | Apr 2, 2023",
        ["3 2023-04-02", "6 2023-04-02"],
    ),
    "abbreviated": (
        "| 3 Mos. Ended | 3 Mos. Ended | 6 Mos. Ended | 6 Mos. Ended\n"
        "Unaudited | 6/30/23 | 6/30/22 | 6/30/23 | 6/30/22",
        ["3 2023-06-30", "3 2022-06-30", "6 2023-06-30", "6 2022-06-30"],
    ),
    "a month's period": (
        "| Quarter Ended > | | Six-Month Period Ended >\n| Nov. 27, | Nov. 28, | Nov. 27, | Nov. 28,\n"
        "| 2022 | 2021 | 2022 | 2021",
        ["3 2022-11-27", "3 2021-11-28", "6 2022-11-27", "6 2021-11-28"],
    ),
    "ordinals under one date": (
        "| For the periods ended June 30, >>>\n| 2022 | 2023 | 2022 | 2023\n| Second Quarter > | | First Half >",
        ["3 2022-06-30", "3 2023-06-30", "6 2022-06-30", "6 2023-06-30"],
    ),
    "year to date": (
        "| Third Quarter Ended > | | Year-to-Date Ended >\n| Oct 1, 2023 | Oct 2, 2022 | Oct 1, 2023 | Oct 2, 2022",
        ["3 2023-10-01", "3 2022-10-02", "9 2023-10-01", "9 2022-10-02"],
    ),
    "lengths in the subtitle too": (
        "For the Three and Nine Months Ended September 30, 2023 and 2022\n| Three Months > | | Nine Months >\n"
        "| 2023 | 2022 | 2023 | 2022",
        ["3 2023-09-30", "3 2022-09-30", "9 2023-09-30", "9 2022-09-30"],
    ),
    "a quarter and a year under one date": (
        "Periods ended December 31\n| Three Months > | | Twelve Months >\n| 2023 | 2022 | 2023 | 2022",
        ["3 2023-12-31", "3 2022-12-31", "12 2023-12-31", "12 2022-12-31"],
    ),
    "weeks in brackets": (
        "| December 30, 2017 | December 31, 2016 | January 3, 2016\n| (52 weeks) | (52 weeks) | (53 weeks)",
        ["12 2017-12-30", "12 2016-12-31", "12 2016-01-03"],
    ),
    "restated": (
        "| Year Ended December 31, >\n| 2023 | 2022\n| | (As Adjusted)",
        ["12 2023-12-31", "12 2022-12-31"],
    ),
    "marked years": (
        "| Year Ended December 31, >>\n| 2019 | 2018 (1) | 2017(a)",
        ["12 2019-12-31", "12 2018-12-31", "12 2017-12-31"],
    ),
    "stacked dates": (
        "| Three Months Ended >>\n| June 30, | March 31, | June 30,\n| 2023 | 2023 | 2022",
        ["3 2023-06-30", "3 2023-03-31", "3 2022-06-30"],
    ),
    "a quarter's short name": (
        "Quarter ended June 30, 2023\n| 2Q23 | 1Q23 | 2Q22",
        ["doubt", "doubt", "doubt"],
    ),
}


@pytest.mark.parametrize(("head", "expected"), HEADINGS.values(), ids=HEADINGS)
def test_a_printed_heading_gives_the_period(read, head, expected):
    report = read(earnings(head, range(1, len(expected) + 1)))
    assert periods(next(s for s in report.statements if s.kind == "pl")) == expected


@pytest.mark.parametrize(
    ("dates", "note", "expected"),
    [
        (
            "January 1, 2023 | January 2, 2022",
            "Fiscal 2020 ended on January 3, 2021.",
            ["2023-01-01", "2022-01-02", "2021-01-03"],
        ),
        (
            "January 28, 2023 | January 29, 2022",
            "We bought it on February 2, 2021.",
            ["2023-01-28", "2022-01-29", None],
        ),
        ("December 31, 2022 | January 1, 2022", "", ["2022-12-31", "2022-01-01", None]),
        ("June 30, 2022 | June 30, 2021", "", ["2022-06-30", "2021-06-30", "2020-06-30"]),
    ],
)
def test_years_with_no_date_take_the_days_that_the_report_prints(read, dates, note, expected):
    report = read(FORM, earnings(THREE_YEARS, (3, 2, 1)), position(f"| {dates}"), page(note))
    assert periods(income_of(report)) == [f"12 {end}" if end else "doubt" for end in expected]


def test_year_to_date_ends_with_the_quarter_beside_it(read):
    report = read(
        earnings("| Q3 2025 | Q3 2024 | YTD 2025 | YTD 2024 | 2024", range(1, 6)), position("| 30/09/2025 | 31/12/2024")
    )
    assert periods(income_of(report)) == [
        "3 2025-09-30",
        "3 2024-09-30",
        "9 2025-09-30",
        "9 2024-09-30",
        "12 2024-12-31",
    ]


@pytest.mark.parametrize("is_next_page", [False, True])
def test_the_quarter_and_the_half_year_in_two_tables_are_one_statement(read, is_next_page):
    quarter = earnings("| Fiscal Second Quarter Ended >\n| July 2, 2023 | July 3, 2022", (2, 1), closing="")
    half = "| Fiscal Six Months Ended >\n| July 2, 2023 | July 3, 2022"
    pages = (
        [quarter, earnings(half, (4, 3))] if is_next_page else [quarter + earnings(half, (4, 3), "", title="", top=250)]
    )
    statement = income_of(read(FORM, *pages))
    assert periods(statement) == ["3 2023-07-02", "3 2022-07-03", "6 2023-07-02", "6 2022-07-03"]
    assert rows(statement)[-1] == ("Net income", 600, 300, 1200, 900)


PER_CENT = {
    "beside each date": "| Fiscal First Quarter Ended >>>\n"
    "| April 2, | Percent | April 3, | Percent\n| 2023 | to Sales | 2022 | to Sales",
    "under each date": "| Three Months Ended >>>\n| April 2, 2023 > | | April 3, 2022 >\n"
    "| Amount | % of Sales | Amount | % of Sales",
    "with no heading": "| 13 Weeks Ended >>>\n| April 2, 2023 > | | April 3, 2022 >",
}


@pytest.mark.parametrize("head", PER_CENT.values(), ids=PER_CENT)
def test_per_cent_columns_are_left_out(read, head):
    body = f"""
Consolidated Statements of Earnings
(Unaudited; Dollars & Shares in Millions Except Per Share Amounts)
{head}
Sales to customers | $2,000 | 100.0 % | $1,000 | 100.0 %
Cost of products sold | 1,200 | 60.0 | 700 | 70.0
Gross profit | 800 | 40.0 | 300 | 30.0
Provision for taxes | 200 | 10.0 | 100 | 10.0
Net earnings | $600 | 30.0 % | $200 | 20.0 %
"""
    statement = income_of(read(table((300, 360, 430, 490), body)))
    assert periods(statement) == ["3 2023-04-02", "3 2022-04-03"]
    assert rows(statement)[1] == ("Cost of products sold", 1200, 700)


@pytest.mark.parametrize(
    "title",
    [
        "U.S. GAAP Condensed Consolidated Statements of Income (Unaudited)",
        "Consolidated Statements of Income | | Alder Mills, Inc. and Subsidiary Companies",
        "Consolidated Statements of Income Alder Mills, Inc. and Subsidiaries",
        "Alder Mills, Inc. and Subsidiary Companies Consolidated Statement of Earnings",
        "The Alder Company and Subsidiaries - Consolidated Statements of (Loss) Income",
        "ALDER MILLS & CO. CONSOLIDATED STATEMENTS OF INCOME",
        "Consolidated Statements of Income - Unaudited",
        "Consolidated Statements of Income (Unaudited and subject to reclassification)",
        "Condensed Consolidated Statements of Operations (Preliminary)",
        "Consolidated Statements of Income(1)",
        "Consolidated Statements of Income (a)",
        "Consolidated Statements of Income (As Restated)",
        "Item 1. Consolidated Statements of Income",
        "Table 1: Consolidated Statements of Income",
        "Consolidated Statements of Net Income (Loss) and Comprehensive Income (Loss)",
        "Consolidated Statements of Operations and Comprehensive Income/(Loss)",
        "Consolidated Statements of Earnings and Retained Earnings",
        "Statements of Consolidated Operations",
        "Statement of Consolidated Earnings (Loss)",
        "Consolidated Statements of Comprehensive Income",
        "Consolidated Statements of Comprehensive Operations",
        "CONSOLIDATED STATEMENTS OF INCOME (USD $)",
        "Consolidated Statements of Income (In millions, except per share amounts)",
        "Consolidated Statements of Income (Dollars and shares in millions)",
        "Consolidated Statements of Income (Millions of dollars)",
        "Consolidated Statements of Income ($ in millions) (Unaudited)",
        "Consolidated Statements of Income - Fiscal 2023",
        "Consolidated Statements of Income - Fourth Quarter",
        "Q4 FISCAL 2023 FINANCIAL RESULTS\nCONDENSED CONSOLIDATED STATEMENTS OF OPERATIONS",
    ],
)
def test_titles_of_a_statement_of_income(read, title):
    statement = income_of(read(RELEASE, earnings(title=title), position()))
    assert (bool(statement.title), statement.doubts, periods(statement)) == (
        True,
        [],
        ["12 2023-12-31", "12 2022-12-31"],
    )


@pytest.mark.parametrize(
    "title",
    [
        "Non-GAAP Measures\nConsolidated Statements of Income",
        "Consolidated Statements of Income\nPro forma for the merger",
        "Selected Financial Data\nStatements of Income",
        "Historical figures\nIncome statement",
        "Alder Power Company\nConsolidated Statements of Income",
    ],
)
def test_a_look_alike_does_not_stand_in_for_a_statement_that_was_not_found(read, title):
    report = read(
        FORM, position(title="ALDER MILLS, INC. AND SUBSIDIARIES\nConsolidated Balance Sheets"), earnings(title=title)
    )
    assert list(primaries(report)) == [("bs", "consolidated")]


@pytest.mark.parametrize("names", [("Alder Mills, Inc.\n", "Alder Power Company\n"), ("", "")])
def test_a_combined_filing_gives_the_first_registrants_statements(read, names):
    first, second = (f"{name}Consolidated Statements of Income" for name in names)
    longer = "Dividends declared | 70 | 60\nPreferred dividends | 5 | 5"
    report = read(
        FORM, earnings(title=first), position(), earnings(sizes=(7, 6), title=second, more=longer), position()
    )
    assert {key: s.pages for key, s in primaries(report).items()} == {
        ("pl", "consolidated"): [2],
        ("bs", "consolidated"): [3],
    }


def test_a_releases_segment_table_is_not_the_parents_statement(read):
    segment = [earnings(sizes=(3, 2), title="Statements of Income"), position(title="Balance Sheets")]
    assert {scope for _, scope in primaries(read(RELEASE, earnings(), position(), *segment))} == {"consolidated"}


def test_a_balance_sheet_goes_on_under_its_title_on_the_next_page(read):
    head = "Consolidated Balance Sheets\n(In millions)\n| May 31, >\n| 2023 | 2022\n"
    first = """Cash | $1,500 | $1,400
Equity investments and capital leases | 2,500 | 2,200
Total assets | 4,000 | 3,600
Accounts payable | 1,000 | 1,100
Total liabilities | 1,000 | 1,100
"""
    second = "Common stock | 1,200 | 1,200\nRetained earnings | 1,800 | 1,300\n"
    second += "Total liabilities and equity | $4,000 | $3,600\n"
    (statement,) = primaries(read(*(table((330, 420), head + body + CLOSING) for body in (first, second)))).values()
    assert (statement.pages, len(statement.rows)) == ([1, 2], 8)


@pytest.mark.parametrize(
    ("caption", "label", "count", "scale"),
    [
        ("(In millions, except per share amounts)", "Weighted average shares", "1,000", 10**6),
        ("(In millions, except share and per share data)", "Weighted average shares", "1,000,000,000", 1),
        ("(In millions, except shares, which are in thousands)", "Weighted average shares", "1,000,000", 1000),
        ("(In millions, except per share amounts)", "Weighted average shares (000's)", "1,000,000", 1000),
        ("(Dollars in millions)", "Weighted average shares", "1,000", 10**6),
        ("(Dollars in millions)", "Weighted average shares", "1,000,000", 1000),
        ("(Dollars in millions)", "Weighted average shares", "77", None),
        ("(In millions, except per share amounts)", "Weighted average shares", "1,000,000", None),
        ("(In millions, except share data)", "Weighted average shares", "1,000", None),
        ("(In millions, except per share amounts)", "Weighted average shares", "77,000", None),
    ],
)
def test_a_share_count_follows_its_caption_unless_earnings_per_share_contradict_it(read, caption, label, count, scale):
    more = f"Basic earnings per share | 3.00 | 2.70\n{label} | {count} | {count}"
    row = income_of(read(earnings(caption=caption, more=more))).rows[-1]
    assert (None if row.scale_doubt else row.scale) == scale


@pytest.mark.parametrize(
    ("front", "currency"),
    [
        (FORM, "USD"),
        (RELEASE, "USD"),
        (release("CHICAGO, July 27, 2023 -- Alder Mills, Inc. (NYSE: ALD)"), "USD"),
        (release("TORONTO, July 27, 2023 -- Alder Mills, Inc. (NYSE: ALD)"), None),
        (cover("Alder Mills, Inc.", state="Ontario"), None),
        (cover("Alder Mills, Inc.", "40-F", state="New York"), None),
        ([*FORM, (40, 400, "All dollar amounts in this report are in Canadian dollars.")], "CAD"),
        (page("The financial statements are presented in Jamaican dollars."), None),
        (page("The financial statements are presented in U.S. dollars."), "USD"),
        (page("A report"), None),
    ],
)
def test_a_bare_dollar_needs_evidence(read, front, currency):
    assert income_of(read(front, earnings())).currency == currency


def test_the_terms_of_a_class_of_shares_belong_to_its_label(read):
    body = """
Consolidated Balance Sheets
(In millions) | Dec 31, 2023 | Dec 31, 2022
Cash | 4,000 | 3,600
Total assets | 4,000 | 3,600
Stockholders' equity:
Common stock, $0.01 par value:
Authorized shares - 5,000
Outstanding shares - 491 and 498 | 1,200 | 1,200
Retained earnings | 2,800 | 2,400
"""
    *_, stock, retained = primaries(read(table((330, 420), body)))["bs", "consolidated"].rows
    assert stock.label.startswith("Common stock, $0.01 par value: Authorized")
    assert stock.section == retained.section == "Stockholders' equity:"


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("These are the three and six months ended July 2, 2023 and July 3, 2022.", ["2023-07-02", "2022-07-03"]),
        ("See our Form 10-Q for the quarter ended April 2, 2023.", None),
    ],
)
def test_a_release_with_no_balance_sheet_is_dated_by_its_note(read, note, expected):
    head = "| Second-Quarter > | | Six Months >\n| 2023 | 2022 | 2023 | 2022"
    (statement,) = read(RELEASE, earnings(head, range(1, 5)), page(note)).statements
    assert periods(statement) == ([f"{n} {end}" for n in (3, 6) for end in expected] if expected else ["doubt"] * 4)


def test_a_reconciliation_to_the_companys_own_measures_is_no_part_of_the_statement(read):
    own = "Reconciliation to non-GAAP earnings per share\n| Year Ended December 31, >\n| 2023 | 2022\n"
    own += "Amortization | 1,000 | 1,100\nBasic | 4.00 | 3.80\nDiluted | 3.90 | 3.70"
    statement = income_of(
        read(earnings(more="Basic earnings per share | 3.00 | 2.70", closing=""), table((330, 420), own))
    )
    assert len(statement.rows) == 6


def test_a_caption_for_shares_on_a_line_of_its_own(read):
    statement = income_of(
        read(earnings(caption="(In millions)\n(Shares in thousands)", more="Weighted average shares | 9,000 | 9,000"))
    )
    assert (statement.scale, statement.doubts, statement.rows[-1].scale) == (10**6, [], 1000)


def test_a_table_under_other_headings_is_no_part_of_the_statement(read):
    stores = """
| Stores open at | Stores open at
| the start of the year | the end of the year
North | 1,308 | 1,318
South | 1,325 | 1,343
"""
    page = earnings(more="Basic earnings per share | 3.00 | 2.70", closing="") + table((330, 420), stores, top=220)
    assert len(income_of(read(page)).rows) == 6


def test_a_currency_in_the_subtitle_means_whole_units(read):
    statement = income_of(read(earnings("| 2023 | 2022", caption="Year ended 31 December 2023 (Expressed in RMB)")))
    assert (statement.scale, statement.currency) == (1, "CNY")


@pytest.mark.parametrize(
    "basis", ["Excluding Special Items", "As Adjusted", "Core Results", "On a Constant Currency Basis", "Managed Basis"]
)
def test_a_statement_on_the_companys_own_basis_is_not_taken(read, basis):
    adjusted = earnings(sizes=(12, 11), title=f"Consolidated Statements of Income\n{basis}")
    assert income_of(read(RELEASE, adjusted, earnings())).pages == [3]


def test_an_investees_statement_is_not_taken_where_the_companys_own_has_no_name(read):
    investee = earnings(sizes=(7, 6), title="Birch Holdings LLC\nConsolidated Statements of Income")
    report = read(FORM, earnings(title="Statements of Income"), investee)
    assert [statement.pages for statement in primaries(report).values()] == [[2]]


@pytest.mark.parametrize(("caption", "scale"), [("USD in MM", 10**6), ("(Dollars in K)", 1000)])
def test_a_scale_that_is_cut_short(read, caption, scale):
    assert income_of(read(earnings(caption=caption))).scale == scale


def test_a_period_from_one_day_to_another_is_not_the_year_beside_it(read):
    head = """| Period from | Period from | Year Ended
| June 8, 2023 to | January 1, 2023 to | December 31,
| December 31, 2023 | June 7, 2023 | 2022"""
    assert periods(income_of(read(earnings(head, (3, 4, 2))))) == ["7 2023-12-31", "5 2023-06-07", "12 2022-12-31"]


def compared(head, cells):
    """A statement of income with the `cells` of each row's figure."""
    parts = {"Net sales": 900, "Cost of sales": 500, "Gross profit": 400, "Income tax": 100, "Net income": 300}
    lines = [" | ".join([label, *cells(value)]) for label, value in parts.items()]
    text = "\n".join(["Consolidated Statements of Income", "(In millions)", head, *lines, CLOSING])
    return table([300 + 90 * at for at in range(len(cells(1)))], text)


@pytest.mark.parametrize("change", ["Inc/ (Dec) >", "Better/(Worse) >", "Fav/(Unfav) | B/(W)"])
def test_the_amount_of_a_change_is_no_period(read, change):
    head = f"| Quarters Ended June 30, >\n| 2023 | 2022 | {change}"
    page = compared(head, lambda value: [f"{value * 30:,}", f"{value * 20:,}", f"{value * 10:,}", "50.0%"])
    assert periods(income_of(read(page))) == ["3 2023-06-30", "3 2022-06-30"]


def test_a_heading_centred_on_two_periods_and_their_change(read):
    head = "| Three Months Ended June 30, >> | | | Six Months Ended June 30, >>\n" + "| 2023 | 2022 | Change " * 2
    page = compared(head, lambda v: [f"{v * 30:,}", f"{v * 20:,}", "50", f"{v * 70:,}", f"{v * 50:,}", "40"])
    assert periods(income_of(read(page))) == ["3 2023-06-30", "3 2022-06-30", "6 2023-06-30", "6 2022-06-30"]


def test_the_columns_of_divisions_are_left_out(read):
    head = "| Equipment > | | Finance > | | Consolidated >\nYears ended December 31 " + "| 2023 | 2022 " * 3
    statement = income_of(read(earnings(head, (4, 3, 2, 1, 6, 4))))
    assert periods(statement) == ["12 2023-12-31", "12 2022-12-31"]
    assert rows(statement)[0] == ("Net sales", 6000, 4000)

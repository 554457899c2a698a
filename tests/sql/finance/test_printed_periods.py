"""What the pages say of a quarter's number, its year end and its basis outranks arithmetic on dates."""

import pytest
from ingest.finance.us_reports import earnings, pdf, position, release
from sql.finance.planting import Planted


def period(length, *ends, sizes=(10, 9), note="", **options):
    return earnings(f"| {length} Ended >\n| {' | '.join(ends)}{note}", sizes, **options)


def year(end, before, size, **options):
    return period("Year", end, before, sizes=(size, size - 1), **options)


def shares(count):
    return f"Basic earnings per share | 3.00 | 2.70\nWeighted average shares, basic | {count} | {count}"


NINE_MONTHS = period("Nine Months", "Sep 30, 2023", "Sep 30, 2022", sizes=(9, 8))
RESTATED = "\n| | (Restated)"
REPORTS = {
    "NUMBERED": [[earnings("| Q3 2023 | Q3 2022"), position("| Sep 30, 2023 | Jun 30, 2023")]],
    "HEADLINE": [[release("Headline Inc. (NYSE: HL)"), period("Three Months", "Sep 30, 2023", "Sep 30, 2022")]],
    "LONE": [[period("Three Months", "Sep 30, 2023", "Sep 30, 2022")]],
    "WEEKS": [
        [period("24 Weeks", "June 11, 2022", "June 12, 2021", sizes=(6, 5))],
        [period("36 Weeks", "Sep 3, 2022", "Sep 4, 2021", sizes=(10, 8))],
    ],
    "CHANGED": [
        [period("Nine Months", "Mar 31, 2021", "Mar 31, 2020", sizes=(9, 8))],
        [year("Jun 30, 2021", "Jun 30, 2020", 13)],
        [period("Nine Months", "Sep 30, 2023", "Sep 30, 2022", sizes=(20, 19))],
        [year("Dec 31, 2023", "Dec 31, 2022", 25)],
    ],
    "RESTATED": [[NINE_MONTHS], [year("Dec 31, 2023", "Dec 31, 2022", 12, note=RESTATED)]],
    "BOTH": [
        [period("Nine Months", "Sep 30, 2023", "Sep 30, 2022", sizes=(9, 8), note=RESTATED)],
        [year("Dec 31, 2023", "Dec 31, 2022", 12, note=RESTATED)],
    ],
    "COUNTED": [[earnings(more=shares("1,000"))]],
    "MISCOUNTED": [[earnings(more=shares("1,000,000"))]],
}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    planted = Planted(tmp_path_factory.mktemp("printed"))
    for ticker, reports in REPORTS.items():
        planted.write({f"pdfs/{ticker}/{number}.pdf": pdf(*pages) for number, pages in enumerate(reports)})
    planted.project.check()
    return planted


@pytest.mark.parametrize(
    ("ticker", "end", "expected"),
    [
        ("NUMBERED", "2023-09-30", (2023, 3, 10, "verified")),
        ("HEADLINE", "2023-09-30", (2024, 2, 10, "verified")),
        ("LONE", "2023-09-30", (2024, 1, 10, "unverified")),
        ("WEEKS", "2022-09-03", (2022, 3, 4, "verified")),
        ("CHANGED", "2021-06-30", (2021, 4, 4, "verified")),
        ("CHANGED", "2023-12-31", (2023, 4, 5, "verified")),
        ("RESTATED", "2023-12-31", (2023, 4, 3, "unverified")),
        ("RESTATED", "2022-12-31", (2022, 4, 3, "unverified")),
        ("BOTH", "2023-12-31", (2023, 4, 3, "verified")),
    ],
)
def test_a_quarters_number_and_status(planted, ticker, end, expected):
    sql = """select fiscal_year, quarter, amount / 1e9, status from finance.quarters
        where ticker = ? and period_end = ?::date and canonical = 'revenue_net'"""
    assert [tuple(row.values()) for row in planted.query(sql, ticker, end)] == [expected]


def test_a_share_count_is_trusted_only_in_a_scale_that_the_arithmetic_allows(planted):
    sql = (
        "select amount, status, reason from finance.facts where ticker = ? and measure = 'shares' and column_number = 1"
    )
    (counted,), (miscounted,) = planted.query(sql, "COUNTED"), planted.query(sql, "MISCOUNTED")
    assert (counted["amount"], counted["status"], miscounted["status"]) == (10**9, "verified", "unverified")
    assert miscounted["reason"].startswith("Its scale is not settled")

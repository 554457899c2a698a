"""Periods and units."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.ingest.finance.periods import find_day_order, parse_heading
from tieout.ingest.finance.units import Caption, parse_caption


@pytest.mark.parametrize(
    ("text", "end", "months", "has_day"),
    [
        ("9M Mar 2023", "2023-03-31", 9, False),
        ("**12m FEBRUARY 2024**", "2024-02-29", 12, False),
        ("3M Jun-24", "2024-06-30", 3, False),
        ("6M\u00a0Sept. 2023", "2023-09-30", 6, False),
        ("6M 2023-12", "2023-12-31", 6, False),
        ("30 Jun 2024", "2024-06-30", None, True),
        ("30-Jun-24", "2024-06-30", None, True),
        ("June 30th, 2024 (Un-audited)", "2024-06-30", None, True),
        ("2024-06-30", "2024-06-30", None, True),
        ("30.06.2024", "2024-06-30", None, True),
        ("6/30/24", "2024-06-30", None, True),
        ("Three Months Ended April 1, 2023", "2023-04-01", 3, True),
        ("53 weeks ended 1st April 2023", "2023-04-01", 12, True),
        ("Twenty-six weeks ended July 1, 2023", "2023-07-01", 6, True),
        ("2023 Half year ended June 30, Rupees", "2023-06-30", 6, True),
        ("Jul-Sep 2023", "2023-09-30", 3, False),
        ("1 January 2023 to 31 March 2023", "2023-03-31", 3, True),
        ("01.04.2023 - 31.12.2023", "2023-12-31", 9, True),
    ],
)
def test_a_heading_gives_its_period(text, end, months, has_day):
    column = parse_heading(text)
    assert (str(column.period_end), column.months, column.has_day, column.doubt) == (end, months, has_day, None)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("03/04/2024", "the day or the month first"),
        ("31 Feb 2024", "not in the calendar"),
        ("Q1 2023", "does not give a month and a year"),
        ("June 30", "does not give a month and a year"),
        ("30 Jun 2024 30 Jun 2023", "several dates"),
        ("3M 9M Mar 2023", "one length"),
    ],
)
def test_a_doubtful_heading_says_why(text, why):
    assert why in parse_heading(text).doubt


@pytest.mark.parametrize(("other", "end"), [("31/12/2023", date(2024, 4, 3)), ("12/31/2023", date(2024, 3, 4))])
def test_another_heading_settles_the_order_of_day_and_month(other, end):
    assert parse_heading("03/04/2024", find_day_order(["03/04/2024", other])).period_end == end


@pytest.mark.parametrize(
    ("text", "scale", "currency"),
    [
        ("full_rupees", 1, None),
        ("Units", 1, None),
        ("THOUSANDS", 1000, None),
        ("(Rupees in ‘000)", 1000, None),
        ("2023 £’000", 1000, "GBP"),
        ("US$ 000s", 1000, "USD"),
        ("lakhs", 10**5, None),
        ("€m", 10**6, "EUR"),
        ("₹ in crores", 10**7, "INR"),
        ("billions", 10**9, None),
        ("(Expressed in RMB)", 1, "CNY"),
        ("RMB'000", 1000, "CNY"),
        ("RMBm", 10**6, "CNY"),
        ("RM'm", 10**6, "MYR"),
        ("MNOK", 10**6, "NOK"),
        ("TDKK", 1000, "DKK"),
        ("ZARbn", 10**9, "ZAR"),
        ("EUR 1,000", 1000, "EUR"),
        ("R$ million", 10**6, "BRL"),
        ("$ in millions", 10**6, None),
        ("In ten thousands of yuan", None, "CNY"),
        ("5 million shares", None, None),
        ("1,000", None, None),
        ("thousands or millions", None, None),
    ],
)
def test_a_caption_gives_its_scale_and_currency(text, scale, currency):
    caption = parse_caption(text)
    assert (caption.scale, caption.currency) == (scale, currency)


@pytest.mark.parametrize(
    ("text", "share_scale"),
    [
        ("In millions, except per share amounts", 10**6),
        ("In millions; shares in thousands, except per share amounts", 1000),
        ("In millions, except per diluted common share data", 10**6),
        ("In millions, except share and per share data", 1),
        ("In millions, except shares, which are in thousands, and per share amounts", 1000),
    ],
)
def test_a_caption_s_exceptions_do_not_change_its_scale(text, share_scale):
    assert parse_caption(text) == Caption(10**6, share_scale=share_scale)


WORDS = [
    "0",
    "00",
    "9M",
    "31",
    "99",
    "2024",
    "Feb",
    "may",
    "weeks",
    "six",
    "to",
    "-",
    "/",
    ".",
    " ",
    "@",
    "000",
    "£",
    "ſ",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join) | st.text())
def test_any_heading_gives_a_date_or_a_doubt(text):
    column = parse_heading(text)
    assert column.period_end or column.doubt
    assert parse_caption(text).scale in (None, 1, 10**3, 10**5, 10**6, 10**7, 10**9)

"""Dates for the columns that are headed only by a year, or by a part of one."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date

from tieout.ingest.finance.periods import (
    MONTH_NAMES,
    TO_DATE,
    closing_year,
    may_be_named,
    month_end,
    parse_heading,
    years_from,
)
from tieout.ingest.finance.reader.drafts import Draft
from tieout.ingest.finance.reader.headings import PART_OF_YEAR
from tieout.ingest.finance.statement import Column, Statement

_MONTH = "|".join(name.capitalize() for name in MONTH_NAMES.replace("(?:t|tember)", "(?:t(?:ember)?)").split("|"))
_DATE = re.compile(rf"(?:{_MONTH})\.?\s+(?:\d\d?,\s*)?20\d\d")
_ENDED = re.compile(
    rf"(?i)(10-[kq] for the (?:fiscal )?)?"
    rf"\b((?:\w+ months|\w+ weeks|quarter|year) ended (?:{MONTH_NAMES})\.? \d\d?, 20\d\d)"
)
_DAY_BEFORE = re.compile(r"\b\d\d?\s+$")


def dates_in(texts: Iterable[str]) -> set[date]:
    """Each day that the report's text writes out."""
    written = set()
    for text in texts:
        for found in _DATE.finditer(text):
            day = None if "," in found[0] else _DAY_BEFORE.search(text[max(found.start() - 4, 0) : found.start()])
            written.add(" ".join(f"{day[0] if day else ''}{found[0]}".split()))
    columns = map(parse_heading, written)
    return {column.period_end for column in columns if column.period_end and column.has_day}


def date_years(
    draft: Draft, others: Sequence[Statement], is_annual: bool, printed: Callable[[], set[date]], nearby: str
) -> None:
    """The latest such column ends when the other statements' latest does, and the rest whole years before it.

    Where no statement has a date, the `nearby` text may say when a period of its length ended.
    """
    statement, ends = draft.statement, _ends(others) or _ended(draft, nearby)
    if not ends:
        return
    latest, name = max(ends), max(heading.year or 0 for heading in draft.headings)
    lengths = {column.months for column in statement.columns if not TO_DATE.search(column.heading)}
    is_uniform = all(heading.year for heading in draft.headings) and (len(lengths) == 1 or not lengths & {None, 12})
    is_year_end = is_annual or (len(ends) > 1 and all(_is_anniversary(end, latest) for end in ends))
    is_current = name in (latest.year, closing_year(latest)) or (is_year_end and may_be_named(latest, name))
    parts = [_month_of_part(column) for column in statement.columns]
    is_calendar = latest.month in parts and name == latest.year
    has_fourth_quarter = is_year_end and lengths == {3, 12} and all(heading.year for heading in draft.headings)
    for heading, column, part in zip(draft.headings, statement.columns, parts, strict=True):
        if not heading.year:
            continue
        if part or (TO_DATE.search(column.heading) and any(parts)):
            if is_calendar:
                end = month_end(heading.year, part or latest.month)
                _set(column, end, end in ends or _is_month_end(latest))
        elif (is_uniform or has_fourth_quarter) and is_current and not any(parts):
            if is_annual or statement.kind != "bs":
                _date_from(column, latest, heading.year - name, ends, printed)
        elif statement.kind != "bs" and column.months in (None, 12) and heading.year < latest.year:
            found = {end for end in ends if end.year == heading.year and end.month != latest.month}
            if len(found) == 1 and not TO_DATE.search(column.heading):
                column.months = 12
                _set(column, found.pop(), True)


def find_days(statement: Statement, others: Sequence[Statement], printed: Callable[[], set[date]]) -> None:
    """A column that a subtitle dated only to the month takes its day from the rest of the report."""
    exact = [column.period_end for column in statement.columns if column.period_end and column.has_day]
    for column in statement.columns if exact else ():
        if column.period_end and not column.has_day and column.period_end.month == max(exact).month:
            day = _printed_day(max(exact), column.period_end.year - max(exact).year, _ends(others), printed)
            if day:
                _set(column, day, True)


def _ends(statements: Sequence[Statement]) -> set[date]:
    return {
        column.period_end for each in statements for column in each.columns if column.period_end and not column.doubt
    }


def _ended(draft: Draft, text: str) -> set[date]:
    """The one date in its latest year that follows words such as `six months ended`. Another report's do not count."""
    lengths = {column.months for column in draft.statement.columns}
    name = max(heading.year or 0 for heading in draft.headings)
    said = (
        (parse_heading(found[2]) for found in _ENDED.finditer(" ".join(text.split())) if not found[1]) if name else ()
    )
    ends = {column.period_end for column in said if column.period_end and column.months in lengths}
    ends = {end for end in ends if closing_year(end) == name}
    return ends if len(ends) == 1 else set()


def _date_from(column: Column, latest: date, years: int, ends: set[date], printed: Callable[[], set[date]]) -> None:
    target = years_from(latest, years)
    is_weekly = any(_is_anniversary(end, latest) and (latest - end).days % 7 == 0 for end in ends - {latest})
    if not is_weekly and _is_month_end(latest):
        near = [end for end in ends if abs((end - target).days) <= 7]
        _set(column, near[0] if len(near) == 1 else target, True)
    elif day := _printed_day(latest, years, ends, printed):
        _set(column, day, True)
    elif not is_weekly and latest.day > 27:
        _set(column, month_end(target.year, target.month), False)


def _printed_day(latest: date, years: int, ends: set[date], printed: Callable[[], set[date]]) -> date | None:
    """The one day within a week of the anniversary that a statement has, or else the text, on the same weekday."""
    target = years_from(latest, years)
    found = {end for end in ends if abs((end - target).days) <= 7}
    found = found or {day for day in printed() if abs((day - target).days) <= 6 and day.weekday() == latest.weekday()}
    return found.pop() if len(found) == 1 else None


def _set(column: Column, end: date, has_day: bool) -> None:
    column.period_end, column.has_day, column.doubt = end, has_day, None


def _is_month_end(day: date) -> bool:
    return day == month_end(day.year, day.month)


def _is_anniversary(end: date, other: date) -> bool:
    return not 7 < abs((end - other).days) % 365 < 358


def _month_of_part(column: Column) -> int | None:
    """The month in which `Q2` or `H1` ends, if the financial year is the calendar's."""
    part = PART_OF_YEAR.search(column.heading)
    return (3 * int(part["quarter"] or 0) or 6 * int(part["half"] or 0) or int(part["months"])) if part else None

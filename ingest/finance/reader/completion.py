"""What one statement leaves unsaid, from the report's other statements."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cache

from tieout.ingest.finance.periods import TO_DATE, find_day_order, parse_heading
from tieout.ingest.finance.reader.drafts import Draft
from tieout.ingest.finance.reader.years import date_years, dates_in, find_days
from tieout.ingest.finance.statement import Column, Statement
from tieout.ingest.finance.units import currency_word

_NEAR_PAGES = 8
_ANY_SCALE = re.compile(
    r"(?i)in\s+(?:[\w$£€.]+\s+)?(?:thousand|million|billion|lakh|lacs|crore)|['’‘$£€]000|000['’]?s|"
    r"\(\W*(?:thousands|millions|billions)\b"
)


def complete(drafts: Sequence[Draft], is_annual: bool, texts: dict[int, str]) -> None:
    """Fill in dates, lengths and scales, and doubt the columns that then repeat."""
    for draft in drafts:
        _settle_day_order(draft.statement, _neighbours(draft, drafts))
    printed = cache(lambda: dates_in(texts.values()))
    for draft in drafts:
        nearby = " ".join(texts.get(page, "") for page in (1, draft.statement.pages[-1], draft.statement.pages[-1] + 1))
        date_years(draft, _neighbours(draft, drafts), is_annual, printed, nearby)
    for draft in drafts:
        find_days(draft.statement, _neighbours(draft, drafts), printed)
        _measure_periods(draft, _neighbours(draft, drafts), is_annual)
    for draft in drafts:
        _find_scale(draft, _neighbours(draft, drafts), texts)
        _doubt_repeats(draft, [other.statement for other in drafts if other.chain is draft.chain])


def _neighbours(draft: Draft, drafts: Sequence[Draft]) -> list[Statement]:
    page = draft.statement.pages[0]
    return [d.statement for d in drafts if d.statement.title and abs(d.statement.pages[0] - page) <= _NEAR_PAGES]


def _settle_day_order(statement: Statement, others: Sequence[Statement]) -> None:
    """`01.04.2023` is read as the other statements' dates are."""
    day_first = find_day_order(column.heading for other in others for column in other.columns)
    for column in statement.columns:
        if not column.period_end and day_first is not None and (read := parse_heading(column.heading, day_first)):
            column.period_end, column.doubt = read.period_end, read.doubt


def _measure_periods(draft: Draft, others: Sequence[Statement], is_annual: bool) -> None:
    """A period with no stated length runs from the end of the last financial year."""
    if draft.statement.kind == "bs":
        return
    for column in draft.statement.columns:
        if column.period_end and not column.months:
            ending = [c for c in draft.statement.columns if c.period_end == column.period_end and not c.months]
            quarters = {c.quarter for c in draft.statement.columns if c.period_end == column.period_end and c.quarter}
            if TO_DATE.search(column.heading) and len(quarters) == 1:
                column.months = 3 * quarters.pop()
            elif len(ending) == 1:
                column.months = _months_into_year(column.period_end, others, is_annual)
            if not column.months:
                column.doubt = column.doubt or f"the heading '{column.heading}' does not say how long its period is"


def _months_into_year(end: date, others: Sequence[Statement], is_annual: bool) -> int | None:
    columns = [(other.kind, column) for other in others for column in other.columns if column.period_end]
    year_ends = {_month(column) for _, column in columns if column.months == 12}
    if not year_ends:
        balances = {column.period_end: _month(column) for kind, column in columns if kind == "bs"}
        months = set(balances.values())
        if balances and len(months) > 1:
            year_ends = months - {balances[max(filter(None, balances))]}
        elif is_annual:
            year_ends = months or {_month(Column("", end))}
    if len(year_ends) != 1:
        return None
    length = (_month(Column("", end)) - year_ends.pop() - 1) % 12 + 1
    return length if length % 3 == 0 else None


def _month(column: Column) -> int:
    """The month that it closes: a year of 52 weeks may end early in the next."""
    end = column.period_end or date.min
    return (end.month - 1 - (end.day < 8)) % 12 + 1


def _find_scale(draft: Draft, others: Sequence[Statement], texts: dict[int, str]) -> None:
    """With no caption, it has the scale of a statement that prints the same figures.

    Where no statement has one, and no page near them speaks of a scale, amounts with a currency sign are whole.
    """
    statement = draft.statement
    if statement.scale or statement.doubts:
        return
    ours = _large_figures(statement)
    alike = [other for other in others if other.scale and other.unit_text and ours & _large_figures(other)]
    if len({other.scale for other in alike}) == 1:
        statement.scale, statement.unit_text = alike[0].scale, alike[0].unit_text
        draft.money = draft.money or currency_word(alike[0].unit_text or "")
    elif draft.money and draft.money != "rupees" and not any(other.unit_text for other in others):
        near = range(statement.pages[0] - 2, statement.pages[-1] + _NEAR_PAGES)
        if all(page in texts for page in statement.pages) and not any(
            _ANY_SCALE.search(texts.get(p, "")) for p in near
        ):
            statement.scale = Decimal(1)


def _large_figures(statement: Statement) -> set[Decimal]:
    values = (abs(cell.value) for row in statement.rows for cell in row.cells if cell.value)
    return {value for value in values if len(value.normalize().as_tuple().digits) >= 4}


def _doubt_repeats(draft: Draft, siblings: Sequence[Statement]) -> None:
    """Of two columns with one period, at least one is misprinted. The other scope's headings may show which."""
    columns = draft.statement.columns
    counts = Counter((column.period_end, column.months) for column in columns)
    twins = [s.columns for s in siblings if s is not draft.statement and len(s.columns) == len(columns)]
    sound = [twin for twin in twins if len({(c.period_end, c.months) for c in twin}) == len(twin)]
    for at, column in enumerate(columns):
        period = column.period_end, column.months
        if (
            column.period_end
            and counts[period] > 1
            and not any((t[at].period_end, t[at].months) == period for t in sound)
        ):
            column.doubt = f"the heading '{column.heading}' names the same period as another column"

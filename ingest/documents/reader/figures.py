"""What a figure's row and column say of it: its year, whether it is a total, and its side of an account."""

from collections.abc import Sequence
from itertools import accumulate, groupby, islice

from tieout.ingest.documents.records import Mention


def mark_figures(mentions: Sequence[Mention]) -> None:
    """Add that to one page's mentions."""
    _mark_latest(mentions)
    _mark_totals(mentions)
    _mark_sides(mentions)


def _mark_latest(mentions: Sequence[Mention]) -> None:
    """Of a row's figures for several years, those of the latest are the report's own, and the others comparatives."""
    for _, group in groupby(mentions, lambda mention: mention.line):
        row = list(group)
        years = [(mention, mention.period[-4:]) for mention in row if mention.period]
        latest = max((year for _, year in years), default="")
        for mention, year in years if any(year != latest for _, year in years) else ():
            mention.form += " current" if year == latest else " comparative"
        _mark_changes(row)


def _mark_changes(row: Sequence[Mention]) -> None:
    """A column of changes belongs to the latest of the periods before it."""
    periods: list[str] = []
    for mention in (each for each in row if each.kind == "number" and not each.is_prose):
        if "growth" in mention.above.split() and len(periods) > 1:
            mention.form, mention.period = "changed", max(periods, key=lambda period: period[-4:])
            periods = []
        elif mention.period:
            periods.append(mention.period)


def _mark_totals(mentions: Sequence[Mention]) -> None:
    """A figure with no label is a total if it is the sum of those right above it."""
    figures = [each for each in mentions if each.kind == "number" and each.keys and not each.is_prose]
    for at, last in enumerate(figures):
        if not last.beside and (total := _signed(last)):
            column = (each for each in reversed(figures[:at]) if each.x0 < last.x1 and last.x0 < each.x1)
            sums = list(accumulate(filter(None, map(_signed, islice(column, 60)))))
            last.form += " total" * any(abs(each - total) < 0.005 for each in sums[1:])


def _mark_sides(mentions: Sequence[Mention]) -> None:
    """Where a page has a column of debits and one of credits, both are of amounts, and the column is their sign."""
    sides = [each for each in mentions if each.kind == "number" and each.above in ("debit", "credit")]
    for each in sides if len({each.above for each in sides}) == 2 else ():
        each.sign = each.sign if each.sign != "none" else "debit" if each.above == "debit" else "credit"
        each.above += " amount"


def _signed(mention: Mention) -> float:
    return float(mention.keys[0]) * (-1 if mention.sign in ("minus", "brackets") else 1)

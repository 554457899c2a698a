"""Settle which money rows stand outside the sums, once the sums are known."""

from tieout.ingest.finance.meaning import roles
from tieout.ingest.finance.meaning.lines import Line
from tieout.ingest.finance.meaning.sums import unsummed

_LAST_ROWS = {
    "pl": ("net_profit",),
    "bs": ("total_assets", "total_equity", "total_equity_and_liabilities"),
    "cf": ("cash_end", "net_cash_change", "cfo", "cfi", "cff"),
}


def settle_memos(lines: list[Line], kind: str | None) -> None:
    """A row in a sum is no memo. One in none is, if the statement ended before it or a total adds up across it.

    Any other row in no sum is a sign of a misreading, and is left for SQL to find.
    """
    loose = set(unsummed(lines))
    aside = {line for line in loose if line.row.is_memo or line.says("adjusted") or line.under("breakdown")}
    ends = [line for line in lines if line.name in _LAST_ROWS.get(kind or "", ())]
    end = max((line.number for line in ends), default=len(lines) and lines[-1].number)
    is_whole = kind != "bs" or any(line.name != "total_assets" for line in ends[-1:]) or len(ends) > 2
    is_whole = is_whole and (kind != "cf" or any(line.name == "cash_end" for line in ends))
    spans = [(line.terms[0].number, line.number) for line in lines if line.link == "sum"]
    first = min((start for start, _ in spans), default=0)
    for at, line in enumerate(lines):
        if line.name or (line not in loose and not line.is_nil):
            line.row.is_memo = False
        elif line in loose and not _may_be_a_part(lines[at:], loose, kind):
            is_alone = not loose.intersection(lines[max(at - 1, 0) : at] + lines[at + 1 : at + 2]) - aside
            is_passed_over = (is_alone or line in aside) and any(start < line.number < stop for start, stop in spans)
            is_headline = kind == "pl" and line.number < first and line.says("some_revenue", "subresult")
            line.row.is_memo |= (
                is_passed_over
                or is_headline
                or (is_whole and line.number > end and (kind != "bs" or not line.says("obligation")))
            )


def _may_be_a_part(rest: list[Line], loose: set[Line], kind: str | None) -> bool:
    """It runs on to a total whose parts were not found, or is one."""
    for line in rest:
        if (
            not line.terms
            and not line.is_nil
            and (roles.is_plain_total(line) or (kind == "cf" and line.says("cf_total")))
        ):
            return True
        if line not in loose and not line.is_nil:
            return not line.terms and line.link is None and line.says("before_tax", "net_profit", "gross_profit")
    return False

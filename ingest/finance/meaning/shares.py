"""The scale of share counts: from their own labels or the caption, and held against profit over earnings per share."""

from decimal import Decimal

from tieout.ingest.finance.meaning.lines import Line
from tieout.ingest.finance.statement import Statement
from tieout.ingest.finance.units import parse_caption

_SCALES = [Decimal(10**power) for power in (0, 3, 6, 9)]
_DILUTION = 0.15
"""How far basic and diluted figures, or profit with and without minorities, may be apart."""
_FAR_OFF = 30
_MOST_ROWS = 20
_TOO_MANY_THOUSANDS = 10**8
"""A count that is printed this large is in whole shares."""


def scale_shares(lines: list[Line], statement: Statement) -> None:
    """Fill in each count's scale, or say why it is not settled. Where nothing is printed, the arithmetic decides."""
    counts = [line for line in lines if line.row.measure == "shares" and not line.is_nil]
    captioned = Decimal(1) if statement.scale == 1 else parse_caption(statement.unit_text or "").share_scale
    per_share = [line for line in lines if line.row.measure == "per_share" and not line.is_nil][:_MOST_ROWS]
    money = [line for line in lines if counts and line.row.measure == "money" and not line.is_nil]
    profits = [line for line in money if line.says("subresult", "money_per_share")][-_MOST_ROWS:]
    own = {line: _fitting(line, per_share, profits, statement.scale) for line in counts}
    shared = set().union(*own.values())
    for line in counts:
        row, fitting = line.row, own[line] or shared
        stated = row.scale or captioned
        if stated and (stated in fitting or not (fitting or _is_far_off(line, stated, lines, statement.scale))):
            row.scale = stated
        elif stated:
            row.scale, row.scale_doubt = stated, "profit over earnings per share gives a count in another scale"
        elif len(fitting) == 1 or (not fitting and max(line.values) >= _TOO_MANY_THOUSANDS):
            row.scale = min(fitting, default=Decimal(1))
        else:
            row.scale_doubt = "neither its caption nor earnings per share give the scale of share counts"


def _fitting(count: Line, per_share: list[Line], profits: list[Line], scale: Decimal | None) -> set[Decimal]:
    """The scales at which the count, times some row per share, is some profit in every column."""
    found = set()
    for rate in per_share if scale else ():
        columns = [at for at, value in enumerate(count.values) if value and abs(rate.values[at]) > 2 * rate.slack[at]]
        for share_scale in _SCALES if columns else ():
            factor = float(share_scale * (rate.row.scale or 1) / (scale or 1))
            if any(all(_gives(count, rate, profit, factor, at) for at in columns) for profit in profits):
                found.add(share_scale)
    return found if len(found) == 1 else set()


def _gives(count: Line, rate: Line, profit: Line, factor: float, at: int) -> bool:
    product, printed = abs(count.values[at] * rate.values[at] * factor), abs(profit.values[at])
    return abs(product - printed) <= product * (_DILUTION + rate.slack[at] / abs(rate.values[at]))


def _is_far_off(count: Line, stated: Decimal, lines: list[Line], scale: Decimal | None) -> bool:
    """Where no row fits, as with two classes of shares: whether the last profit over the first rate is nowhere near."""
    if stated > 1 and max(count.values) >= _TOO_MANY_THOUSANDS:
        return True
    rate = next((line for line in lines if line.row.measure == "per_share" and not line.is_nil), None)
    above = [
        line for line in lines[: rate.number if rate else 0] if line.row.measure == "money" and line.says("subresult")
    ]
    if not (rate and above and scale):
        return False
    factor = float(stated * (rate.row.scale or 1) / scale)
    figures = zip(count.values, rate.values, above[-1].values, strict=True)
    ratios = [abs(shares * each * factor / profit) for shares, each, profit in figures if shares and each and profit]
    return bool(ratios) and not any(1 / _FAR_OFF < ratio < _FAR_OFF for ratio in ratios)

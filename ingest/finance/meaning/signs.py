"""Turn printed signs to one convention: costs and outflows are negative, so that totals are plain sums."""

from tieout.ingest.finance.meaning import roles
from tieout.ingest.finance.meaning.lines import Line

_AS_PRINTED = ("cash_start", "cash_end", "revenue_net", "gross_profit", "profit_before_tax", "net_profit")


def set_signs(lines: list[Line], kind: str | None) -> None:
    """From each outermost total down to its parts. A balance sheet keeps its printed signs."""
    signs: dict[Line, int] = {}

    def descend(line: Line, sign: int) -> None:
        if line not in signs:
            is_fixed = line.is_nil or (line.name in _AS_PRINTED and not _is_positive_loss(line))
            signs[line] = 1 if is_fixed else sign
            for part, printed_sign in line.parts if line.link == "sum" else []:
                descend(part, signs[line] * printed_sign)

    for line in lines if kind in ("pl", "cf") else []:
        if not line.parent and line.link == "sum":
            descend(line, _own_sign(line) if kind == "pl" else 1)
    for line in lines if kind == "pl" else []:
        if line.link in ("rest", "repeat"):
            for share in [line, *(part for part, _ in line.parts[1:])]:
                signs.setdefault(share, signs.get(line.parts[0][0], 1))
    for line in lines:
        is_loose_cost = kind == "pl" and not line.row.is_memo and roles.is_cost(line) and line.is_positive
        line.row.sign = signs.get(line, -1 if is_loose_cost and line.link != "side" else 1)


def sign_losses_per_share(lines: list[Line]) -> None:
    """A `loss per share` that is printed as positive is negative, where each period made a loss."""
    profit = next((line for line in lines if line.name == "net_profit"), None)
    if not profit or any(value * profit.row.sign > 0 for value in profit.values):
        return
    for line in lines:
        is_loss = line.says("loss_only") or (line.under("loss_only") and not line.says("per_share"))
        if line.name in ("eps", "eps_diluted") and is_loss and min(line.values) >= 0:
            line.row.sign = -1


def _is_positive_loss(line: Line) -> bool:
    return line.says("loss_only") and min(line.values) >= 0


def _own_sign(total: Line) -> int:
    """A total is turned over if it is a cost or a loss, and its costs add to it as positive figures."""
    if not (roles.is_cost(total) or _is_positive_loss(total)):
        return 1
    return -1 if _costs_within(total) > 0 else 1


def _costs_within(line: Line) -> float:
    if line.link != "sum":
        return sum(line.values) if roles.is_cost(line) else 0
    return sum(sign * _costs_within(part) for part, sign in line.parts)

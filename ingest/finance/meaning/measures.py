"""What each row counts (money, money per share, shares, a ratio), and whether its label puts it outside the sums."""

import re
from decimal import Decimal
from statistics import median_low

from tieout.ingest.finance.meaning.lines import Line

_SHARE_SCALES = {"thousand": 1_000, "000": 1_000, "million": 1_000_000, "lakh": 100_000, "crore": 10_000_000}
_LARGEST_PER_SHARE = 10_000


def set_measures(lines: list[Line], kind: str | None) -> None:
    """Fill in each row's measure and is_memo."""
    money_decimals = median_low([_decimals(line) for line in lines if not line.is_nil] or [0])
    previous = "money"
    for line in lines:
        previous = line.row.measure = _measure(line, kind, money_decimals, previous)
        line.row.is_memo = previous != "money" or _is_memo(line, kind)


def set_scales(lines: list[Line]) -> None:
    """Give pence, cents and counts in thousands their own scale, unless the reader already has."""
    for line in lines:
        row = line.row
        if row.scale is None and row.measure == "per_share":
            marked = any(re.search(r"\d\s*\)?\s*[pc¢]\W*$", cell.text) for cell in row.cells)
            in_whole_units = re.search(r"[$£€]|\b(rs|rupees|dollars)\b", row.label.lower())
            if marked or line.says("hundredths") or (line.under("hundredths") and not in_whole_units):
                row.scale = Decimal("0.01")
        elif row.scale is None and row.measure == "shares":
            found = re.search(
                rf"(?<![^_])(?<!\d_)({'|'.join(_SHARE_SCALES)})s?(?![^_])", f"{line.words}_{line.section}"
            )
            row.scale = Decimal(_SHARE_SCALES[found[1]]) if found else None


def _decimals(line: Line) -> int:
    return max([0, *(cell.decimals for cell in line.row.cells if cell.value is not None)])


def _measure(line: Line, kind: str | None, money_decimals: int, previous: str) -> str:
    printed = [cell.text for cell in line.row.cells if cell.value is not None]
    if printed and all("%" in text for text in printed):
        return "ratio"
    if line.says("ratio") or (line.row.label.rstrip(") ").endswith("%") and _decimals(line) > money_decimals):
        return "ratio"
    if kind in ("bs", "cf"):
        if line.says("value_per_share") and line.says("per_share"):
            return "per_share"
        if kind == "cf" and line.says("per_share") and _decimals(line) > max(money_decimals, 1):
            return "per_share"
        return "shares" if line.says("count_only") else "money"
    return _income_measure(line, money_decimals, previous)


def _income_measure(line: Line, money_decimals: int, previous: str) -> str:
    """Under a heading such as `Earnings per share`, the figures say where the heading's reach ends."""
    decimals, largest = _decimals(line), max(map(abs, line.values), default=0)
    is_fine = decimals >= 2 and largest < _LARGEST_PER_SHARE
    is_finer_than_money = is_fine and decimals > money_decimals
    is_variant = line.says("basic", "diluted")
    if line.says("share_count") and not (is_finer_than_money and line.says("per_share") and largest < 100):
        return "shares"
    if previous == "shares" and "dilutive" in line.words and not line.says("per_share"):
        return "shares"
    if line.says("per_share"):
        is_amount = line.says("money_per_share") or (line.says("dividend") and not decimals and largest >= 1000)
        return "money" if is_amount and not is_finer_than_money else "per_share"
    if line.under("share_count") and (is_variant or not line.says("subresult", "comprehensive", "cost", "dividend")):
        return "shares"
    if is_variant and not line.under("money_per_share"):
        if is_fine or (largest < 1000 and (line.under("per_share") or line.is_nil)):
            return "per_share"
        if line.under("per_share") and previous == "money" and not line.says("subresult"):
            return "per_share"
        return "money" if line.says("subresult") or (line.under("subresult") and previous == "money") else "shares"
    if line.under("per_share", "basic", "diluted") and not line.says("memo_pl", "comprehensive"):
        return "per_share" if is_fine or line.is_nil or (decimals > money_decimals) else "money"
    return "per_share" if is_finer_than_money and (previous == "per_share" or not money_decimals) else "money"


def _is_memo(line: Line, kind: str | None) -> bool:
    if line.under("memo_section"):
        return not (kind == "bs" and line.says("equity_part", "equity_total") and not line.says("memo"))
    return line.says("memo") or (kind == "pl" and line.says("memo_pl"))

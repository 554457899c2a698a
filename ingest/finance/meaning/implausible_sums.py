"""Sums that add up but cannot be meant. Left in, they would let a misread table close."""

from tieout.ingest.finance.meaning import roles
from tieout.ingest.finance.meaning.fits import Fit
from tieout.ingest.finance.meaning.lines import Line


def is_sensible(total: Line, fit: Fit, kind: str | None) -> bool:
    """Any identity can be rearranged into a false sum, and any lost bracket excused by a minus."""
    taken = [part for part, sign in zip(fit.parts, fit.signs, strict=True) if sign < 0 and not part.is_nil]
    if kind == "bs":
        return _keeps_to_its_side(total, fit) and all(_may_be_taken(part, total) for part in taken)
    if kind == "cf":
        taken = [part for part in taken if not part.says("deduction")]
        if total.says("opening", "closing") and any(part.says("opening", "closing") for part in taken):
            return False
        return all(part.is_positive or part.parts or part.says("opening", "closing", "discontinued") for part in taken)
    return True


def _keeps_to_its_side(total: Line, fit: Fit) -> bool:
    """Equity is assets less liabilities only where it has no parts of its own."""
    if total.says("assets_total") or not any(part.words in ("total_assets", "net_assets") for part in fit.parts):
        return True
    if total.says("equity_and_liabilities", "liabilities_total"):
        return False
    if not total.says("equity_total", "anonymous"):
        return True
    is_next = total.number == fit.parts[-1].number + 1
    return is_next and not any(part.says("equity_part") and not part.is_nil for part in fit.parts)


def _may_be_taken(part: Line, total: Line) -> bool:
    if part.says("contra") or part.parts or roles.is_plain_total(part):
        return True
    is_of_liabilities = total.says("liabilities_total") or (total.says("anonymous") and total.section == part.section)
    is_net = (not is_of_liabilities and not total.says("assets_total", "equity_total")) or total.words.startswith(
        "net_"
    )
    return part.is_positive and (is_net or part.says("creditors"))

"""What a label leads one to expect of a row, before any arithmetic."""

from tieout.ingest.finance.meaning.lines import Line


def is_minority(line: Line) -> bool:
    """The minorities' own share, not a total before or after it."""
    excluding = any(
        f"{word}_" in line.words for word in ("before", "including", "after_non", "after_minor", "excluding")
    )
    return line.says("minority") and not excluding


def is_share_of_result(line: Line) -> bool:
    """A row of an attribution to owners and minorities."""
    return is_minority(line) or line.says("owners")


def is_plain_total(line: Line) -> bool:
    """It has no label, or says `total`."""
    return line.says("anonymous") or bool({"total", "subtotal"} & set(line.words.split("_")))


def looks_like_total(line: Line, kind: str | None) -> bool:
    """Its label is one that totals have."""
    if is_plain_total(line) or (line.section and line.words in (line.section, f"{line.section}_net")):
        return True
    if kind == "bs":
        is_minorities_equity = line.words.startswith("equity_") and is_minority(line)
        return (
            (line.says("bs_total") and not is_minorities_equity)
            or line.words.endswith("_net")
            or line.words.startswith("net_")
        )
    if kind == "cf":
        is_activity = line.says("operating", "investing", "financing") and not line.says("not_activity")
        return is_activity or line.says("cf_total", "closing", "subresult")
    return line.says("subresult", "before_tax", "net_profit", "gross_profit") and not is_share_of_result(line)


def is_cost(line: Line) -> bool:
    """In a P&L, by its label or else by its section."""
    if line.says("deduction"):
        return True
    if line.says("subresult", "before_tax", "comprehensive") and not line.says("tax"):
        return False
    if line.says("gain") and not line.says("tax"):
        return False
    return line.says("cost") or (line.under("cost") and not line.under("gain"))


def is_deducted(line: Line, kind: str | None) -> bool:
    """It is printed as positive, but is of a kind that is taken away."""
    if not line.is_positive:
        return False
    if kind == "bs":
        return line.says("obligation") or line.under("liabilities_section")
    return line.says("deduction") if kind == "cf" else is_cost(line) or is_minority(line)

"""The key rows of a profit and loss statement."""

from tieout.ingest.finance.meaning import fits, roles
from tieout.ingest.finance.meaning.lines import Line, only, outermost


def income_keys(lines: list[Line]) -> dict[str, Line | None]:
    """Each key name's row, or null where none is sure."""
    money = [line for line in lines if line.row.measure == "money"]
    net_profit = _net_profit(money)
    above = [line for line in money if not net_profit or line.number < net_profit.number]
    gross_profit = only(outermost(line for line in above if _is_gross_profit(line)))
    before_tax = _before_tax(above)
    end = gross_profit or before_tax
    return {
        "net_profit": net_profit,
        "net_profit_parent": _owners_share(money, net_profit),
        "profit_before_tax": before_tax,
        "gross_profit": gross_profit,
        "revenue_net": _revenue([line for line in above if not end or line.number < end.number], gross_profit)
        or _before_cost_of_sales(gross_profit),
        "eps": earnings_per_share(lines, diluted=False),
        "eps_diluted": earnings_per_share(lines, diluted=True),
    }


def _is_gross_profit(line: Line) -> bool:
    """A bank's `gross income` is its turnover."""
    return line.says("gross_profit") and ("income" not in line.words or any(map(roles.is_cost, line.terms)))


def _is_discontinued(line: Line) -> bool:
    return line.says("discontinued") and not line.says("continuing") and "before_discontinu" not in line.words


def _is_net_profit(line: Line) -> bool:
    if line.says("not_net_profit", "before_tax") or roles.is_minority(line) or _is_discontinued(line):
        return False
    return line.says("net_profit") and (line.says("profit_and_comprehensive") or not line.says("comprehensive"))


def _owners_share(lines: list[Line], net_profit: Line | None) -> Line | None:
    """What the minorities leave of the net profit, whether they are taken from it or listed beside this row."""
    if not net_profit:
        return next((line for line in lines if _is_after_minorities(line)), None)
    for total in (line for line in lines if line.parts):
        members = [total, *(part for part, _ in total.parts if not part.is_nil or roles.is_minority(part))]
        others = [line for line in members if not roles.is_minority(line)]
        whole = net_profit if net_profit in others else others[0] if others else None
        shares = [line for line in others if line is not whole]
        if whole and whole.values == net_profit.values and len(shares) == 1 and shares[0].number > net_profit.number:
            is_attributed = len(members) > 2 or shares[0].says("owners", "attribution")
            if is_attributed and not shares[0].says("continuing", "discontinued"):
                return shares[0]
    return None


def _is_after_minorities(line: Line) -> bool:
    is_alone = not any(part.says("distribution") and not roles.is_minority(part) for part in line.terms)
    return _is_net_profit(line) and not line.says("continuing") and is_alone and _has_minorities(line.terms)


def _has_minorities(parts: list[Line]) -> bool:
    return any(roles.is_minority(part) and not part.is_nil for part in parts)


def _is_past_net_profit(total: Line, added: list[Line]) -> bool:
    """It adds to the net profit what makes it something else."""
    added = [part for part in added if not part.is_nil]
    if total.says("before_tax"):
        return False
    if _has_minorities(added) or any(part.says("distribution") and not part.says("tax") for part in added):
        return True
    is_other_income = any(part.says("comprehensive") or part.under("comprehensive", "recycled") for part in added)
    return is_other_income and (total.says("comprehensive", "anonymous") or not total.says("net_profit"))


def _net_profit(lines: list[Line]) -> Line | None:
    """Follow the running total down from the first result, until minorities or other income come into it."""
    starts = [line for line in lines if _is_before_tax(line)][:1] or [line for line in lines if _is_net_profit(line)]
    if not starts:
        return None
    chain = [next((line for line in starts if line.is_sum), starts[0])]
    for total in chain[0].above():
        if _is_past_net_profit(total, [part for part in total.terms if part is not chain[-1]]):
            break
        chain.append(total)
    named = [line for line in chain if _is_net_profit(line)]
    if chain[-1] not in named and _is_struck_after_tax(chain[-1]):
        named.append(chain[-1])
    if not named and len(chain) == 1 and not chain[0].parent:
        named = [line for line in lines if _is_net_profit(line) and not line.says("attribution")]
        named = named[:1] if only(named) else []
    if not named:
        return None
    found = next(line for line in named if line.values == named[-1].values and not _has_tax_to_come(line, named))
    return found if _is_whole_result(found, lines) else None


def _is_struck_after_tax(line: Line) -> bool:
    """Whatever its label, it is a result less the tax or plus discontinued operations."""
    is_plain = line.says("anonymous", "result") and not line.says("comprehensive", "adjusted", "before_tax")
    return (
        is_plain
        and len(line.terms) > 1
        and all(part.says("tax") or part.under("tax") or _is_discontinued(part) for part in line.terms[1:])
    )


def _has_tax_to_come(line: Line, named: list[Line]) -> bool:
    if line is named[-1]:
        return False
    return line.says("continuing") or bool(line.parent and any(part.says("tax") for part in line.parent.terms))


def _is_whole_result(found: Line, lines: list[Line]) -> bool:
    inside = found.below()
    if _has_minorities(inside):
        return False
    left_out = [line for line in lines if _is_discontinued(line) and not line.is_nil and line not in inside]
    return not (left_out and found.says("continuing") and not found.says("discontinued"))


def _is_before_tax(line: Line) -> bool:
    return line.says("before_tax") and not line.says("not_before_tax") and not _is_discontinued(line)


def _before_tax(lines: list[Line]) -> Line | None:
    """The last result before the tax, whatever it is called."""
    named = [line for line in lines if _is_before_tax(line) and not line.under("discontinued")]
    named = named or [line for line in lines if _is_before_tax(line)]
    if found := only(outermost(named)):
        added = [part for part in found.parent.terms if part is not found] if found.parent else []
        more_to_come = "exception" in found.words and any(not (part.says("tax") or part.is_nil) for part in added)
        return None if more_to_come else found
    taxed = [line for line in named or lines if line.is_sum and _is_taxed(line)]
    return only(line for line in taxed if named or line.says("anonymous", "net_profit"))


def _is_taxed(line: Line) -> bool:
    others = [part for part in line.parent.terms if part is not line] if line.parent else []
    is_tax = [part.says("tax") or (part.under("tax") and part.number > line.number) for part in others]
    return bool(others) and all(is_tax) and others[0].number > line.number


def _revenue(lines: list[Line], gross_profit: Line | None) -> Line | None:
    lines = [line for line in lines if min(line.values, default=0) >= 0 or line.is_positive]
    lines = [line for line in lines if not line.says("after_provisions")]
    if any(line.says("bank") for line in lines):
        if total := [line for line in lines if line.says("bank_income")]:
            return total[0]
        lines = [line for line in lines if not line.says("bank_stream")]
    lines = [line for line in lines if not _is_a_cost(line)]
    named = [line for line in lines if line.says("revenue") and "other" not in line.words.split("_")[:2]]
    named += [line for line in lines if line.says("anonymous") and _sums_revenue(line, gross_profit)]
    tops = outermost(sorted(named, key=lambda line: line.number))
    if gross_profit and len(tops) > 1:
        tops = [line for line in tops if line in gross_profit.below()]
    tops = [line for line in tops if line.parent] or tops
    streams = [
        line for line in lines if line.says("some_revenue") and not line.says("side_revenue") and not line.is_nil
    ]
    if found := only(tops):
        beside = [line for line in streams if line is not found and line.parent and line.parent is found.parent]
        return None if beside or _is_one_of_a_list(found) or _is_gross(found) else found
    if tops or len(streams := outermost(streams)) != 1 or any(line.says("bank") for line in lines):
        return None
    first = next(line for line in lines if not line.is_nil)
    is_one_of_several = streams[0].parent and streams[0].parent.says("some_revenue")
    return streams[0] if first in (streams[0], *streams[0].below()) and not is_one_of_several else None


def _before_cost_of_sales(gross_profit: Line | None) -> Line | None:
    """Whatever its label, the one row that the cost of sales is taken from."""
    parts = [part for part in gross_profit.terms if not part.is_nil] if gross_profit else []
    is_sales = len(parts) == 2 and parts[0].is_positive and not _is_a_cost(parts[0]) and _is_a_cost(parts[1])
    return parts[0] if is_sales and not parts[0].says("after_provisions", "subresult") else None


def _is_gross(line: Line) -> bool:
    """Allowances or the like are still to be taken from it."""
    others = line.parent.terms if line.parent else []
    return any(part.number == line.number + 1 and part.says("sales_deduction") and not part.is_nil for part in others)


def _is_one_of_a_list(line: Line) -> bool:
    """Under a heading of revenues, the next row is added to it with no total of the two."""
    if line.terms or not line.parent or not line.under("revenue"):
        return False
    return any(
        abs(other.number - line.number) == 1
        and sign > 0
        and other.is_positive
        and other.section == line.section
        and not other.says("gain", "cost")
        for other, sign in line.parent.parts
    )


def _is_a_cost(line: Line) -> bool:
    is_net_of_costs = any(part.words.startswith(("cost_of", "total_cost")) for part in line.terms)
    return is_net_of_costs or line.section.startswith("cost") or line.words.startswith(("cost", "total_cost"))


def _sums_revenue(total: Line, gross_profit: Line | None) -> bool:
    """An unlabelled total of revenues, or of sales less their taxes and discounts."""
    parts = total.terms
    if parts and all(part.under("sales_and_revenues") and not roles.is_cost(part) for part in parts):
        return True
    adds_other_income = any(part.says("gain") and not part.says("some_revenue") for part in parts)
    if not parts or (adds_other_income and any(part.says("revenue") for part in parts)):
        return False
    if gross_profit and gross_profit.terms[:1] == [total]:
        return True
    if len(parts) > 1 and all(part.says("sales_deduction") for part in parts[1:]):
        return parts[0].says("revenue") or _sums_revenue(parts[0], gross_profit)
    if all(part.under("revenue") and sign > 0 and min(part.values) >= 0 for part, sign in total.parts):
        return True
    return all((part.under("revenue") or part.says("some_revenue")) and not roles.is_cost(part) for part in parts)


def earnings_per_share(lines: list[Line], diluted: bool) -> Line | None:
    """For all operations and the one class of share. A row that is both basic and diluted counts as basic."""
    rows = [line for line in lines if line.row.measure == "per_share" and _is_earnings(line)]
    rows = [line for line in rows if _is_diluted(line) == diluted]
    parts = [line for line in rows if _operations(line) != "all"]
    whole = [line for line in rows if _operations(line) == "all"]
    if not whole:
        has_discontinued = any(_is_discontinued(line) and not line.is_nil for line in lines)
        return None if has_discontinued else only(line for line in parts if _operations(line) == "continuing")
    if found := only(whole):
        return found
    after = [line for line in whole if "before_" not in f"{line.words}_{line.section}"]
    pairs = [(line, rows[at - 2 : at]) for at, line in enumerate(rows) if at >= 2 and line in whole]
    return only(after) or only(line for line, pair in pairs if not fits.measure(line, pair, (1, 1)).failing)


def _is_earnings(line: Line) -> bool:
    if line.says("not_earnings", "adjusted") or roles.is_minority(line):
        return False
    if line.says("per_share") and not line.words.startswith("per_"):
        return line.says("result", "basic", "diluted") or "eps" in line.words
    if line.under("adjusted") or (line.under("not_earnings") and not line.under("result")):
        return False
    return line.says("basic", "diluted") or line.under("per_share", "basic", "diluted")


def _is_diluted(line: Line) -> bool:
    if line.says("basic", "diluted"):
        return not line.says("basic")
    return line.under("diluted") and not line.under("basic")


def _operations(line: Line) -> str:
    is_own = line.says("continuing", "discontinued", "anonymous") or line.words.startswith(("net_", "total_"))
    has = line.says if is_own else line.under
    if has("continuing") == has("discontinued"):
        return "all"
    return "continuing" if has("continuing") else "discontinued"

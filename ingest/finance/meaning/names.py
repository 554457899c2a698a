"""Give the totals their roles, and every row a name to go by where it is no standard line item."""

import re
from collections import Counter
from itertools import pairwise

from tieout.ingest.finance.meaning.balance import balance_keys, name_claims
from tieout.ingest.finance.meaning.cash import cash_keys, name_exchange_effects
from tieout.ingest.finance.meaning.income import income_keys
from tieout.ingest.finance.meaning.lines import Line
from tieout.ingest.finance.meaning.vocabulary import ordinary_name, reserved_names

_ONCE = ("net_assets", "net_current_assets", "net_current_liabilities", "total_assets_less_current_liabilities")
_SINGLE = frozenset({*_ONCE, "capital_employed", "net_profit_parent", "nci_income"})
_SMALL_WORDS = frozenset({"a", "an", "and", "at", "for", "from", "in", "of", "on", "the", "to"})
_TWO_WAY = re.compile(r"(?:due|owed|owing|loans?|advances?|transfers?|transferred|contributions?)_(?:to|from)")
_LONGEST_NAME = 6


def name_keys(lines: list[Line], kind: str | None) -> None:
    """Find the rows that checks and series rely on, and give each its role."""
    finders = {"pl": income_keys, "bs": balance_keys, "cf": cash_keys}
    keys = finders[kind](lines) if kind in finders else {}
    claims = Counter(keys.values())
    for name, line in keys.items():
        if line and claims[line] == 1:
            line.name = name
    if kind == "bs":
        name_claims(lines, keys)
    elif kind == "cf":
        name_exchange_effects(lines, keys)
    for line in lines:
        line.row.role = line.name


def name_the_rest(lines: list[Line], kind: str | None) -> None:
    """From the vocabulary or the label, and never with a name that SQL would take for a key one."""
    taken = {line.name for line in lines}
    subtotals = 0
    for line in lines:
        if not line.name and line.says("anonymous"):
            subtotals += 1
            line.name = f"subtotal_{subtotals}"
        elif not line.name:
            name = _from_vocabulary(line, kind)
            line.name = name if name and not (name in _SINGLE and name in taken) else _from_label(line)
        taken.add(line.name)
        line.row.canonical = line.name


def _from_vocabulary(line: Line, kind: str | None) -> str | None:
    if line.row.measure == "per_share" and line.says("dividend"):
        return "dividend_per_share"
    if (
        line.row.measure != "money"
        or line.row.is_memo
        or (kind == "pl" and line.under("comprehensive") and line.says("owners", "minority"))
    ):
        return None
    return ordinary_name(kind, line.words)


def _from_label(line: Line) -> str:
    """Without its small words, but for one that says which way the money goes."""
    words = [
        word
        for before, word in pairwise(["", *line.words.split("_")])
        if word.isalpha() and (word not in _SMALL_WORDS or _TWO_WAY.fullmatch(f"{before}_{word}"))
    ]
    name = "_".join(words[:_LONGEST_NAME]) or "other"
    if line.row.measure == "per_share" and "per_share" not in name:
        name += "_per_share"
    return f"{name}_other" if name in reserved_names() else name

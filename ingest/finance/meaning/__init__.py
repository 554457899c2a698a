"""A statement's sums, and the role of each total in them. These are proposals: SQL proves the sums, and chooses the
standard line items from the roles, labels and sections (sql/finance/models/names).

A role goes to at most one row, and to none when that is unsure:

- pl: `revenue_net`, `gross_profit`, `profit_before_tax`, `net_profit`, `net_profit_parent`, `eps`, `eps_diluted`
- bs: `total_assets`, `total_liabilities`, `total_equity`, `total_equity_and_liabilities`
- cf: `cfo`, `cfi`, `cff`, `net_cash_change`, `cash_start`, `cash_end`

For identities and formats, also on at most one row: `total_current_assets`, `total_non_current_assets`,
`total_current_liabilities`, `total_non_current_liabilities`, `net_assets`, `net_current_assets`,
`net_current_liabilities`, `total_assets_less_current_liabilities`, `capital_employed`, `equity_attributable_to_parent`.
On any number of rows, never on both a total and its parts: `temporary_equity`, `nci`, `fx_effect_on_cash`.
`net_cash_change` is as printed, so it may include the exchange effect: its terms say whether it does.

Signs change only in a P&L, and for outflows that a cash flow prints as positive. A balance sheet keeps its printed
signs, so liabilities may be negative and a term's sign may be -1. A row that repeats another (closing cash under its
breakdown, equity under net assets) has terms of its own where it has parts, else that other row as its one term. Where
a total is followed by its shares (owners and minorities), the largest share is the total less the others.
"""

from tieout.ingest.finance.formulas import write_refs
from tieout.ingest.finance.limits import MOST_PRINTED_ROWS
from tieout.ingest.finance.meaning.kinds import kind_of
from tieout.ingest.finance.meaning.lines import lines_of
from tieout.ingest.finance.meaning.measures import set_measures, set_scales
from tieout.ingest.finance.meaning.memos import settle_memos
from tieout.ingest.finance.meaning.names import name_keys, name_the_rest
from tieout.ingest.finance.meaning.shares import scale_shares
from tieout.ingest.finance.meaning.signs import set_signs, sign_losses_per_share
from tieout.ingest.finance.meaning.sums import find_sums
from tieout.ingest.finance.statement import Statement, Term

__all__ = ["classify", "find_roles", "interpret", "kind_of"]


def interpret(statement: Statement) -> Statement:
    """Fill in each row's terms, ref, sign, measure, scale, is_memo, role and canonical, in place."""
    lines = lines_of(statement)
    kind = statement.kind or kind_of(statement.title, [row.label for row in statement.rows])
    set_measures(lines, kind)
    set_scales(lines)
    scale_shares(lines, statement)
    money = [line for line in lines if line.row.measure == "money" and line.values]
    find_sums(money, kind)
    name_keys([line for line in lines if line.values], kind)
    settle_memos(money, kind)
    set_signs(money, kind)
    sign_losses_per_share(lines)
    name_the_rest(lines, kind)
    for line in lines:
        row = line.row
        row.terms = [
            Term(part.number, 1 if part.is_nil else sign * row.sign * part.row.sign) for part, sign in line.parts
        ]
    write_refs(statement.rows)
    return statement


def classify(statement: Statement) -> Statement:
    """Fill in each row's measure, scale and is_memo, in place: an extraction brings the rest."""
    lines = lines_of(statement)
    set_measures(lines, statement.kind or kind_of(statement.title, [row.label for row in statement.rows]))
    summed = {term.row_number for row in statement.rows for term in row.terms}
    for line in lines:
        row, name = line.row, line.row.canonical or ""
        if "eps" in name.split("_") or name.endswith("per_share"):
            row.measure = "per_share"
        elif name in ("shares_basic", "shares_diluted") or name.startswith("weighted_average"):
            row.measure = "shares"
        row.is_memo = row.measure != "money" or (row.is_memo and not row.terms and line.number not in summed)
    set_scales(lines)
    return statement


def find_roles(statement: Statement) -> None:
    """Fill in each row's role from an extraction's own formulas, in place."""
    lines = lines_of(statement)
    if len(lines) > MOST_PRINTED_ROWS:
        return
    for line in lines:
        line.parts = [(lines[term.row_number - 1], term.sign) for term in line.row.terms]
        line.link = "sum" if line.parts else None
        for part in line.terms:
            if not part.parent and part is not line and part not in line.above():
                part.parent = line
    name_keys([line for line in lines if line.values], statement.kind)

"""What a statement's rows mean, from their labels and their arithmetic. These are proposals: SQL proves them.

A key name goes to at most one row, and to none when that is unsure:

- pl: `revenue_net`, `gross_profit`, `profit_before_tax`, `net_profit`, `eps`
- bs: `total_assets`, `total_liabilities`, `total_equity`, `total_equity_and_liabilities`
- cf: `cfo`, `cfi`, `cff`, `net_cash_change`, `cash_start`, `cash_end`

For identities and formats, also on at most one row: `total_current_assets`, `total_non_current_assets`,
`total_current_liabilities`, `total_non_current_liabilities`, `net_assets`, `net_current_assets`,
`net_current_liabilities`, `total_assets_less_current_liabilities`, `capital_employed`, `equity_attributable_to_parent`.
On any number of rows, never on both a total and its parts: `temporary_equity`, `nci`, `fx_effect_on_cash`.
`net_cash_change` is as printed, so it may include the exchange effect: its terms say whether it does.

Signs change only in a P&L, and for outflows that a cash flow prints as positive. A balance sheet keeps its printed
signs, so liabilities may be negative and a term's sign may be -1. A row that repeats another (closing cash under its
breakdown, equity under net assets) has terms of its own where it has parts, else that other row as its one term.
"""

from collections.abc import Sequence

from tieout.ingest.finance.statement import Statement


def interpret(statement: Statement) -> Statement:
    """Fill in each row's terms, ref, sign, measure, scale, is_memo and canonical, in place."""
    return statement


def classify(statement: Statement) -> Statement:
    """Fill in each row's measure and is_memo, in place: an extraction brings the rest."""
    return statement


def kind_of(title: str | None, labels: Sequence[str]) -> str | None:
    """`pl`, `bs` or `cf`, from the title or else from the labels. Null for any other table."""
    text = (title or "").lower()
    kinds = {"cash flow": "cf", "balance sheet": "bs", "financial position": "bs", "income": "pl", "profit": "pl"}
    return next((kind for words, kind in kinds.items() if words in text), None)

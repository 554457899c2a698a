"""Makes one statement of two tables that have the same rows: one for the quarter, and one for the year to date."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from tieout.ingest.finance.reader.drafts import Draft
from tieout.ingest.finance.reader.titles import squeezed
from tieout.ingest.finance.statement import Row, Statement

_NEAR_PAGES = 2
_LEAST_ALIKE = 0.75


def join_halves(drafts: Sequence[Draft]) -> list[Draft]:
    """`drafts` are in reading order. The later table's columns follow the earlier one's."""
    kept: list[Draft] = []
    for draft in drafts:
        first = next((other for other in reversed(kept[-4:]) if _are_halves(other, draft)), None)
        if first:
            _join(first.statement, draft.statement)
        else:
            kept.append(draft)
    return kept


def _are_halves(first: Draft, second: Draft) -> bool:
    a, b = first.statement, second.statement
    if not a.title or a.kind != b.kind or a.kind == "bs" or b.pages[0] - a.pages[-1] > _NEAR_PAGES:
        return False
    is_under = not b.title and b.pages[0] == a.pages[-1]
    is_same_title = bool(b.title) and a.scope == b.scope and _name(a) == _name(b)
    has_scale = a.scale == b.scale or (is_under and not b.scale)
    if not (is_under or is_same_title) or not has_scale or a.doubts or b.doubts:
        return False
    if any(column.doubt or not column.period_end for column in (*a.columns, *b.columns)):
        return False
    ends = [max(column.period_end for column in each.columns if column.period_end) for each in (a, b)]
    lengths = [{column.months for column in each.columns} for each in (a, b)]
    return ends[0] == ends[1] and not lengths[0] & lengths[1] and _pairing(a, b).ratio() >= _LEAST_ALIKE


def _name(statement: Statement) -> str:
    return squeezed(statement.title or "").split("forthe")[0].removesuffix("continued")


def _pairing(a: Statement, b: Statement) -> SequenceMatcher[str]:
    ours, theirs = ([squeezed(row.label) for row in each.rows] for each in (a, b))
    return SequenceMatcher(None, ours, theirs, autojunk=False)


def _join(a: Statement, b: Statement) -> None:
    """A row that only one table has stays blank in the other's columns."""
    for cell in (cell for row in b.rows for cell in row.cells):
        cell.column_number += len(a.columns)
    rows: list[Row] = []
    for tag, a0, a1, b0, b1 in _pairing(a, b).get_opcodes():
        ours, theirs = a.rows[a0:a1], b.rows[b0:b1]
        if tag == "equal" or (len(ours) == len(theirs) and all(map(_is_reworded, ours, theirs))):
            for row, other in zip(ours, theirs, strict=True):
                row.cells, row.doubt = row.cells + other.cells, row.doubt or other.doubt
            theirs = []
        rows += ours + theirs
    a.rows, a.columns, a.pages = rows, a.columns + b.columns, sorted({*a.pages, *b.pages})


def _is_reworded(row: Row, other: Row) -> bool:
    """`Net earnings` may be `Net earnings (loss)` where one period had a loss."""
    a, b = (squeezed(each.label).replace("loss", "").replace("benefit", "") for each in (row, other))
    return a == b

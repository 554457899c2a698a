"""Adds a row to a statement or takes one out, and keeps its formulas in step."""

from collections.abc import Callable
from decimal import Decimal

from tieout.ingest.finance import meaning
from tieout.ingest.finance.formulas import write_refs
from tieout.ingest.finance.statement import Row, Statement, Term


def remove_row(statement: Statement, number: int) -> None:
    """A total that had it as a part has its parts in its place."""
    gone = statement.rows.pop(number - 1)
    for row in statement.rows:
        own = [term for term in row.terms if term.row_number == number]
        inner = [Term(part.row_number, part.sign * term.sign) for term in own for part in gone.terms]
        row.terms = [term for term in row.terms if term not in own] + inner
    _renumber(statement, lambda old: old - (old > number))
    write_refs(statement.rows)


def add_row(statement: Statement, number: int, new: Row) -> None:
    """It becomes a part of the first total that is short by its figures, and a cost is turned if it has no sign."""
    _renumber(statement, lambda old: old + (old >= number))
    statement.rows.insert(number - 1, new)
    probe = meaning.classify(
        Statement(statement.kind, rows=[Row(row.label, row.cells, row.section) for row in statement.rows])
    )
    new.measure, new.scale, new.is_memo = (
        getattr(probe.rows[number - 1], name) for name in ("measure", "scale", "is_memo")
    )
    for total, sign in ((total, sign) for total in statement.rows if total.terms for sign in (1, -1)):
        if not _holds(statement, total, total.terms) and _holds(statement, total, [*total.terms, Term(number, sign)]):
            new.sign, sign = (1, sign) if statement.kind == "bs" else (sign, 1)
            total.terms, new.is_memo = (
                sorted([*total.terms, Term(number, sign)], key=lambda term: term.row_number),
                False,
            )
            break
    write_refs(statement.rows)


def _holds(statement: Statement, total: Row, terms: list[Term]) -> bool:
    parts = [(-1, total), *((term.sign, statement.rows[term.row_number - 1]) for term in terms)]
    for column in range(1, len(statement.columns) + 1):
        cells = [(sign * row.sign, cell) for sign, row in parts for cell in row.cells if cell.column_number == column]
        gap = Decimal(sum(sign * (cell.value or 0) for sign, cell in cells))
        if abs(gap) > sum(Decimal("0.5").scaleb(-cell.decimals) for _, cell in cells if cell.value):
            return False
    return True


def _renumber(statement: Statement, moved: Callable[[int], int]) -> None:
    for row in statement.rows:
        row.terms = [Term(moved(term.row_number), term.sign) for term in row.terms]

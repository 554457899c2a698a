"""What a table with no formulas leaves unsaid: its sums, its signs and its names. SQL holds them to the page."""

import re
from copy import deepcopy
from decimal import Decimal

from tieout.ingest.finance import meaning
from tieout.ingest.finance.limits import MOST_PRINTED_ROWS, require
from tieout.ingest.finance.meaning import roles
from tieout.ingest.finance.meaning.lines import lines_of
from tieout.ingest.finance.statement import Statement

_EITHER_WAY = re.compile(r"(?<![a-z])(income(?!.tax)|gains?|benefits?\W*$|credit\W*$|changes?|revers)", re.I)
_FEWEST_FIGURES = 6
_FEWEST_ZEROS = 3
_MOST_ZEROS = 8


def complete(statement: Statement) -> None:
    """Fill in each row's terms, sign, measure and role, in place. Names that the extraction gave are kept."""
    require(len(statement.rows), MOST_PRINTED_ROWS, "rows and no Ref column")
    given = [row.canonical if row.is_named_by_person or not statement.is_unnamed else None for row in statement.rows]
    for row in statement.rows:
        row.sign, row.role, row.scale, row.scale_doubt = 1, None, None, None
    meaning.interpret(statement)
    for row, name in zip(statement.rows, given, strict=True):
        row.canonical = name or (row.canonical if statement.is_unnamed else None)
    if not statement.is_unnamed:
        meaning.classify(statement)


def mark_costs(statement: Statement) -> None:
    """Fill in each row's `is_cost`."""
    for line in lines_of(statement) if statement.kind == "pl" else ():
        row = line.row
        row.is_cost = row.measure == "money" and roles.is_cost(line) and not _EITHER_WAY.search(row.label)


def sign_costs(statement: Statement) -> None:
    """Turn the costs of a table with formulas, if most have no sign. Its formulas then speak of the turned figures."""
    costs = [sum(cell.value or 0 for cell in row.cells) for row in statement.rows if row.is_cost]
    if sum(cost > 0 for cost in costs) <= sum(cost < 0 for cost in costs) or len(statement.rows) > MOST_PRINTED_ROWS:
        return
    for row, found in zip(statement.rows, meaning.interpret(deepcopy(statement)).rows, strict=True):
        row.sign = found.sign
    if any(term.sign < 0 for row in statement.rows for term in row.terms):  # they are on the figures as written
        for row in statement.rows:
            for term in row.terms:
                term.sign *= row.sign * statement.rows[term.row_number - 1].sign


def allow_for_rounding(statement: Statement) -> None:
    """Figures that were multiplied out are only as exact as the page's were: their last zeros are no digits."""
    cells = [cell for row in statement.rows if row.measure == "money" for cell in row.cells if cell.value]
    zeros = sorted(_zeros(cell.value) for cell in cells if cell.value)
    if statement.scale in (None, 1) and len(zeros) >= _FEWEST_FIGURES:
        usual = min(zeros[len(zeros) // 5], _MOST_ZEROS)
        for cell in cells if usual >= _FEWEST_ZEROS else ():
            cell.decimals = -usual if cell.value and _zeros(cell.value) >= usual else cell.decimals


def _zeros(value: Decimal) -> int:
    return int(value.normalize().as_tuple().exponent)

"""Carries over to a new reading what the user had: their names, and the rows that the reader did not take in.

This only proposes. SQL checks the result against the page like any other reading.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from decimal import Decimal
from difflib import SequenceMatcher

from tieout.ingest.finance.statement import Cell, Column, Row, Statement, Term

_ALIKE = 0.8


@dataclass
class Names:
    """The vocabulary of one subject."""

    schema: list[str] = field(default_factory=list)
    """The user's own names for this kind of statement and company."""
    meanings: dict[str, str] = field(default_factory=dict)
    """The built-in name that each synonym stands for."""

    def meaning(self, name: str) -> str:
        """One name for all of its synonyms."""
        return self.meanings.get(name, name)

    def preferred(self, row: Row) -> str | None:
        """The schema's name for a new row, else the reader's."""
        for name in filter(None, (row.canonical, "_".join(_words(row)))):
            known = [name] if name in self.schema else [n for n in self.schema if self.meaning(n) == self.meaning(name)]
            # A label alone must not make a key figure of a row, nor take that from one.
            if known and (name == row.canonical or not (self._is_listed(known[0]) or self._is_listed(row.canonical))):
                return known[0]
        return row.canonical

    def _is_listed(self, name: str | None) -> bool:
        return name in self.meanings or name in self.meanings.values()


def carry_over(source: Statement, delivered: Statement | None, names: Names, printed: set[Decimal]) -> Statement:
    """The source statement under the user's names. `printed` has its pages' unsigned figures, less other tables'."""
    new = deepcopy(source)
    old_rows = delivered.rows if delivered else []
    places = _pair_rows(old_rows, new.rows)
    kept = {places[at]: row.canonical for at, row in enumerate(old_rows) if at in places and row.canonical}
    taken = {names.meaning(name) for name in kept.values()}
    for at, row in enumerate(new.rows):
        name = names.preferred(row)
        row.canonical = kept.get(at) or (None if name and names.meaning(name) in taken else name)
    if delivered:
        if new.scale is None:
            new.scale, new.unit_text = delivered.scale, delivered.unit_text
        _add_left_rows(new, delivered, places, printed)
    return new


def _pair_rows(old: list[Row], new: list[Row]) -> dict[int, int]:
    """Each old row's place among the new. Labels count first, as figures may be wrong; a total's parts last."""
    tests: tuple[Callable[[Row, Row], float], ...] = (
        lambda a, b: _same_label(a, b) and _shared_figures(a, b),
        _same_label,
        lambda a, b: _likeness(a, b) and _likeness(a, b) + _shared_figures(a, b) / 10,
        _shared_figures,
    )
    places: dict[int, int] = {}
    for test in tests:
        free = sorted(set(range(len(new))).difference(places.values()))
        scores = [(test(old[i], new[j]), i, j) for i in range(len(old)) if i not in places for j in free]
        for _, _, i, j in sorted((-score, _distance(i, j, places), i, j) for score, i, j in scores if score):
            if i not in places and j not in places.values():
                places[i] = j
    for i, total in enumerate(old):
        if parts := i not in places and {places.get(term.row_number - 1) for term in total.terms}:
            same = (j for j, row in enumerate(new) if parts == {term.row_number - 1 for term in row.terms})
            if (place := next((j for j in same if j not in places.values()), None)) is not None:
                places[i] = place
    return places


def _distance(old_at: int, new_at: int, places: Mapping[int, int]) -> int:
    """How far a pairing is out of step with the one before it."""
    before = max((at for at in places if at < old_at), default=-1)
    return abs((new_at - places.get(before, -1)) - (old_at - before))


def _words(row: Row) -> list[str]:
    return re.findall(r"[^\W_]+", row.label.lower())


def _same_label(a: Row, b: Row) -> float:
    return float(bool(a.label) and _words(a) == _words(b))


def _likeness(a: Row, b: Row) -> float:
    matcher = SequenceMatcher(None, " ".join(_words(a)), " ".join(_words(b)))
    ratio = matcher.ratio() if a.label and matcher.quick_ratio() >= _ALIKE else 0
    return ratio if ratio >= _ALIKE else 0


def _figures(row: Row) -> set[Decimal]:
    return {abs(cell.value) for cell in row.cells if cell.value}


def _shared_figures(a: Row, b: Row) -> float:
    share = len(_figures(a) & _figures(b)) / max(len(_figures(a)), 1)
    return share if share >= 0.5 else 0


def _add_left_rows(new: Statement, delivered: Statement, places: dict[int, int], printed: set[Decimal]) -> None:
    """Add each unpaired row that the pages print outside the table, and each unprinted total that still adds up."""
    periods = {_period(column): number for number, column in enumerate(new.columns, 1)}
    counts = Counter(map(_period, delivered.columns))
    columns = {
        number: periods.get(_period(column))
        for number, column in enumerate(delivered.columns, 1)
        if column.period_end and counts[_period(column)] == 1
    }
    outside = printed.difference(*map(_figures, new.rows))
    for at, row in enumerate(delivered.rows):
        if at in places or not _figures(row):
            continue
        cells = [replace(cell, column_number=to) for cell in row.cells if (to := columns.get(cell.column_number))]
        has_parts = all(term.row_number - 1 in places for term in row.terms)
        terms = [Term(places[term.row_number - 1] + 1, term.sign) for term in row.terms] if has_parts else []
        is_printed = _figures(row) <= printed and bool(_figures(row) & outside)
        if cells and (is_printed or (terms and all(_adds_up(cell, terms, new) for cell in cells))):
            places[at] = len(new.rows)
            new.rows.append(replace(row, cells=cells, terms=terms, ref=None, ref_problem=None, line=None))


def _period(column: Column) -> tuple[int | None, int | None]:
    """The nearest month end, as 52/53-week periods end on either side of one, and the length."""
    end = column.period_end
    return (end.year * 12 + end.month - (end.day <= 7 and column.has_day) if end else None), column.months


def _adds_up(total: Cell, terms: list[Term], statement: Statement) -> bool:
    parts = [(term.sign, statement.rows[term.row_number - 1]) for term in terms]
    return (total.value or 0) == sum(
        sign * row.sign * (cell.value or 0)
        for sign, row in parts
        for cell in row.cells
        if cell.column_number == total.column_number
    )

"""A table's inner column that is set one row too high: its first figure has no row, and the last row no figure."""

import re
from itertools import islice

from tieout.ingest.documents.terms import terms
from tieout.ingest.pages.words import Word

Row = list[list[Word]]
"""The words of each of its cells."""
_AMOUNT = re.compile(r"\W?\d[\d.,]*[.,]\d\d")


def realigned(rows: list[Row]) -> list[Row]:
    """The last column and one of balances are left alone, since a running balance may start before its entries."""
    for top, row in enumerate(rows):
        if len(row) == len(row[0]) == 1 and _AMOUNT.fullmatch(row[0][0].text):
            headings = (word.text for above in rows[max(top - 3, 0) : top] for cell in above for word in cell)
            if "balance" not in terms(" ".join(headings)):
                _move_down(rows, top)
    return [row for row in rows if row]


def _move_down(rows: list[Row], top: int) -> None:
    [stray], full, last = rows[top], list[Row](), list[list[Word]]()
    for last in islice(rows, top + 1, None):
        if not _inner_place(last, stray[0]):
            break
        full.append(last)
    if len(full) < 3 or any(len(row) != len(last) + 1 for row in full):
        return
    place = _inner_place(full[0], stray[0])
    rest = zip(full[-1][:place] + full[-1][place + 1 :], last, strict=True)
    is_row = all(one[0].x0 < other[-1].x1 and other[0].x0 < one[-1].x1 for one, other in rest)
    if is_row and "total" not in terms(" ".join(word.text for word in last[0])):
        rows[top] = []
        for row in full:
            row[place], stray = stray, row[place]
        last.insert(place, stray)


def _inner_place(row: Row, figure: Word) -> int:
    """Which of its cells is a figure in that one's column, or 0 if none is but the first or the last."""
    under = (at for at, cell in enumerate(row[:-1]) if len(cell) == 1 and abs(cell[0].x1 - figure.x1) < 2)
    return next((at for at in under if row[at][0].text[-1].isdigit()), 0)

"""Figures that belong together: the two ends of a range, and the three sizes of a body."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tieout.ingest.documents.reader.found import Found
from tieout.ingest.documents.reader.layout import Cell
from tieout.ingest.documents.units import UNIT

_RANGE = re.compile(rf"(?: ?(?:°?[CF]|{UNIT}))? ?(?:(?i:to|through|bis|au|t/m)|a|~|\.\.\.|[-–]) ?[-+−]?")
_ENDS = {"number": ("minimum", "maximum"), "date": ("start", "end")}
_TIMES = re.compile(rf"(?: ?(?:{UNIT}))? ?[x×*] ?")
_ORDER = re.compile(r"(?<![A-Za-z])([LWHDB]) ?[x×*X] ?([LWHDB]) ?[x×*X] ?([LWHDBT])(?![A-Za-z])")
_SIZES = {"L": "length", "W": "width", "B": "width", "H": "height", "D": "depth", "T": "depth thickness"}


def mark_ranges(cell: Cell, text: str, found: Sequence[Found]) -> None:
    """Give each end of a range its name. `text` is the cell's, and may run on into the next line."""
    for kind, ends in _ENDS.items():
        alike = sorted((each for each in found if each.kind == kind), key=lambda each: each.start)
        for each in alike if cell.is_figure else ():
            if (end := _end_of_range(cell, each)) is not None:
                each.form += f" {ends[end]}"
        for one, other in pairwise(alike):
            between = text[one.end : other.start]
            is_joined = kind == "number" and between in ("-", "–")
            if _RANGE.fullmatch(between) and (not is_joined or _is_span(cell.text, one, other)):
                falls = kind == "number" and _signed(one) > _signed(other)
                one.form, other.form = f"{one.form} {ends[falls]}", f"{other.form} {ends[not falls]}"


def size_order(cells: Sequence[Cell]) -> list[str]:
    """The names of the three sizes, where a page gives their one order, as in `W x H x D`."""
    orders = {match.groups() for cell in cells for match in _ORDER.finditer(cell.text)}
    return [_SIZES[letter] for letter in orders.pop()] if len(orders) == 1 else []


def mark_sizes(text: str, found: Sequence[Found], order: Sequence[str]) -> None:
    """Name the figures of `60 x 180 x 45`."""
    numbers = sorted((each for each in found if each.kind == "number"), key=lambda each: each.start)
    for sizes in zip(numbers, numbers[1:], numbers[2:], strict=False) if order else ():
        if all(_TIMES.fullmatch(text[one.end : other.start]) for one, other in pairwise(sizes)):
            for each, name in zip(sizes, order, strict=True):
                each.form += f" {name} typical"


def _signed(found: Found) -> float:
    return float([*found.keys, *found.doubtful_keys][0]) * (-1 if found.sign == "minus" else 1)


def _is_span(text: str, one: Found, other: Found) -> bool:
    """Whether two figures with a bare dash between them are a range, and no code."""
    is_whole = len(text.strip("()")) == other.end - one.start
    return bool(is_whole and one.keys and other.keys and float(one.keys[0]) < float(other.keys[0]))


def _end_of_range(cell: Cell, found: Found) -> int | None:
    """0 or 1, where a range wraps in its column, or where its dates and the word between them are three cells."""
    for end, upper in enumerate((cell, cell.above)):
        if upper and upper.below and upper.below.is_figure and re.search(r"\d\S* (?:to|bis|~)$", upper.text):
            return end
    for one, between, other in zip(cell.line.cells, cell.line.cells[1:], cell.line.cells[2:], strict=False):
        is_range = found.kind == "date" and one.is_figure and other.is_figure and _RANGE.fullmatch(f"{between.text} ")
        if is_range and cell in (one, other):
            return int(cell is other)
    return None

"""Figures that are limits, and the letters that name a body's sizes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.ingest.documents.reader.found import Found
from tieout.ingest.documents.reader.layout import Cell
from tieout.ingest.documents.reader.numbers import number_key
from tieout.ingest.documents.terms import terms
from tieout.ingest.documents.units import UNIT

_TOLERANCE = re.compile(
    rf"(?: ?(?P<unit>{UNIT}))? ?(?:±|\+/-) ?(?P<size>\d*[.,]?\d+)(?(unit) ?(?P=unit))(?! ?%|[\d.,])"
)
_CONDITION = re.compile(r"(?<![A-Za-z])[A-Z][A-Za-z]{0,3} ?= ?[-−]?$")
_DECIMAL = re.compile(r"\d+\.\d+")
_SIZES = {"L": "length", "W": "width", "H": "height", "T": "height thickness"}


def with_limits(cell: Cell, found: Found) -> Iterator[Found]:
    """It, and the two limits that a tolerance gives it. A condition, as in `TA = 25 °C`, is no limit."""
    yield found
    if found.kind != "number" or not found.keys:
        return
    number = float(found.keys[0])
    if (tolerance := _TOLERANCE.match(cell.text, found.end)) and found.sign == "none" and not _is_limit(cell):
        for bound, side in (("minimum", -1), ("maximum", 1)):
            if (limit := number + side * float(tolerance["size"].replace(",", "."))) >= 0:
                yield replace(
                    found,
                    start=tolerance.start("size"),
                    end=tolerance.end(),
                    keys=[number_key(limit)],
                    form=f"{found.form} {bound} toleranced",
                    nominal=number,
                    text=cell.text[found.start : tolerance.end()],
                )
        found.form += " typical"
    elif found.unit and _CONDITION.search(cell.text[: found.start]):
        found.form += " typical"
    elif upper := next((each for each in (cell, cell.above) if each and _is_over_its_minimum(each)), None):
        found.form += " maximum" if upper is cell else " minimum"
        found.nominal = round((float(upper.text) + float(upper.below.text if upper.below else 0)) / 2, 6)


def _is_limit(cell: Cell) -> bool:
    """Whether its line says so already, as in `Maximum output 12 ± 0.5 V`."""
    before = cell.line.cells[: cell.line.cells.index(cell) + 1]
    return any({"minimum", "maximum"} & set(terms(each.text)) for each in before)


def _is_over_its_minimum(upper: Cell) -> bool:
    """A drawing sets a size's two limits one on the other, with no words on their lines."""
    lower = upper.below
    if not (lower and _DECIMAL.fullmatch(upper.text) and _DECIMAL.fullmatch(lower.text)):
        return False
    has_words = any(each.has_words for each in (*upper.line.cells, *lower.line.cells))
    is_in_column = any(each and each.is_figure for each in (upper.above, lower.below))
    is_close = lower.y0 - upper.y1 < 0.2 * upper.height and len(upper.text) == len(lower.text)
    return is_close and not has_words and not is_in_column and float(upper.text) > float(lower.text)


def size_letters(cells: Sequence[Cell]) -> dict[str, str]:
    """What L, W and H stand for, on a page that has them in this order. Elsewhere a letter may mean anything."""
    letters = "".join(cell.text for cell in cells if cell.text.isalpha() and len(cell.text) == 1)
    return _SIZES if re.search("LW[HT]", letters) else {}

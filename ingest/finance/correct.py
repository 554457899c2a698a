"""A person's change to one figure of a statement, or to its unit. SQL checks the result like any other reading."""

from collections.abc import Sequence

import msgspec

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Corrected, Correction, CorrectionKind
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.finance.figures import find_style, parse_figure
from tieout.ingest.finance.reading import StatementReading
from tieout.ingest.finance.statement import Cell, Statement
from tieout.ingest.finance.units import parse_caption

KINDS = (
    CorrectionKind("Change the figure", {"value": "(1,234)"}, ("row", "column")),
    CorrectionKind(
        "Set the unit",
        {"unit": "thousands"},
        checks=("finance_unit_differs", "finance_unit_doubtful", "finance_unit_unusual", "finance_units_mixed"),
    ),
)

# A correction builds on the one before, even if that is not in use, unless the page has settled the statement.
_LATEST = """
    select content, scales.scale, is_from_reader
    from qc_finance.graded_readings as graded
    inner join finance.readings using (reading_id)
    left join finance.reading_scales as scales using (reading_id)
    where graded.subject = ? and (is_in_use or is_corrected) and content is not null
    order by is_in_use and grade = 'verified' desc, graded.arrival desc
    limit 1
"""


def correct(work: RepairContext, subject: str, correction: Correction) -> Corrected:
    """The subject's statement with the change."""
    latest = next(iter(rows(work.connection, _LATEST, [subject])), None)
    if not latest:
        raise TieoutError(f"{subject} has no table to correct. Change its input file instead.")
    statement = from_row(Statement, latest["content"])
    if work.unpublished:
        statement = msgspec.convert(work.unpublished["statement"], Statement, strict=False)
    statement.scale = statement.scale or latest["scale"]
    reading = StatementReading(corrected(statement, correction), is_from_reader=latest["is_from_reader"])
    places = [] if correction.unit is None else ["unit"]
    if correction.value is not None:
        places.append("row {}, column {}".format(*_cell(statement, correction)))
    return Corrected(reading, places)


def corrected(statement: Statement, correction: Correction) -> Statement:
    """Make the change in place, or raise `TieoutError`."""
    if correction.unit is not None:
        _set_unit(statement, correction.unit)
    if (correction.row, correction.column, correction.value) != (None, None, None):
        _set_figure(statement, correction)
    return statement


def _set_unit(statement: Statement, unit: str) -> None:
    caption = parse_caption(unit)
    if caption.scale is None:
        raise TieoutError(f"'{unit}' is not a unit. Choose from: units, thousands, lakhs, millions, crores, billions.")
    statement.scale, statement.unit_text = caption.scale, unit
    statement.currency = caption.currency or statement.currency


def _cell(statement: Statement, correction: Correction) -> tuple[int, int]:
    row = _choose("row", correction.row, [row.label for row in statement.rows])
    return row, _choose("column", correction.column, [column.heading for column in statement.columns])


def _set_figure(statement: Statement, correction: Correction) -> None:
    number, column = _cell(statement, correction)
    row = statement.rows[number - 1]
    text = (correction.value or "").strip()
    figure = parse_figure(text, find_style(cell.text for line in statement.rows for cell in line.cells))
    if not figure or figure.doubt:
        problem = figure.doubt if figure else f"'{text}' is not a figure"
        raise TieoutError(f"{problem}. Give --value as it is printed, such as 1,234.5 or (1,234), or - for a dash.")
    cells = [cell for cell in row.cells if cell.column_number != column]
    cells.append(Cell(column, text, figure.value, figure.decimals))
    row.cells = sorted(cells, key=lambda cell: cell.column_number)


def _choose(kind: str, wanted: str | None, names: Sequence[str]) -> int:
    """The number of the row or column that has this name, or this number, or else these words in its name."""
    key = _plain(wanted or "")
    numbered = list(enumerate(names, 1))
    found = [(number, name) for number, name in numbered if key and key in (_plain(name), str(number))] or [
        (number, name) for number, name in numbered if key and key in _plain(name)
    ]
    if len(found) == 1:
        return found[0][0]
    problem = f"'{wanted}' names {len(found) or 'no'} {kind}{'s' if found else ''}" if key else f"--{kind} is missing"
    choices = "".join(f"\n  {number}: {name or '(no label)'}" for number, name in found or numbered)
    raise TieoutError(f"{problem}. Give one of these, by name or by number:{choices}")


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())

"""A person's change to a statement or to its company. SQL checks the result like any other reading."""

import re
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Corrected, Correction, CorrectionKind
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.finance import edit_rows, plain_tables
from tieout.ingest.finance.figures import find_style, parse_figure
from tieout.ingest.finance.periods import parse_heading
from tieout.ingest.finance.reading import StatementReading
from tieout.ingest.finance.statement import Cell, Row, Statement
from tieout.ingest.finance.units import parse_caption

_NEW_ROW = {"add_row": "Other income", "value": "12; (7)"}
KINDS = (
    CorrectionKind("Change the figure", {"value": "(1,234)"}, ("row", "column")),
    CorrectionKind(
        "Set the unit",
        {"unit": "thousands"},
        checks=("finance_unit_differs", "finance_unit_doubtful", "finance_unit_unusual", "finance_units_mixed"),
    ),
    CorrectionKind(
        "Name the row", {"name": "capex"}, ("row",), checks=("finance_name_differs", "finance_name_unconfirmed")
    ),
    CorrectionKind("Change the row's label", {"label": "Other income"}, ("row",)),
    CorrectionKind("Add a row below", _NEW_ROW, ("row",), checks=("finance_row_missing",)),
    CorrectionKind("Add a row above", _NEW_ROW, ("row",), {"above": True}),
    CorrectionKind("Remove the row", {}, ("row",), {"remove": True}, ("finance_row_invented",)),
    CorrectionKind("Set the period", {"period": "9M Mar 2024"}, ("column",), checks=("finance_column_differs",)),
    CorrectionKind("Set the currency", {"currency": "CAD"}),
    CorrectionKind(
        "Set the company",
        {"company": "ACME"},
        checks=("finance_company_wrong", "finance_other_company", "finance_file_unplaced"),
        needs_reading=False,
    ),
)

# A correction builds on the one before, even if that is not in use, unless the page has settled the statement.
_LATEST = """
    select readings.content, scales.scale, is_from_reader, sources.currency
    from qc_finance.graded_readings as graded
    inner join finance.readings using (reading_id)
    left join finance.reading_scales as scales using (reading_id)
    left join finance.sources as sources using (source_id)
    where graded.subject = ? and (is_in_use or is_corrected) and readings.content is not null
    order by is_in_use and grade = 'verified' desc, graded.arrival desc
    limit 1
"""
_FILES = """
    with own as (
        select path from finance.unplaced_files where subject = $1
        union all
        select path from (
            select filing, path from finance.pdf_files
            union all select filing, path from finance.ocr_files
            union all select filing, path from finance.extraction_names
        )
        semi join (from finance.subjects where subject = $1) using (filing)
    )
    select distinct content_hash from finance.file_hashes semi join own using (path) order by 1
"""


def correct(work: RepairContext, subject: str, correction: Correction) -> Corrected:
    """The subject's statement with the change."""
    if correction.company is not None:
        return _set_company(work, subject, correction)
    latest = next(iter(rows(work.connection, _LATEST, [subject])), None)
    if not latest:
        raise TieoutError(f"{subject} has no table to correct. Change its input file instead.")
    statement = from_row(Statement, latest["content"])
    if work.unpublished:
        statement = msgspec.convert(work.unpublished["statement"], Statement, strict=False)
    statement.scale = statement.scale or latest["scale"]
    if correction.currency is not None and latest["currency"] not in (None, correction.currency.strip().upper()):
        raise TieoutError(f"The report says that {subject} is in {latest['currency']}.")
    places = apply_change(statement, correction)
    if statement.is_plain:
        plain_tables.mark_costs(statement)
        plain_tables.complete(statement)
    renumbers = correction.remove or correction.add_row is not None
    return Corrected(StatementReading(statement, is_from_reader=latest["is_from_reader"]), places, renumbers)


def apply_change(statement: Statement, change: Correction) -> list[str]:
    """Make it in place, or raise `TieoutError`. Returns a name for each thing that was set."""
    places = []
    if change.unit is not None:
        _set_unit(statement, change.unit)
        places.append("unit")
    if change.currency is not None:
        statement.currency = _matching(change.currency.upper(), "[A-Z]{3}", "the code of a currency, such as CAD")
        places.append("currency")
    if change.period is not None:
        places.append(f"period of column {_set_period(statement, change)}")
    if change.name is not None or change.label is not None:
        places += _rename(statement, change)
    if change.add_row is not None:
        places.append(f"new row {_add_row(statement, change)}")
    elif change.remove:
        places.append(f"no row {(number := _row(statement, change))}")
        edit_rows.remove_row(statement, number)
    elif change.value is not None or not places:
        row, column = statement.rows[(number := _row(statement, change)) - 1], _column(statement, change)
        cells = [cell for cell in row.cells if cell.column_number != column]
        row.cells = sorted([*cells, _cell(statement, column, change.value or "")], key=lambda cell: cell.column_number)
        places.append(f"row {number}, column {column}")
    return places


def _set_company(work: RepairContext, subject: str, change: Correction) -> Corrected:
    if change != Correction(company=change.company):
        raise TieoutError("A change of company gives the statement another id, so make it on its own.")
    ticker = _matching(
        "-".join((change.company or "").upper().split()), r"[^\W_][\w.&-]{0,39}", "a ticker, such as ACME"
    )
    if not (hashes := [row["content_hash"] for row in rows(work.connection, _FILES, [subject])]):
        raise TieoutError(f"{subject} has no report or extraction that could be read.")
    return Corrected(StatementReading(company=ticker, file_hashes=hashes), ["company"], renumbers=True)


def _matching(text: str, pattern: str, wanted: str) -> str:
    if not re.fullmatch(pattern, text.strip()):
        raise TieoutError(f"'{text}' is not {wanted}.")
    return text.strip()


def _set_period(statement: Statement, change: Correction) -> int:
    number, column = _column(statement, change), parse_heading(change.period or "")
    if column.doubt or (statement.kind != "bs" and not column.months):
        example = "30 Jun 2024" if statement.kind == "bs" else "9M Mar 2024"
        raise TieoutError(f"'{change.period}' is not a period. Give one such as {example}.")
    months = None if statement.kind == "bs" else column.months
    statement.columns[number - 1] = replace(column, months=months, is_set_by_person=True)
    return number


def _rename(statement: Statement, change: Correction) -> list[str]:
    row = statement.rows[(number := _row(statement, change)) - 1]
    if change.label is not None:
        row.label = change.label.strip()
    if change.name is not None:
        name = _matching(re.sub(r"[\s-]+", "_", change.name.strip().lower()), r"\w{1,80}", "a name, such as capex")
        for other in statement.rows:
            if other.canonical == name and not other.is_named_by_person:
                other.canonical = None
        row.canonical, row.is_named_by_person = name, True
    return [f"{part} of row {number}" for part in ("label", "name") if getattr(change, part) is not None]


def _add_row(statement: Statement, change: Correction) -> int:
    beside, texts = _row(statement, change), (change.value or "").split(";")
    if len(texts) != len(statement.columns):
        headings = "; ".join(column.heading for column in statement.columns)
        raise TieoutError(f"Give the new row one figure for each period, with semicolons between: {headings}.")
    cells = [_cell(statement, column, text) for column, text in enumerate(texts, 1) if text.strip()]
    neighbour = statement.rows[beside - 1]
    row = Row((change.add_row or "").strip(), cells, neighbour.section, page=neighbour.page)
    edit_rows.add_row(statement, number := beside + (not change.above), row)
    return number


def _set_unit(statement: Statement, unit: str) -> None:
    caption = parse_caption(unit)
    if caption.scale is None:
        raise TieoutError(f"'{unit}' is not a unit. Choose from: units, thousands, lakhs, millions, crores, billions.")
    statement.scale, statement.unit_text = caption.scale, unit
    statement.currency = caption.currency or statement.currency


def _row(statement: Statement, change: Correction) -> int:
    return _choose("row", change.row, [row.label for row in statement.rows])


def _column(statement: Statement, change: Correction) -> int:
    return _choose("column", change.column, [column.heading for column in statement.columns])


def _cell(statement: Statement, column: int, typed: str) -> Cell:
    text = typed.strip()
    figure = parse_figure(text, find_style(cell.text for line in statement.rows for cell in line.cells))
    if not figure or figure.doubt:
        problem = figure.doubt if figure else f"'{text}' is not a figure"
        raise TieoutError(f"{problem}. Give --value as it is printed, such as 1,234.5 or (1,234), or - for a dash.")
    return Cell(column, text, figure.value, figure.decimals)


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

"""The cells of a CSV file or a workbook, as Markdown with one line for each row."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.finance.extractions import is_period, role_of, title_of
from tieout.ingest.finance.figures import Style, parse_figure
from tieout.ingest.finance.json_tables import json_tables, key_role
from tieout.ingest.finance.limits import MOST_BYTES, MOST_CELLS_IN_ROW, MOST_ROWS, require
from tieout.ingest.finance.markdown_text import cell_text, number_style, table_line

Grid = list[list[Any]]

_MOST_SHEET_ROWS = 10 * MOST_ROWS
_EXPONENT = re.compile(r"-?\d(\.\d+)?[eE][-+]?\d\d?")


def csv_grid(text: str) -> Grid:
    """Divided by the mark that gives most rows a second cell. A comma may also be within figures, so it comes last."""
    text = "\n".join("" if line.startswith(("```", "sep=")) else line for line in text.split("\n"))
    try:
        grids = [list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)) for mark in "\t;,"]
    except csv.Error as error:
        raise InputError(f"it is not valid CSV ({error})") from None
    return max(grids, key=lambda grid: sum(len(row) > 1 for row in grid) * (1 if grid is grids[-1] else 2))


def workbook_grids(path: Path) -> list[tuple[str, Grid]]:
    """Each sheet that is shown, with its name. A formula gives the result that was saved with it."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            require(sum(part.file_size for part in archive.infolist()), 5 * MOST_BYTES, "bytes once it is unpacked")
        with warnings.catch_warnings(action="ignore"):  # on styles and extensions that it passes over
            content = path.read_bytes()
            saved, typed = (openpyxl.load_workbook(io.BytesIO(content), True, data_only=only) for only in (True, False))
            shown = [pair for pair in zip(saved.worksheets, typed.worksheets, strict=True) if _is_shown(pair[0])]
            return [(sheet.title, list(_sheet_rows(sheet, formulas))) for sheet, formulas in shown]
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, SyntaxError) as error:
        raise InputError(f"it is not an Excel workbook, or has a password ({error})") from None


def _is_shown(sheet: Any) -> bool:
    return bool(sheet.sheet_state == "visible")


def _sheet_rows(sheet: Any, formulas: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()
    formulas.reset_dimensions()
    for number, (row, typed) in enumerate(zip(sheet.values, formulas.values, strict=True), 1):
        if any(value is not None for value in typed):
            require(number, _MOST_SHEET_ROWS, "rows in one sheet")
            if any(
                value is None and text is not None and '""' not in str(text)
                for value, text in zip(row, typed, strict=True)
            ):
                raise InputError(f"row {number} of '{sheet.title}' has a formula with no result. Open and save it")
        if number <= _MOST_SHEET_ROWS:
            yield list(row[:MOST_CELLS_IN_ROW])


def grid_lines(grid: Grid, title: str = "") -> list[tuple[str, Style | None]]:
    """Its table as text, with its decimal mark if that is known. One of records may hold several statements."""
    rows = [[cell_text(float(value) if _EXPONENT.fullmatch(str(value)) else value) for value in row] for row in grid]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    require(len(used), MOST_CELLS_IN_ROW, "columns")
    rows = [[row[at] if at < len(row) else "" for at in used] for row in rows]
    header = next((at for at, row in enumerate(rows) if _heads_periods(row) or _heads_records(row)), None)
    if header is None:
        return [("\n".join(" ".join(row) for row in [[title], *rows] if row != [""]), None)]
    if not _heads_periods(rows[header]):
        records = [
            {name: cells[at] for name, at in zip(rows[header], used, strict=True) if name and at < len(cells)}
            for cells in grid[header + 1 :]
        ]
        return json_tables({"title": [title, *(" ".join(row) for row in rows[:header])], "rows": records})
    rows, lines, in_table = _tidied(rows, header), list[str](), False
    for at, row in enumerate(rows):
        if at == header or (not in_table and at > header and _heads_periods(row)):
            lines.append(table_line(_with_spanning(row, rows[at - 1] if at else [])))
            in_table = True
        else:
            starts_another = any(map(_heads_periods, rows[at + 1 : at + 5])) and not _has_figures(row)
            in_table = in_table and not starts_another
            lines.append(table_line(row) if in_table else " ".join(filter(None, row)).replace("|", " "))
    if title_of(title) and not any(map(title_of, lines[:header])):
        lines[:1] = [f"{title} {lines[0]}"] if header else [title, lines[0]]
    return [("\n".join(lines), number_style(value for row in grid[header + 1 :] for value in row[used[0] + 1 :]))]


def _tidied(rows: list[list[str]], header: int) -> list[list[str]]:
    """Without the table's columns of remarks, and with a row of units moved into its headings."""
    names, body = rows[header], rows[header + 1 :]
    label_at = next((at for at, name in enumerate(names) if role_of(name) == "label"), 0)
    if body and not body[0][label_at] and not _has_figures(body[0]):
        names[:] = (
            f"{name} {unit}".strip() if is_period(name) else name for name, unit in zip(names, body[0], strict=True)
        )
        body[0][:] = [""] * len(names)
    for at, name in enumerate(names[1:], 1):
        if not (role_of(name) or is_period(name)) and sum(bool(parse_figure(row[at])) for row in body) * 2 < len(body):
            names[at] = "Note"
    return rows


def _has_figures(row: list[str]) -> bool:
    return any(map(parse_figure, row[1:]))


def _heads_periods(row: list[str]) -> bool:
    """But for its label's column, it mostly has periods."""
    row = sorted(row, key=lambda cell: role_of(cell) != "label")
    others = [cell for cell in row[1:] if cell and not role_of(cell)]
    dated = [cell for cell in others if is_period(cell) and not (parse_figure(cell) and len(cell) > len("2024"))]
    return len(dated) * 2 >= max(len(others), 1) and not is_period(row[0] if len(row[0]) < 12 else "")


def _heads_records(row: list[str]) -> bool:
    """Each row under it is a figure or a period."""
    return "period" in map(key_role, row) and sum(map(bool, row)) > 1


def _with_spanning(header: list[str], above: list[str]) -> list[str]:
    """A heading such as "Year ended December 31," covers the years under it and to its right."""
    spanning, result = "", header[:1]
    for at, cell in enumerate(header[1:], 1):
        spanning = (above[at] if above and not _has_figures(above) else "") or spanning
        result.append(f"{spanning} {cell}".strip() if is_period(cell) else cell)
    return result

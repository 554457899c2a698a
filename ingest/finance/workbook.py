"""Lays out one company's Excel workbook. Text is always written as text, so a label never becomes a formula."""

import io
import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

import msgspec

from tieout.engine.project.project import Project
from tieout.ingest.finance.workbook_content import Company, Figure, PrintedCell, PrintedStatement, Term

_STATEMENTS = {"pl": "Income statements", "bs": "Balance sheets", "cf": "Cash flows"}
_UNITS = {1: "whole units", 1e3: "thousands", 1e5: "lakhs", 1e6: "millions", 1e7: "crores", 1e9: "billions"}
_MARKS = {
    "verified": ("✓", "#1a7f37", "It matches its page."),
    "repaired": ("↻", "#1a7f37", "It was wrong as extracted, and now matches its page."),
    "accepted": ("A", "#1a7f37", "The report itself does not add up, or a person accepted it."),
    "consistent": ("≈", "#9a6700", "Its sums hold, and no page confirms it."),
    "unverified": ("?", "#9a6700", "Nothing confirms it."),
    "flagged": ("!", "#cf222e", "It is withheld."),
}
_HEADING = {"bold": True, "bg_color": "#1f3a5f", "font_color": "#ffffff"}
_BAND = {"bold": True, "bg_color": "#e8eef5"}
_SOFT = {"font_color": "#59636e", "font_size": 9}
_MOST_LINKS = 60_000
"""In one sheet. Excel takes 65,530."""


def write_workbook(project: Project, content: bytes) -> bytes:
    """The same content gives the same bytes."""
    import xlsxwriter

    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        _Layout(project, book, msgspec.json.decode(content, type=Company)).write()
    return file.getvalue()


class _Layout:
    def __init__(self, project: Project, book: Any, company: Company) -> None:
        self._book, self._company = book, company
        self._style = cache(lambda **style: book.add_format(style))
        folder = project.warehouse.exports / "finance" / "workbooks"
        self._target = cache(lambda path: _path_from(folder, project.path(path)))
        self._statements = {statement.subject: statement for statement in company.statements}
        self._addresses = dict[tuple[str, int, int], tuple[str, PrintedCell]]()
        self._notes = list[tuple[str, ...]]()

    def write(self) -> None:
        groups = groupby(self._company.items, lambda figure: (figure.sheet, figure.scope))
        fronts = [
            (self._book.add_worksheet(name if scope == "consolidated" else f"{name} ({scope})"), list(figures))
            for (name, scope), figures in groups
        ]
        for kind, name in _STATEMENTS.items():
            if own := [statement for statement in self._company.statements if statement.statement == kind]:
                self._write_statements(self._book.add_worksheet(name), own)
        for sheet, figures in fronts:
            self._write_items(sheet, figures)
        self._write_notes(self._book.add_worksheet("Notes"))

    def _write_items(self, sheet: Any, figures: Sequence[Figure]) -> None:
        """Each period has a column of figures, in whole units, and one of marks that link to the pages."""
        periods = {figure.month_number: figure for figure in figures}
        places = {month: 1 + 2 * at for at, month in enumerate(sorted(periods))}
        scale = max((statement.scale or 1 for statement in self._statements.values()), default=1)
        commas = 2 if scale >= 1e5 else int(scale >= 1e3)
        self._frame(sheet, f"{self._company.ticker}: standard items", 4, 30, len(places))
        shown = f"Shown in {_UNITS[1000**commas]}, but for per-share figures. The cells hold whole units."
        sheet.write_string(1, 0, f"{shown} Notes has the marks and the definitions.", self._style(**_SOFT))
        sheet.write_row(2, 0, ["Item", *[""] * 2 * len(places)], self._style(**_HEADING))
        sheet.write_row(3, 0, ["Period end", *[""] * 2 * len(places)], self._style(**_HEADING))
        for month, figure in periods.items():
            name = f"FY{figure.fiscal_year}" + f" Q{figure.quarter}" * (figure.sheet == "Quarters")
            sheet.write_string(2, places[month], name, self._style(**_HEADING, align="right"))
            sheet.write_datetime(3, places[month], figure.period_end, self._style(**_HEADING, num_format="d mmm yyyy"))
        by_item, row = defaultdict[str, list[Figure]](list), 4
        for figure in figures:
            by_item[figure.item].append(figure)
        for kind, items in groupby(self._company.definitions, lambda item: item.statement):
            sheet.write_row(
                row, 0, [_STATEMENTS[kind].removesuffix("s"), *[""] * 2 * len(places)], self._style(**_BAND)
            )
            for month, place in places.items():
                self._write_sources(
                    sheet, row, place, [f for f in figures if (f.month_number, f.statement) == (month, kind)]
                )
            row += 2
            for item in items:
                sheet.write_string(row, 0, item.title)
                digits = "#,##0.00##" if item.measure == "per_share" else "#,##0" + "," * commas
                for figure in by_item[item.item]:
                    self._write_figure(sheet, row, places[figure.month_number], figure, digits)
                row += 1

    def _write_sources(self, sheet: Any, row: int, column: int, figures: Sequence[Figure]) -> None:
        """The currency and the files of one statement's figures for one period."""
        currencies = " ".join(sorted({figure.currency for figure in figures if figure.currency}))
        sheet.write_string(row, column, currencies, self._style(**_BAND, align="right"))
        subjects = Counter(
            name for one in figures for name in [term.subject for term in one.terms or ()] or [one.subject]
        )
        names = dict.fromkeys(_name(self._statements[subject].path) for subject, _ in subjects.most_common())
        sheet.write_string(row + 1, 0, "From", self._style(**_SOFT, valign="top"))
        style = self._style(**_SOFT, text_wrap=True, valign="top")
        sheet.merge_range(row + 1, column, row + 1, column + 1, "", style)
        sheet.write_string(row + 1, column, "\n".join(names), style)
        sheet.set_row(row + 1, 26)

    def _write_figure(self, sheet: Any, row: int, column: int, figure: Figure, digits: str) -> None:
        style = self._style(num_format=_format(digits), italic=figure.method not in (None, "direct_3M"))
        if figure.amount is not None and (formula := self._formula(figure.terms or [])):
            sheet.write_formula(row, column, formula, style, figure.amount)
        elif figure.amount is not None:
            sheet.write_number(row, column, figure.amount, style)
        statement = self._statements[figure.subject]
        self._mark(sheet, row, column + 1, figure.status, statement, figure.page, figure.method)
        if figure.reason:
            self._explain(sheet, row, column, figure.item, figure.status, figure.reason)

    def _formula(self, terms: Sequence[Term]) -> str:
        formula = ""
        for term in terms:
            address, cell = self._addresses[term.subject, term.row_number, term.column_number]
            if cell.shown is not None and (factor := term.sign * (cell.factor or 1)):
                formula += f"{'-' if factor < 0 else '+'}{address}" + f"*{abs(factor):.15g}" * (abs(factor) != 1)
        return formula and f"={formula.removeprefix('+')}"

    def _write_statements(self, sheet: Any, statements: Sequence[PrintedStatement]) -> None:
        """One under another, the latest first."""
        width = max((cell.column_number for statement in statements for cell in statement.cells), default=1)
        self._frame(sheet, f"{self._company.ticker}: {sheet.name.lower()}, as printed", 1, 62, width)
        row = 2
        for statement in statements:
            currency = next(filter(None, (cell.currency for cell in statement.cells)), None)
            unit = " ".join(filter(None, (currency, _UNITS.get(statement.scale or 0))))
            headings = {cell.column_number: cell.heading for cell in statement.cells}
            sheet.write_row(row, 0, [""] * (1 + 2 * width), self._style(**_HEADING))
            title = ", ".join(filter(None, (statement.filing, statement.scope, unit)))
            sheet.write_string(row, 0, title, self._style(**_HEADING))
            for number, heading in headings.items():
                sheet.write_string(row, 2 * number - 1, heading, self._style(**_HEADING, align="right"))
            pages = ", ".join(map(str, statement.pages))
            text = f"{_name(statement.path)}{pages and ', page '}{pages}: {statement.status}"
            self._link(sheet, row + 1, 0, text, statement, next(iter(statement.pages), None), self._style(**_SOFT))
            if statement.status == "flagged" or not statement.cells:
                sheet.write_string(row + 1, 1, statement.reason or "", self._style(font_color=_MARKS["flagged"][1]))
                self._notes.append(
                    (sheet.name, f"A{row + 1}", statement.filing, statement.status, statement.reason or "")
                )
            row = self._write_rows(sheet, row + 2, statement) + 1

    def _write_rows(self, sheet: Any, row: int, statement: PrintedStatement) -> int:
        section = None
        for _, group in groupby(statement.cells, lambda cell: cell.row_number):
            first = (cells := list(group))[0]
            if first.section != section and (section := first.section):
                sheet.write_string(row, 0, section, self._style(italic=True))
                row += 1
            label = f"{first.label} (shares in {first.count_unit})" if first.count_unit else first.label
            sheet.write_string(row, 0, label, self._style(bold=first.is_total, indent=int(not first.is_total)))
            for cell in cells:
                column, digits = 2 * cell.column_number - 1, f"#,##0.{'0' * cell.decimals}".rstrip(".")
                style = self._style(
                    num_format=_format(digits), bold=cell.is_total, top=int(cell.is_total), align="right"
                )
                if cell.shown is not None:
                    sheet.write_number(row, column, cell.shown, style)
                elif cell.status != "flagged":
                    sheet.write_string(row, column, "–", style)
                address = f"'{sheet.name}'!{_address(row, column)}"
                self._addresses[statement.subject, cell.row_number, cell.column_number] = address, cell
                self._mark(sheet, row, column + 1, cell.status, statement, cell.page)
                if cell.reason and statement.status != "flagged":
                    self._explain(sheet, row, column, cell.label, cell.status, cell.reason)
            row += 1
        return row

    def _write_notes(self, sheet: Any) -> None:
        sheet.set_column(0, 2, 26)
        sheet.set_column(3, 3, 12)
        sheet.set_column(4, 4, 110)
        parts: dict[tuple[str, ...], Sequence[tuple[str, ...]]] = {
            ("Mark", "Status", "Means"): [(mark, status, text) for status, (mark, _, text) in _MARKS.items()],
            ("Sheet", "Cell", "Figure", "Status", "Why it is not trusted"): self._notes,
            ("Item", "Its name in SQL", "Is"): [
                (one.title, one.item, one.definition) for one in self._company.definitions
            ],
        }
        row = 0
        for heading, records in parts.items():
            sheet.write_row(row, 0, [*heading, "", ""][:5], self._style(**_HEADING))
            for at, record in enumerate(records, row + 1):
                for column, text in enumerate(record):
                    sheet.write_string(at, column, text)
            row += len(records) + 2

    def _frame(self, sheet: Any, title: str, frozen_rows: int, label_width: int, period_count: int) -> None:
        sheet.write_string(0, 0, title, self._style(bold=True, font_size=14))
        sheet.freeze_panes(frozen_rows, 1)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_column(0, 0, label_width)
        for column in range(1, 2 * period_count, 2):
            sheet.set_column(column, column, 18)
            sheet.set_column(column + 1, column + 1, 9)

    def _mark(
        self,
        sheet: Any,
        row: int,
        column: int,
        status: str,
        statement: PrintedStatement,
        page: int | None,
        method: str | None = None,
    ) -> None:
        mark, colour, _ = _MARKS[status]
        style = self._style(font_color=colour, font_size=9)
        self._link(sheet, row, column, f"{mark} p. {page}" if page else mark, statement, page, style, method)

    def _link(
        self,
        sheet: Any,
        row: int,
        column: int,
        text: str,
        statement: PrintedStatement,
        page: int | None,
        style: Any,
        method: str | None = None,
    ) -> None:
        if statement.path and "#" not in (target := self._target(statement.path)) and sheet.hlink_count < _MOST_LINKS:
            tip = ", ".join(filter(None, (_name(statement.path), f"page {page}" if page else None, method)))
            sheet.write_url(row, column, f"external:{target}" + f"#page={page}" * bool(page), style, tip=tip[-255:])
        sheet.write_string(row, column, text, style)

    def _explain(self, sheet: Any, row: int, column: int, name: str, status: str, reason: str) -> None:
        if status != "consistent":  # its mark says all
            sheet.write_comment(row, column, reason[:2000], {"x_scale": 2.5})
            self._notes.append((sheet.name, _address(row, column), name, status, reason))


def _path_from(folder: os.PathLike[str], file: os.PathLike[str]) -> str:
    """Relative, so that the links hold when the project is moved, unless the file is on another drive."""
    return os.path.relpath(file, folder) if os.path.splitdrive(file)[0] == os.path.splitdrive(folder)[0] else str(file)


def _name(path: str | None) -> str:
    return PurePosixPath(path or "").name


def _format(digits: str) -> str:
    return f"{digits}_);({digits})"


def _address(row: int, column: int) -> str:
    from xlsxwriter.utility import xl_rowcol_to_cell

    return str(xl_rowcol_to_cell(row, column))

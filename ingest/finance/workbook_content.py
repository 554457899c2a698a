"""What one company's workbook holds, as sql/finance/exports/workbooks.sql gives it."""

from dataclasses import dataclass
from datetime import date


@dataclass
class PrintedCell:
    """A row of `finance.workbook_cells`."""

    row_number: int
    column_number: int
    label: str
    section: str | None
    is_total: bool
    currency: str | None
    count_unit: str | None
    heading: str
    shown: float | None
    factor: float | None
    decimals: int
    status: str
    reason: str | None
    page: int | None


@dataclass
class PrintedStatement:
    """A row of `finance.statements`, with its cells."""

    subject: str
    filing: str
    scope: str
    statement: str
    status: str
    reason: str | None
    scale: float | None
    path: str | None
    pages: list[int]
    cells: list[PrintedCell]


@dataclass
class Term:
    """A cell that a quarter is made from."""

    subject: str
    row_number: int
    column_number: int
    sign: int


@dataclass
class Figure:
    """A row of `finance.workbook_items`."""

    sheet: str
    scope: str
    statement: str
    item: str
    month_number: int
    fiscal_year: int
    quarter: int
    period_end: date
    amount: float | None
    currency: str | None
    status: str
    reason: str | None
    subject: str
    page: int | None
    method: str | None
    terms: list[Term] | None


@dataclass
class Item:
    """A row of `finance.items`."""

    item: str
    title: str
    statement: str
    measure: str
    definition: str


@dataclass
class Company:
    """All of it."""

    ticker: str
    statements: list[PrintedStatement]
    items: list[Figure]
    definitions: list[Item]

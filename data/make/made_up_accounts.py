"""Sound made-up accounts from a seed, and the files that a faultless model or OCR would make of them.

q1, q2, q3, annual = filings("DEMO", seed=1)        # the year to June 2024
delivered = annual.copy()
delivered["pl"]["taxation"].figures[0] += 7         # or .label; ["pl"].unit_type, .caption, .columns[0].heading
files = extraction_files(delivered) | pdf_files(annual)     # by path under data/finance/; see report_pdf
"""

import calendar
import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from random import Random
from typing import Any

TITLES = {"pl": "Statement of Profit or Loss", "bs": "Statement of Financial Position", "cf": "Statement of Cash Flows"}
SHARES_IN_THOUSANDS = 12_000

# Section | label | canonical | ref | note
_LAYOUTS = {
    "pl": """
        | Revenue | revenue_net | A | 4
        | Cost of sales | cost_of_revenue | B |
        | Gross profit | gross_profit | C=A+B |
        | Distribution costs | distribution_costs | D |
        | Administrative expenses | administrative_expenses | E | 5
        | Other income | other_income | F |
        | Operating profit | operating_profit | G=C+D+E+F |
        | Finance costs | finance_costs | H |
        | Profit before tax | profit_before_tax | I=G+H |
        | Taxation | taxation | J | 6
        | Profit for the period | net_profit | K=I+J |
        | Basic earnings per share | eps | L |""",
    "bs": """
        Non-current assets | Property, plant and equipment | property_equipment | A | 7
        | Intangible assets | intangibles | B |
        | Total non-current assets | total_non_current_assets | C=A+B |
        Current assets | Inventories | inventories | D | 8
        | Trade receivables | receivables | E |
        | Cash and cash equivalents | cash_and_equivalents | F |
        | Total current assets | total_current_assets | G=D+E+F |
        | Total assets | total_assets | H=C+G |
        Equity | Share capital | share_capital | I |
        | Retained earnings | retained_earnings | J |
        | Total equity | total_equity | K=I+J |
        Liabilities | Borrowings | borrowings | L | 9
        | Trade payables | payables | M |
        | Tax payable | tax_payable | N |
        | Total liabilities | total_liabilities | O=L+M+N |
        | Total equity and liabilities | total_equity_and_liabilities | P=K+O |""",
    "cf": """
        Cash flows from operating activities | Profit before tax | profit_before_tax | A |
        | Depreciation | depreciation | B |
        | Change in inventories | change_in_inventories | C |
        | Change in trade receivables | change_in_receivables | D |
        | Change in trade payables | change_in_payables | E |
        | Tax paid | tax_paid | F |
        | Net cash from operating activities | cfo | G=A+B+C+D+E+F |
        Cash flows from investing activities | Purchase of property, plant and equipment | capex | H |
        | Purchase of intangible assets | purchase_of_intangibles | I |
        | Net cash used in investing activities | cfi | J=H+I |
        Cash flows from financing activities | Net change in borrowings | change_in_borrowings | K |
        | Dividends paid | dividends_paid | L |
        | Net cash used in financing activities | cff | M=K+L |
        | Net change in cash and cash equivalents | net_cash_change | N=G+J+M |
        | Cash and cash equivalents at the beginning of the period | cash_start | O |
        | Cash and cash equivalents at the end of the period | cash_end | P=N+O |""",
}


@dataclass
class Period:
    """A column. `months` is None in a balance sheet."""

    end: date
    months: int | None
    heading: str | None = None
    """Written in place of the right heading. In a PDF, `\\n` breaks the line."""

    @property
    def short(self) -> str:
        return self.heading or f"{f'{self.months}M' if self.months else self.end.day} {self.end:%b %Y}"


@dataclass
class Line:
    """A row, with one figure for each column: a number, None for a dash, or text to write as it is."""

    label: str
    canonical: str
    ref: str
    figures: list[Any]
    note: str = ""
    section: str = ""
    """A heading that is printed above it."""

    @property
    def texts(self) -> list[str]:
        return [
            "-" if f is None else f if isinstance(f, str) else f"({-f:,})" if f < 0 else f"{f:,}" for f in self.figures
        ]


@dataclass
class Table:
    """One statement, which has a page to itself."""

    kind: str
    scope: str
    title: str
    page: int
    columns: list[Period]
    lines: list[Line]
    caption: str = "(In thousands of US dollars, except per share amounts)"
    unit_type: str = "thousands"
    break_before: str | None = None
    """The canonical name of a row that starts the next page, with no title or headings. See `Filing.renumber`."""

    def __getitem__(self, canonical: str) -> Line:
        return next(line for line in self.lines if line.canonical == canonical)

    @property
    def pages(self) -> list[int]:
        return [self.page, self.page + 1] if self.break_before else [self.page]

    def add_up(self) -> None:
        """Make each total the sum of its parts again."""
        by_name = {line.ref.partition("=")[0]: line for line in self.lines}
        for line in self.lines:
            if parts := [by_name[name].figures for name in re.findall(r"[=+](\w+)", line.ref)]:
                line.figures = [sum(figure or 0 for figure in column) for column in zip(*parts, strict=True)]


@dataclass
class Filing:
    """One report: a cover, then its tables. `filing["pl"]` is the consolidated one; see `table` for the other."""

    ticker: str
    company: str
    period_key: str
    tables: list[Table]

    def __getitem__(self, kind: str) -> Table:
        return self.table(kind, "consolidated")

    @property
    def name(self) -> str:
        return f"{self.ticker}_{self.period_key.capitalize()}"

    def table(self, kind: str, scope: str) -> Table:
        return next(table for table in self.tables if (table.kind, table.scope) == (kind, scope))

    def copy(self) -> "Filing":
        return copy.deepcopy(self)

    def renumber(self) -> None:
        """Number the tables' pages again, after one is added, removed or broken in two."""
        page = 2
        for table in self.tables:
            table.page, page = page, page + len(table.pages)


def filings(
    ticker: str,
    seed: int = 1,
    fiscal_year: int = 2024,
    year_end_month: int = 6,
    scopes: Sequence[str] = ("consolidated",),
    company: str | None = None,
) -> list[Filing]:
    """A year's three interim reports and its annual one. Other years from the same seed agree with them."""
    start = (fiscal_year - 1) * 12 + year_end_month
    found = []
    for months in (3, 6, 9, 12):
        end = start + months
        lengths = [months, 3] if months in (6, 9) else [months]
        spans: dict[str, list[tuple[int, int | None]]] = {
            "pl": [(month, length) for length in lengths for month in (end, end - 12)],
            "bs": [(end, None), (start, None)],
            "cf": [(end, months), (end - 12, months)],
        }
        key = f"annual_{fiscal_year}" if months == 12 else f"quarterly_{_last_day(end)}"
        tables = [_table(f"{seed} {scope}", kind, scope, spans[kind]) for scope in scopes for kind in TITLES]
        found.append(Filing(ticker, company or f"{ticker.title()} Trading Limited", key, tables))
        found[-1].renumber()
    return found


def extraction(filing: Filing, table: Table) -> str:
    """The text of the table's extraction."""
    title = {"pl": "PROFIT & LOSS", "bs": "BALANCE SHEET", "cf": "CASH FLOW"}[table.kind]
    rows = [["Source Item", "Canonical", "Ref", *(column.short for column in table.columns)]]
    rows += [[line.label, line.canonical, line.ref, *line.texts] for line in table.lines]
    return (
        f"# {filing.ticker} - {filing.period_key}\nUNIT_TYPE: {table.unit_type}\n\n"
        f"## {table.scope.upper()}\n\n### {title}\n{_markdown(rows)}\n"
        f"SOURCE_PAGES:\n  {table.kind.upper()}: {table.scope}={','.join(map(str, table.pages))}\n"
    )


def extraction_files(filing: Filing) -> dict[str, bytes]:
    """Each table's extraction, by its path under data/finance/."""
    name = f"{filing.ticker}_{filing.period_key}"
    return {f"extracted_{t.kind}/{name}_{t.scope}.md": extraction(filing, t).encode() for t in filing.tables}


def ocr_files(filing: Filing) -> dict[str, bytes]:
    """Each table as one page of OCR text, by its path under data/finance/."""
    files = {}
    for table in filing.tables:
        rows = [["", "Note", *(long_heading(column).replace("\n", " ") for column in table.columns)]]
        for line in table.lines:
            rows += [[line.section, "", *[""] * len(table.columns)]] * bool(line.section)
            rows.append([line.label, line.note, *line.texts])
        folder = f"markdown_pages/{filing.ticker}/{filing.period_key.partition('_')[2][:4]}/{filing.name}"
        files[f"{folder}/page_{table.page:03}.md"] = f"# {table.title}\n\n{table.caption}\n\n{_markdown(rows)}".encode()
    return files


def manifest(reports: Sequence[Filing]) -> dict[str, Any]:
    """The content of step2_statement_pages.json."""
    pages: dict[str, Any] = {}
    for filing in reports:
        scopes = pages.setdefault(filing.ticker, {}).setdefault(filing.period_key, {})
        for table in filing.tables:
            scopes.setdefault(table.scope, {})[table.kind.upper()] = table.pages
    return pages


def long_heading(column: Period) -> str:
    """The heading as a report prints it, on two lines."""
    lengths = {3: "Three months ended", 6: "Six months ended", 9: "Nine months ended", 12: "Year ended", None: "As at"}
    return column.heading or f"{lengths[column.months]}\n{column.end.day} {column.end:%B %Y}"


def _markdown(rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def _last_day(month: int) -> date:
    """Months are counted from the start of year 0."""
    year, index = divmod(month - 1, 12)
    return date(year, index + 1, calendar.monthrange(year, index + 1)[1])


def _table(seed: str, kind: str, scope: str, spans: Sequence[tuple[int, int | None]]) -> Table:
    books = [_flows(seed, end, months) if months else _balances(seed, end) for end, months in spans]
    lines = []
    for text in _LAYOUTS[kind].strip().splitlines():
        section, label, canonical, ref, note = (part.strip() for part in text.split("|"))
        lines.append(Line(label, canonical, ref, [book.get(canonical) for book in books], note, section))
    columns = [Period(_last_day(end), months) for end, months in spans]
    table = Table(kind, scope, f"{scope.title()} {TITLES[kind]}", 0, columns, lines)
    table.add_up()
    return table


def _balances(seed: str, month: int) -> dict[str, Any]:
    """Each balance follows a trend, and cash makes up the difference. The flows then follow from their changes."""
    draw, age = Random(f"{seed} balances {month}").randrange, month - 2000 * 12
    assets = {
        "property_equipment": 90_000 + 200 * age + draw(500),
        "intangibles": 4_000 + 100 * age + draw(150),
        "inventories": draw(21_000, 26_000),
        "receivables": draw(31_000, 37_000),
    }
    claims = {
        "share_capital": 5 * SHARES_IN_THOUSANDS,
        "retained_earnings": 70_000 + 310 * age + draw(800),
        "borrowings": draw(41_000, 44_000),
        "payables": draw(27_000, 30_000),
        "tax_payable": draw(2_000, 2_900),
    }
    return assets | claims | {"cash_and_equivalents": sum(claims.values()) - sum(assets.values())}


def _flows(seed: str, end: int, months: int) -> dict[str, Any]:
    ranges = {
        "revenue_net": (80_000, 86_000),
        "cost_of_revenue": (-52_000, -49_000),
        "distribution_costs": (-7_900, -7_000),
        "administrative_expenses": (-5_900, -5_000),
        "other_income": (300, 900),
        "finance_costs": (-1_400, -1_000),
        "taxation": (-4_600, -3_600),
        "depreciation": (2_100, 2_900),
    }
    quarters = [Random(f"{seed} flows {month}") for month in range(end, end - months, -3)]
    book = {name: sum(quarter.randrange(*limits) for quarter in quarters) for name, limits in ranges.items()}
    profit = sum(book.values()) - book["depreciation"]
    opening, closing = _balances(seed, end - months), _balances(seed, end)
    rise = {name: closing[name] - opening[name] for name in closing}
    return book | {
        "eps": round(Decimal(profit) / SHARES_IN_THOUSANDS, 2),
        "profit_before_tax": profit - book["taxation"],
        "change_in_inventories": -rise["inventories"],
        "change_in_receivables": -rise["receivables"],
        "change_in_payables": rise["payables"],
        "tax_paid": book["taxation"] + rise["tax_payable"],
        "capex": -rise["property_equipment"] - book["depreciation"],
        "purchase_of_intangibles": -rise["intangibles"],
        "change_in_borrowings": rise["borrowings"],
        "dividends_paid": rise["retained_earnings"] - profit,
        "cash_start": opening["cash_and_equivalents"],
    }

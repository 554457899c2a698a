"""A statement as one source gives it: an extraction, a PDF's text, OCR or an LLM. Nothing here is judged.

The ledger stores these by field name, so a field may be added but never renamed or removed.
Rows and columns are numbered from 1, by their place in their lists.
"""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal


@dataclass(slots=True)
class Column:
    """One period. Note and per-cent columns, and translations into another currency, are not columns."""

    heading: str
    period_end: date | None = None
    """The month's last day, where the heading gives no day."""
    months: int | None = None
    """Null for a balance sheet."""
    has_day: bool = True
    doubt: str | None = None
    """Why the heading was not read with certainty."""
    weeks: int | None = None
    """Where the heading counts weeks. `months` is then the quarters that they make: 3 for 12 or 16 weeks."""
    quarter: int | None = None
    """The quarter of its year that it ends with, where the heading numbers it."""
    year: int | None = None
    """Where a plain table's heading leaves the date or the length to its page, as `FY2024` does."""
    is_set_by_person: bool = False


@dataclass(slots=True)
class Cell:
    """One figure. A blank has no cell, and a dash has one with no value."""

    column_number: int
    text: str
    value: Decimal | None = None
    """In printed units, with the sign as written. `Row.sign` turns it to tieout's convention."""
    decimals: int = 0
    page: int | None = None
    box: list[float] | None = None
    """x0, y0, x1, y1 of exactly the figure, in points on the page as it is shown."""
    doubt: str | None = None
    """Why the figure is unreadable or ambiguous."""


@dataclass(slots=True)
class Term:
    """One part of a total. The total times its row's sign is the sum of: term's sign * row's sign * value."""

    row_number: int
    sign: int = 1


@dataclass(slots=True)
class Row:
    """One line that has a figure or a dash. A line with only text is the `section` of those under it."""

    label: str
    """With no bold marks or note number. Empty for an unlabelled total."""
    cells: list[Cell] = field(default_factory=list)
    section: str | None = None
    canonical: str | None = None
    ref: str | None = None
    """As an extraction writes it: `A`, or `C=A+B`."""
    terms: list[Term] = field(default_factory=list)
    """What it is the sum of: from `ref`, or found from the arithmetic."""
    ref_problem: str | None = None
    """Why `ref` gave no terms: it cannot be parsed, or names a missing row or itself."""
    sign: int = 1
    """-1 where the print shows a cost or an outflow as positive. In an extraction, where its arithmetic says so."""
    measure: str = "money"
    """`money`, `per_share`, `shares` or `ratio`."""
    scale: Decimal | None = None
    """Where the row has its own: 0.01 for pence, 1,000 for shares in thousands."""
    scale_doubt: str | None = None
    """Why a share count's scale is not settled."""
    is_memo: bool = False
    """It stands outside every sum by its nature: authorised capital, a share count, supplemental data."""
    doubt: str | None = None
    page: int | None = None
    box: list[float] | None = None
    line: int | None = None
    """In a text file, from 1."""
    role: str | None = None
    """What the statement's sums make of it, such as `net_profit`, whatever an extraction calls it."""
    is_cost: bool = False
    """In an extracted P&L: its label says that it is taken away, and names no income."""
    is_named_by_person: bool = False


@dataclass(slots=True)
class Statement:
    """One statement of one scope. Group and company columns side by side are two statements."""

    kind: str | None
    """`pl`, `bs` or `cf`. Null where the source does not say."""
    scope: str | None = None
    """`consolidated` or `unconsolidated`. Null where the source does not say."""
    title: str | None = None
    unit_text: str | None = None
    """The caption or UNIT_TYPE, as written."""
    scale: Decimal | None = None
    """Currency units per printed unit of money. Null where no caption gives it."""
    currency: str | None = None
    """An ISO code."""
    pages: list[int] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    is_primary: bool = True
    """False for a look-alike: a summary, a note, comprehensive income on its own."""
    doubts: list[str] = field(default_factory=list)
    """One sentence for each thing, beyond a cell, row or column, that was not read with certainty."""
    is_plain: bool = False
    """It was extracted with no formulas. tieout found its sums, and its page may give its unit and its dates."""
    is_unnamed: bool = False
    """It was extracted with no canonical names, so those that it has are tieout's."""


@dataclass(slots=True)
class Page:
    """What is needed to triage a page."""

    number: int
    text_layer: str
    """`sound`, `none`, `garbled`, or `scanned` for text that lies over a picture of the page."""
    figures: list[Decimal] = field(default_factory=list)
    """Each distinct number on the page, without its sign."""
    titles: list[str] = field(default_factory=list)
    """The kinds of statement that its headings name."""


@dataclass(slots=True)
class Mention:
    """One thing that a report says of itself. SQL chooses among them."""

    topic: str
    """`company`, `symbol`, `tax_id`, `form`, `period_end`, `year`, `quarter` or `country`."""
    value: str
    place: str
    """`cover` for a form's, `release`, `front` for the first page of any other report, `statements`, or `text`."""
    page: int | None = None


@dataclass(slots=True)
class Report:
    """The statements in a PDF, or on some pages of OCR text."""

    pages: list[Page] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    company: str | None = None
    mentions: list[Mention] = field(default_factory=list)


@dataclass(slots=True)
class Extraction:
    """One statement of an extraction file."""

    statement: Statement | None
    """Its `pages` are the file's SOURCE_PAGES."""
    page_error: str | None = None
    """The flag after PAGE_ERROR."""
    text: str = ""
    """As Markdown, whatever the file is."""

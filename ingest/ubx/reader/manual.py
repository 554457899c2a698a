"""What the reader finds in one interface manual."""

from dataclasses import dataclass, field
from datetime import date

from tieout.ingest.ubx.keys.key import Key
from tieout.ingest.ubx.layout import Constant, Definition


@dataclass(slots=True)
class Bookmark:
    """A message table that the PDF's outline lists, or else, in a manual with no readable table, its text heads."""

    name: str
    """With `UBX-`."""
    title: str
    page: int


@dataclass(slots=True)
class PrintedTable:
    """A message table as it was read from the page."""

    definition: Definition
    bookmark_number: int | None = None
    """Its place in `Manual.bookmarks`, from 1."""
    section: str | None = None
    """The printed section number, such as `3.15.13.1`."""
    doubts: list[str] = field(default_factory=list)
    """One sentence for each thing that was not read with certainty. Empty if the table is complete."""
    has_bit_rows: bool = False
    """Its style prints every bit range as a row. Otherwise a range that was not read may still be in a picture."""


@dataclass(slots=True)
class KeyRow:
    """One printing of a configuration key: in the reference, or in a table of defaults."""

    key: Key
    is_default: bool
    page: int
    box: list[float]
    doubts: list[str] = field(default_factory=list)
    comment: str | None = None
    """The note below a row of the reference."""
    default: str | None = None
    """As printed: `1000`, `0x07 (ERROR | WARNING | NOTICE)`."""
    section: str | None = None
    """The heading of the appendix that a default is in, such as `C.1 …`. A manual may have one for each product."""


@dataclass(slots=True)
class ConstantRow:
    """A constant, and its place."""

    constant: Constant
    page: int
    box: list[float]


@dataclass(slots=True)
class ConstantTable:
    """The constants that a manual prints for some keys."""

    key_names: list[str]
    rows: list[ConstantRow] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Manual:
    """The cover's facts, the tables that the outline promises, and the tables that were read."""

    page_count: int
    title: str | None = None
    firmware: str | None = None
    """As on the cover: `HPG 1.32`."""
    protocol_version: str | None = None
    """`27.31`. The highest, where the manual covers a range."""
    published: date | None = None
    document_number: str | None = None
    revision: str | None = None
    bookmarks: list[Bookmark] = field(default_factory=list)
    tables: list[PrintedTable] = field(default_factory=list)
    key_rows: list[KeyRow] = field(default_factory=list)
    constant_tables: list[ConstantTable] = field(default_factory=list)

"""The rows that SQL gets of a document and of an extraction."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["number", "date", "time", "duration", "currency", "code", "text"]
Sign = Literal["none", "minus", "brackets", "credit", "debit"]
"""Which of a credit and a debit is negative depends on whose books they are."""


@dataclass(slots=True)
class Token:
    """A run of letters or of digits. Text is matched as a run of these, along the lines or down a block."""

    token: int
    key: str
    text: str
    """As printed, with what follows it up to the next token."""
    page: int
    line: int
    """Counted through the whole document."""
    x0: float
    y0: float
    x1: float
    y1: float
    line_offset: int = 0
    block_offset: int = 0
    """Where its key starts in the page's `by_lines` and `by_blocks`."""
    gap_before: int = 2
    gap_after: int = 2
    """0 within a code or a number, 1 between the words of a phrase, 2 where a phrase may start or end. An option
    whose box is empty starts none."""
    marks: int = 0
    """How many points and commas between digits come before it in the document."""
    mentions: list[int] = field(default_factory=list)
    """Those whose labels hold for text that starts here."""


@dataclass(slots=True)
class Mention:
    """Something on a page that could be a field's value, with the terms of the words around it."""

    mention: int
    kind: Kind
    text: str
    first_token: int
    last_token: int
    page: int
    line: int
    x0: float
    y0: float
    x1: float
    y1: float
    keys: list[str] = field(default_factory=list)
    """What it says, as a `Leaf.key` would."""
    doubtful_keys: list[str] = field(default_factory=list)
    """What it may say."""
    sign: Sign = "none"
    unit: str | None = None
    is_prose: bool = False
    label: str = ""
    """As printed: the words beside it, or else above it."""
    heading_text: str = ""
    beside: str = ""
    above: str = ""
    section: str = ""
    nearby: str = ""
    """In a sentence, the words before and after it."""
    period: str = ""
    """The terms of `above` that date it, if one is a year."""
    form: str = ""
    """What its own shape says, as of an IBAN or a street."""
    is_common: bool = False
    """Words in a sentence that have capitals, but are no name: the document defines them, or has them in lower case."""
    may_go_on: bool = False
    """What follows it, in its cell or on the line below, may be the rest of it."""
    is_under_words: bool = False
    is_mid_column: bool = False
    """Whether words are right above it, and whether figures are below it."""
    cells_in_line: int = 1
    figures_in_row: int = 1
    """How many share the words beside it."""
    nominal: float | None = None
    """For one of two limits, their middle."""
    doubt: float = 0
    """How many characters of its line OCR expects to have misread."""


@dataclass
class Page:
    """The keys of a page's tokens, joined in two orders."""

    page: int
    by_lines: str
    by_blocks: str
    is_ocr: bool
    has_pictures: bool
    matrix: list[float]
    """From the page set upright, where tokens and mentions are placed, to the page as it is shown."""


@dataclass
class Document:
    """A PDF or a picture."""

    pages: list[Page] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    unread_pages: list[int] = field(default_factory=list)
    """They need OCR, which is not installed."""
    problem: str | None = None
    """Why it cannot be read."""


@dataclass
class Term:
    """One term of a field."""

    term: str
    role: Literal["name", "owner", "description", "parent", "filler", "contrast", "rival"]
    """An owner tells twins apart, and a filler may be in a label without changing it. A contrast in a heading shows
    another field's section, and a rival rules a label out."""
    key_share: float = 0
    title_share: float = 0
    """Its part of the field's key, and of its title."""
    is_quoted: bool = False
    """The description has it in brackets, quotes, capitals or another script, as it would a printed label."""
    needs_parent: bool = False
    """It says little without its parent: a company's name is no patient's, and not every amount is the loan's."""


@dataclass
class Field:
    """What the schema, or else the keys, say of a pointer with `*` for each index."""

    field: str
    type: str | None
    kind: Kind | None
    """What its values are like, if its type or its name tells."""
    terms: list[Term]
    labels: list[str]
    """The terms of each of its `x-labels`."""
    is_inferred: bool
    is_category: bool
    is_deduction: bool
    """A page may print it with a minus, and an extraction still give it without."""
    is_signed: bool
    """Its description says that some values are negative."""
    units: list[str]
    """Where it names a unit, all those of that kind."""


@dataclass
class Leaf:
    """One value of an extraction, or one that its schema has and it leaves out."""

    pointer: str
    field: str
    value: str | None
    """As JSON. None where it is left out."""
    parent: str
    array: str | None = None
    record: str | None = None
    """The pointers of the innermost array of objects that it is in, and of that object."""
    kind: Kind | None = None
    """None for a null, a boolean, and text that stands for nothing."""
    key: str | None = None
    """A number without its sign, an ISO date, a duration or a currency's code."""
    text_key: str | None = None
    number: float | None = None
    in_other_units: tuple[str, ...] = ()
    """As `mA 215`, where its field names a unit."""
    bad_check_digits: str | None = None
    """The kind of identifier whose check it fails."""


@dataclass
class Violation:
    """One way in which an extraction breaks its schema."""

    pointer: str
    message: str


@dataclass
class Change:
    """A value, a row or an array that a repair set. A row that it took out has no pointer."""

    pointer: str | None
    repair_id: str | None = None
    needs: str = "verified"
    """The least status that its values must have."""


@dataclass
class DocumentReading:
    """One version of a document's JSON. The ledger keeps `data` and `changes`, and the rest is worked out."""

    data: str
    leaves: list[Leaf] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    violations: list[Violation] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

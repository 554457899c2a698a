"""A message's layout as one source states it. Nothing here is judged or corrected.

The ledger stores a `Definition` by these field names, so a field may be added but never renamed or removed.
"""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Constant:
    """One value of an enumeration. A key's has a name, and a field's only a description."""

    value: str | None
    """As written: `3`, `0x1f`."""
    name: str | None = None
    description: str | None = None


@dataclass(slots=True)
class Bit:
    """A named range of bits in a field; `bit_start` is the lowest."""

    name: str
    bit_start: int | None
    bit_end: int | None
    data_type: str | None = None
    unit: str | None = None
    scale: str | None = None
    description: str | None = None
    width: int | None = None
    """The number of bits, where the source states it apart from the range: 4 for the type `U:4`."""
    constants: list[Constant] = field(default_factory=list)


@dataclass(slots=True)
class Field:
    """One row of a payload table."""

    name: str
    byte_offset: int | None
    """From the start of its block. Null where the source gives none that can be read."""
    data_type: str | None
    """The element type: `U1` for `U1[4]`."""
    count: int | None = 1
    """The array length. Null where it varies."""
    count_text: str | None = None
    """What a varying length is given as, such as `N` or a field's name."""
    unit: str | None = None
    scale: str | None = None
    """As written: `1e-7`, `2^-31`."""
    multiplier: float | None = None
    description: str | None = None
    reserved: bool = False
    bits: list[Bit] = field(default_factory=list)
    page: int | None = None
    box: list[float] | None = None
    """x0, y0, x1, y1 of the row on `page`, in points."""
    probe_offset: int | None = None
    """Manuals only: the printed offset, from the payload's start, evaluated with the groups' probe numbers."""
    constants: list[Constant] = field(default_factory=list)
    """The values that its description lists."""


@dataclass(slots=True)
class Group:
    """A repeated or optional block of fields."""

    repeat: str | None
    """`count_field`, `optional`, `fill` (the rest of the payload) or `constant`."""
    size_bytes: int | None
    base_offset: int | None
    """Where the first repetition starts. Null where that depends on an earlier group."""
    base_offset_text: str | None = None
    count_field: str | None = None
    constant_count: int | None = None
    name: str | None = None
    fields: list[Field] = field(default_factory=list)
    probe_count: int | None = None
    """Manuals only: the repetitions assumed in the proof. Its own prime, 1 if optional, or the constant."""
    probe_index: int | None = None
    """Manuals only: the repetition, from 0, at which its fields' printed offsets were evaluated."""


@dataclass(slots=True)
class Definition:
    """One message table."""

    name: str
    class_id: int | None
    message_id: int | None
    direction: str | None = None
    description: str | None = None
    """The message's one-line title."""
    comment: str | None = None
    length_text: str | None = None
    """The length as written: `92`, `8 + 12*N`, `(8) or (104)`."""
    length_bytes: int | None = None
    """The length, where it is one number."""
    base_length_bytes: int | None = None
    """Where the length varies, its constant part: the length with no repetition and no optional group."""
    fields: list[Field] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    pages: list[int] = field(default_factory=list)
    """1-based pages of the PDF."""
    probe_length: int | None = None
    """Manuals only: the printed length evaluated with the groups' probe counts."""

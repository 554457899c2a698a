"""What is known of a survey: its text header, its axes and the facts that it states."""

from dataclasses import dataclass, field
from typing import Any

from tieout.ingest.seismic.excerpt import Excerpt

MEASURED = 1
"""The rank of what the axes and the trace headers show. The lowest rank wins."""
STRUCTURED = 2
"""The rank of the binary header and of VDS metadata."""
TEXT_HEADER = 3
"""The rank of the text header, which a crop inherits from its parent."""
COMPUTED = 4
"""The rank of what is derived from the grid, where the header may state the same point more exactly."""
LAST_RESORT = 9
"""The rank of a default or a stand-in, which counts only where nothing else speaks."""


@dataclass(frozen=True)
class Fact:
    """One thing that a file states. An attribute may have several; those of the lowest rank count."""

    attribute: str
    """A name from `sql/seismic/seeds/attributes.csv`."""
    text: str | None = None
    number: float | None = None
    unit: str | None = None
    evidence: str = ""
    """The card, header bytes, axis or metadata key."""
    rank: int = TEXT_HEADER
    negated: bool = False
    """The file says that it is not so, as in `NOTCH: OUT`."""
    placeholder: bool = False
    """The file has a place for it, which holds a blank or a stand-in (in `text`). It supports no claim."""
    card: int | None = None
    """The number of the text header's card, from 1."""
    step_number: int | None = None
    """A processing step's place in the history, from 1, where the header gives its steps in order."""
    label: str | None = None
    """Which point, field or entry a labelled attribute is about. Of a processing step, its printed number."""
    derived: bool = False
    """The file does not state it, and it is computed from what the file does state."""


@dataclass(frozen=True)
class Axis:
    """One dimension of the samples. `first` and `last` are in stored order, so an axis may descend."""

    name: str
    """As the file spells it."""
    role: str
    """`inline`, `crossline`, `sample`, `cdp`, `shot`, `receiver`, `offset`, `trace` or `other`."""
    dimension: int
    """0 varies fastest."""
    unit: str | None
    first: float
    last: float
    count: int
    step: float | None
    """Negative where the axis descends. Null for one position, or for uneven ones."""

    @property
    def counts_traces(self) -> bool:
        """An axis such as `Trace (offset)` holds positions in a gather, and not distances."""
        return self.role == "offset" and self.name.lower().startswith("trace")


@dataclass(frozen=True)
class Grid:
    """Where the lines lie. Each of the first three is an X and a Y."""

    origin: list[float]
    """Of inline 0 and crossline 0."""
    per_inline: list[float]
    per_crossline: list[float]
    inlines: list[float]
    """The first and the last, as are `crosslines`."""
    crosslines: list[float]
    unit: str | None
    system: str | None
    """`EPSG:code` or a WKT."""
    evidence: str


@dataclass(frozen=True)
class Identity:
    """The axes and the keys that go into a `metadata_hash`."""

    axes: list[Axis]
    keys: dict[str, Any]


@dataclass(frozen=True)
class Metadata:
    """What a reader copies out of a file, before anything is made of it."""

    text_header: str
    """In hexadecimal, as is the binary header. Empty if there is none."""
    binary_header: str
    axes: list[Axis]
    keys: dict[str, Any]
    """VDS metadata by `category/name`. A SEG-Y file gives the same keys, where it can, and its own as `File/…`."""
    identity: Identity | None = None
    """Where it is other than `axes` and `keys`."""
    excerpt: Excerpt | None = None
    """The bytes that all this came from. None for a URL."""
    coordinate_scalar: dict[str, float] = field(default_factory=dict)
    """That of a SEG-Y file's trace headers, by its bytes. It is no key, since all keys go into a hash."""


@dataclass(frozen=True)
class Survey:
    """One file: a row of `raw.seismic_surveys`."""

    format: str
    """`VDS` or `SEG-Y`."""
    cards: list[str] = field(default_factory=list)
    """The text header's lines, with their `C 1` prefixes. Empty if there is none."""
    axes: list[Axis] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    survey_id: str = ""
    full_path: str = ""
    """Absolute, or the URL."""
    metadata_hash: str | None = None
    geometry_hash: str | None = None
    """Of the axes and the grid that a SEG-Y file's traces give, from whichever bytes its headers name."""
    failure: str | None = None
    """Why the file cannot be read."""
    grid: Grid | None = None

"""A claim, and what it says in terms that SQL can compare."""

from dataclasses import dataclass, field
from typing import Literal


class NotUnderstoodError(Exception):
    """No rule covers a claim. The text follows "The claim was not understood:"."""


@dataclass(frozen=True)
class Statement:
    """One thing that must hold for a claimed value to be true. With no text or number: that there is such a thing."""

    attribute: str | None = None
    """A name from `sql/seismic/seeds/attributes.csv`. None where the claim, or this part of it, was not understood."""
    text: str | None = None
    number: float | None = None
    unit: str | None = None
    precision: float = 0.0
    """Half of the last digit claimed, in `unit`. 0 for a whole number."""
    negated: bool = False
    other_survey_id: str | None = None
    """The claim is that this survey has the same value."""
    problem: str | None = None
    """What was not understood."""
    option: int = 0
    """Where a claim can be read in several ways, the statements of one reading share this number."""
    strength: Literal["decides", "confirms", "refutes"] = "decides"
    """One that `confirms` cannot fail. One that `refutes` counts only when it fails."""
    source: str | None = None
    """`text header`, `binary header` or `trace header`, where the claim is about what that says."""
    shares_option: bool = False
    """All values of one claim that have this must be read with the same option, as the X and the Y of a point are."""
    ordering: Literal["stated", "implied"] | None = None
    """The value's steps are claimed in their order. One that is only `implied`, by a plain list, cannot fail."""
    place_kind: str | None = None
    """A key in `sql/seismic/seeds/place_kinds.csv`, where the claim is that the place is a country or the like."""


@dataclass(frozen=True)
class Part:
    """One inner value of a claim. It gets its own verdict."""

    claim_key: str
    """Nested keys are joined by dots."""
    claimed_value: str
    """As JSON."""
    statements: list[Statement]


@dataclass(frozen=True)
class Claim:
    """One line of a claim file, or one call: a row of `raw.seismic_claims`."""

    line: int
    id: str | None = None
    survey_id: str | None = None
    claim_key: str | None = None
    claimed_value: str | None = None
    """Text as it is, and anything else as JSON."""
    validation_type: str = "all"
    parts: list[Part] = field(default_factory=list)
    failure: str | None = None
    """Why the line is not a claim."""

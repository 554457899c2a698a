"""A claim, and what it says in terms that SQL can compare."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import Literal

_MOST_OPTIONS = 36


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
    ordering: Literal["stated", "implied", "adjacent", "always"] | None = None
    """The value's steps are claimed in their order. One that is only `implied`, by a plain list, cannot fail.
    `adjacent` steps have none between them, and `always` holds for each time that they were run."""
    listed_as: int | None = None
    """The number that the step is claimed to have in the history. The last is -1."""
    label: str | None = None
    """Which of a labelled attribute's facts is meant. With a `problem`, it is understood only if there is one."""
    place_kind: str | None = None
    """A key in `sql/seismic/seeds/place_kinds.csv`, where the claim is that the place is a country or the like."""


def all_of(claims: Sequence[list[Statement]]) -> list[Statement]:
    """That each of several claims holds, in one of its readings."""
    shared = [one for claim in claims for one in claim if one.shares_option]
    groups = [
        group for group in (shared, *([one for one in claim if not one.shares_option] for claim in claims)) if group
    ]
    options = [sorted({one.option for one in group}) for group in groups]
    if prod(map(len, options)) > _MOST_OPTIONS:
        raise NotUnderstoodError("it can be read in too many ways; give its parts one by one")
    return [
        replace(one, option=number, shares_option=False)
        for number, chosen in enumerate(product(*options))
        for group, option in zip(groups, chosen, strict=True)
        for one in group
        if one.option == option
    ]


@dataclass(frozen=True)
class Part:
    """One inner value of a claim. It gets its own verdict."""

    claim_key: str
    """Nested keys are joined by dots."""
    claimed_value: str
    """As JSON."""
    statements: list[Statement]
    words: list[str] = field(default_factory=list)
    """Each word of the key, with its other spellings between bars. They find the cards that may speak of it."""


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

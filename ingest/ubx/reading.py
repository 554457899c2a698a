"""An attempt's reading, as the ledger stores it."""

from dataclasses import dataclass

from tieout.ingest.ubx.keys.key import Key
from tieout.ingest.ubx.layout import Definition


@dataclass(slots=True)
class Sighting:
    """Something that an LLM stated, and whether the message's passage in the manual has it."""

    what: str
    is_in_text: bool


@dataclass(slots=True)
class CorrectedCell:
    """An attribute of a field that a person set."""

    block: int
    field_name: str
    column: str


@dataclass(slots=True)
class MessageReading(Definition):
    """A definition, with what is known of an LLM's answer or a person's correction. The rest is null."""

    saw_consensus: bool | None = None
    sightings: list[Sighting] | None = None
    printed_row_count: int | None = None
    """How many lines of the passage look like payload rows."""
    corrected_cells: list[CorrectedCell] | None = None
    key: Key | None = None
    """The whole reading, where the subject is a configuration key. The definition then has only its name."""

"""What a seismic attempt keeps in the ledger. A field may be added, but never renamed or removed."""

from dataclasses import dataclass

from tieout.ingest.seismic.survey import Fact


@dataclass(frozen=True)
class Proposal:
    """Where an LLM says that the text header speaks of a claim."""

    attribute: str
    value: str
    card: int


@dataclass(frozen=True)
class SeismicReading:
    """What a survey stated when a run validated it, or an LLM's proposal for a claim."""

    metadata_hash: str | None = None
    facts: list[Fact] | None = None
    proposal: Proposal | None = None
    geometry_hash: str | None = None

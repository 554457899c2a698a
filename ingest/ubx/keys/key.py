"""A configuration key as one source states it. Nothing here is judged or corrected.

The ledger stores a `Key` by these field names, so a field may be added but never renamed or removed.
"""

from dataclasses import dataclass, field

from tieout.ingest.ubx.layout import Bit, Constant


@dataclass(slots=True)
class Key:
    """One configuration item."""

    name: str
    key_id: int | None
    data_type: str | None
    scale: str | None = None
    unit: str | None = None
    description: str | None = None
    constants: list[Constant] = field(default_factory=list)
    bits: list[Bit] = field(default_factory=list)
    """Extractions only. A manual prints each bit as a constant."""

"""A mention before it has a place on the page."""

from dataclasses import dataclass, field

from tieout.ingest.documents.records import Kind, Sign


@dataclass
class Found:
    """A slice of a cell's text. The other fields are those of `Mention`."""

    kind: Kind
    start: int
    end: int
    keys: list[str] = field(default_factory=list)
    doubtful_keys: list[str] = field(default_factory=list)
    form: str = ""
    sign: Sign = "none"
    unit: str | None = None
    is_common: bool = False
    nominal: float | None = None
    text: str | None = None
    """How to quote it, where the slice alone would say too little."""

    def overlaps(self, start: int, end: int) -> bool:
        """Whether it has a character of that slice."""
        return start < self.end and self.start < end

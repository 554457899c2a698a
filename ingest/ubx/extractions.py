"""Extraction files: one per manual or one per message, under whatever wrapper the tool put around the answers."""

from dataclasses import dataclass, field
from pathlib import Path

from tieout.ingest.ubx.layout import Definition


@dataclass(slots=True)
class Extraction:
    """What a model delivered for one message."""

    manual_file: str | None
    """The manual as the file names it, with or without folders and `.pdf`. Null where the file does not say."""
    requested_name: str | None
    """The message that was asked for, or else the definition's own name."""
    extractor: str | None
    kind: str
    """`answer`; `review`, a second pass's corrected definition; or `error_log`, an entry in a log of failures."""
    definition: Definition | None
    failure: str | None = None
    """The error given in place of an answer."""
    problems: list[str] = field(default_factory=list)
    """A sentence for each thing that could not be transcribed."""


def read_extractions(path: Path) -> list[Extraction]:
    raise NotImplementedError

"""What one attempt adds to the ledger. A field may be added but never renamed or removed."""

from dataclasses import dataclass

from tieout.ingest.finance.statement import Report, Statement


@dataclass(slots=True)
class StatementReading:
    """A new reading of a statement, with what it took to get it."""

    statement: Statement | None = None
    """Null where the attempt only brought evidence."""
    evidence: Report | None = None
    """What OCR found on some pages of the filing's PDF: one more source to tie to."""
    pages: list[int] | None = None
    """The statement's pages, where a change of them was approved."""
    is_from_reader: bool | None = None
    """For a person's correction: it began as the reader's table, and so is no second witness to that table."""
    company: str | None = None
    """The ticker that a person gave to the files with these `file_hashes`."""
    file_hashes: list[str] | None = None

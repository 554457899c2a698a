"""Reads the message tables of a u-blox interface manual from the positions of its words and rules."""

from pathlib import Path

from tieout.ingest.ubx.reader.manual import Bookmark, Manual, PrintedTable

__all__ = ["Bookmark", "Manual", "PrintedTable", "read_manual"]


def read_manual(path: Path) -> list[Manual]:
    """The one manual in a PDF."""
    import pymupdf

    with pymupdf.open(path) as document:
        return [Manual(page_count=document.page_count)]

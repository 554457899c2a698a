"""Reads the message tables and configuration keys of a u-blox manual from the positions of its words and rules."""

from pathlib import Path
from typing import TYPE_CHECKING

from tieout.engine.errors import InputError
from tieout.ingest.pages import see
from tieout.ingest.pages.pdf import open_pdf
from tieout.ingest.ubx.passages import read_passages
from tieout.ingest.ubx.reader.constants import read_constant_tables
from tieout.ingest.ubx.reader.cover import read_cover
from tieout.ingest.ubx.reader.keys import key_pages, read_key_rows
from tieout.ingest.ubx.reader.lines import read_lines
from tieout.ingest.ubx.reader.manual import Bookmark, Manual, PrintedTable
from tieout.ingest.ubx.reader.outline import match_bookmarks, outlined_pages, read_bookmarks
from tieout.ingest.ubx.reader.table import read_tables

if TYPE_CHECKING:
    import pymupdf

__all__ = ["Bookmark", "Manual", "PrintedTable", "read_manual"]


def read_manual(path: Path) -> list[Manual]:
    """The one manual in a PDF."""
    with open_pdf(path) as document:
        manual = read_cover(document)
        outline = document.get_toc()
        manual.bookmarks = read_bookmarks(outline)
        if pages := outlined_pages(outline, manual.bookmarks, document.page_count):
            manual.tables = _tables(document, pages, manual.bookmarks)
        if not manual.tables or len(manual.tables) < len(manual.bookmarks):
            manual.tables = _tables(document, range(1, document.page_count + 1), manual.bookmarks)
        if not manual.tables:
            manual.bookmarks = _unread_tables(document, manual.bookmarks if pages else [])
        lines = read_lines(document, key_pages(document, _message_pages(manual.tables)))
        manual.key_rows, manual.constant_tables = read_key_rows(lines), read_constant_tables(lines)
    return [manual]


def _tables(document: "pymupdf.Document", pages: range, bookmarks: list[Bookmark]) -> list[PrintedTable]:
    tables = read_tables(read_lines(document, pages))
    match_bookmarks(tables, bookmarks)
    return tables


def _message_pages(tables: list[PrintedTable]) -> range:
    """Those between the first message table and the last, which have nothing else."""
    return range(tables[0].definition.pages[0] + 1, tables[-1].definition.pages[0]) if tables else range(0)


def _unread_tables(document: "pymupdf.Document", outlined: list[Bookmark]) -> list[Bookmark]:
    """Where an LLM should look in a manual whose tables are in an unknown style."""
    with_text = sum(bool(see(sheet).rough_text.strip()) for sheet in document.pages())
    if with_text * 2 < document.page_count:
        raise InputError("it has no text layer (its pages are images or blank); use the PDF as u-blox publishes it")
    pages = range(1, document.page_count + 1)
    if found := outlined or [Bookmark(passage.name, "", passage.page) for passage in read_passages(document, pages)]:
        return found
    raise InputError("it has no UBX message table; is it a u-blox interface description?")

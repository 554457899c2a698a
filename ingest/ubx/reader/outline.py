"""The message tables that a PDF's outline lists, and which printed table each of them is."""

import re
from collections.abc import Sequence
from typing import Any

from tieout.ingest.ubx.reader.lines import plain
from tieout.ingest.ubx.reader.manual import Bookmark, PrintedTable
from tieout.ingest.ubx.reader.table import HEADED_NAME, full_name


def read_bookmarks(outline: Sequence[Sequence[Any]]) -> list[Bookmark]:
    """One for each entry directly under `UBX-NAV-PVT (0x01 0x07)`, or for that entry itself if it has none."""
    entries = [(level, " ".join(plain(title).split()), page) for level, title, page, *_ in outline]
    bookmarks = []
    for index, (level, title, page) in enumerate(entries):
        if not (match := HEADED_NAME.fullmatch(title)):
            continue
        children = []
        for depth, text, child_page in entries[index + 1 :]:
            if depth <= level:
                break
            if depth == level + 1:
                children.append((re.sub(r"^\d+(\.\d+)+ ", "", text), child_page))
        bookmarks += [Bookmark(full_name(match[1]), text, start) for text, start in children or [("", page)]]
    return bookmarks


def outlined_pages(outline: Sequence[Sequence[Any]], bookmarks: list[Bookmark], page_count: int) -> range | None:
    """From the first listed table to the entry after the last. None if the outline cannot tell."""
    pages = [bookmark.page for bookmark in bookmarks]
    if not pages or min(pages) < 1 or max(pages) > page_count:
        return None
    later = [entry[2] for entry in outline if max(pages) + 1 < entry[2] <= page_count]
    return range(max(1, min(pages) - 1), min(later, default=page_count) + 1)


def match_bookmarks(tables: list[PrintedTable], bookmarks: list[Bookmark]) -> None:
    """Pair them in order. A table's name may add a suffix to its bookmark's, which may point a page earlier."""
    free = dict(enumerate(bookmarks, 1))
    for table in tables:
        definition = table.definition
        near = [
            number
            for number, bookmark in free.items()
            if _letters(definition.name).startswith(_letters(bookmark.name))
            and (bookmark.page < 1 or 0 <= definition.pages[0] - bookmark.page <= 1)
        ]
        titled = [number for number in near if _letters(free[number].title) == _letters(definition.description or "")]
        if near:
            table.bookmark_number = (titled or near)[0]
            del free[table.bookmark_number]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())

"""The tables of constants in a configuration reference. Older manuals title them, and newer ones caption them."""

import re

from tieout.ingest.ubx.layout import Constant
from tieout.ingest.ubx.reader.keys import (
    CAPTION,
    CONSTANT_HEADER,
    CONTINUED,
    HEADING,
    KEY_HEADER,
    KEY_NAME,
    print_doubts,
    shown_box,
)
from tieout.ingest.ubx.reader.lines import SLACK, Line
from tieout.ingest.ubx.reader.manual import ConstantRow, ConstantTable
from tieout.ingest.ubx.reader.rows import prose

_TITLE = re.compile(r"(Table \d+: )?Constants for\b(.*)")
_MORE_NAMES = re.compile(r"[A-Z0-9_, -]+")
_NAME = re.compile(r"\w+", re.ASCII)
_NUMBER = re.compile(r"-?\d+|0x[0-9A-Fa-f]+")


def read_constant_tables(lines: list[Line]) -> list[ConstantTable]:
    """Each table, with the keys that it is said to be for."""
    tables: list[ConstantTable] = []
    table: ConstantTable | None = None
    header: Line | None = None
    titled: list[str] = []
    for at, line in enumerate(lines):
        if CONTINUED.fullmatch(line.text):
            continue
        if title := _TITLE.fullmatch(line.text):
            names = _key_names(title[2], lines[at + 1 : at + 12])
            if title[1] and table and not table.key_names:
                table.key_names, names = names, []
            table, titled = None, names
        elif CONSTANT_HEADER.fullmatch(line.text):
            if table is None or (header and header.page == line.page):
                tables.append(table := ConstantTable(titled))
            header, titled = line, []
        elif table and header:
            is_heading = HEADING.fullmatch(line.text) and line.left < header.left + SLACK
            if is_heading or CAPTION.fullmatch(line.text) or KEY_HEADER.fullmatch(line.text):
                table = None
            else:
                _add(table, header, line)
    return tables


def _key_names(start: str, following: list[Line]) -> list[str]:
    """A long list of names wraps anywhere."""
    for line in following:
        if not _MORE_NAMES.fullmatch(line.text):
            break
        start += line.text
    return KEY_NAME.findall(start)


def _add(table: ConstantTable, header: Line, line: Line) -> None:
    """Start a row, or go on with the last one's name or description. Any other line is a note."""
    edge = header.words[2].x0 - SLACK
    cells = [word for word in line.words if word.x0 < edge]
    description = " ".join(word.text for word in line.words[len(cells) :])
    has_name = bool(cells) and cells[0].x0 < header.left + SLACK and bool(_NAME.fullmatch(cells[0].text))
    if has_name and len(cells) == 2 and _NUMBER.fullmatch(cells[1].text):
        box = shown_box(line, [line.left, line.top, line.words[-1].x1, line.words[-1].y1])
        table.rows.append(ConstantRow(Constant(cells[1].text, cells[0].text, description or None), line.page, box))
        table.doubts += print_doubts(line, [])
    elif table.rows and (not cells or (len(cells) == 1 and has_name and cells[0].text.upper() == cells[0].text)):
        constant = table.rows[-1].constant
        constant.name = (constant.name or "") + "".join(word.text for word in cells)
        constant.description = prose([constant.description or "", description])
    elif _is_row(line, len(cells)):
        table.doubts.append(f"The line {line.text[:60]!r} on page {line.page} belongs to no constant.")


def _is_row(line: Line, cell_count: int) -> bool:
    """Whether a gap parts it into cells before the description, as it does not part a note."""
    pairs = zip(line.words[:cell_count], line.words[1:], strict=False)
    return any(after.x0 - word.x1 > line.height for word, after in pairs)

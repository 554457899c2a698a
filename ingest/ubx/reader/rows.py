"""Cuts the lines of a payload table into rows and cells, by the columns of its own header row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tieout.ingest.pages.words import RAISED
from tieout.ingest.ubx.reader.lines import SLACK, Line

_HEADINGS = {
    "byte": "offset",
    "type": "type",
    "number": "type",
    "format": "type",
    "scale": "scale",
    "scaling": "scale",
    "name": "name",
    "unit": "unit",
    "description": "description",
}
_MARK = re.compile(r"(Start|End) of (repeated|optional) (?:block|group)\b\s*(?:\((.*?)(?: times?)?\))?", re.IGNORECASE)
_FURNITURE = re.compile(r"\S+ continued|Payload (contents|description):?|(offset ?)?(format)?", re.IGNORECASE)
_EMPTY = re.compile(r"No payload\.?|(Payload )?This message has no payload\.?", re.IGNORECASE)


@dataclass(slots=True)
class Row:
    """A field or a bit range. Each cell is a list of its printed lines."""

    page: int
    box: list[float]
    matrix: tuple[float, ...]
    """From the page set upright, where `box` is, to the page as it is shown."""
    cells: dict[str, list[str]] = field(default_factory=dict)
    unit_room: list[float] = field(default_factory=list)
    """For each line of the unit, how many more letters its cell had room for."""

    def add(self, line: Line, cells: dict[str, str]) -> None:
        for column, text in cells.items():
            if text:
                self.cells.setdefault(column, []).append(text)
        if line.page == self.page:
            self.box[2] = max(self.box[2], line.words[-1].x1)
            self.box[3] = max(self.box[3], line.words[-1].y1)

    def text(self, column: str, joint: str = "") -> str:
        return joint.join(self.cells.get(column, ()))


@dataclass(slots=True)
class Mark:
    """A line that starts or ends a group."""

    starts: bool
    optional: bool
    times: str | None


def starts_payload(line: Line) -> bool:
    """Whether this is the first line below the message structure."""
    return bool(re.match(r"Payload\b|Byte\b", line.text) or _EMPTY.fullmatch(line.text))


def has_bit_rows(lines: list[Line]) -> bool:
    """Whether the table is of the style that prints bit ranges as rows. The older one has the scale before the name."""
    columns = next(filter(None, map(_columns, lines)), None)
    return columns is not None and columns["name"] < columns["scale"]


def read_rows(lines: list[Line], doubts: list[str]) -> list[Row | Mark]:
    """The rows and group marks in printed order."""
    items: list[Row | Mark] = []
    columns: dict[str, float] = {}
    for line in lines:
        if _EMPTY.fullmatch(line.text) and not columns:
            return []
        if header := _columns(line):
            columns = header
        elif _is_furniture(line, columns):
            continue
        elif (mark := _MARK.match(line.text)) and line.left < columns.get("type", 0):
            items.append(Mark(mark[1].lower() == "start", mark[2].lower() == "optional", mark[3]))
        elif not columns or not _place(line, columns, items):
            doubts.append(f"The line {line.text[:60]!r} on page {line.page} belongs to no row.")
        else:
            doubts += [doubt for doubt in dict.fromkeys(_print_doubts(line, columns)) if doubt not in doubts]
    if not items:
        doubts.append("The table has no rows and does not say that the payload is empty.")
    return items


def _columns(line: Line) -> dict[str, float] | None:
    """Where each column starts, if this is a header row."""
    if line.words[0].text != "Byte":
        return None
    columns: dict[str, float] = {}
    for word in line.words:
        if column := _HEADINGS.get(word.text.lower()):
            columns.setdefault(column, word.x0)
    return columns if columns.keys() == set(_HEADINGS.values()) else None


def _is_furniture(line: Line, columns: dict[str, float]) -> bool:
    return bool(_FURNITURE.fullmatch(line.text)) and (not columns or line.left < columns["type"] + 5)


def _place(line: Line, columns: dict[str, float], items: list[Row | Mark]) -> bool:
    """Start a row with the line or add it to the open one. False if it fits neither."""
    cells = dict(zip(columns, line.cells(list(columns.values())), strict=True))
    row = items[-1] if items and isinstance(items[-1], Row) else None
    wraps = row is not None and row.text("type").count("[") > row.text("type").count("]")
    typed = cells["type"][:1].isalpha() and not wraps
    if typed or (cells["offset"] and cells["name"] and cells["scale"] == "-"):
        row = Row(
            line.page, [min(line.left, columns["offset"]), line.top, line.left, line.top], tuple(~line.seen.upright)
        )
        items.append(row)
    if row is not None:
        row.add(line, cells)
        if cells["unit"]:
            row.unit_room.append(_room(line, columns["description"]))
    return row is not None


def _room(line: Line, right: float) -> float:
    """How many letters would fit between this edge and the last word before it."""
    word = next((word for word in reversed(line.words) if word.x0 < right - SLACK), line.words[0])
    return (right - word.x1) * len(word.text) / max(word.x1 - word.x0, 1)


def _print_doubts(line: Line, columns: dict[str, float]) -> Iterator[str]:
    """Misreadings that no arithmetic would show: 10 cubed as 103, a footnote's mark in a name, a letter from OCR."""
    for word in line.words:
        column = next((name for name, start in reversed(columns.items()) if word.x0 >= start - SLACK), "offset")
        if column == "description":
            continue
        if line.seen.is_ocr:
            yield f"Page {line.page} has invisible text in the table, as OCR leaves on a scan."
        elif RAISED.search(word.text) and column in ("name", "scale"):
            yield f"Part of the {column} {word.text!r} on page {line.page} is raised."
        elif "\ufffd" in word.text or not word.text.isprintable():
            yield f"The {column} {word.text!r} on page {line.page} has a character that its font does not name."


def prose(lines: list[str]) -> str | None:
    """Wrapped lines as one text. A word that was broken at its hyphen is joined again."""
    return re.sub(r"(?<=\w-)\n(?=\w)(?!(?:and|or)\b)", "", "\n".join(filter(None, lines))).replace("\n", " ") or None

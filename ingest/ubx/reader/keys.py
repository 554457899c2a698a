"""The rows of a manual's configuration reference and of its tables of defaults."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tieout.ingest.pages import see
from tieout.ingest.pages.words import RAISED, Word, moved
from tieout.ingest.ubx.keys.key import Key
from tieout.ingest.ubx.reader.lines import SLACK, Line, plain
from tieout.ingest.ubx.reader.manual import KeyRow
from tieout.ingest.ubx.reader.payload import unless_blank
from tieout.ingest.ubx.reader.rows import prose

if TYPE_CHECKING:
    import pymupdf

KEY_NAME = re.compile(r"CFG-[A-Z0-9_]+-\w*[A-Za-z0-9]", re.ASCII)
KEY_HEADER = re.compile(r"(?:Configuration )?item Key ID Type Scale Unit (Description|Default(?: value)?)", re.I)
CONSTANT_HEADER = re.compile(r"Constant Value Description", re.I)
HEADING = re.compile(r"(?:[A-Z]|\d+)(?:\.\d+)+\.? [A-Za-z]\S*(?: |$).*")
CAPTION = re.compile(r"Table \d+: .*|Constants for CFG-.*|.* Configuration (?:Items|Defaults)")
CONTINUED = re.compile(r".*CFG-.* continued")
_ON_A_PAGE = re.compile(r"item\s*Key\s*ID\s*Type|Constant\s*Value\s*Description", re.I)
_PART = re.compile(r"configuration\s+(reference|defaults)\s*$", re.I)
_ID = re.compile(r"(.*?)(0x[0-9A-Fa-f]{8})([A-Z]\d?)?")
_NAME_PART = re.compile(r"[A-Z0-9_-]+")
_POINTER = re.compile(r"See (?:Table \d+|Constants for .*?) below for a list of possible constants for this item\.")
_OVERHANG = 6.0
"""How far, in points, a centred cell's last word may start beyond the end of its heading."""


@dataclass(slots=True)
class _Columns:
    """Where a table's columns part. Its cells are centred, so only the ends of the headings tell."""

    has_defaults: bool
    key_id: float
    scale: float
    unit: float
    last: float


@dataclass(slots=True)
class _Row:
    """Each cell is a list of its printed lines."""

    first: Line
    columns: _Columns
    section: str | None
    key_id: int
    data_type: str
    box: list[float]
    cells: dict[str, list[str]] = field(default_factory=lambda: {"name": [], "scale": [], "unit": [], "last": []})
    notes: list[str] = field(default_factory=list)

    def add(self, line: Line, name: str, words: list[Word]) -> None:
        parts: dict[str, list[str]] = {"name": [name], "scale": [], "unit": [], "last": []}
        for word in words:
            is_scale = (word.x0 + word.x1) / 2 < self.columns.unit
            parts["scale" if is_scale else "unit" if word.x0 < self.columns.last else "last"].append(word.text)
        for column, texts in parts.items():
            self.cells[column] += filter(None, [" ".join(texts)])
        if line.page == self.first.page:
            self.box[2:] = max(self.box[2], line.words[-1].x1), max(self.box[3], line.words[-1].y1)


def key_pages(document: "pymupdf.Document", skipped: range) -> list[int]:
    """Those that the outline gives, or else each page with a table's header and the next, where a row may end."""
    if outlined := _outlined_pages(document.get_toc(), document.page_count):
        return outlined
    searched = (page for page in range(1, document.page_count + 1) if page not in skipped)
    found = [page for page in searched if _ON_A_PAGE.search(plain(see(document[page - 1]).rough_text))]
    return sorted({*found, *(page + 1 for page in found if page < document.page_count)})


def read_key_rows(lines: list[Line]) -> list[KeyRow]:
    """Every row that has a key's id, in printed order."""
    rows: list[_Row] = []
    columns, section, row = None, None, None
    for line in lines:
        if header := KEY_HEADER.fullmatch(line.text):
            columns = _columns(line, header[1].lower() != "description")
        elif columns and (started := _start(line, columns, section)):
            rows.append(row := started)
        elif CONTINUED.fullmatch(line.text) or (row and not row.notes and _wrap(row, line)):
            continue
        elif HEADING.fullmatch(line.text) and line.left < (row.first.left + SLACK if row else line.seen.size[0]):
            row, section = None, line.text if line.text[0].isalpha() else None
        elif row and _ends_table(row, line):
            row = None
        elif row:
            row.notes.append(line.text)
    return [_finish(row) for row in rows]


def print_doubts(line: Line, texts: list[str]) -> Iterator[str]:
    """Misreadings that both of a key's printings could share."""
    if line.seen.is_ocr:
        yield f"Page {line.page} has invisible text in the table, as OCR leaves on a scan."
    for text in texts:
        if RAISED.search(text):
            yield f"Part of {text!r} on page {line.page} is raised."
        elif "\ufffd" in text or not text.isprintable():
            yield f"{text!r} on page {line.page} has a character that its font does not name."


def shown_box(line: Line, box: list[float]) -> list[float]:
    """From the page set upright to the page as it is shown."""
    return [round(edge, 1) for edge in moved(box, tuple(~line.seen.upright))]


def _outlined_pages(outline: Sequence[Sequence[Any]], page_count: int) -> list[int]:
    """Those of the reference and the defaults, if the outline has both."""
    pages: set[int] = set()
    parts = set()
    for at, (level, title, first, *_) in enumerate(outline):
        if part := _PART.search(plain(title)):
            last = next((entry[2] for entry in outline[at + 1 :] if entry[0] <= level), page_count)
            if not 1 <= first <= last <= page_count:
                return []
            parts.add(part[1].lower())
            pages.update(range(first, last + 1))
    return sorted(pages) if len(parts) == 2 else []


def _columns(line: Line, has_defaults: bool) -> _Columns:
    at = {word.text.lower(): word for word in line.words}
    last = at["default" if has_defaults else "description"]
    return _Columns(
        has_defaults,
        key_id=at["key"].x0,
        scale=at["type"].x1,
        unit=(at["scale"].x1 + at["unit"].x0) / 2,
        last=min(at["unit"].x1 + _OVERHANG, last.x0 - SLACK),
    )


def _start(line: Line, columns: _Columns, section: str | None) -> _Row | None:
    """The row, if the line has an id under its heading. A name or a type may touch the id."""
    for at, word in enumerate(line.words[:3]):
        if (match := _ID.fullmatch(word.text)) and columns.key_id < word.x1 and word.x0 < columns.scale:
            name, rest = " ".join(before.text for before in line.words[:at]) + match[1], line.words[at + 1 :]
            if not name.startswith("CFG") or not (match[3] or rest):
                return None
            box = [line.left, line.top, line.left, line.top]
            row = _Row(line, columns, section, int(match[2], 16), match[3] or rest.pop(0).text, box)
            row.add(line, name, rest)
            return row
    return None


def _wrap(row: _Row, line: Line) -> bool:
    """Add the line to the row if it only goes on with its cells. A note below the row runs across the columns."""
    first, *rest = line.words
    has_name = abs(first.x0 - row.first.left) < SLACK and bool(_NAME_PART.fullmatch(first.text))
    words = rest if has_name else line.words
    if line.page > row.first.page + 1 or any(word.x0 < row.columns.scale - SLACK for word in words):
        return False
    row.add(line, first.text if has_name else "", words)
    return True


def _ends_table(row: _Row, line: Line) -> bool:
    is_apart = line.page > row.first.page + 1 or line.height > row.first.height * 1.2
    return is_apart or bool(CAPTION.fullmatch(line.text) or CONSTANT_HEADER.fullmatch(line.text))


def _unit(lines: list[str]) -> str:
    """One word wraps anywhere. Several wrap at a space, or after a sign."""
    unit = ""
    for line in lines:
        unit += " " * (unit[-1:].isalnum() and (" " in unit + line or line[0] == "(")) + line
    return unit


def _finish(row: _Row) -> KeyRow:
    name, scale, unit = "".join(row.cells["name"]), "".join(row.cells["scale"]), _unit(row.cells["unit"])
    last, page = prose(row.cells["last"]), row.first.page
    doubts = list(print_doubts(row.first, [name, row.data_type, scale, unit.replace("²", "").replace("³", "")]))
    if not KEY_NAME.fullmatch(name):
        doubts.append(f"{name!r} on page {page} does not look like a key's name.")
    if not (scale and unit):
        doubts.append(f"The row of {name} on page {page} has an empty cell.")
    key = Key(name, row.key_id, row.data_type, unless_blank(scale), unless_blank(unit))
    found = KeyRow(key, row.columns.has_defaults, page, shown_box(row.first, row.box), doubts)
    if found.is_default:
        found.default, found.section = last, row.section
    else:
        key.description, found.comment = last, _POINTER.sub("", prose(row.notes) or "").strip() or None
    return found

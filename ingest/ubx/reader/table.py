"""Finds the message tables among a manual's lines, and reads the head of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.ingest.ubx.layout import Definition
from tieout.ingest.ubx.reader.bitfields import BITFIELD, add_bitfields
from tieout.ingest.ubx.reader.lines import SLACK, Line
from tieout.ingest.ubx.reader.manual import PrintedTable
from tieout.ingest.ubx.reader.payload import fill_payload
from tieout.ingest.ubx.reader.rows import has_bit_rows, prose, read_rows, starts_payload

NAME = r"(?:UBX-)?[A-Z][A-Z0-9]{1,4}-[A-Z0-9][A-Za-z0-9_-]*"
HEADED_NAME = re.compile(rf"(?:[\d.]+ )?({NAME}) \(0x([0-9A-Fa-f]{{2}}),? 0x([0-9A-Fa-f]{{2}})\)")
_FIRST_LINE = re.compile(rf"Message ({NAME})")
_SECTION = re.compile(r"(\d+(?:\.\d+)+)\.? \S")
_CLASS_HEADING = re.compile(r"\d+ (UBX-)?\w+ \(0x\w\w\)")
_STRUCTURE = re.compile(r"Header Class ?/? ?ID Length|Header ID Length", re.IGNORECASE)
_IDS = re.compile(r"0xB5 ?0x62 ?0x([0-9A-F]{2}) ?0x([0-9A-F]{2})", re.IGNORECASE)
_LABELS = ("Message", "Description", "Firmware", "Type", "Comment")


@dataclass(slots=True)
class _Passage:
    """A table's lines, with the headings above it."""

    lines: list[Line]
    section: str | None
    heading: re.Match[str] | None


def read_tables(lines: list[Line]) -> list[PrintedTable]:
    """Every UBX message table. The tables of other protocols look alike but have no UBX header."""
    tables = [_read(passage) for passage in _passages(lines)]
    return [table for table in tables if table and not table.definition.name.startswith("UBX-DEMO-")]


def full_name(name: str) -> str:
    """The oldest manuals leave out the prefix."""
    return "UBX-" + name.removeprefix("UBX-")


def _passages(lines: list[Line]) -> Iterator[_Passage]:
    passage: _Passage | None = None
    section, heading = None, None
    for line in lines:
        starts = _FIRST_LINE.fullmatch(line.text) and (not passage or line.left < passage.lines[0].words[1].x0 - SLACK)
        if passage and (starts or _is_heading(line, passage.lines[0])):
            yield passage
            passage = None
        if starts:
            passage = _Passage([line], section, heading)
            section = None
        elif passage:
            passage.lines.append(line)
        else:
            section = match[1] if (match := _SECTION.match(line.text)) else section
            heading = HEADED_NAME.fullmatch(line.text) or heading
    if passage:
        yield passage


def _is_heading(line: Line, first: Line) -> bool:
    """A numbered or large line at the margin. A row starts with a number too, but is no larger than the name."""
    if line.left > first.left + 10 or BITFIELD.fullmatch(line.text):
        return False
    if _SECTION.match(line.text) or _CLASS_HEADING.fullmatch(line.text) or HEADED_NAME.fullmatch(line.text):
        return True
    name = first.words[1]
    return line.height > (name.y1 - name.y0) * (1.15 if re.match(r"\d+ [A-Z]\w\w", line.text) else 1.45)


def _read(passage: _Passage) -> PrintedTable | None:
    lines = passage.lines
    name, margin = lines[0].words[1].text, lines[0].words[1].x0
    end = len(lines)
    structure = next((i for i in range(end) if _STRUCTURE.match(lines[i].between(margin))), end)
    payload = next(
        (i for i in range(structure, end) if lines[i].left < margin - SLACK and starts_payload(lines[i])), end
    )
    bitfields = next((i for i in range(payload, end) if _starts_bitfield(lines[i], margin)), end)
    definition = Definition(name=full_name(name), class_id=None, message_id=None)
    doubts: list[str] = []
    _read_head(definition, lines[:structure], margin)
    _read_structure(definition, lines[structure:payload], margin)
    if definition.class_id is None:
        if not name.startswith("UBX-"):
            return None
        doubts.append("The class and id could not be read.")
    elif _contradicts(passage.heading, definition):
        doubts.append("The heading and the table print different ids.")
    fill_payload(definition, read_rows(lines[payload:bitfields], doubts), doubts)
    add_bitfields(definition, lines[bitfields:])
    definition.pages = sorted({line.page for line in lines})
    if definition.pages[-1] - definition.pages[0] >= len(definition.pages):
        doubts.append("A page inside the table has no text.")
    return PrintedTable(
        definition, section=passage.section, doubts=doubts, has_bit_rows=has_bit_rows(lines[payload:bitfields])
    )


def _contradicts(heading: re.Match[str] | None, definition: Definition) -> bool:
    if heading is None or full_name(heading[1]) != definition.name:
        return False
    return (int(heading[2], 16), int(heading[3], 16)) != (definition.class_id, definition.message_id)


def _starts_bitfield(line: Line, margin: float) -> bool:
    return line.left < margin - SLACK and bool(BITFIELD.fullmatch(line.text))


def _read_head(definition: Definition, lines: list[Line], margin: float) -> None:
    """Newer manuals print the title under the name, where older ones have a `Description` row."""
    cells: dict[str, list[str]] = {label: [] for label in _LABELS}
    label = "Description"
    for line in lines[1:]:
        side = line.between(0, margin)
        if side in _LABELS[1:]:
            label = side
        if not side.endswith(("continued", "…")):
            cells[label].append(line.between(margin))
    definition.description = prose(cells["Description"])
    definition.direction = prose(cells["Type"])
    comment = prose(cells["Comment"])
    definition.comment = None if comment == "-" else comment


def _read_structure(definition: Definition, lines: list[Line], margin: float) -> None:
    """The ids and the length. A long length wraps above and below the line of the ids."""
    if not lines:
        return
    starts = {word.text.lower(): word.x0 for word in lines[0].words}
    left, right = starts.get("length", margin), starts.get("payload", float("inf"))
    parts = []
    for line in lines[1:]:
        if ids := _IDS.match(text := line.between(margin, right)):
            definition.class_id, definition.message_id = int(ids[1], 16), int(ids[2], 16)
            parts.append(re.sub(r"see( below)?$", "", text[ids.end() :]).strip())
        else:
            parts.append(line.between(left, right))
    definition.length_text = " ".join(filter(None, parts)) or None

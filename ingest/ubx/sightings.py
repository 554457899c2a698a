"""Looks for each part of an LLM's answer in the text of its pages. SQL judges what was found."""

import re
from collections.abc import Iterator, Sequence

from tieout.ingest.ubx.layout import Definition, Field
from tieout.ingest.ubx.passages import Passage, words
from tieout.ingest.ubx.reading import Sighting

_NUMBER = re.compile(r"\b(?:0x[0-9a-f]+|[0-9]+)\b")
_IDENTIFYING = re.compile(r"(msg|message)?_?ver(sion)?|type|cmd|portid")
_WRAPPED_LINES = 5

Line = list[str]


def sight(definition: Definition, passages: Sequence[Passage]) -> tuple[list[Sighting], int]:
    """The sightings in the passage of that name that has the most of them, and that passage's number of rows."""
    own = [passage for passage in passages if _is_namesake(passage.name, definition.name)]
    return min(
        ((list(_sightings(definition, passage)), passage.row_count) for passage in own),
        key=lambda found: (sum(not sighting.is_in_text for sighting in found[0]), found[1]),
        default=([Sighting(f"a table for {definition.name}", False)], 0),
    )


def _is_namesake(*names: str) -> bool:
    shorter, longer = sorted((re.split(r"[-_ ]", name.upper().removeprefix("UBX-")) for name in names), key=len)
    return longer[: len(shorter)] == shorter


def _sightings(definition: Definition, passage: Passage) -> Iterator[Sighting]:
    texts = [line.lower() for line in passage.lines]
    lines = [_cell(text) for text in texts]
    ids = [f"0x{number or 0:02x}" for number in (definition.class_id, definition.message_id)]
    framed = [at for at, text in enumerate(texts) if re.search(rf"{ids[0]}\b\D*{ids[1]}\b", text)]
    yield Sighting(f"the class and id {' '.join(ids)}", bool(framed))

    near = [line for at, line in enumerate(lines) if at in framed or at - 1 in framed or "length" in line[:1]]
    length = re.findall(r"[0-9]+", definition.length_text or "")
    printed = re.findall(r"\b[0-9]+\b", " ".join(word for line in near for word in line))
    yield Sighting(f"the length {definition.length_text}", bool(definition.length_text) and {*length} <= {*printed})

    everything = [word for line in lines for word in line]
    start = base = 0
    for group, fields in [(None, definition.fields), *((group, group.fields) for group in definition.groups)]:
        if group and group.count_field:
            counter = re.split(r"\W", group.count_field.lower())[-1]
            yield Sighting(f"a group counted by {counter}", everything.count(counter) > 1)
        base = group.base_offset if group and group.base_offset is not None else base
        for row in fields:
            at = next((at for at in range(start, len(lines)) if _is_row(row, base, lines[at:])), None)
            yield Sighting(f"{row.name} ({_type(row)}) at byte {row.byte_offset}", at is not None)
            if at is not None:
                start = at + 1
                yield from _details(row, lines[at : start + _WRAPPED_LINES])
            yield from (Sighting(f"the bit range {bit.name}", _has_anywhere(lines, bit.name)) for bit in row.bits)


def _is_row(row: Field, base: int, lines: list[Line]) -> bool:
    offsets = () if row.byte_offset is None else (row.byte_offset, base + row.byte_offset)
    return any(str(offset) in lines[0] for offset in offsets) and _has(lines, _type(row)) and _has(lines, row.name)


def _details(row: Field, lines: list[Line]) -> Iterator[Sighting]:
    for what, value in (("unit", row.unit), ("scale", row.scale)):
        if value:
            yield Sighting(f"the {what} {value} of {row.name}", _has(lines, value))
    if _IDENTIFYING.fullmatch(row.name.lower()):
        printed = _NUMBER.findall(" ".join(word for line in lines for word in line))
        for number in _NUMBER.findall((row.description or "").lower())[:1]:
            yield Sighting(f"the value {number} of {row.name}", number in printed[1:])


def _type(row: Field) -> str:
    return f"{row.data_type}" + ("" if row.count == 1 else f"[{row.count or row.count_text}]")


def _cell(text: str) -> Line:
    return words(text.lower().replace("^", "").replace("[1]", ""))


def _has_anywhere(lines: list[Line], value: str) -> bool:
    return any(_has(lines[at:], value) for at in range(len(lines)))


def _has(lines: list[Line], value: str) -> bool:
    """Whether the first line has the value, which may wrap onto the lines below."""
    rests = {"".join(_cell(value))} - {""}
    for number, line in enumerate(lines[:_WRAPPED_LINES]):
        runs = {"".join(line[at : at + size]) for at in range(len(line)) for size in (1, 2, 3)}
        shorter = {rest.removeprefix(run) for rest in rests for run in runs if rest.startswith(run)}
        rests = shorter | rests if number else shorter
        if "" in rests:
            return True
    return False

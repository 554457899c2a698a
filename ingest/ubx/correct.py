"""A person's change to one field of a message. SQL checks the result like any other reading."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Corrected, Correction, CorrectionKind
from tieout.engine.records import from_row
from tieout.engine.store.warehouse import rows
from tieout.engine.work.repair_context import RepairContext
from tieout.ingest.ubx.keys.correct import KEY_KIND, correct_key
from tieout.ingest.ubx.layout import Bit, Definition, Field
from tieout.ingest.ubx.reader.notation import parse_bit_range, parse_scale, parse_type, type_size
from tieout.ingest.ubx.reading import CorrectedCell, MessageReading

_EXAMPLES = {
    "type": "U4",
    "name": "",
    "offset": "8",
    "count": "1",
    "unit": "mm",
    "scale": "1e-7",
    "bits": "valid 0, mode 1..3",
}
_FIELD_KINDS = tuple(
    CorrectionKind(f"Change the field's {column}", {"value": example}, ("row",), {"column": column})
    for column, example in _EXAMPLES.items()
)
KINDS = (*_FIELD_KINDS, KEY_KIND)

# A correction builds on the one before, even if that is not in use, unless the page has settled the message.
_LATEST = """
    select definition
    from qc_ubx.graded_readings
    inner join (select reading_id, definition_id from ubx.readings) using (reading_id)
    inner join ubx.stated_definitions using (definition_id)
    where subject = ? and (is_in_use or is_corrected) and layout_id is not null
    order by is_in_use and grade = 'verified' desc, arrival desc
    limit 1
"""


def correct(work: RepairContext, subject: str, correction: Correction) -> Corrected:
    """The subject's definition with the change."""
    if corrected := correct_key(work, subject, correction):
        return corrected
    latest = next(iter(rows(work.connection, _LATEST, [subject])), None)
    if not latest:
        raise TieoutError(f"{subject} has no layout to correct. Change its input file instead.")
    reading = from_row(MessageReading, work.unpublished or latest["definition"])
    reading.saw_consensus = reading.sightings = reading.printed_row_count = None
    block, field = _choose(reading, (correction.row or "").strip())
    column = (correction.column or "").strip().lower()
    if column not in _SETTERS:
        raise TieoutError(f"Give --column as one of: {', '.join(_SETTERS)}.")
    _SETTERS[column](field, (correction.value or "").strip())
    reading.corrected_cells = [*(reading.corrected_cells or ()), CorrectedCell(block, field.name, column)]
    members = reading.groups[block - 1].fields if block else reading.fields
    number = next(number for number, other in enumerate(members, 1) if other is field)
    return Corrected(reading, [f"block {block}, field {number}, {column}"], renumbers=column == "name")


def _choose(definition: Definition, wanted: str) -> tuple[int, Field]:
    """The field, after the number of its block. A name that is used again is told apart as `name~2`."""
    seen: Counter[str] = Counter()
    fields = {}
    for block, members in enumerate([definition.fields, *(group.fields for group in definition.groups)]):
        for field in members:
            seen[field.name] += 1
            fields[field.name + (f"~{seen[field.name]}" if seen[field.name] > 1 else "")] = block, field
    found = [wanted] if wanted in fields else [name for name in fields if name.lower() == wanted.lower()]
    if len(found) != 1:
        raise TieoutError(f"'{wanted}' names no single field. Give --row as one of: {', '.join(fields) or '(none)'}.")
    return fields[found[0]]


def _set_name(field: Field, value: str) -> None:
    if not value:
        raise TieoutError("A field needs a name.")
    field.name, field.reserved = value, value.lower().startswith("reserved")


def _set_type(field: Field, value: str) -> None:
    """The type is the whole of what a manual prints, so `U4` also ends an array."""
    parsed = parse_type(value)
    if not parsed or not type_size(parsed[0].upper()):
        raise TieoutError(f"'{value}' is not a type. Give it as a manual prints it, such as U4, I2, X1, R8 or CH[30].")
    field.data_type, field.count, field.count_text = parsed[0].upper(), parsed[1], parsed[2]


def _set_offset(field: Field, value: str) -> None:
    if not _is_whole(value):
        raise TieoutError(f"'{value}' is not an offset. Give the number of bytes from the start of the field's block.")
    field.byte_offset = int(value)


def _set_count(field: Field, value: str) -> None:
    if not (_is_whole(value) or value.isidentifier()):
        raise TieoutError(f"'{value}' is not a count. Give a whole number, N, or the name of the field that holds it.")
    field.count, field.count_text = (int(value), None) if _is_whole(value) else (None, value)


def _set_unit(field: Field, value: str) -> None:
    field.unit = None if value in ("", "-") else value


def _set_scale(field: Field, value: str) -> None:
    field.scale = None if value in ("", "-") else value
    field.multiplier = parse_scale(value) if field.scale else None
    if field.scale and field.multiplier is None:
        raise TieoutError(f"'{value}' is not a scale. Give one such as 0.01, 1e-7 or 2^-31, or - for none.")


def _set_bits(field: Field, value: str) -> None:
    """The value is all of the field's ranges. One that the field had keeps its type, scale, unit and description."""
    earlier = {bit.name.lower(): bit for bit in field.bits}
    field.bits = []
    for item in [] if value in ("", "-") else value.split(","):
        name, _, span = item.strip().partition(" ")
        if not (ends := parse_bit_range(f"bits {span}")):
            raise TieoutError(f"'{item.strip()}' is not a bit range. Give them all, as in 'valid 0, mode 1..3', or -.")
        bit = earlier.get(name.lower(), Bit(name, None, None))
        field.bits.append(replace(bit, name=name, bit_start=ends[0], bit_end=ends[1], width=None))


def _is_whole(value: str) -> bool:
    return value.isdecimal() and len(value) < 6


_SETTERS: dict[str, Callable[[Field, str], None]] = {
    "name": _set_name,
    "type": _set_type,
    "offset": _set_offset,
    "count": _set_count,
    "unit": _set_unit,
    "scale": _set_scale,
    "bits": _set_bits,
}

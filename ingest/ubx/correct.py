"""A person's change to one field of a message. SQL checks the result like any other reading."""

from collections import Counter
from collections.abc import Callable

from tieout.engine.domain import Correction, Work
from tieout.engine.errors import TieoutError
from tieout.engine.records import from_row
from tieout.engine.warehouse import rows
from tieout.ingest.ubx.layout import Definition, Field
from tieout.ingest.ubx.reader.notation import parse_scale, parse_type, type_size

# A correction builds on the one before, even if that is not in use, unless the page has settled the message.
_LATEST = """
    select definition
    from ubx.graded_readings
    inner join (select reading_id, definition_id from ubx.readings) using (reading_id)
    inner join ubx.stated_definitions using (definition_id)
    where subject = ? and (is_in_use or is_corrected) and layout_id is not null
    order by is_in_use and grade = 'verified' desc, arrival desc
    limit 1
"""


def correct(work: Work, subject: str, correction: Correction) -> Definition:
    """The subject's definition with the change."""
    if correction.unit is not None:
        raise TieoutError("A message has no unit of its own. Use --row FIELD --column unit --value UNIT.")
    latest = next(iter(rows(work.connection, _LATEST, [subject])), None)
    if not latest:
        raise TieoutError(f"{subject} has no layout to correct. Change its input file instead.")
    definition = from_row(Definition, latest["definition"])
    field = _choose(definition, (correction.row or "").strip())
    setter = _SETTERS.get((correction.column or "").strip().lower())
    if not setter:
        raise TieoutError(f"Give --column as one of: {', '.join(_SETTERS)}.")
    setter(field, (correction.value or "").strip())
    return definition


def _choose(definition: Definition, wanted: str) -> Field:
    """A name that is used again is told apart as `name~2`."""
    seen: Counter[str] = Counter()
    fields = {}
    for field in [*definition.fields, *(field for group in definition.groups for field in group.fields)]:
        seen[field.name] += 1
        fields[field.name + (f"~{seen[field.name]}" if seen[field.name] > 1 else "")] = field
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


def _is_whole(value: str) -> bool:
    return value.isdecimal() and len(value) < 6


_SETTERS: dict[str, Callable[[Field, str], None]] = {
    "name": _set_name,
    "type": _set_type,
    "offset": _set_offset,
    "count": _set_count,
    "unit": _set_unit,
    "scale": _set_scale,
}

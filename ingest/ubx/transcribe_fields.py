"""An LLM's JSON for payload rows and their bit ranges, as `Field` and `Bit`."""

import re
from math import isfinite
from typing import Any

from tieout.ingest.ubx.enumerations import listed_constants
from tieout.ingest.ubx.layout import Bit, Field
from tieout.ingest.ubx.loose import LARGEST, Loose, flag, integer, named_items, number, stated, text
from tieout.ingest.ubx.reader.notation import parse_bit_type

_TIDY_FIELD = frozenset({"name", "byte_offset", "data_type", "unit", "scale", "description", "reserved", "bitfield"})
_TIDY_BIT = frozenset({"name", "bit_start", "bit_end", "data_type", "description", "reserved"})
_TIDY_TYPES = frozenset({*(kind + size for kind in "UIX" for size in "1248"), "R4", "R8", "CH"})

_ARRAY = re.compile(r"(\w+)\s*(?:\[(.*)\]|\((.*)\)|[*×]\s*(\w+))")
_REPETITION = re.compile(r"([0-9]+)\s*\+\s*(?:[ni]\s*[*·×]\s*[0-9]+|[0-9]+\s*[*·×]?\s*[ni]|[ni])", re.IGNORECASE)
_POWER = re.compile(r"(2|10)\s*(?:\^|\*\*)\s*[({]?([+-]?[0-9]{1,2})[)}]?")
_FRACTION = re.compile(r"([0-9]{1,9})\s*/\s*([1-9][0-9]{0,8})")


def transcribe_fields(rows: Any, problems: list[str], *, in_group: bool = False) -> list[Field]:
    """The fields of one block, in the order given. What cannot be transcribed is added to `problems`."""
    fields = [
        _tidy_field(row, problems) or _untidy_field(row, position, in_group, problems)
        for position, row in enumerate(named_items(rows, "fields", problems), 1)
    ]
    for field in fields:
        field.constants = listed_constants(field.description)
        for bit in field.bits:
            bit.constants = listed_constants(bit.description)
    return fields


def _tidy_field(row: dict[str, Any], problems: list[str]) -> Field | None:
    """What `_untidy_field` would give, several times faster, or None unless the row is in the usual form."""
    if not _TIDY_FIELD.issuperset(row):
        return None
    try:
        name, offset, data_type, count = row["name"].strip(), row["byte_offset"], row["data_type"], 1
        if type(data_type) is dict:
            data_type, count = data_type["array_of"], data_type["count"]
            if type(count) is not int or not 0 <= count <= LARGEST:
                return None
        reserved = row.get("reserved", False)
        if not (name and type(offset) is int and 0 <= offset <= LARGEST and data_type in _TIDY_TYPES):
            return None
        scale = multiplier = None
        if "scale" in row:
            scale, multiplier = stated(row["scale"]["raw"].strip()), row["scale"]["multiplier"]
            if type(multiplier) is int:
                multiplier = number(multiplier)
            if type(multiplier) is not float or not isfinite(multiplier) or scale is None:
                scale, multiplier = transcribe_scale(row["scale"])
        unit = stated(row["unit"].strip()) if "unit" in row else None
        description = row.get("description", "").strip() or None
    except (KeyError, TypeError, AttributeError):
        return None
    bits = transcribe_bits(row["bitfield"], name, problems) if "bitfield" in row else []
    reserved = reserved if type(reserved) is bool else flag(reserved)
    return Field(name, offset, data_type, count, None, unit, scale, multiplier, description, reserved, bits)


def _untidy_field(row: dict[str, Any], position: int, in_group: bool, problems: list[str]) -> Field:
    keys = Loose(row)
    name = text(keys.get("name", "field_name", "field"))
    if name is None:
        problems.append(f"Field number {position} has no name.")
    label = name or f"number {position}"
    data_type, count, count_text = _type(keys)
    if data_type is None:
        problems.append(f"Field {label} has no type.")
    scale, multiplier = transcribe_scale(keys.get("scale", "scaling", "scale_factor", "multiplier"))
    return Field(
        name=name or "",
        byte_offset=_offset(keys.get("byte_offset", "offset", "offset_bytes"), label, in_group, problems),
        data_type=data_type,
        count=count,
        count_text=count_text,
        unit=stated(keys.get("unit", "units")),
        scale=scale,
        multiplier=multiplier,
        description=text(keys.get("description", "desc", "comment")),
        reserved=flag(keys.get("reserved", "is_reserved")),
        bits=transcribe_bits(keys.get("bitfield", "bits", "bitfields"), label, problems),
    )


def _offset(value: Any, label: str, in_group: bool, problems: list[str]) -> int | None:
    """In a group, `8 + 12*N` is the offset 8 in the first repetition. Any other formula gives none."""
    if (offset := integer(value)) is not None or (written := stated(value)) is None:
        return offset
    match = _REPETITION.fullmatch(written) if in_group else None
    if (offset := integer(match and match[1])) is None:
        problems.append(f"The offset of field {label} is given as {written}, which is not a number.")
    return offset


def _type(keys: Loose) -> tuple[str | None, int | None, str | None]:
    """The element type, the array's length, and what a varying length is given as."""
    value = keys.get("data_type", "type", "format", "number_format", "array_of")
    count = keys.get("count", "array_length", "array_size", "array_count", "count_field")
    if isinstance(value, dict):
        array = Loose(value)
        inner = array.get("count", "array_length", "length", "size", "count_field")
        count = inner if inner is not None else count
        if count is None and array.get("array_of"):
            count = "N"
        value = array.get("array_of", "element_type", "base_type", "type", "data_type") or value
    written = stated(value)
    if written and (match := _ARRAY.fullmatch(written)):
        written, count = match[1], stated(match[2] or match[3] or match[4]) or "N"
    data_type = written.upper() if written else None
    if stated(count) is None:
        return data_type, 1, None
    length = integer(count)
    return (data_type, length, None) if length is not None and length >= 0 else (data_type, None, text(count))


def transcribe_scale(value: Any) -> tuple[str | None, float | None]:
    """The scale as written, and as a number."""
    given = None
    if isinstance(value, dict):
        keys = Loose(value)
        given = keys.get("multiplier", "value", "factor")
        value = stated(keys.get("raw", "text")) or given
    written, multiplier = stated(value), number(given)
    if multiplier is None and written:
        plain = written.replace("−", "-")
        if match := _POWER.fullmatch(plain):
            multiplier = float(match[1]) ** int(match[2])
        elif match := _FRACTION.fullmatch(plain):
            multiplier = int(match[1]) / int(match[2])
        else:
            multiplier = number(plain)
    return written, multiplier


def transcribe_bits(value: Any, label: str, problems: list[str]) -> list[Bit]:
    """The bit ranges of the field or key that `label` names."""
    if isinstance(value, dict):
        value = value["bits"] if "bits" in value else Loose(value).get("bits", "fields") or value
    return [_tidy_bit(row) or _untidy_bit(row) for row in named_items(value, f"bits of field {label}", problems)]


def _tidy_bit(row: dict[str, Any]) -> Bit | None:
    try:
        start, end = row["bit_start"], row["bit_end"]
        if _TIDY_BIT.issuperset(row) and type(start) is type(end) is int and 0 <= start <= end < 64:
            data_type, description = row.get("data_type", "").strip(), row.get("description", "").strip()
            if ":" not in data_type:
                return Bit(row["name"].strip(), start, end, data_type or None, None, None, description or None)
    except (KeyError, AttributeError):
        pass
    return None


def _untidy_bit(row: dict[str, Any]) -> Bit:
    keys = Loose(row)
    start = integer(keys.get("bit_start", "start_bit", "start", "bit_offset", "offset", "lsb"))
    end = integer(keys.get("bit_end", "end_bit", "end", "msb"))
    if start is None:
        span = text(keys.get("bit", "bits", "range", "bit_range", "position")) or ""
        if ends := re.findall(r"[0-9]+", span):
            start, end = integer(ends[0]), integer(ends[-1])
    data_type, typed_width = parse_bit_type(text(keys.get("data_type", "type")) or "")
    width = integer(keys.get("bit_width", "width", "bit_length", "length", "size"))
    if start is not None and end is None:
        end, width = integer(start + (width or 1) - 1), None
    if start is not None and end is not None and start > end:
        start, end = end, start
    return Bit(
        name=text(keys.get("name", "bit_name")) or "",
        bit_start=start,
        bit_end=end,
        data_type=data_type,
        width=typed_width or width,
        unit=stated(keys.get("unit", "units")),
        scale=transcribe_scale(keys.get("scale", "scaling"))[0],
        description=text(keys.get("description", "desc", "comment")),
    )

"""Turns a table's rows into fields and groups, and evaluates its printed offsets and length with probe numbers."""

import re
from dataclasses import dataclass, field
from itertools import count

from tieout.ingest.pages.words import moved
from tieout.ingest.ubx.enumerations import listed_constants
from tieout.ingest.ubx.layout import Bit, Definition, Field, Group
from tieout.ingest.ubx.reader import notation
from tieout.ingest.ubx.reader.notation import ANY, OPTIONAL, Formula
from tieout.ingest.ubx.reader.rows import Mark, Row, prose

_NAME = re.compile(r"[A-Za-z0-9_][\w.\-/\[\]]*")
_RESERVED = re.compile(r"reserved\w*|res\d*", re.IGNORECASE)
_ROOM_LETTERS = 3


@dataclass(slots=True)
class _Block:
    """The fixed part (no mark) or a group, with its fields' printed offsets."""

    mark: Mark | None = None
    fields: list[Field] = field(default_factory=list)
    offsets: list[Formula | None] = field(default_factory=list)


def fill_payload(definition: Definition, items: list[Row | Mark], doubts: list[str]) -> None:
    """Give the definition its fields, groups, lengths and probe numbers."""
    fixed, *blocks = _blocks(items, doubts)
    lengths = notation.parse_length(definition.length_text or "") or []
    definition.fields = fixed.fields
    definition.groups = [_group(block, blocks, lengths, doubts) for block in blocks]
    counts = _probe_counts(definition.groups)
    _place(fixed, 0, {name: value for name, value in counts.items() if name != ANY}, doubts)
    for block, group in zip(blocks, definition.groups, strict=True):
        first = block.offsets[0] if block.offsets else None
        indexed = any(offset and ANY in offset.factors for offset in block.offsets)
        group.probe_index = max(0, (group.probe_count or 1) - 1) if indexed else 0
        _place(block, first.constant if first else None, counts | {ANY: group.probe_index}, doubts)
    if lengths:
        if len(lengths) == 1 and not lengths[0].factors:
            definition.length_bytes = lengths[0].constant
        else:
            definition.base_length_bytes = lengths[0].constant
        definition.probe_length = lengths[-1].evaluate(counts)
    optional = sum(group.repeat == "optional" for group in definition.groups)
    if definition.probe_length is None or len(lengths) > optional + 1:
        doubts.append(f"The length {definition.length_text or ''!r} could not be evaluated from the table's groups.")


def _blocks(items: list[Row | Mark], doubts: list[str]) -> list[_Block]:
    blocks = [_Block()]
    block = blocks[0]
    for item in items:
        if isinstance(item, Mark):
            if item.starts == (block.mark is not None):
                doubts.append("A group starts inside another." if item.starts else "A group ends that never started.")
            block = _Block(item) if item.starts else blocks[0]
            if item.starts:
                blocks.append(block)
        elif item.text("offset").startswith("bit") and block.fields:
            block.fields[-1].bits.append(_bit(item, doubts))
        else:
            block.fields.append(_field(item, doubts))
            block.offsets.append(notation.parse_formula(_offset_text(item)))
            if block.mark is None and len(blocks) > 1:
                doubts.append(f"The fixed field {block.fields[-1].name} follows a group.")
    if block.mark is not None:
        doubts.append("A group has no end.")
    return blocks


def _offset_text(row: Row) -> str:
    """A name may wrap anywhere, but two numbers on two lines are not one number."""
    return re.sub(r"(?<!\d)\n|\n(?!\d)", "", row.text("offset", "\n"))


def _field(row: Row, doubts: list[str]) -> Field:
    name, scale = row.text("name"), unless_blank(row.text("scale"))
    data_type, length, length_text = notation.parse_type(row.text("type")) or (None, None, None)
    if not _NAME.fullmatch(name):
        doubts.append(f"{name!r} on page {row.page} does not look like a field's name.")
    if data_type is None:
        doubts.append(f"The type {row.text('type')!r} of {name} could not be read.")
    return Field(
        name=name,
        byte_offset=None,
        data_type=data_type,
        count=length,
        count_text=length_text,
        unit=_unit(row),
        scale=scale,
        multiplier=notation.parse_scale(scale or ""),
        description=prose(row.cells.get("description", [])),
        reserved=bool(_RESERVED.fullmatch(name)),
        page=row.page,
        box=[round(edge, 1) for edge in moved(row.box, row.matrix)],
        constants=listed_constants(row.text("description", "\n")),
    )


def _bit(row: Row, doubts: list[str]) -> Bit:
    start, end = notation.parse_bit_range(row.text("offset")) or (None, None)
    if not _NAME.fullmatch(row.text("name")):
        doubts.append(f"{row.text('name')!r} on page {row.page} does not look like a bit's name.")
    if start is None:
        doubts.append(f"The bit range {row.text('offset')!r} of {row.text('name')} could not be read.")
    data_type, width = notation.parse_bit_type(row.text("type"))
    return Bit(
        name=row.text("name"),
        bit_start=start,
        bit_end=end,
        data_type=data_type,
        width=width,
        unit=_unit(row),
        scale=unless_blank(row.text("scale")),
        description=prose(row.cells.get("description", [])),
        constants=listed_constants(row.text("description", "\n")),
    )


def unless_blank(text: str) -> str | None:
    """None for a cell that is empty or has only a dash."""
    return None if text in ("", "-", "–") else text


def _unit(row: Row) -> str | None:
    """A long word wraps anywhere. Where a line ended early between two letters, it ended at a space."""
    unit = ""
    for line, room in zip(row.cells.get("unit", ()), [0.0, *row.unit_room], strict=False):
        unit += " " * (room > _ROOM_LETTERS and unit[-1].isalpha() and line[0].isalpha()) + line
    return unless_blank(unit)


def _group(block: _Block, blocks: list[_Block], lengths: list[Formula], doubts: list[str]) -> Group:
    group = Group(repeat=None, size_bytes=None, base_offset=None, fields=block.fields)
    times = (block.mark.times or "").strip() if block.mark else ""
    if block.mark and block.mark.optional:
        group.repeat = "optional"
    elif re.fullmatch(r"[0-9]{1,9}", times):
        group.repeat, group.constant_count = "constant", int(times)
    elif re.fullmatch(r"[nN]?|\d+(\.\.\.?|…)\w+", times):
        group.repeat = "fill"
    elif re.fullmatch(r"[A-Za-z_]\w*", times):
        group.repeat, group.count_field = "count_field", times
    else:
        doubts.append(f"The count {times!r} of a group could not be read.")
    if not block.fields:
        doubts.append("A group has no fields.")
    elif first := block.offsets[0]:
        terms = [f"{symbol}*{factor}" for symbol, factor in first.factors.items() if symbol != ANY]
        group.base_offset = None if terms else first.constant
        group.base_offset_text = " + ".join([str(first.constant), *terms]) if terms else None
    alone = sum(bool(other.mark and other.mark.optional) for other in blocks) == 1
    group.size_bytes = _printed_size(group, block, lengths, alone) or _summed_size(block.fields)
    return group


def _printed_size(group: Group, block: _Block, lengths: list[Formula], alone: bool) -> int | None:
    """The stride of the group's offsets, or else its share of the length. `alone`: there is one optional group."""
    if group.repeat == "optional":
        if not (lengths and alone):
            return None
        return lengths[-1].factors.get(OPTIONAL) or lengths[-1].constant - lengths[0].constant
    if block.offsets and block.offsets[0] and ANY in block.offsets[0].factors:
        return block.offsets[0].factors[ANY]
    return lengths[-1].factors.get(group.count_field or ANY) if lengths and group.repeat != "constant" else None


def _summed_size(fields: list[Field]) -> int | None:
    sizes = [(notation.type_size(item.data_type) or 0) * (item.count or 0) for item in fields]
    return sum(sizes) if sizes and all(sizes) else None


def _probe_counts(groups: list[Group]) -> dict[str, int]:
    """Give each group its probe count. Returns the value of each symbol that a length or an offset may use."""
    primes = (n for n in count(101) if all(n % divisor for divisor in range(2, n)))
    counts = {OPTIONAL: 1}
    for group in groups:
        if group.repeat in ("count_field", "fill"):
            group.probe_count = counts.setdefault(group.count_field or ANY, next(primes))
        else:
            group.probe_count = 1 if group.repeat == "optional" else group.constant_count
    if len(groups) == 1 and groups[0].probe_count is not None:
        counts.setdefault(ANY, groups[0].probe_count)
    return counts


def _place(block: _Block, base: int | None, values: dict[str, int], doubts: list[str]) -> None:
    for item, offset in zip(block.fields, block.offsets, strict=True):
        item.probe_offset = offset.evaluate(values) if offset else None
        if offset is None or item.probe_offset is None:
            doubts.append(f"The offset of {item.name} on page {item.page} could not be read.")
        elif base is not None and (block.mark or not offset.factors):
            item.byte_offset = offset.constant - base

"""Made-up messages and manuals, and the JSON that a faultless model would extract from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Bits:
    """A named range of bits, from `low` to `high`."""

    name: str
    low: int
    high: int
    description: str = "A flag"


@dataclass(frozen=True)
class Row:
    """A field. Its offset follows from the rows before it."""

    name: str
    type: str = "U1"
    """As printed: `I4`, `U1[3]`."""
    description: str = "A value"
    unit: str | None = None
    scale: str | None = None
    bits: Sequence[Bits] = ()
    printed_offset: str | None = None
    """A misprint, in place of the right offset."""

    @property
    def count(self) -> int:
        return int(self.type[3:-1] or 1)

    @property
    def size(self) -> int:
        return self.count * (1 if self.type.startswith("CH") else int(self.type[1]))


@dataclass(frozen=True)
class Block:
    """A group of fields after the fixed part."""

    times: str | int
    """The name of the field that counts it, a constant, `"N"` to fill the payload, or `"optional"`."""
    rows: Sequence[Row]

    @property
    def size(self) -> int:
        return sum(row.size for row in self.rows)


@dataclass(frozen=True)
class Message:
    """One table. Neighbours with the same name share a section, as variants do."""

    name: str
    class_id: int
    message_id: int
    title: str
    rows: Sequence[Row] = ()
    blocks: Sequence[Block] = ()
    direction: str = "Output"
    comment: str = "This message is made up."
    printed_length: str | None = None
    """A misprint, in place of the right length."""

    def starts(self) -> list[tuple[int, list[Block]]]:
        """Where each block starts, then where the payload ends: a constant, and the varying blocks to add to it."""
        starts: list[tuple[int, list[Block]]] = [(sum(row.size for row in self.rows), [])]
        for block in self.blocks:
            constant, varying = starts[-1]
            if isinstance(block.times, int):
                starts.append((constant + block.times * block.size, varying))
            else:
                starts.append((constant, [*varying, block]))
        return starts


@dataclass(frozen=True)
class Manual:
    """The interface description of one firmware."""

    firmware: str
    """Such as `SPG 1.10`."""
    messages: Sequence[Message]
    protocol_version: str = "90.10"
    published: date = date(2024, 1, 15)
    old_style: bool = False
    """The tables of manuals until 2019, in place of those from 2020."""
    family: str = "Kestrel K1"
    bookmarks: bool = True

    @property
    def file_name(self) -> str:
        return f"{self.family} {self.firmware}_InterfaceDescription.pdf".replace(" ", "-")


def with_offsets(rows: Sequence[Row], start: int = 0) -> Iterator[tuple[int, Row]]:
    """Each row after its offset."""
    for row in rows:
        yield start, row
        start += row.size


def extraction(message: Message, name: str | None = None) -> Json:
    """The message's faithful extraction, under another name if one is given."""
    *starts, end = message.starts()
    length = {"variable": {"base": end[0], "formula": _formula(*end)}} if end[1] else {"fixed": end[0]}
    payload: Json = {"length": length, "fields": _fields(message.rows)}
    if message.blocks:
        payload["repeated_groups"] = [_group(*pair) for pair in zip(message.blocks, starts, strict=True)]
    return {
        "name": name or message.name,
        "class_id": f"0x{message.class_id:02x}",
        "message_id": f"0x{message.message_id:02x}",
        "message_type": message.direction.lower().replace("/", "_").replace(" ", "_"),
        "description": message.title,
        "payload": payload,
    }


def per_manual(manual_file: str, answers: Sequence[Json], model: str = "made-up-model-a") -> Json:
    """An extraction file that holds a whole manual."""
    return {"source_document": {"filename": manual_file}, "extraction_metadata": {"model": model}, "messages": answers}


def per_message(manual_file: str, answer: Json, model: str = "made-up-model-b") -> Json:
    """An extraction file that holds one message."""
    return {"manual": manual_file, "message_name": answer["name"], "model": model, "extracted_structure": answer}


def _formula(constant: int, varying: Sequence[Block]) -> str:
    terms = (f"{'[0,1]' if block.times == 'optional' else block.times}*{block.size}" for block in varying)
    return " + ".join([str(constant), *terms])


def _group(block: Block, start: tuple[int, list[Block]]) -> Json:
    repetition: Json
    if isinstance(block.times, int):
        repetition = {"repetition_type": "constant", "constant_count": block.times}
    elif block.times in ("N", "optional"):
        repetition = {"repetition_type": "fill_remaining" if block.times == "N" else "optional"}
    else:
        repetition = {"repetition_type": "count_field", "count_field": block.times}
    return {
        "name": f"{block.rows[0].name}Group",
        **repetition,
        "group_size_bytes": block.size,
        "base_offset": _formula(*start) if start[1] else start[0],
        "fields": _fields(block.rows),
    }


def _fields(rows: Sequence[Row]) -> list[Json]:
    fields = []
    for offset, row in with_offsets(rows):
        bits = [{"name": b.name, "bit_start": b.low, "bit_end": b.high, "description": b.description} for b in row.bits]
        field = {
            "name": row.name,
            "byte_offset": offset,
            "data_type": {"array_of": row.type[:2], "count": row.count} if "[" in row.type else row.type,
            "description": row.description,
            "unit": row.unit,
            "scale": row.scale and {"raw": row.scale, "multiplier": _multiplier(row.scale)},
            "reserved": row.name.startswith("reserved") or None,
            "bitfield": {"bits": bits} if bits else None,
        }
        fields.append({key: value for key, value in field.items() if value is not None})
    return fields


def _multiplier(scale: str) -> float:
    base, _, exponent = scale.partition("^")
    return float(base) ** int(exponent or 1)

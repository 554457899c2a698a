"""Which trace header bytes hold the line numbers and the coordinates: where the file says, or else the standard's."""

import re
import struct
from dataclasses import dataclass, field
from itertools import product

from tieout.ingest.seismic.header.cards import Card, read_cards, split_cards
from tieout.ingest.seismic.header.positions import Position, is_about, may_be_positions, read_positions
from tieout.ingest.seismic.header.stanzas import read_stanzas
from tieout.ingest.seismic.segy.traces import Field, SegyFile

STANDARD = {
    "inline": Field(189),
    "crossline": Field(193),
    "cdp": Field(21, "i", Field(240 + 25, "q")),
    "offset": Field(37, "i", Field(240 + 129, "d")),
    "x": Field(181, "i", Field(240 + 161, "d")),
    "y": Field(185, "i", Field(240 + 169, "d")),
    "scalar": Field(71, "h"),
    "time_scalar": Field(215, "h"),
}
_MOST_PAIRS = 4

Pair = tuple[Field, Field]


@dataclass(frozen=True)
class Fields:
    """A field that the file puts in doubt, or uses for something else, is left out."""

    lines: list[Pair] = field(default_factory=lambda: [(STANDARD["inline"], STANDARD["crossline"])])
    """Inline and crossline. A header may name several places for them."""
    coordinates: list[Pair] = field(default_factory=lambda: [(STANDARD["x"], STANDARD["y"])])
    others: dict[str, Field] = field(default_factory=STANDARD.copy)
    possible_lines: Pair | None = None
    """From cards such as `INLINE: 221-224`, which may be ranges instead."""


def read_fields(file: SegyFile) -> Fields:
    """From the text header and the extended ones. A stanza that lays out the trace header outranks their words."""
    cards, extended = read_cards(split_cards(file.text_header)[0]), file.extended_text()
    formal, prose = read_stanzas(extended)
    cards += [Card(0, card.text) for card in read_cards(prose)]
    named = {position.name for position in formal}
    positions = [*formal, *(position for position in read_positions(cards) if position.name not in named)]
    stated: dict[str, list[Field]] = {}
    for position in dict.fromkeys(positions):
        stated.setdefault(position.name, []).extend(_field(position, file))

    def places(name: str) -> list[Field]:
        if name in stated:
            return list(dict.fromkeys(stated[name]))
        usual = STANDARD[name]
        taken = [one for other, fields in stated.items() if other != "line" or name != "inline" for one in fields]
        is_taken = any(_overlap(usual, one) for one in taken if not (name == "crossline" and one == Field(193)))
        return [] if is_taken or (name in ("inline", "x") and is_about(cards, name, usual.byte)) else [usual]

    def pairs(one: str, other: str) -> list[Pair]:
        ones, others = places(one), places(other)
        if (one in stated) != (other in stated):  # one that has moved is no guide to the other
            ones, others = ([at for at in places(name) if at == STANDARD[name]] for name in (one, other))
        return list(zip(ones, others, strict=True) if len(ones) == len(others) else product(ones, others))[:_MOST_PAIRS]

    others = {name: found[0] for name in ("cdp", "offset", "scalar", "time_scalar") if len(found := places(name)) == 1}
    says_revision = any(re.search(r"SEG[ _-]?Y[ _]*REV\w*[ .]*[12]", card.text, re.IGNORECASE) for card in cards)
    if not (file.binary.revision or says_revision or "time_scalar" in stated):
        others.pop("time_scalar", None)
    is_moved = "inline" not in stated and any(at.byte != 189 for at in stated.get("line", []))
    possible = may_be_positions(cards) if not stated.keys() & {"inline", "crossline"} else None
    return Fields(
        [] if is_moved else pairs("inline", "crossline"),
        pairs("x", "y"),
        others,
        possible and (Field(possible[0]), Field(possible[1])),
    )


def size_of(field: Field) -> int:
    """In bytes."""
    return 4 if field.code == "ibm" else struct.calcsize(f">{field.code}")


def _field(position: Position, file: SegyFile) -> list[Field]:
    """None, where the place is named but cannot be read."""
    usual = STANDARD.get(position.name, Field(0))
    code = position.code or usual.code
    if code == "float":
        code = "ibm" if file.sample_format == 1 else "f"
    if position.byte is None or position.byte + size_of(Field(0, code)) > 241:
        return []
    return [usual if (position.byte, code) == (usual.byte, usual.code) else Field(position.byte, code)]


def _overlap(one: Field, other: Field) -> bool:
    return one.byte < other.byte + size_of(other) and other.byte < one.byte + size_of(one)

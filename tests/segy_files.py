"""Writes SEG-Y files byte by byte, in the layouts of revisions 0 to 2.1."""

import struct
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

Fields = Mapping[tuple[int, str], float]
"""By first byte and `struct` code. A trace's bytes from 241 are in its extension."""


def nothing(inline: int, crossline: int) -> Fields:
    return {}


@dataclass(frozen=True)
class Segy:
    """Inlines from 11 by crosslines from 51, with the first trace at (5000, 7000) and samples every 4 ms."""

    cards: Sequence[str] = ()
    revision: bytes = b"\1\0"
    order: str = ">"
    """Or `<`, or `pairs`."""
    binary: Fields = field(default_factory=dict)
    trace: Callable[[int, int], Fields] = nothing
    """Overrides, by the trace's indices."""
    bins: Sequence[tuple[int, int]] = tuple(product(range(4), range(3)))
    samples: Callable[[int, int], bytes] | None = None
    extra_headers: Callable[[int, int], int] = lambda inline, crossline: 0
    label: bytes = b""
    extended: Sequence[str] = ()
    trailer: Sequence[str] = ()

    def write(self, path: Path) -> Path:
        text = "".join(f"C{at:2} {card}".ljust(80) for at, card in enumerate([*self.cards, *[""] * 40][:40], 1))
        usual = {(3217, "H"): 4000, (3221, "H"): 6, (3225, "h"): 5, (3255, "h"): 1, (3503, "h"): 1}
        binary = self._block(400, 3201, usual | {(3505, "h"): len(self.extended)} | dict(self.binary))
        binary[300:302] = self.revision
        parts = [self.label, text.encode("cp037"), binary, *(record.ljust(3200).encode() for record in self.extended)]
        for i, j in self.bins:
            usual = {(71, "h"): -10, (115, "H"): 6, (117, "H"): 4000, (189, "i"): 11 + i, (193, "i"): 51 + j}
            usual |= {(181, "i"): 50_000 + 250 * j, (185, "i"): 70_000 + 500 * i}
            parts.append(self._block(240 * (1 + self.extra_headers(i, j)), 1, usual | dict(self.trace(i, j))))
            values = (self._pack("f", 10 * i + j + at / 4) for at in range(6))
            parts.append(self.samples(i, j) if self.samples else b"".join(values))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"".join([*parts, *(record.ljust(3200).encode("cp037") for record in self.trailer)]))
        return path

    def _pack(self, code: str, value: float) -> bytes:
        packed = struct.pack(("<" if self.order == "<" else ">") + code, value)
        return bytes(packed[at ^ 1] for at in range(len(packed))) if self.order == "pairs" else packed

    def _block(self, size: int, start: int, fields: Fields) -> bytearray:
        block = bytearray(size)
        for (byte, code), value in fields.items():
            packed = self._pack(code, value)
            block[byte - start : byte - start + len(packed)] = packed
        return block

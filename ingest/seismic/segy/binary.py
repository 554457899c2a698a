"""The fields of a SEG-Y binary header, in revisions 0 to 2.1. Bytes are numbered as in the standard."""

import struct
from typing import Any, Literal

ByteOrder = Literal["big", "little", "pairwise swapped"]

SAMPLE_BYTES = {1: 4, 2: 4, 3: 2, 4: 4, 5: 4, 6: 8, 7: 3, 8: 1, 9: 8, 10: 4, 11: 2, 12: 8, 15: 3, 16: 1}
"""The size of a sample, by the code of its format."""
INTERVAL, SAMPLE_COUNT, FORMAT, REVISION = 3217, 3221, 3225, 3501
_EXTENDED = {3213: (3261, "I"), 3215: (3265, "I"), SAMPLE_COUNT: (3269, "I"), INTERVAL: (3273, "d"), 3227: (3293, "I")}
"""The wider fields of revision 2, by the field that each overrides."""
_ORDER_MARKS = {b"\1\2\3\4": "big", b"\4\3\2\1": "little", b"\2\1\4\3": "pairwise swapped"}
_REVISIONS = {b"\1\0": 1.0, b"\2\0": 2.0, b"\2\1": 2.1}


def unpack(data: bytes, offset: int, code: str, order: ByteOrder) -> Any:
    """The number with this `struct` code."""
    if order == "pairwise swapped":
        field = bytes(data[offset + (at ^ 1)] for at in range(struct.calcsize(f">{code}")))
        return struct.unpack(f">{code}", field)[0]
    return struct.unpack_from(f"{'<' if order == 'little' else '>'}{code}", data, offset)[0]


class BinaryHeader:
    """A field is read only in the revisions that have it, since earlier files keep anything in those bytes."""

    def __init__(self, data: bytes, usual_order: ByteOrder = "big") -> None:
        self._data = data[:400].ljust(400, b"\0")
        mark = _ORDER_MARKS.get(self._data[96:100])
        self.shown_order: ByteOrder | None = None
        """The order in which the sample format's code is a valid one."""
        if int.from_bytes(self._data[24:26], "big") in SAMPLE_BYTES:
            self.shown_order = "big"
        elif int.from_bytes(self._data[24:26], "little") in SAMPLE_BYTES:
            self.shown_order = "pairwise swapped" if mark == "pairwise swapped" else "little"
        self.order = self.shown_order or usual_order
        # These are two single bytes, but many programs write them as one number.
        written = self._data[300:302]
        is_turned = self.order != "big" or written == b"\0\1"
        self.revision = _REVISIONS.get(written) or (_REVISIONS.get(written[::-1], 0.0) if is_turned else 0.0)
        self.is_extended = self.revision >= 2 or mark == self.order
        """It has the fields of revision 2."""

    def get(self, byte: int, code: str = "H") -> Any:
        """The number that starts at this byte."""
        return unpack(self._data, byte - 3201, code, self.order)

    def extended(self, byte: int, code: str) -> Any:
        """A field that revision 2 added, or 0."""
        return self.get(byte, code) if self.is_extended else 0

    def stated(self, byte: int) -> tuple[float, str]:
        """A two-byte field or the wider one that overrides it, and its place. 0 where it was not filled in."""
        if byte in _EXTENDED:
            first, code = _EXTENDED[byte]
            if 1e-9 < (value := self.extended(first, code)) < 2**32:
                return value, f"binary header bytes {first}-{first + struct.calcsize(code) - 1}"
        is_unset = byte not in (INTERVAL, SAMPLE_COUNT) and self.get(byte, "h") == -1
        return 0 if is_unset else self.get(byte), f"binary header bytes {byte}-{byte + 1}"

    @property
    def has_fixed_length(self) -> bool:
        """Whether it promises that every trace has its sample count and interval."""
        return self.revision >= 1 and self.get(3503) != 0

    @property
    def extra_headers(self) -> int:
        """The most 240-byte headers that follow a trace's standard one. Revision 2.1 halved this field."""
        wide: int = self.extended(3507, "I")
        return wide if self.revision == 2 and wide < 2**16 else self.extended(3507, "H")

"""The numbers in a SEG-Y trace's bytes, for every sample format of the standard."""

from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.seismic.segy.binary import SAMPLE_BYTES, ByteOrder

_PLAIN = {2: "i4", 3: "i2", 5: "f4", 6: "f8", 8: "i1", 9: "i8", 10: "u4", 11: "u2", 12: "u8", 16: "u1"}
_IBM, _WITH_GAIN, _SIGNED_24 = 1, 4, 7


def decode(data: bytes, sample_format: int, order: ByteOrder) -> Any:
    """A flat array."""
    import numpy as np

    size = SAMPLE_BYTES[sample_format]
    if order == "pairwise swapped" and size % 2:
        raise InputError(f"its bytes are swapped in pairs, which SEG-Y does not define for samples of {size} bytes")
    stored = np.frombuffer(data, np.uint8).reshape(-1, 2 if order == "pairwise swapped" else size)
    big = np.ascontiguousarray(stored if order == "big" else stored[:, ::-1]).reshape(-1, size)
    if sample_format in _PLAIN:
        return big.view(f">{_PLAIN[sample_format]}").ravel()
    first = big[:, 0].astype(np.int32)
    rest = big[:, -2].astype(np.int32) << 8 | big[:, -1]
    if sample_format == _IBM:
        magnitude = np.ldexp((big[:, 1].astype(np.int32) << 16 | rest).astype(float), 4 * (first & 127) - 280)
        return np.where(first >> 7, -magnitude, magnitude)
    if sample_format == _WITH_GAIN:  # a zero byte, the gain, a sign bit and 15 bits of magnitude
        if first.any():
            raise InputError("its samples are not fixed point with gain, as its binary header says they are")
        magnitude = np.ldexp((rest & 0x7FFF).astype(float), -big[:, 1].astype(np.int32))
        return np.where(rest >> 15, -magnitude, magnitude)
    return (first - (first >> 7 << 8) if sample_format == _SIGNED_24 else first) << 16 | rest

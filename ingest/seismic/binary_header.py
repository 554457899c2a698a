"""Facts from a SEG-Y binary header. A field that holds 0 was not filled in."""

import csv
import struct
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from tieout.ingest.seismic.segy import byte_order
from tieout.ingest.seismic.survey import STRUCTURED, Fact

_FORMAT_BYTE, _FORMAT_KEY = 3225, "SEGY/DataSampleFormatCode"
_NUMBERS = {
    3213: ("traces_per_record", None),
    3215: ("auxiliary_traces", None),
    3221: ("sample_count", None),
    3227: ("fold", None),
    3233: ("sweep_start", "Hz"),
    3235: ("sweep_end", "Hz"),
    3237: ("sweep_length", "ms"),
}


def binary_facts(header: bytes, keys: dict[str, Any], sample_unit: str | None) -> Iterator[Fact]:
    """The interval is in thousandths of `sample_unit`: microseconds, or millimetres for depth."""
    order = next((name for code, name in enumerate(("big", "little")) if keys.get("SEGY/Endianness") == code), None)
    evidence = "SEGY/Endianness"
    if (shown := byte_order(header)) and shown != order:
        order, evidence = shown, _place(_FORMAT_BYTE)
    if order:
        yield Fact("byte_order", order, evidence=evidence, rank=STRUCTURED)
    words = struct.unpack(f"{'<' if order == 'little' else '>'}200H", header[:400].ljust(400, b"\0"))
    fields = {3201 + 2 * index: word for index, word in enumerate(words) if word}

    if isinstance(code := keys.get(_FORMAT_KEY), int) and code:
        yield Fact("sample_format_code", number=code, evidence=_FORMAT_KEY, rank=STRUCTURED)
    elif shown:
        yield Fact("sample_format_code", number=fields[_FORMAT_BYTE], evidence=_place(_FORMAT_BYTE), rank=STRUCTURED)
    if 3217 in fields and sample_unit:
        yield Fact("sample_interval", None, fields[3217] / 1000, sample_unit, _place(3217), STRUCTURED)
    for byte, value in fields.items():
        if byte in _NUMBERS:
            attribute, unit = _NUMBERS[byte]
            yield Fact(attribute, None, value, unit, _place(byte), STRUCTURED)
        else:
            yield from _coded(byte, value, _place(byte))


def _place(byte: int) -> str:
    return f"binary header bytes {byte}-{byte + 1}"


def _coded(byte: int, code: int, place: str) -> Iterator[Fact]:
    for row in _codes():
        if (row["byte"], row["code"]) == (str(byte), str(code)):
            number = float(row["number"]) if row["number"] else None
            yield Fact(row["attribute"], row["text"] or None, number, None, f"{place} (code {code})", STRUCTURED)


@cache
def _codes() -> list[dict[str, str]]:
    with Path(__file__).with_name("binary_codes.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))

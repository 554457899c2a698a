"""Facts from a SEG-Y binary header. A field that holds 0 was not filled in."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from tieout.ingest.seismic.segy.binary import FORMAT, INTERVAL, REVISION, BinaryHeader
from tieout.ingest.seismic.survey import STRUCTURED, Fact

_FORMAT_KEY = "SEGY/DataSampleFormatCode"
_NUMBERS = {
    INTERVAL: ("sample_interval", None),
    3213: ("traces_per_record", None),
    3215: ("auxiliary_traces", None),
    3221: ("sample_count", None),
    3227: ("fold", None),
    3233: ("sweep_start", "Hz"),
    3235: ("sweep_end", "Hz"),
    3237: ("sweep_length", "ms"),
}


def binary_facts(data: bytes, keys: dict[str, Any]) -> Iterator[Fact]:
    """The sample interval is as it was written, with no unit."""
    order = next((name for code, name in enumerate(("big", "little")) if keys.get("SEGY/Endianness") == code), None)
    header, evidence = BinaryHeader(data, "little" if order == "little" else "big"), "SEGY/Endianness"
    code, format_place = header.stated(FORMAT)
    if header.shown_order and header.shown_order != order:
        order, evidence = header.shown_order, format_place
    if order:
        yield Fact("byte_order", order, evidence=evidence, rank=STRUCTURED)
    if isinstance(stored := keys.get(_FORMAT_KEY), int) and stored:
        yield Fact("sample_format_code", number=stored, evidence=_FORMAT_KEY, rank=STRUCTURED)
    elif header.shown_order:
        yield Fact("sample_format_code", number=code, evidence=format_place, rank=STRUCTURED)
    for byte, (attribute, unit) in _NUMBERS.items():
        value, place = header.stated(byte)
        if value:
            yield Fact(attribute, None, value, unit, place, STRUCTURED)
    for byte in sorted({int(row["byte"]) for row in _codes()}):
        yield from _coded(byte, header.get(byte), header.stated(byte)[1])
    if header.revision:
        yield Fact("segy_revision", None, header.revision, None, header.stated(REVISION)[1], STRUCTURED)
    if 0 < (traces := header.extended(3513, "Q")) < 2**53:
        yield Fact("total_traces", None, traces, None, "binary header bytes 3513-3520", STRUCTURED)


def is_raw_interval(fact: Fact) -> bool:
    """Whether it is a sample interval as the binary header or a trace header has it."""
    return fact.attribute == "sample_interval" and fact.rank == STRUCTURED and not fact.unit


def with_interval_unit(facts: Sequence[Fact], unit: str | None, parts: int) -> list[Fact]:
    """A raw interval counts `parts` to the unit: microseconds, or millimetres for depth. It is no fact without one."""
    return [
        replace(fact, number=(fact.number or 0) / parts, unit=unit) if is_raw_interval(fact) else fact
        for fact in facts
        if unit or not is_raw_interval(fact)
    ]


def _coded(byte: int, code: int, place: str) -> Iterator[Fact]:
    for row in _codes():
        if (row["byte"], row["code"]) == (str(byte), str(code)):
            yield Fact(row["attribute"], row["text"], None, None, f"{place} (code {code})", STRUCTURED)


@cache
def _codes() -> list[dict[str, str]]:
    with Path(__file__).with_name("binary_codes.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))

"""Decodes UBX packets, and builds CFG-VALSET ones. generate.py fills in the tables from tieout's exports.

name, values = decode(packet)   # values["fixType"] is 3, and values["fixType_meaning"] is "3D-fix"
packet = valset({"CFG-RATE-MEAS": 0.2, "CFG-NAVSPG-DYNMODEL": "SEA"}, layers=["ram", "flash"])
"""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

Json = dict[str, Any]

MESSAGES: list[Json] = []
KEYS: Json = {}

_SYNC = b"\xb5\x62"
_FLOATS = {"R4": "<f", "R8": "<d"}
_MOST_KEYS = 64


def frame(class_id: int, message_id: int, payload: bytes) -> bytes:
    """The payload with its header and checksum."""
    body = struct.pack("<BBH", class_id, message_id, len(payload)) + payload
    first = second = 0
    for byte in body:
        first = (first + byte) % 256
        second = (second + first) % 256
    return _SYNC + body + bytes([first, second])


def decode(packet: bytes) -> tuple[str, Json]:
    """The message's name and its scaled values. Those of repeated groups are in lists, `group1` and on."""
    if len(packet) < 8 or packet != frame(packet[2], packet[3], packet[6:-2]):
        raise ValueError("The packet's header, length or checksum is wrong.")
    for layout in MESSAGES:
        if layout["ids"] == (packet[2], packet[3]) and (values := _read(layout, packet[6:-2])) is not None:
            return layout["name"], values
    raise ValueError(f"No message 0x{packet[2]:02x} 0x{packet[3]:02x} has this payload of {len(packet) - 8} bytes.")


def valset(settings: Mapping[str, float | str], layers: Sequence[str] = ("ram",)) -> bytes:
    """A packet that sets each key to a number in the key's unit, or to a constant. Join bits as in `"A | B"`."""
    layout = next((one for one in MESSAGES if one["name"] == "UBX-CFG-VALSET" and not any(one["when"].values())), None)
    if layout is None:
        raise ValueError("The export has no version 0 of UBX-CFG-VALSET.")
    if len(settings) > _MOST_KEYS:
        raise ValueError(f"One packet takes at most {_MOST_KEYS} keys.")
    [field] = [field for field in layout["fields"] if field["name"] == "layers"]
    masks = {bit["name"]: 1 << bit["start"] for bit in field["bits"]}
    head = bytearray(layout["size"])
    for layer in layers:
        head[field["offset"]] |= _named(masks, layer, "layer")
    return frame(*layout["ids"], bytes(head) + b"".join(_setting(name, value) for name, value in settings.items()))


def _named(known: Json, name: str, what: str) -> Any:
    if name not in known:
        raise ValueError(f"{name} is not a known {what}.")
    return known[name]


def _setting(name: str, value: float | str) -> bytes:
    key = _named(KEYS, name, "key")
    raw: Any = 0
    if isinstance(value, str):
        for constant in value.split("|") if key["type"][0] == "X" else [value]:
            raw |= _named(key["constants"], constant.strip(), f"constant of {name}")
    else:
        raw = value / key["scale"] if key["scale"] else value
    try:
        if key["type"] == "L" and raw not in (0, 1):
            raise OverflowError
        if key["type"] in _FLOATS:
            return struct.pack("<I", key["id"]) + struct.pack(_FLOATS[key["type"]], raw)
        return struct.pack("<I", key["id"]) + round(raw).to_bytes(key["size"], "little", signed=key["type"][0] == "I")
    except OverflowError:
        raise ValueError(f"{value} does not fit {name}, of type {key['type']}.") from None


def _read(layout: Json, payload: bytes) -> Json | None:
    """None if the payload is not of this layout."""
    end = layout["size"]
    if len(payload) < end:
        return None
    values = _block(layout["fields"], payload)
    if any(values.get(name) != value for name, value in layout["when"].items()):
        return None
    for number, group in enumerate(layout["groups"], 1):
        room, times = (len(payload) - end) // group["size"], group["times"]
        count = (
            values.get(times, room)
            if isinstance(times, str)
            else times or min(room, 1 if group["is_optional"] else room)
        )
        if count > room:
            return None
        values[f"group{number}"] = [_block(group["fields"], payload[end + n * group["size"] :]) for n in range(count)]
        end += count * group["size"]
    return values if end == len(payload) else None


def _block(fields: list[Json], data: bytes) -> Json:
    values: Json = {}
    for field in fields:
        own, step = data[field["offset"] :][: field["size"]], field["size"] // field["count"]
        if field["type"] == "CH":
            values[field["name"]] = own.split(b"\0")[0].decode("latin-1")
            continue
        numbers = [_number(own[at : at + step], field["type"]) for at in range(0, len(own), step)]
        if field["count"] > 1:
            values[field["name"]] = [number * (field["scale"] or 1) for number in numbers]
            continue
        values |= _described(field, numbers[0])
        for bit in field["bits"]:
            width = bit["end"] - bit["start"] + 1
            raw = (numbers[0] >> bit["start"]) % 2**width
            values |= _described(bit, raw - 2**width if bit["type"] == "I" and raw >> (width - 1) else raw)
    return values


def _number(data: bytes, kind: str) -> Any:
    if kind in _FLOATS:
        return struct.unpack(_FLOATS[kind], data)[0]
    return int.from_bytes(data, "little", signed=kind[0] == "I")


def _described(item: Json, raw: float) -> Json:
    meaning = {f"{item['name']}_meaning": item["meanings"][raw]} if raw in item["meanings"] else {}
    return {item["name"]: raw * (item["scale"] or 1), **meaning}

"""Packets built by pyubx2, decoded with nothing but the exported definitions."""

import json
import struct
from random import Random

import pytest
import pyubx2
from support import make_project

# Not NAV-SBAS or RXM-RAWX: pyubx2 names a byte of one that the manuals reserve, and leaves out the other's version.
NAMES = (
    "NAV-PVT NAV-POSLLH NAV-POSECEF NAV-VELNED NAV-VELECEF NAV-DOP NAV-CLOCK NAV-STATUS NAV-TIMEUTC NAV-TIMEGPS "
    "NAV-TIMEGAL NAV-TIMEBDS NAV-TIMELS NAV-EOE NAV-ODO NAV-COV NAV-SAT NAV-SIG NAV-ORB NAV-GEOFENCE "
    "RXM-SFRBX TIM-TP TIM-TM2 ACK-ACK"
)
COUNTS = {"numSvs", "numSigs", "numSv", "numFences", "numWords"}


@pytest.fixture(scope="module")
def definitions(corpus, tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("decode"), "ubx")
    folders = {"extractions": corpus / "ubx/claude", "manuals": corpus / "ubx/manuals"}
    project.write("tieout.toml", "[ubx]\n" + "".join(f"{key} = '{path}'\n" for key, path in folders.items()))
    project.run()
    return json.loads((project.root / "warehouse/exports/ubx/ubx_messages.json").read_text())["messages"]


def decode(definitions, packet):
    """Each field's raw value and multiplier, in payload order. A definition with a version is tried first."""
    payload = packet[6:-2]
    for definition in sorted(definitions, key=lambda d: d["selector"]["version"] is None):
        if (definition["class_id"], definition["message_id"]) == (packet[2], packet[3]):
            if len(payload) < definition["length"]["fixed_bytes"]:
                continue
            values, end = read_block(definition["fields"], payload, 0, ""), definition["length"]["fixed_bytes"]
            for group in definition["repeated_groups"]:
                for number in range(1, values[group["count_field"]][0] + 1):
                    values |= read_block(group["fields"], payload, end, f"_{number:02}")
                    end += group["size_bytes"]
            version = definition["selector"]["version"]
            if end == len(payload) and (version is None or values["version"][0] == version):
                return values
    raise AssertionError("no definition fits")


def read_block(fields, payload, start, suffix):
    values = {}
    for field in fields:
        data = payload[start + field["byte_offset"] :][: field["size_bytes"]]
        if field["data_type"] in ("R4", "R8"):
            [value] = struct.unpack("<f" if field["data_type"] == "R4" else "<d", data)
        else:
            value = int.from_bytes(data, "little", signed=field["data_type"].startswith("I"))
        if not field["reserved"]:
            values[field["name"] + suffix] = value, field["multiplier"] or 1
    return values


def arguments(layout, random, version, suffix=""):
    """A value for each of pyubx2's own fields, with three repetitions of each group."""
    values = {}
    for name, kind in layout.items():
        if isinstance(kind, tuple) and kind[0] in COUNTS:
            for number in (1, 2, 3):
                values |= arguments(kind[1], random, version, f"_{number:02}")
        elif isinstance(kind, tuple) and isinstance(kind[1], dict):
            values[name.removesuffix("_bit") + suffix] = random.randbytes(int(kind[0][1:]))
        elif not name.startswith("reserved"):
            kind, scale = kind if isinstance(kind, tuple) else (kind, 1)
            top = 256 ** int(kind[1:]) // 2 - 1
            raw = {"I": -random.randint(1, top), "R": random.randint(1, 9999) / 8}
            value = 3 if name in COUNTS else version if name == "version" else raw.get(kind[0], random.randint(1, top))
            values[name + suffix] = value if scale == 1 else value * scale
    return values


@pytest.mark.parametrize("name", NAMES.split())
def test_a_packet_decodes_to_pyubx2s_values(definitions, name):
    version = max(d["protocol_version"] for d in definitions if d["name"] == f"UBX-{name}" and d["fields"])
    given = arguments(pyubx2.UBX_PAYLOADS_GET[name], Random(name), version)
    packet = pyubx2.UBXMessage(name[:3], name, pyubx2.GET, parsebitfield=False, **given).serialize()
    parsed = pyubx2.UBXReader.parse(packet, parsebitfield=False)

    # pyubx2 renames some fields, so they are paired by their order.
    for key, (raw, multiplier) in zip(given, decode(definitions, packet).values(), strict=True):
        expected = getattr(parsed, key)
        if isinstance(expected, bytes):
            assert raw == int.from_bytes(expected, "little"), key
        else:
            assert raw * multiplier == pytest.approx(expected, rel=1e-9), key


def test_a_wrong_majority_is_not_exported(definitions):
    [long] = [definition for definition in definitions if "UBX-RXM-RLM-LONG" in definition["aliases"]]
    assert long["length"]["bytes"] == sum(field["size_bytes"] for field in long["fields"]) == 28
    assert "MGA-GPS-TIMEOFFSET" not in json.dumps([(d["name"], d["aliases"]) for d in definitions])

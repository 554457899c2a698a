"""Packets built by pyubx2, decoded with nothing but the exported definitions."""

import json
import struct
from random import Random

import pytest
import pyubx2
from support import make_project

pytestmark = pytest.mark.slow

# Not NAV-SBAS or RXM-RAWX: pyubx2 names a byte of one that the manuals reserve, and leaves out the other's version.
NAMES = (
    "NAV-PVT NAV-POSLLH NAV-POSECEF NAV-VELNED NAV-VELECEF NAV-DOP NAV-CLOCK NAV-STATUS NAV-TIMEUTC NAV-TIMEGPS "
    "NAV-TIMEGAL NAV-TIMEBDS NAV-TIMELS NAV-EOE NAV-ODO NAV-COV NAV-SAT NAV-SIG NAV-ORB NAV-GEOFENCE "
    "RXM-SFRBX TIM-TP TIM-TM2 ACK-ACK"
)
COUNTS = {"numSvs", "numSigs", "numSv", "numFences", "numWords"}


def export(project, corpus, *manuals):
    pdfs = [str(path) for pattern in manuals for path in (corpus / "ubx").glob(pattern)]
    settings = f"[ubx]\nextractions = {json.dumps(str(corpus / 'ubx/claude'))}\n"
    project.write("tieout.toml", settings + (f"manuals = {json.dumps(pdfs)}\n" if pdfs else ""))
    project.run()
    return json.loads((project.root / "warehouse/exports/ubx/ubx_messages.json").read_text("utf-8"))["messages"]


@pytest.fixture(scope="module")
def exports(corpus, tmp_path_factory):
    """As more and more PDFs are added."""
    project = make_project(tmp_path_factory.mktemp("decode"), "ubx")
    return {
        "no PDF": export(project, corpus),
        "two PDFs": export(project, corpus, "manuals"),
        "older PDFs too": export(project, corpus, "manuals", "more-manuals/ZED-*", "more-manuals/*M8*"),
    }


@pytest.fixture(scope="module")
def definitions(exports):
    return exports["two PDFs"]


def decode(definitions, packet):
    """Each field's raw value and definition, in payload order. A definition with a version is tried first."""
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
            if end == len(payload) and (
                version is None or values[definition["selector"]["version_field"]][0] == version
            ):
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
            values[field["name"] + suffix] = value, field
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


def packet_of(definitions, name):
    """pyubx2's arguments, and the packet that it builds from them."""
    version = max(d["protocol_version"] for d in definitions if d["name"] == f"UBX-{name}" and d["fields"])
    given = arguments(pyubx2.UBX_PAYLOADS_GET[name], Random(name), version)
    return given, pyubx2.UBXMessage(name[:3], name, pyubx2.GET, parsebitfield=False, **given).serialize()


def all_fields(layout):
    return [*layout["fields"], *(field for group in layout["repeated_groups"] for field in group["fields"])]


@pytest.mark.parametrize("name", NAMES.split())
def test_a_packet_decodes_to_pyubx2s_values(definitions, name):
    given, packet = packet_of(definitions, name)
    parsed = pyubx2.UBXReader.parse(packet, parsebitfield=False)

    # pyubx2 renames some fields, so they are paired by their order.
    for key, (raw, field) in zip(given, decode(definitions, packet).values(), strict=True):
        expected = getattr(parsed, key)
        assert field["scale_status"] in ("verified", "consistent"), key
        if isinstance(expected, bytes):
            assert raw == int.from_bytes(expected, "little"), key
        else:
            assert raw * (field["multiplier"] or 1) == pytest.approx(expected, rel=1e-9), key


def test_bit_fields_decode_to_pyubx2s_values(definitions):
    """pyubx2 renames or leaves out some ranges, so those that it has under the same name are compared."""
    compared = set()
    for name in NAMES.split():
        _, packet = packet_of(definitions, name)
        parsed = {key.lower(): value for key, value in vars(pyubx2.UBXReader.parse(packet)).items()}
        for key, (raw, field) in decode(definitions, packet).items():
            for bit in field["bits"]:
                value = (raw >> bit["bit_start"]) % 2 ** (bit["bit_end"] - bit["bit_start"] + 1)
                if (theirs := bit["name"].lower() + key.removeprefix(field["name"])) in parsed:
                    assert value == parsed[theirs], (name, theirs)
                    compared.add((name, bit["name"]))
    assert len(compared) >= 80


@pytest.mark.parametrize("case", ["no PDF", "two PDFs", "older PDFs too"])
def test_no_exported_bit_range_overlaps_another_or_overflows_its_field(exports, case):
    layouts = [layout for message in exports[case] for layout in (message, *message["alternatives"])]
    fields = [field for layout in layouts for field in all_fields(layout) if field["bits"]]
    assert len(fields) > 100
    for field in fields:
        taken = [number for bit in field["bits"] for number in range(bit["bit_start"], bit["bit_end"] + 1)]
        assert len(taken) == len(set(taken)) and set(taken) <= set(range(8 * field["size_bytes"])), field["name"]


def test_ranges_that_manuals_garble_are_withheld_until_a_page_prints_them(exports):
    def ranges(case):
        [message] = [one for one in exports[case] if one["name"] == "UBX-CFG-ITFM"]
        return {(b["name"], b["bit_start"], b["bit_end"]) for field in message["fields"] for b in field["bits"]}

    assert ranges("two PDFs") < ranges("older PDFs too")
    assert {("bbThreshold", 0, 3), ("algorithmBits", 9, 30)} < ranges("older PDFs too")


def test_older_pdfs_unsettle_no_message(exports):
    before, after = (
        {(one["name"], one["protocol_version"], one["fingerprint"]): one["status"] for one in exports[case]}
        for case in ("two PDFs", "older PDFs too")
    )
    settled = [key for key, status in before.items() if status in ("verified", "consistent")]
    assert [key for key in settled if after.get(key) not in ("verified", "consistent")] == []


def test_versions_and_units_are_those_of_the_page(definitions):
    assert [one["protocol_version"] for one in definitions if one["name"] == "UBX-NAV-PL"] == [1]
    assert "ssquared" not in json.dumps(definitions)


def test_a_wrong_majority_is_not_exported(definitions):
    [long] = [definition for definition in definitions if "UBX-RXM-RLM-LONG" in definition["aliases"]]
    assert long["length"]["bytes"] == sum(field["size_bytes"] for field in long["fields"]) == 28
    assert "MGA-GPS-TIMEOFFSET" not in json.dumps([(d["name"], d["aliases"]) for d in definitions])

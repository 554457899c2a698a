"""Writes the UBX sample: four made-up manuals, and extractions with the faults that data/README.md lists."""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path

from folders import write_files
from made_up import Bits, Block, Json, Manual, Message, Row, extraction, per_manual, per_message
from manual_pdf import manual_pdf

TIME = Row("iTOW", "U4", "Time of week of the measurement", "ms")
VERSION = Row("version", "U1", "Message version (0x01 for this version)")

BUOYS = Message(
    "UBX-NAV-BUOYS", 0x01, 0xE0, "Buoys in range",
    [TIME, VERSION, Row("numBuoys", "U1", "Number of buoys"), Row("reserved0", "U1[2]", "Reserved")],
    [Block("numBuoys", [
        Row("buoyId", "U2", "Buoy identifier"),
        Row("bearing", "U2", "Bearing from the receiver", "deg", "0.01"),
        Row("range", "U4", "Distance from the receiver", "cm"),
    ])],
    direction="Periodic/polled",
)  # fmt: skip

TIDE = Message(
    "UBX-NAV-TIDE", 0x01, 0xE1, "Tide at the antenna",
    [
        TIME,
        Row("height", "I4", "Water level above chart datum", "mm"),
        Row("rate", "I2", "Rate of rise; negative while the tide falls", "mm/s", "2^-8"),
        Row("flags", "X1", "Validity flags", bits=[
            Bits("heightValid", 0, 0, "1 = the height is valid"),
            Bits("phase", 1, 2, "0 = slack, 1 = flood, 2 = ebb"),
        ]),
        Row("reserved0", "U1", "Reserved"),
    ],
    direction="Periodic/polled",
)  # fmt: skip

BEACON_SHORT = Message(
    "UBX-RXM-BEACON", 0x02, 0xE0, "Short beacon report",
    [
        Row("type", "U1", "Message type (0x01 for a short report)"),
        Row("channel", "U1", "Radio channel"),
        Row("beaconId", "U2", "Beacon identifier"),
        Row("text", "U1[4]", "The beacon's text"),
    ],
)  # fmt: skip

BEACON_LONG = replace(
    BEACON_SHORT,
    title="Long beacon report",
    rows=[
        Row("type", "U1", "Message type (0x02 for a long report)"),
        *BEACON_SHORT.rows[1:3],
        Row("text", "U1[16]", "The beacon's text"),
    ],
)

ANCHOR = Message(
    "UBX-CFG-ANCHOR", 0x06, 0xE0, "Anchor watch settings",
    [VERSION, Row("reserved0", "U1", "Reserved"), Row("radius", "U2", "Allowed swing around the anchor", "m")],
    direction="Get/set",
)  # fmt: skip

ANCHOR_WITH_DELAY = replace(
    ANCHOR, rows=[VERSION, Row("alarmDelay", "U1", "Time outside the radius before the alarm", "s"), ANCHOR.rows[2]]
)

HULL = Message(
    "UBX-MON-HULL", 0x0A, 0xE0, "Hull sensor status",
    [Row("bilgeLevel", "U2", "Water in the bilge", "mm"), Row("seaTemp", "I2", "Sea temperature", "degC", "0.1")],
)  # fmt: skip

WHALE = Message(
    "UBX-NAV-WHALE", 0x01, 0xE7, "Nearest whale",
    [TIME, Row("distance", "U4", "Distance to the whale", "m")],
)  # fmt: skip


def _manual(release: str, published: date, anchor: Message) -> Manual:
    messages = [anchor, HULL, BUOYS, TIDE, BEACON_SHORT, BEACON_LONG]
    return Manual(f"SEA {release}", messages, f"90.{release[2:]}", published, old_style=published.year < 2020)


MANUALS = (
    _manual("1.00", date(2019, 3, 12), ANCHOR),
    _manual("1.10", date(2021, 6, 14), ANCHOR),
    _manual("1.20", date(2022, 10, 17), ANCHOR),
    _manual("1.30", date(2024, 2, 19), ANCHOR_WITH_DELAY),
)


def answers(manual: Manual) -> list[Json]:
    """What the made-up model delivered for the manual, faults included."""
    delivered = {message.name: extraction(message) for message in manual.messages if message.name != BEACON_SHORT.name}
    for name in ("UBX-RXM-BEACON-SHORT", "UBX-RXM-BEACON-LONG"):  # the wrong majority: both get the short table
        delivered[name] = extraction(BEACON_SHORT, name)
    if manual.firmware == "SEA 1.00":
        del delivered[HULL.name]
    if manual.firmware == "SEA 1.10":
        delivered[TIDE.name]["payload"]["fields"][1]["data_type"] = "U4"
    if manual.firmware == "SEA 1.20":
        delivered[WHALE.name] = extraction(WHALE)
    return list(delivered.values())


def sample_files() -> dict[str, bytes]:
    """Each file's content, by its path under data/ubx/. The newest manual is extracted one message to a file."""
    files = {f"manuals/{manual.file_name}": manual_pdf(manual) for manual in MANUALS}
    *older, newest = MANUALS
    extractions = {Path(manual.file_name).stem: per_manual(manual.file_name, answers(manual)) for manual in older}
    for answer in answers(newest):
        extractions[f"{Path(newest.file_name).stem}/{answer['name']}"] = per_message(newest.file_name, answer)
    for name, content in extractions.items():
        files[f"by-manual/{name}.json"] = (json.dumps(content, indent=2) + "\n").encode()
    return files


if __name__ == "__main__":
    write_files(Path(__file__).resolve().parents[1] / "ubx", sample_files())

"""Configuration keys and enumerations, in one project of made-up manuals."""

import shutil
from dataclasses import replace
from datetime import date

import pytest
from manual_pdf import Bits, Block, Manual, Message, Row
from sql.ubx.cases import VERSION, deliver, findings, statuses, with_row
from sql.ubx.exported import SCHEMAS, export, generated_codec, schema_errors, validate_exports
from sql.ubx.key_pages import Item, extracted, manual_with_keys
from support import Scratch, make_project

from tieout.diff import compare_warehouses
from tieout.engine.errors import TieoutError
from tieout.engine.graph.queries import queries
from tieout.engine.project.domain import Correction
from tieout.review.decisions import correct
from tieout.review.explain import explain

LAYERS = Row("layers", "X1", bits=[Bits("ram", 0, 0), Bits("flash", 2, 2)])
VALSET = Message(
    "UBX-CFG-VALSET",
    6,
    0x8A,
    "Set",
    [VERSION, LAYERS, Row("reserved0", "U1[2]")],
    [Block("N", [Row("cfgData")])],
    "Set",
)
SEA = Message(
    "UBX-NAV-SEA",
    0x01,
    0xE0,
    "Sea",
    [
        Row("state", description="Sea state:\n• 0 = calm\n• 1 = rough\n• 2-9 = reserved"),
        Row("flags", "X1", bits=[Bits("tide", 0, 1, "0 = ebb, 1 = flood"), Bits("wind", 2, 2, "0 = none, 2 = gale")]),
        Row("height", "I2", scale="0.01", unit="meters"),
    ],
)
FOG = Message("UBX-NAV-FOG", 0x01, 0xE1, "Fog", [Row("kind", description="0 = mist, 1 = haar")])

RATE = Item("CFG-TIDE-RATE", 0x30210001, "U2", "1000", "0.001", "s", note="Set it to 100 for 10 Hz.")
MODE = Item("CFG-TIDE-MODE", 0x20210002, "E1", "2 (SPRING)", constants={"NEAP": "0", "SPRING": "2"})
ALARMS = Item("CFG-TIDE-ALARMS", 0x50210003, "X8", "0x01 (LOW)", constants={"LOW": "0x01", "TOP": "0x8000000000000000"})
LONG = Item("CFG-TIDE-A_NAME_THAT_IS_TOO_LONG_FOR_ITS_CELL", 0x10210004, "L", "1 (true)")
DATUM = Item("CFG-TIDE-DATUM", 0x40210005, "I4", "-12", "1e-2", "m")
DEPTH = Item("CFG-TIDE-DEPTH", 0x50210006, "R8", "298.25", unit="m")
RIGHT = [RATE, MODE, ALARMS, LONG, DATUM, DEPTH]


def item(name, number, group="BUOY", **changes):
    group_id = {"BUOY": 0x22, "VOTE": 0x23}[group]
    return replace(Item(f"CFG-{group}-{name}", 0x20000000 + (group_id << 16) + number, "U1"), **changes)


# What the manual `new` prints, what its extraction says, and the status and findings before repair.
AGAINST_THE_PAGE = {
    "ID": ({}, {"key_id": "0x202200ff"}, "flagged", ["key_page_differs"]),
    "TYPE": ({}, {"data_type": "I1"}, "flagged", ["key_page_differs"]),
    "SIZE": ({}, {"data_type": "U2"}, "flagged", ["key_page_differs", "key_type_misfit"]),
    "SCALE": ({"scale": "0.1"}, {"scale": None}, "flagged", ["key_page_differs"]),
    "UNIT": ({"unit": "mm"}, {"unit": "cm"}, "flagged", ["key_page_differs"]),
    "STR0": ({}, {"name": "CFG-BUOY-STRO"}, "flagged", ["key_page_differs"]),
    "NO_ID": ({}, {"key_id": "see below"}, "flagged", ["key_incomplete", "key_page_differs"]),
    "SPELLING": ({"scale": "1e-1", "unit": "s"}, {"scale": 0.1, "unit": "seconds", "data_type": "u1"}, "verified", []),
    "TWO_UNITS": ({"unit": "mm (or mm/s)"}, {"unit": "mm"}, "verified", []),
    "ADDED_UNIT": ({}, {"unit": "us"}, "verified", []),
    "MISSING": ({}, None, "unverified", ["key_missing"]),
    "CONSTANT": ({"constants": {"B1I": "1"}}, {"inline_enum": {"B11": 1}}, "verified", ["key_constants_differ"]),
    "ONCE": ({"default": None}, {}, "verified", []),
    "ONCE_WRONG": ({"default": None}, {"data_type": "I1"}, "unverified", ["key_unproven"]),
    "TWO_WAYS": ({"in_defaults": {"type": "I1"}}, {}, "flagged", ["key_printings_differ"]),
    "MISPRINT": ({"type": "U4"}, {}, "accepted", ["key_type_misfit"]),
    "BIG_DEFAULT": ({"default": "256"}, {}, "verified", ["key_value_unproven"]),
    "ODD_DEFAULT": ({"default": "1 (OFF)", "constants": {"OFF": "0"}}, {}, "verified", ["key_value_unproven"]),
}
PRINTED = {name: item(name, number, **case[0]) for number, (name, case) in enumerate(AGAINST_THE_PAGE.items())}
ALSO_OLD = [PRINTED["ADDED_UNIT"], PRINTED["ONCE_WRONG"]]
GHOST = item("GHOST", 200)
VOTED = item("AGREED", 1, "VOTE", unit="s", constants={"ON": "1"})
FILLERS = [item(f"FILLER{number}", 10 + number, "VOTE") for number in range(3)]
OVERLAP = {"bits": [{"name": "A", "bit_start": 0, "bit_end": 1}, {"name": "B", "bit_start": 1, "bit_end": 2}]}

# What the manual `d`, which has no PDF, says.
WITH_NO_PAGE = [
    (extracted(VOTED, key_id="0x20230002"), "flagged", ["key_outlier"]),
    (extracted(RATE), "consistent", []),
    (extracted(GHOST), "flagged", ["key_refuted_elsewhere"]),
    (extracted(item("ALONE", 3, "VOTE")), "unverified", []),
    (extracted(item("STRAY", 4, "VOTE", key_id=0x20990004)), "flagged", ["key_group_differs"]),
    (extracted(item("CLASH", 10, "VOTE")), "flagged", ["key_id_repeated"]),
    (extracted(FILLERS[0]), "consistent", []),
    (extracted(item("TWICE", 5, "VOTE")), "flagged", ["key_ambiguous"]),
    (extracted(item("NO_SUCH_TYPE", 6, "VOTE", type="Q1")), "flagged", ["key_type_misfit"]),
    (extracted(item("NAMELESS", 20, "VOTE"), name="RATE"), "flagged", ["key_incomplete"]),
    (extracted(item("BITS", 7, "VOTE", type="X1"), bitfield=OVERLAP), "unverified", ["key_constants_invalid"] * 2),
    (extracted(item("PROSE", 8, "VOTE"), inline_enum="see the table"), "unverified", ["key_unclear"]),
]


def deliver_keys(project, manual, *keys):
    content = {"source_document": {"filename": f"{manual}.pdf"}, "keys": keys}
    project.write(f"data/ubx/config-keys/{manual}.json", content)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The project after repair, and each subject's status and findings before it."""
    project = make_project(tmp_path_factory.mktemp("keys"), "ubx")
    new = Manual("SPG 2.00", [VALSET, SEA], "90.20")
    old = Manual("SPG 1.00", [VALSET], "90.00", date(2018, 1, 1), old_style=True, bookmarks=False)
    older = [replace(MODE, default="0 (NEAP)", constants={"NEAP": "0", "SLACK": "1"}), replace(DATUM, scale="1e-3")]
    project.write("data/ubx/manuals/new.pdf", manual_with_keys(new, [*RIGHT, *PRINTED.values()]))
    project.write("data/ubx/manuals/old.pdf", manual_with_keys(old, [RATE, *older, LONG, *ALSO_OLD]))
    faulty = [extracted(PRINTED[name], **case[1]) for name, case in AGAINST_THE_PAGE.items() if case[1] is not None]
    deliver_keys(project, "new", *map(extracted, [*RIGHT, GHOST]), *faulty)
    deliver(project, "new", VALSET, with_row(SEA, 0, description="Sea state: 0 = rough, 1 = calm"))
    for manual in "abc":
        deliver_keys(project, manual, *map(extracted, [VOTED, *FILLERS]))
        deliver(project, manual, with_row(FOG, 0, description="0 = mist, 1 = smog") if manual == "c" else FOG)
    deliver_keys(project, "d", *(case[0] for case in WITH_NO_PAGE), extracted(item("TWICE", 9, "VOTE")))
    project.write("data/ubx/config-keys/other.json", {"settings": 1})
    project.check()
    found = project.query(
        "select subject, list(check_name[5:] order by check_name) as names from qc.findings group by 1"
    )
    names = {row["subject"].removeprefix("ubx/"): row["names"] for row in found}
    before = {subject: (status, names.get(subject, [])) for subject, status in statuses(project).items()}
    project.run()
    return project, before


@pytest.fixture(scope="module")
def keys(built):
    return {key["name"]: key for key in export(built[0], "config_keys")["keys"]}


def values(constants):
    return {one.get("name", one["description"]): (one["value"], one["status"]) for one in constants}


@pytest.mark.parametrize("name", AGAINST_THE_PAGE)
def test_a_key_is_held_against_its_page(built, name):
    assert built[1][f"new/key/CFG-BUOY-{name}"] == AGAINST_THE_PAGE[name][2:]


@pytest.mark.parametrize("case", WITH_NO_PAGE, ids=lambda case: case[0]["name"])
def test_with_no_page_structure_and_the_vote_decide(built, case):
    assert built[1][f"d/key/{case[0]['name']}"] == case[1:]


def test_a_manual_with_no_extraction_is_read_and_only_a_key_printed_twice_is_verified(built):
    expected = {f"old/key/{one.name}": ("verified", []) for one in (RATE, MODE, DATUM, LONG, ALSO_OLD[0])}
    expected["old/key/CFG-BUOY-ONCE_WRONG"] = ("unverified", ["key_unproven"])
    assert {subject: found for subject, found in built[1].items() if subject.startswith("old/key/")} == expected


def test_repair_gives_each_wrong_or_missing_key_as_it_is_printed(built):
    rows = built[0].query("select name, key_id, data_type, scale, unit from ubx.keys where status = 'repaired'")
    wrong = [PRINTED[name] for name in ("ID", "TYPE", "SIZE", "SCALE", "UNIT", "STR0", "NO_ID", "MISSING")]
    assert {tuple(row.values()) for row in rows} == {
        (one.name, one.key_id, one.type, one.scale and float(one.scale), one.unit) for one in wrong
    }


def test_a_flagged_key_is_withheld_and_reported(built, keys):
    assert built[1][f"new/key/{GHOST.name}"] == ("flagged", ["key_invented"])
    withheld = {row["subject"] for row in export(built[0], "config_key_conflicts")["withheld"]}
    assert withheld == set(built[0].column("select subject from ubx.keys where status = 'flagged'"))
    assert {GHOST.name, "CFG-BUOY-TWO_WAYS", "CFG-BUOY-STRO"}.isdisjoint(keys)


def test_a_file_with_no_key_is_named(built):
    [reason] = built[0].column("select reason from qc.subjects where subject like 'file:%' and status = 'flagged'")
    assert "config-keys/other.json" in reason and "no configuration key" in reason


def test_what_a_page_confirms_is_exported_as_the_page_has_it(keys):
    rate = keys[RATE.name]
    assert (rate["key_id"], rate["size_bytes"], rate["multiplier"], rate["unit"]) == ("0x30210001", 2, 0.001, "s")
    assert (rate["status"], rate["manuals"], rate["comment"]) == ("verified", ["d", "new", "old"], RATE.note)
    assert (keys["CFG-BUOY-ADDED_UNIT"]["unit"], keys["CFG-BUOY-TWO_UNITS"]["unit"]) == (None, "mm (or mm/s)")
    assert values(keys["CFG-BUOY-CONSTANT"]["constants"]) == {"B1I": (1, "verified")}
    assert [(bit["name"], bit["bit_start"]) for bit in keys[ALARMS.name]["bits"]] == [("LOW", 0), ("TOP", 63)]
    assert values(keys[ALARMS.name]["constants"])["TOP"] == (2**63, "verified")


def test_each_firmware_keeps_its_constants_and_defaults(keys):
    mode = keys[MODE.name]
    assert {one["name"]: one["manuals"] for one in mode["constants"]} == {
        "NEAP": ["new", "old"],
        "SLACK": ["old"],
        "SPRING": ["new"],
    }
    assert {one["firmware"]: one["value"] for one in mode["defaults"]} == {"SPG 2.00": 2, "SPG 1.00": 0}
    names = (DATUM.name, DEPTH.name, LONG.name, "CFG-BUOY-BIG_DEFAULT", "CFG-BUOY-ODD_DEFAULT")
    assert [keys[name]["defaults"][0]["value"] for name in names] == [-12, 298.25, 1, None, None]


def test_a_real_change_makes_the_latest_firmware_canonical(built, keys):
    assert [form["scale"] for form in (keys[DATUM.name], *keys[DATUM.name]["alternatives"])] == ["1e-2", "1e-3"]
    differing = [row["name"] for row in export(built[0], "config_key_conflicts")["differing_keys"]]
    assert differing == ["CFG-BUOY-ONCE_WRONG", DATUM.name]


def test_a_vote_alone_verifies_nothing(keys):
    voted = keys[VOTED.name]
    assert (voted["status"], voted["unit_status"], voted["defaults"]) == ("consistent", "consistent", [])
    assert values(voted["constants"]) == {"ON": (1, "consistent")}
    assert (keys["CFG-VOTE-BITS"]["bits"], len(keys["CFG-VOTE-BITS"]["withheld"])) == ([], 2)


def test_a_fields_enumeration_is_the_pages_or_else_the_votes(built):
    state, flags, _ = export(built[0], "NAV-SEA-v0")["fields"]
    assert values(state["constants"]) == {"calm": (0, "verified"), "rough": (1, "verified")}
    assert findings(built[0], "new/UBX-NAV-SEA") == ["enumeration_differs"] * 2
    assert [list(values(bit["constants"])) for bit in flags["bits"]] == [["ebb", "flood"], []]
    assert values(export(built[0], "NAV-FOG-v0")["fields"][0]["constants"]) == {"mist": (0, "consistent")}


def test_a_keys_values_have_their_places_and_it_is_explained(built):
    project, subject = built[0], f"ubx/new/key/{MODE.name}"
    rows = project.query("from qc.values where subject = ? and status = 'verified' and box is not null", subject)
    assert {row["name"]: row["printed"] for row in rows} == {
        "name": MODE.name,
        "id": "0x20210002",
        "type": "E1",
        "default": "2 (SPRING)",
        "constant NEAP": "0",
        "constant SPRING": "2",
    }
    story = explain(project.open(), subject)
    assert [len(source["pages"]) for source in story["sources"]] == [2]
    assert [(vote["manual"], vote["role"]) for vote in story["votes"]] == [("new", "source"), ("old", "source")]


def test_the_review_pages_have_a_keys_values_its_repair_and_its_other_manuals(built):
    with built[0].open().warehouse.read() as connection:

        def shown(part, name):
            found = connection.execute(queries("web", "ubx")[part], {"subject": f"ubx/new/key/{name}"})
            return [row[:3] for row in found.fetchall()]

        assert [row[1] for row in shown("values", RATE.name)] == ["name", "id", "type", "scale", "unit", "default"]
        assert [row[1] for row in shown("related", RATE.name)] == ["d", "old"]
        assert [row[1:] for row in shown("changes", "CFG-BUOY-UNIT")] == [("cm", "mm")]


@pytest.mark.slow
def test_a_person_corrects_a_key_and_diff_shows_it(built, tmp_path):
    project = Scratch(shutil.copytree(built[0].root, tmp_path / "copy"), built[0].domains)
    subject = f"ubx/d/key/{VOTED.name}"
    with pytest.raises(TieoutError, match="not a key's id"):
        correct(project.open(), subject, Correction(row="id", value="one"), "Read from the page")
    correct(project.open(), subject, Correction(row="id", value="0x20230001"), "Read from the page")
    project.check()
    assert project.query("select key_id, status from ubx.keys where subject = ?", subject) == [
        {"key_id": VOTED.key_id, "status": "consistent"}
    ]
    changes = compare_warehouses(*(each.open().warehouse.database for each in (built[0], project)))
    assert (subject, "id", "0x20230002", "0x20230001") in [
        (row["subject"], row["item"], row["before"], row["after"]) for row in changes
    ]


def test_every_export_fits_its_schema_and_a_damaged_one_does_not(built, keys):
    assert validate_exports(built[0]) == SCHEMAS.keys()
    assert schema_errors("config_keys.schema.json", {"keys": [keys[RATE.name] | {"key_id": 1}]})
    assert schema_errors("config_keys.schema.json", {"keys": [keys[RATE.name] | {"more": 1}]})
    assert schema_errors("ubx_messages.schema.json", {"messages": [export(built[0], "NAV-SEA-v0") | {"fields": [{}]}]})


def test_the_example_generates_a_decoder_and_an_encoder(built):
    codec = generated_codec(built[0])
    name, sea = codec.decode(codec.frame(0x01, 0xE0, b"\x01\x01\x9c\xff"))
    assert (name, sea["state_meaning"], sea["tide_meaning"], sea["height"]) == (SEA.name, "rough", "flood", -1.0)
    packet = codec.valset({RATE.name: 0.2, MODE.name: "SPRING", ALARMS.name: "LOW | TOP"}, ["ram", "flash"])
    settings = "01002130 c800  02002120 02  03002150 0100000000000080"
    assert packet[:-2] == bytes.fromhex(f"b562 068a 1b00 00050000 {settings}")
    for wrong in ({RATE.name: 70}, {MODE.name: "FULL"}, {LONG.name: 2}, {"CFG-VOTE-ALONE": 1}):
        with pytest.raises(ValueError, match=r"does not fit|not a known"):
            codec.valset(wrong)

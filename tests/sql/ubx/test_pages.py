"""Extractions against the printed page, before and after repair."""

from dataclasses import replace

import pytest
from manual_pdf import Bits, Block, Row, extraction
from sql.ubx.cases import (
    BUOYS,
    LONG_CALL,
    SHORT_CALL,
    TIDE,
    canonical,
    deliver,
    findings,
    numbered,
    publish,
    statuses,
    with_row,
)
from support import make_project

OPTIONAL = replace(TIDE, blocks=[Block("optional", [Row("depth", "U4")])])
FLATTENED = replace(TIDE, rows=[*TIDE.rows, Row("depth", "U4")])
MISPRINT = replace(TIDE, name="UBX-NAV-SLIP", rows=[Row("east", "U4"), Row("north", "U4")], printed_length="6")

# What is printed, what was extracted, and exactly the findings expected.
CASES = {
    "faithful": (TIDE, TIDE, []),
    "faithful group": (BUOYS, BUOYS, []),
    "letter case": (TIDE, with_row(TIDE, 0, name="iTow"), []),
    "U for X": (TIDE, with_row(TIDE, 3, type="U1"), []),
    "unit spelling": (TIDE, with_row(TIDE, 2, unit="weeks"), []),
    "unit absent": (TIDE, with_row(TIDE, 0, unit=None), []),
    "reserved split": (TIDE, replace(TIDE, rows=[*TIDE.rows[:4], Row("reserved1"), Row("reserved2", "U4")]), []),
    "optional group as plain fields": (OPTIONAL, FLATTENED, []),
    "scale": (TIDE, with_row(TIDE, 1, scale="1e-2"), ["scale_or_bits_differ"]),
    "bit range": (TIDE, with_row(TIDE, 3, bits=[Bits("rising", 0, 1)]), ["scale_or_bits_differ"] * 2),
    "U4 for I4": (TIDE, with_row(TIDE, 1, type="U4"), ["page_differs"]),
    "field name": (TIDE, with_row(TIDE, 1, name="level"), ["page_differs"]),
    "unit": (TIDE, with_row(TIDE, 1, unit="cm"), ["page_differs"]),
    "version": (BUOYS, with_row(BUOYS, 0, description="Message version (=1)"), ["page_differs"]),
    "plain fields as an optional group": (FLATTENED, OPTIONAL, ["page_differs"]),
    "group count": (BUOYS, replace(BUOYS, blocks=[replace(BUOYS.blocks[0], times="version")]), ["page_differs"]),
}


def is_wrong(expected):
    return "page_differs" in expected


def fill(project):
    printed, extracted = ([numbered(case[side], n) for n, case in enumerate(CASES.values())] for side in (0, 1))
    publish(project, "cases", *printed)
    deliver(project, "cases", *extracted)

    publish(project, "A", TIDE, BUOYS, MISPRINT, SHORT_CALL, LONG_CALL)
    copied = extraction(MISPRINT)
    copied["payload"]["length"] = {"fixed": 6}
    calls = extraction(SHORT_CALL, "UBX-RXM-CALL-SHORT"), extraction(SHORT_CALL, "UBX-RXM-CALL-LONG")
    invented = replace(TIDE, name="UBX-NAV-MYTH", message_id=0xEE), extraction(TIDE, "UBX-NAV-TIDE-POLL")
    deliver(project, "A", TIDE, copied, *calls, *invented)
    for manual in "BCD":
        deliver(project, manual, *calls, invented[0])
    deliver(project, "E", with_row(invented[0], 1, name="level"))

    publish(project, "unextracted", TIDE, MISPRINT, old_style=True)
    return project


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    project = fill(make_project(tmp_path_factory.mktemp("checked"), "ubx"))
    project.check()
    return project


@pytest.fixture(scope="module")
def repaired(tmp_path_factory):
    project = fill(make_project(tmp_path_factory.mktemp("repaired"), "ubx"))
    project.run()
    return project


@pytest.mark.parametrize(("number", "case"), list(enumerate(CASES)), ids=CASES)
def test_planted_difference(checked, repaired, number, case):
    printed, _, expected = CASES[case]
    subject = f"cases/{printed.name}{number}"
    assert [name for name in findings(checked, subject) if name != "other_revision"] == expected
    assert statuses(checked)[subject] == ("flagged" if is_wrong(expected) else "verified")
    assert statuses(repaired)[subject] == ("repaired" if is_wrong(expected) else "verified")


def test_a_type_error_names_both_types_and_the_row_on_the_page(checked, repaired):
    subject = f"ubx/cases/UBX-NAV-TIDE{list(CASES).index('U4 for I4')}"
    [finding] = checked.query("from qc.findings where subject = ? and severity = 'error'", subject)
    assert (finding["found"], finding["expected"], len(finding["box"])) == ("height (U4)", "height (I4)", 4)
    assert repaired.column("select data_type from ubx.fields where subject = ? and name = 'height'", subject) == ["I4"]


def test_many_differences_suggest_another_revision(checked):
    hinted = checked.column("select subject from qc.findings where check_name = 'ubx_other_revision'")
    assert len(hinted) == sum(is_wrong(case[2]) for case in CASES.values())
    assert all(subject.startswith("ubx/cases/") for subject in hinted)


def test_the_canonical_definition_has_the_scale_of_the_page(checked):
    scales = checked.column(
        "select definition.fields[2].scale from ubx.messages join ubx.message_layouts using (vote_id) "
        "where message = ?",
        f"UBX-NAV-TIDE{list(CASES).index('scale')}",
    )
    assert scales == ["1e-3"]


def test_a_missing_table_is_a_warning_that_repair_fills(checked, repaired):
    assert findings(checked, "A/UBX-NAV-BUOY") == ["table_missing"]
    assert statuses(checked)["A/UBX-NAV-BUOY"] == "unverified"
    assert statuses(repaired)["A/UBX-NAV-BUOY"] == "repaired"


@pytest.mark.parametrize("subject", ["A/UBX-NAV-MYTH", "A/UBX-NAV-TIDE-POLL"])
def test_an_invented_message_or_variant_has_no_repair(repaired, subject):
    assert findings(repaired, subject) == ["message_invented"]
    assert repaired.column("select action from qc.triage where subject = ?", f"ubx/{subject}") == ["flag_review"]


def test_a_message_that_no_page_prints_is_withheld_in_every_manual(repaired):
    assert [statuses(repaired)[f"{manual}/UBX-NAV-MYTH"] for manual in "ABCDE"] == ["flagged"] * 5
    assert findings(repaired, "B/UBX-NAV-MYTH") == ["refuted_elsewhere"]
    assert ("UBX-NAV-MYTH",) not in canonical(repaired, "message")


def test_one_page_outranks_a_wrong_majority(repaired):
    found = statuses(repaired)
    assert [found[f"{manual}/UBX-RXM-CALL-LONG"] for manual in "ABCD"] == ["repaired", "flagged", "flagged", "flagged"]
    assert [found[f"{manual}/UBX-RXM-CALL-SHORT"] for manual in "AB"] == ["verified", "consistent"]
    lengths = repaired.query(
        "select variant, aliases, definition.length_bytes from ubx.messages join ubx.message_layouts using (vote_id) "
        "where message = 'UBX-RXM-CALL' order by variant"
    )
    assert [tuple(row.values()) for row in lengths] == [
        ("type1", ["UBX-RXM-CALL-SHORT"], 8),
        ("type2", ["UBX-RXM-CALL-LONG"], 16),
    ]


def test_a_misprint_that_the_extraction_copies_is_accepted_and_never_retried(repaired):
    assert statuses(repaired)["A/UBX-NAV-SLIP"] == "accepted"
    assert findings(repaired, "A/UBX-NAV-SLIP") == ["length_unfilled", "table_inconsistent"]
    assert repaired.column("select subject from qc.attempts where subject like '%SLIP'") == []


def test_the_reader_alone_cannot_call_a_misprint(repaired):
    assert statuses(repaired)["unextracted/UBX-NAV-SLIP"] == "flagged"


def test_a_manual_with_no_extraction_is_read_without_repair(checked):
    assert statuses(checked)["unextracted/UBX-NAV-TIDE"] == "verified"


def test_a_page_verifies_a_single_source(repaired):
    assert ("UBX-NAV-BUOY", "single_source_verified") in canonical(repaired, "message, status")


def test_a_table_that_does_not_add_up_neither_confirms_nor_refutes(project):
    publish(project, "A", with_row(TIDE, 1, printed_offset="5"))
    deliver(project, "A", with_row(TIDE, 1, name="level"))
    project.run()
    assert statuses(project) == {"A/UBX-NAV-TIDE": "unverified"}
    assert findings(project, "A/UBX-NAV-TIDE") == ["table_unproven"]


def test_the_best_delivered_reading_is_used_and_a_repair_lapses_with_its_inputs(project):
    publish(project, "A", TIDE)
    deliver(project, "A", with_row(TIDE, 1, type="U4"))
    project.run()
    assert project.column("select outcome from qc.attempts") == ["used"]
    deliver(project, "A", TIDE, model="b")
    project.run()
    assert statuses(project) == {"A/UBX-NAV-TIDE": "verified"}
    assert project.column("select outcome from qc.attempts") == ["lapsed"]


def test_different_pdfs_with_one_name_are_not_used_and_identical_copies_count_once(project):
    publish(project, "A", TIDE)
    publish(project, "A", BUOYS, folder="old/")
    deliver(project, "A", TIDE)
    for name, folder in (("B", ""), ("B", "old/"), ("B copy", "")):
        publish(project, name, SHORT_CALL, folder=folder)
    project.check()
    assert statuses(project) == {"A": "flagged", "A/UBX-NAV-TIDE": "unverified", "B/UBX-RXM-CALL": "verified"}
    assert findings(project, "A") == ["manual_ambiguous"]

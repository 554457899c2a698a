"""What manuals say about each other: votes, variants, and the choice of a canonical layout."""

from dataclasses import replace
from datetime import date

import pytest
from manual_pdf import Row, extraction
from sql.ubx.cases import BUOYS, TIDE, VERSION, canonical, deliver, findings, numbered, publish, statuses, with_row
from support import make_project

EIGHT = replace(TIDE, rows=TIDE.rows[:2])
SIXTEEN = replace(TIDE, rows=[VERSION, Row("reserved0", "U1[7]"), *EIGHT.rows])
NEWER = replace(TIDE, rows=[*TIDE.rows[:4], Row("source"), Row("reserved0", "U1[4]")])

# What three manuals agree on, what a fourth has, and the fourth's status.
CASES = {
    "agrees": (TIDE, TIDE, "consistent"),
    "unit spelling": (with_row(TIDE, 1, unit="m^2"), with_row(TIDE, 1, unit="m²"), "consistent"),
    "unit absent": (TIDE, with_row(TIDE, 1, unit=None), "consistent"),
    "scale": (TIDE, with_row(TIDE, 1, scale="1e-2"), "consistent"),
    "description": (TIDE, with_row(TIDE, 1, description="Other words"), "consistent"),
    "type": (TIDE, with_row(TIDE, 1, type="U4"), "flagged"),
    "unit": (TIDE, with_row(TIDE, 1, unit="cm"), "flagged"),
    "length": (TIDE, EIGHT, "flagged"),
    "group field": (BUOYS, replace(BUOYS, blocks=[replace(BUOYS.blocks[0], rows=[Row("raw", "U1[6]")])]), "flagged"),
    "gains a version": (EIGHT, SIXTEEN, "unverified"),
    "next version": (SIXTEEN, with_row(with_row(SIXTEEN, 3, type="U4"), 0, description="Set to 1"), "unverified"),
}
VERSIONS = {"Message version (0x02 for this version)": 2, "Message version (=3)": 3, "Version, set to 1": 1}


def name_of(case):
    return f"{CASES[case][0].name}{list(CASES).index(case)}"


@pytest.fixture(scope="module")
def voted(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("votes"), "ubx")
    for manual in "ABCD":
        deliver(project, manual, *(numbered(case[manual == "D"], n) for n, case in enumerate(CASES.values())))
    for model in "abc":
        deliver(project, "thrice", numbered(TIDE, 100), model=model)
    twin = numbered(TIDE, 101)
    deliver(project, "twins", twin, extraction(twin, "UBX-NAV-EBB"))
    versions = (numbered(with_row(SIXTEEN, 0, description=text), 110 + n) for text, n in VERSIONS.items())
    deliver(project, "versions", *versions)
    project.check()
    return project


@pytest.mark.parametrize("case", CASES)
def test_a_fourth_manual(voted, case):
    name, status = name_of(case), CASES[case][2]
    assert [statuses(voted)[f"{manual}/{name}"] for manual in "ABCD"] == ["consistent"] * 3 + [status]
    assert findings(voted, f"D/{name}") == (
        ["outlier"] if status == "flagged" else ["scale_or_bits_disputed"] if case == "scale" else []
    )


@pytest.mark.parametrize(
    ("case", "words"),
    [("type", "byte 4 is height (U4) instead of height (I4)"), ("unit", "the unit of height is cm instead of m")],
)
def test_an_outlier_has_its_difference_in_words(voted, case, words):
    subject = f"ubx/D/{name_of(case)}"
    assert words in voted.column("select message from qc.findings where subject = ?", subject)[0]
    assert voted.column("select discrepancy from ubx.message_sources where subject = ?", subject) == [words]
    assert (name_of(case), 3, 4, 0.75) in canonical(voted, "message, agreement_count, total_count, confidence")


def test_a_format_with_a_version_field_is_another_variant(voted):
    rows = [
        row[1:] for row in canonical(voted, "message, variant, total_count") if row[0] == name_of("gains a version")
    ]
    assert rows == [("len16", 1), ("len8", 3)]


def test_the_version_is_read_from_its_description(voted):
    found = voted.column("select version from ubx.definitions where manual = 'versions' order by message")
    assert found == sorted(VERSIONS.values())


def test_one_manual_has_one_vote(voted):
    assert ("UBX-NAV-TIDE100", 1, "single_source") in canonical(voted, "message, total_count, status")


def test_two_names_with_one_layout_are_both_flagged(voted):
    assert findings(voted, "twins/UBX-NAV-EBB") == findings(voted, "twins/UBX-NAV-TIDE101") == ["twin_messages"]


def test_a_new_manual_or_family_joins_the_vote_on_the_next_run(project):
    deliver(project, "K1-SPG-1.00", TIDE)
    deliver(project, "K1-SPG-1.10", TIDE)
    project.check()
    assert canonical(project, "total_count, status") == [(2, "unverified")]
    deliver(project, "Z7-TIM-4.00", TIDE)
    project.check()
    assert canonical(project, "total_count, status") == [(3, "consistent")]


def test_the_fingerprint_and_the_consensus_are_settings(project):
    project.write("tieout.toml", '[ubx]\nconsensus_manuals = 2\nfingerprint_attributes = ["offset", "type", "size"]\n')
    deliver(project, "A", TIDE)
    deliver(project, "B", with_row(TIDE, 1, name="level"))
    project.check()
    assert canonical(project, "agreement_count, status") == [(2, "consistent")]


def ruling(project):
    [case] = project.query("select ruling, newer_manuals, older_manuals from ubx.adjudications")
    return tuple(case.values())


def test_an_outlier_that_matches_its_page_is_a_protocol_change(project):
    for firmware in ("1.00", "1.10", "1.20"):
        deliver(project, f"K1-SPG-{firmware}", TIDE)
    deliver(project, "K1-SPG-2.00", NEWER)
    publish(project, "K1-SPG-2.00", NEWER)
    project.check()
    assert sorted(statuses(project).values()) == ["consistent"] * 3 + ["verified"]
    assert ruling(project) == ("latest_firmware", ["K1-SPG-2.00"], ["K1-SPG-1.00", "K1-SPG-1.10", "K1-SPG-1.20"])


@pytest.mark.parametrize(
    ("protocol", "year", "expected"),
    [
        pytest.param("90.20", 2020, ("latest_firmware", ["B"], ["A"]), id="by version within a line"),
        pytest.param("91.00", 2020, ("latest_firmware", ["A"], ["B"]), id="by date across lines"),
    ],
)
def test_the_latest_firmware_is_canonical(project, protocol, year, expected):
    publish(project, "A", TIDE, protocol_version="90.10", published=date(2022, 1, 1))
    publish(project, "B", NEWER, protocol_version=protocol, published=date(year, 1, 1))
    project.check()
    assert ruling(project) == expected


def test_an_unknown_order_goes_to_a_person_until_a_note_rules(project):
    publish(project, "K1-SPG-1.5", TIDE, protocol_version="90.10")
    publish(project, "Z7-K1-SPG-1.51", NEWER, protocol_version="91.10")
    project.check()
    assert canonical(project, "status") == [("disputed",)]
    assert findings(project, "K1-SPG-1.5/UBX-NAV-TIDE") == ["order_unknown"]
    assert project.column("select distinct action from qc.triage") == ["flag_review"]

    note = {"message": "UBX-NAV-TIDE", "protocol_version": 0, "canonical_source": "K1-SPG-1.5"}
    project.write("data/ubx/validated/protocol_notes.json", {"notes": [note]})
    project.check()
    assert ruling(project) == ("protocol_note", ["K1-SPG-1.5"], ["Z7-K1-SPG-1.51"])
    assert project.query("from qc.triage") == []


@pytest.mark.parametrize(
    ("manuals", "outcome"),
    [
        pytest.param(["A_UBX-21000001", "B", "C"], "consistent", id="by the year in a document number"),
        pytest.param(["K1-SPG-1.20", "B", "C"], "consistent", id="by the firmware on its cover"),
        pytest.param(["A", "B", "C"], "disputed", id="not known to be older"),
    ],
)
def test_an_older_pdf_does_not_displace_what_newer_manuals_agree_on(project, manuals, outcome):
    for manual in manuals:
        deliver(project, manual, NEWER)
    publish(project, "early", TIDE, published=date(2020, 1, 1))
    project.check()
    assert canonical(project, "status, agreement_count") == [(outcome, 3)]


def test_an_undated_manual_with_the_older_layout_does_not_unsettle_the_order(project):
    publish(project, "early", TIDE, protocol_version="80.00", published=date(2020, 1, 1))
    publish(project, "late", NEWER, published=date(2024, 1, 1))
    deliver(project, "undated", TIDE)
    project.check()
    assert ruling(project) == ("latest_firmware", ["late"], ["early", "undated"])


def test_older_pages_do_not_dilute_a_consensus(project):
    for firmware in ("2.00", "2.10", "2.20"):
        deliver(project, f"K1-SPG-{firmware}", NEWER)
    for year in (2018, 2019):
        publish(project, f"early {year}", TIDE, published=date(year, 1, 1))
    project.check()
    assert canonical(project, "status, agreement_count") == [("consistent", 3)]

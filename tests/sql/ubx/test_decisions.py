"""A person's acceptances, canonical manuals and corrections, each on a message of its own."""

import json

import pytest
from sql.ubx.cases import TIDE, deliver, findings, numbered, publish, statuses, with_row
from support import make_project

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Correction
from tieout.review.decisions import correct, decide
from tieout.review.rules import findings_to_rule_on

ACCEPTED, OUTVOTED, CHOSEN, RIGHT, WRONG, TWICE, OVERRULED = range(1, 8)
SIGNLESS = with_row(TIDE, 1, type="U4")


def subject(number, manual="north"):
    return f"ubx/{manual}/UBX-NAV-TIDE{number}"


def message(project, number):
    [row] = project.query("from ubx.messages where message = ?", f"UBX-NAV-TIDE{number}")
    return row


def export(project, pattern):
    [path] = [path for path in project.root.rglob(pattern) if "exports" in path.parts]
    return path.read_text(encoding="utf-8")


def fingerprint(project, number, manual):
    return project.column("select fingerprint from ubx.definitions where subject = ?", subject(number, manual))[0]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("decisions"), "ubx")
    publish(project, "north", *(numbered(TIDE, number) for number in range(1, 8)))
    faults = dict.fromkeys((ACCEPTED, OUTVOTED, RIGHT, WRONG), SIGNLESS) | {TWICE: with_row(SIGNLESS, 2, name="era")}
    deliver(project, "north", *(numbered(faults.get(number, TIDE), number) for number in range(1, 8)))
    south = [numbered(TIDE, OUTVOTED), numbered(SIGNLESS, CHOSEN), numbered(SIGNLESS, OVERRULED)]
    publish(project, "south", *south)
    deliver(project, "south", *south)
    note = {"message": f"UBX-NAV-TIDE{OVERRULED}", "canonical_source": "north"}
    project.write("data/ubx/validated/protocol_notes.json", {"notes": [note]})
    project.check()
    assert "order_unknown" in findings(project, f"north/UBX-NAV-TIDE{CHOSEN}")
    opened = project.open()
    for number in (ACCEPTED, OUTVOTED):
        decide(opened, [subject(number)], "accept", "An erratum", findings_to_rule_on(opened, subject(number)))
    decide(opened, [subject(CHOSEN)], "canonical", "A first thought")
    for number in (CHOSEN, OVERRULED):
        decide(opened, [subject(number, "south")], "canonical", "We ship this one")
    for number, value in [(RIGHT, "I4"), (WRONG, "X4"), (TWICE, "i4")]:
        correct(opened, subject(number), Correction("height", "type", value), "Read by eye")
    project.check()
    correct(opened, subject(TWICE), Correction("era", "name", "age"), "Read by eye")
    project.check()
    return project


def test_a_later_choice_of_manual_replaces_the_earlier(project):
    assert project.column("select reason from qc.decisions where state <> 'standing'") == ["A first thought"]


def test_statuses(project):
    found = [statuses(project)[f"north/UBX-NAV-TIDE{number}"] for number in range(1, 8)]
    assert found == ["accepted", "accepted", "verified", "repaired", "flagged", "repaired", "verified"]
    assert project.column("select subject from qc.triage") == [subject(WRONG)]


def test_an_accepted_message_is_published_as_it_is_and_not_as_its_page(project):
    assert message(project, ACCEPTED)["status"] == "accepted"
    assert message(project, ACCEPTED)["confidence"] < 1
    [definition] = project.column(
        "select definition from ubx.message_layouts where vote_id = ?", message(project, ACCEPTED)["vote_id"]
    )
    assert definition["fields"][1]["data_type"] == "U4"
    assert subject(ACCEPTED) not in export(project, "discrepancy_report.json")


def test_an_accepted_layout_is_an_alternative_and_has_no_vote(project):
    found = message(project, OUTVOTED)
    assert (found["status"], found["agreement_count"]) == ("verified", 1)
    assert found["fingerprint"] == fingerprint(project, OUTVOTED, "south")
    assert project.column("select role from ubx.message_sources where subject = ?", subject(OUTVOTED)) == [
        "alternative"
    ]


@pytest.mark.parametrize("number", [CHOSEN, OVERRULED])
def test_the_latest_choice_of_manual_outranks_notes_and_order(project, number):
    assert message(project, number)["fingerprint"] == fingerprint(project, number, "south")
    assert findings(project, f"north/UBX-NAV-TIDE{number}") == []
    notes = json.loads(export(project, "protocol_notes.json"))["notes"]
    note = [note for note in notes if note["message"] == f"UBX-NAV-TIDE{number}"][-1]
    assert note["canonical_source"] == "south"
    assert "We ship this one" in note["recommendation"]
    assert "south canonical: We ship this one" in export(project, f"*TIDE{number}*.md")


@pytest.mark.parametrize(
    ("correction", "error"),
    [
        (Correction("depth", "type", "U4"), "iTOW, height, age"),
        (Correction("height", "colour", "U4"), "name, type, offset, count, unit, scale"),
        (Correction("height", "type", "long"), "not a type"),
        (Correction("height", "offset", "-4"), "not an offset"),
        (Correction("height", "count", "1.5"), "not a count"),
        (Correction("height", "scale", "tiny"), "not a scale"),
        (Correction("flags", "bits", "rising"), "not a bit range"),
        (Correction(unit="m"), "takes no --unit.*--row ROW --column"),
    ],
)
def test_a_bad_correction_lists_the_choices(project, correction, error):
    with pytest.raises(TieoutError, match=error):
        correct(project.open(), subject(WRONG), correction, "A slip")

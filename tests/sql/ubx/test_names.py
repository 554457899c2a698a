"""What tells one message from another: its name, its version and its layout."""

import json
from dataclasses import replace

import pytest
from manual_pdf import Row
from sql.ubx.cases import BUOYS, TIDE, canonical, deliver, findings, numbered, publish, statuses, with_row
from support import make_project

SIGNLESS = with_row(TIDE, 1, type="U4")
VERSIONS = {
    "UBX-VER-NAMED": (Row("msgVersion", description="Set to 1"), 1),
    "UBX-VER-DESCRIBED": (Row("format", description="Message version (0x02 for this version)"), 2),
    "UBX-VER-GLUED": (Row("version", description="Message version (0x03for this version)"), 3),
    "UBX-VER-UNSTATED": (Row("version", description="The version"), None),
}


def named(message, name, number):
    return replace(message, name=name, message_id=number)


def versioned(message, version):
    return with_row(message, 0, description=f"Message version (={version})")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("names"), "ubx")
    deliver(project, "signs", named(TIDE, "UBX-MON-A/B", 1), named(TIDE, "UBX-MON-A+B", 2))
    deliver(project, "signs", named(TIDE, "UBX-MON-A_B", 3), named(TIDE, "UBX-MON-Ä", 4), model="b")
    deliver(project, "signs", named(TIDE, "UBX-MON-Ö", 5), model="c")
    deliver(project, "alike", named(TIDE, "UBX-MON-C-D", 6), named(TIDE, "UBX-MON-E-F", 7))
    deliver(project, "alike", named(TIDE, "ubx-mon-c_d", 6), named(TIDE, "UBX-MON-E_F", 8), model="b")
    deliver(project, "twice", numbered(TIDE, 9), numbered(SIGNLESS, 9))
    rows = [(name, replace(TIDE, rows=[row])) for name, (row, _) in VERSIONS.items()]
    deliver(project, "versions", *(named(message, name, 20 + n) for n, (name, message) in enumerate(rows)))

    second = versioned(with_row(BUOYS, 2, name="spare"), 1)
    publish(project, "printed", numbered(TIDE, 10), numbered(SIGNLESS, 10), BUOYS, second)
    for manual in "ABC":
        deliver(project, manual, versioned(second, 0))
    publish(project, "suffixed", numbered(TIDE, 11))
    deliver(project, "suffixed", named(TIDE, "UBX-NAV-TIDE11/OUT", 11))

    answer = {"name": "UBX-NAV-SEEN", "class_id": 1, "message_id": 12, "fields": [{"name": "a", "type": "U2"}]}
    review = {"corrected": answer | {"fields": [{"name": "a", "type": "I2"}]}}
    project.write("data/ubx/by-manual/r.json", {"manual": "reviewed.pdf", "answer": answer, "review": review})
    project.check()
    return project


def exported(project):
    return [json.loads(path.read_text("utf-8")) for path in (project.root / "warehouse/exports/ubx").glob("*-v?.json")]


def of(project, manual):
    return {subject.partition("/")[2]: status for subject, status in statuses(project).items() if manual in subject}


def test_names_that_differ_in_a_sign_are_different_messages_with_a_file_each(project):
    assert sorted(of(project, "signs")) == ["UBX-MON-A+B", "UBX-MON-A/B", "UBX-MON-A_B", "UBX-MON-Ä", "UBX-MON-Ö"]
    assert sorted(one["message_id"] for one in exported(project) if one["message_id"] <= 5) == [1, 2, 3, 4, 5]


def test_spellings_of_a_name_are_one_subject_unless_their_ids_differ(project):
    assert of(project, "alike") == {"UBX-MON-C-D": "unverified", "UBX-MON-E-F": "flagged", "UBX-MON-E_F": "flagged"}
    assert findings(project, "alike/UBX-MON-E_F") == ["name_ambiguous"]


def test_of_two_answers_that_nothing_tells_apart_neither_is_chosen_in_silence(project):
    assert findings(project, "twice/UBX-NAV-TIDE9") == findings(project, "twice/UBX-NAV-TIDE9~2") == ["name_ambiguous"]


def test_two_tables_with_one_name_and_length_are_both_exported(project):
    types = [one["fields"][1]["data_type"] for one in exported(project) if one["name"] == "UBX-NAV-TIDE10"]
    assert sorted(types) == ["I4", "U4"]


def test_a_suffix_may_follow_a_slash(project):
    assert of(project, "suffixed") == {"UBX-NAV-TIDE11/OUT": "verified"}


@pytest.mark.parametrize("name", VERSIONS)
def test_a_version_is_found_and_never_guessed(project, name):
    row, version = VERSIONS[name]
    [message] = [one for one in exported(project) if one["name"] == name]
    assert message["protocol_version"] == (version or 0)
    assert (message["selector"]["version_field"], message["selector"]["version"]) == (row.name, version)


def test_the_fields_of_one_version_under_the_number_of_another_are_refuted(project):
    assert [findings(project, f"{manual}/{BUOYS.name}") for manual in "ABC"] == [["refuted_elsewhere"]] * 3
    assert (BUOYS.name, 0, "verified") in canonical(project, "message, version, status")


def test_a_review_that_differs_from_its_answer_is_not_passed_over(project):
    assert findings(project, "reviewed/UBX-NAV-SEEN") == ["review_differs"]

"""Faults that an extraction shows by itself. Each case is a message of its own, so that no vote has a say."""

import pytest
from manual_pdf import extraction
from sql.ubx.cases import BUOYS, TIDE, deliver, findings, numbered, statuses
from support import make_project

GROUP = "repeated_groups.0"
VARIABLE_ARRAY = {"name": "rest", "byte_offset": 4, "data_type": "U1[N]"}

# The message, its edits by path under "payload", and exactly the findings expected.
CASES = {
    "faithful": (TIDE, {}, []),
    "faithful group": (BUOYS, {}, []),
    "lower-case type": (TIDE, {"fields.0.data_type": "u4"}, []),
    "null offsets": (TIDE, {"fields.1.byte_offset": None, "fields.2.byte_offset": None}, []),
    "absolute group offsets": (BUOYS, {f"{GROUP}.fields.0.byte_offset": 4, f"{GROUP}.fields.1.byte_offset": 6}, []),
    "group padded to four": (BUOYS, {f"{GROUP}.group_size_bytes": 8, "length.variable.formula": "4 + numBuoys*8"}, []),
    "count in a bit range": (
        BUOYS,
        {
            "fields.1.name": "flags",
            "fields.1.bitfield": {"bits": [{"name": "numBuoys", "bit_start": 0, "bit_end": 4}]},
        },
        [],
    ),
    "group as an array": (
        BUOYS,
        {"repeated_groups": [], "fields.3": VARIABLE_ARRAY, "length.variable.formula": "4 + N"},
        [],
    ),
    "gap": (TIDE, {"fields.0.data_type": "U2"}, ["offsets_broken"]),
    "overlap": (TIDE, {"fields.2.data_type": "U4"}, ["offsets_broken"]),
    "group starts late": (BUOYS, {f"{GROUP}.base_offset": 8}, ["offsets_broken"]),
    "no such type": (TIDE, {"fields.2.data_type": "R2"}, ["type_unknown"]),
    "length too long": (TIDE, {"length.fixed": 20}, ["length_unfilled"]),
    "fixed length with a group": (BUOYS, {"length": {"fixed": 10}}, ["length_unfilled"]),
    "wrong multiplier": (BUOYS, {"length.variable.formula": "4 + numBuoys*12"}, ["length_unfilled"]),
    "group too long": (
        BUOYS,
        {f"{GROUP}.group_size_bytes": 12, "length.variable.formula": "4 + numBuoys*12"},
        ["group_unfilled"],
    ),
    "group left out": (BUOYS, {"repeated_groups": [], "length.variable.formula": "4 + 6*N"}, ["group_missing"]),
    "field twice": (TIDE, {"fields.1.name": "iTOW"}, ["field_repeated"]),
    "count names nothing": (BUOYS, {f"{GROUP}.count_field": "numShips"}, ["count_unknown"]),
    "empty answer": (TIDE, {"fields": [], "length": None}, ["answer_missing"]),
}


def edited(number, message, edits):
    answer = extraction(numbered(message, number))
    for path, value in edits.items():
        *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
        target = answer["payload"]
        for key in parents:
            target = target[key]
        if last == len(target):
            target.append(value)
        else:
            target[last] = value
    return answer


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("structure"), "ubx")
    deliver(project, "M", *(edited(number, *case[:2]) for number, case in enumerate(CASES.values())))
    deliver(project, "ids", {**extraction(numbered(TIDE, 100)), "class_id": "0x101"})
    deliver(project, "failed", {"name": "UBX-NAV-LOST", "error": "overloaded"})
    deliver(project, "unclear", edited(101, TIDE, {"fields.5": "and so on"}))
    twice = numbered(BUOYS, 102)
    deliver(project, "twice", twice, twice, extraction(numbered(TIDE, 102), twice.name))
    project.check()
    return project


@pytest.mark.parametrize(("number", "case"), list(enumerate(CASES)), ids=CASES)
def test_planted_fault(checked, number, case):
    message, _, expected = CASES[case]
    subject = f"M/{message.name}{number}"
    assert findings(checked, subject) == expected
    assert statuses(checked)[subject] == ("flagged" if expected else "unverified")


def test_an_id_is_one_byte(checked):
    assert findings(checked, "ids/UBX-NAV-TIDE100") == ["ids_invalid"]


def test_an_error_in_place_of_an_answer_is_flagged_with_its_cause(checked):
    assert findings(checked, "failed/UBX-NAV-LOST") == ["answer_missing"]
    assert "overloaded" in checked.column("select reason from qc.subjects where subject like '%LOST'")[0]


def test_what_could_not_be_transcribed_is_a_warning(checked):
    assert findings(checked, "unclear/UBX-NAV-TIDE101") == ["answer_unclear"]


def test_a_name_answered_twice_is_two_subjects_unless_the_layout_is_the_same(checked):
    subjects = [subject for subject in sorted(statuses(checked)) if subject.startswith("twice")]
    assert subjects == ["twice/UBX-NAV-BUOY102", "twice/UBX-NAV-BUOY102~2"]


def test_group_offsets_are_published_from_the_start_of_the_group(checked):
    subject = f"ubx/M/UBX-NAV-BUOY{list(CASES).index('absolute group offsets')}"
    assert checked.column("select byte_offset from ubx.fields where subject = ? and block = 1", subject) == [0, 2]


def test_absurd_numbers_flag_their_message_and_stop_nothing(project):
    largest = 2**31 - 1
    edits = [
        {"fields.1.byte_offset": largest},
        {"fields.1.byte_offset": -largest},
        {f"{GROUP}.group_size_bytes": largest},
        {f"{GROUP}.base_offset": largest},
        {"length": {"fixed": largest}},
        {f"{GROUP}.fields.1.data_type": {"array_of": f"U{largest}", "count": largest}},
        {"fields.1.data_type": f"U8[{2**62}]"},
    ]
    deliver(project, "M", *(edited(number, BUOYS, edit) for number, edit in enumerate(edits)))
    project.check()
    assert list(statuses(project).values()) == ["flagged"] * len(edits)

import json

import pytest
from sql.ubx.exported import validate_exports
from support import copy_sample, make_project, snapshot


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    project = copy_sample(make_project(tmp_path_factory.mktemp("exports"), "ubx"), "ubx")
    project.run()
    return project


def exported(project, name):
    text = (project.root / "warehouse/exports/ubx" / name).read_text()
    return json.loads(text) if name.endswith(".json") else text


def test_each_canonical_message_has_a_file_and_an_invented_one_has_none(sample):
    messages = exported(sample, "ubx_messages.json")["messages"]
    files = sorted((sample.root / "warehouse/exports/ubx").glob("*-v?.json"))
    assert sorted(map(json.dumps, messages)) == sorted(json.dumps(exported(sample, file.name)) for file in files)
    assert len(messages) == len(sample.query("from ubx.messages"))
    assert "WHALE" not in json.dumps(messages)
    assert [row["message"] for row in exported(sample, "discrepancy_report.json")["withheld"]] == ["UBX-NAV-WHALE"]


def test_each_export_fits_its_schema(sample):
    assert len(validate_exports(sample)) == 4


def test_a_group_is_exported_with_its_count_and_place(sample):
    [message] = [m for m in exported(sample, "ubx_messages.json")["messages"] if m["name"] == "UBX-NAV-BUOYS"]
    [group] = message["repeated_groups"]
    assert group["count_field"] in [field["name"] for field in message["fields"]]
    assert group["base_offset"] == message["length"]["fixed_bytes"] and message["length"]["bytes"] is None
    assert sum(field["size_bytes"] for field in group["fields"]) == group["size_bytes"]
    assert all(field["description"] for field in group["fields"])
    assert (message["consensus"]["agreement_count"], message["consensus"]["outliers"]) == (4, [])


def test_a_real_change_has_an_alternative_a_note_and_a_report(sample):
    message = exported(sample, "CFG-ANCHOR-v1.json")
    [older] = message["alternatives"]
    assert "alarmDelay" in [field["name"] for field in message["fields"]]
    assert "alarmDelay" not in [field["name"] for field in older["fields"]]
    assert (message["firmware"], len(older["firmware"])) == (["SEA 1.30"], 3)
    assert message["annotations"] == exported(sample, "protocol_notes.json")["notes"] != []
    assert "**alarmDelay" in exported(sample, "adjudication/CFG-ANCHOR-v1.md")


def test_exported_notes_can_be_used_as_input(sample, project):
    notes = exported(sample, "protocol_notes.json")
    copy_sample(project, "ubx").write("data/ubx/validated/protocol_notes.json", notes)
    project.run()
    assert exported(project, "protocol_notes.json") == notes
    assert (
        exported(project, "CFG-ANCHOR-v1.json")["fingerprint"] == exported(sample, "CFG-ANCHOR-v1.json")["fingerprint"]
    )
    assert snapshot(project.root / "warehouse/exports").keys() == snapshot(sample.root / "warehouse/exports").keys()

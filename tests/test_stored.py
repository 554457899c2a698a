"""What users have stored must open in every later release. Never edit a folder under stored/: add one."""

import shutil

from support import CHECKOUT, make_project

from tieout.engine.ledger import read_ledger


def test_a_format_1_ledger_and_settings_keep_their_effect(tmp_path):
    project = make_project(shutil.copytree(CHECKOUT / "tests/stored/format_1", tmp_path / "project"))
    project.check()
    assert project.query("select extractor, outcome, count(*) as n from qc.attempts group by all order by all") == [
        {"extractor": "made-up", "outcome": "failed", "n": 1},
        {"extractor": "person", "outcome": "used", "n": 1},
        {"extractor": "reader", "outcome": "recorded", "n": 1},
        {"extractor": "reader", "outcome": "used", "n": 4},
    ]
    rulings = "select ruling, state, status, is_confirmed from qc.decisions join qc.subjects using (subject) order by 1"
    assert [tuple(row.values()) for row in project.query(rulings)] == [
        ("accept", "standing", "accepted", False),
        ("correct", "standing", "repaired", False),
        ("reject", "standing", "flagged", True),
    ]
    assert [record["cost_usd"] for record in read_ledger(project.open().ledger) if record["kind"] == "reply"] == [0.006]

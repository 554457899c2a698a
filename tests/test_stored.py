"""What users have stored must open in every later release. Never edit a folder under stored/: add one."""

import shutil

import pytest
from support import CHECKOUT, make_project
from toy import toy_project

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


@pytest.mark.parametrize("with_attempts", [True, False])
def test_stored_replies_are_used_again_with_no_call(tmp_path, with_attempts, monkeypatch):
    monkeypatch.delenv("STORED_KEY", raising=False)  # so no call can be made
    toy = toy_project(shutil.copytree(CHECKOUT / "tests/stored/paid_replies", tmp_path / "project"), {})
    if not with_attempts:
        shutil.rmtree(toy.root / "data/ledger/attempts")
    assert toy.run().stopped_by is None
    assert toy.column("select status from qc.subjects") == ["repaired"]
    assert toy.query("select extractor, cost_usd from qc.attempts") == [
        {"extractor": name, "cost_usd": 0.006} for name in ("anthropic", "openai", "gemini")
    ]

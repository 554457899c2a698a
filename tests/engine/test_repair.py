import json
import shutil

import pytest
from support import snapshot
from toy import toy_project

from tieout.engine.errors import TieoutError
from tieout.engine.project.domain import Attempt
from tieout.engine.runner.repair import RepairRun, Scope


@pytest.fixture
def toy(tmp_path):
    return toy_project(tmp_path, {"even": 2, "odd": 3})


def statuses(project):
    return project.column("select status from qc.subjects order by subject")


def ledger_file(project):
    [file] = (project.root / "data/ledger").rglob("*.jsonl")
    return file


def test_a_repair_adds_a_reading_once_and_outlives_the_warehouse(toy):
    toy.check()
    assert statuses(toy) == ["verified", "flagged"]
    assert not (toy.root / "data/ledger").exists()
    toy.run()
    data = snapshot(toy.root / "data")
    shutil.rmtree(toy.root / "warehouse")
    toy.run()
    assert statuses(toy) == ["verified", "repaired"]
    assert snapshot(toy.root / "data") == data


def test_an_attempt_lapses_when_its_input_changes(toy):
    toy.run()
    toy.write("data/toy/odd.txt", "5")
    toy.check()
    assert statuses(toy) == ["verified", "flagged"]
    toy.run()
    assert toy.column("select value from toy.numbers order by subject") == [2, 6]


def test_a_subject_that_cannot_be_fixed_stops_being_tried(toy):
    toy.write("tieout.toml", "[toy]\nstep = 2")
    toy.run()
    toy.run()
    assert len(toy.query("from qc.attempts")) == 1
    [row] = toy.query("from qc.triage")
    assert (row["action"], row["autonomous"]) == ("flag_review", False)
    assert "did not settle it" in row["details"]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("use_reader = false", "repair.use_reader"),
        ("max_attempts = 0", "repair.max_attempts"),
        ("min_confidence = 0.95", "repair.min_confidence"),
        ("max_cycles = 0", "repair.max_cycles"),
        ("target_pass_rate = 0.5", "repair.target_pass_rate"),
    ],
)
def test_a_guardrail_stops_the_loop_and_says_so(toy, setting, said):
    toy.write("tieout.toml", f"[repair]\n{setting}")
    last = toy.run()
    assert toy.query("from qc.attempts") == []
    assert said in (last.stopped_by or toy.column("select details from qc.triage")[0])


def test_an_action_that_needs_approval_waits_for_it(toy):
    toy.write("data/toy/odd.txt", "77")
    toy.run()
    assert toy.query("select action, autonomous from qc.triage") == [{"action": "nudge", "autonomous": False}]
    toy.run(approve_pages=True)
    assert statuses(toy) == ["verified", "repaired"]


def test_the_sensor_continues_a_repair_run_until_the_inputs_change(toy):
    toy.run(id="first")
    assert RepairRun.latest(toy.open()).id == "first"
    toy.write("data/toy/more.txt", "9")
    toy.check()
    assert RepairRun.latest(toy.open()).id != "first"


def test_a_torn_last_line_is_skipped_and_a_copied_record_counts_once(toy, caplog):
    toy.run()
    line = ledger_file(toy).read_text()
    toy.write("data/ledger/attempts/merged.jsonl", line + line[:40])
    toy.check()
    assert len(toy.query("from qc.attempts")) == 1
    assert "merged.jsonl:2: this record was cut off" in caplog.text


def test_a_damaged_or_newer_ledger_is_refused(toy):
    toy.run()
    file = ledger_file(toy)
    record = json.loads(file.read_text())
    file.write_text(json.dumps(record | {"format": 2}) + "\n")
    with pytest.raises(TieoutError, match=r"jsonl:1 has ledger format 2.*Upgrade tieout"):
        toy.check()
    file.write_text("<<<<<<< HEAD\n" + json.dumps(record) + "\n")
    with pytest.raises(TieoutError, match="jsonl:1 is not a ledger record"):
        toy.check()


def test_a_narrowed_run_repairs_only_its_subjects(toy):
    toy.write("data/toy/other.txt", "5")
    toy.run(scope=Scope(domains=("elsewhere",)))
    toy.run(scope=Scope(domains=("toy",), patterns=("other",)))
    assert statuses(toy) == ["verified", "flagged", "repaired"]


def test_partial_work_keeps_its_turn_until_the_cycles_run_out(toy):
    toy.write("tieout.toml", "[repair]\nmax_cycles = 4")
    toy.domains[0].repairs["nudge"] = lambda work, tasks: [Attempt(task, partial=True) for task in tasks]
    assert "repair.max_cycles (4)" in toy.run().stopped_by
    assert toy.column("select cycle from qc.attempts") == [1, 2, 3, 4]


def test_a_repair_that_holds_its_tasks_back_names_the_reason(toy):
    toy.domains[0].repairs["nudge"] = lambda work, tasks: work.stop("of a limit") or []
    assert toy.run().stopped_by == "of a limit"
    assert toy.column("select autonomous from qc.triage") == [True]

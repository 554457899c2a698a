"""The command line's builds are Dagster runs, in the history that the UI shows."""

import shutil

import dagster as dg
import pytest
from sensor_daemon import Daemon
from toy import toy_project

from tieout.assets.history import STARTED_BY, dagster_home
from tieout.assets.runner import Runner
from tieout.engine.errors import TieoutError
from tieout.engine.runner.repair import RepairRun


@pytest.fixture
def toy(tmp_path):
    return toy_project(tmp_path / "100%41", {"even": 2, "odd": 3, "bad": "x"})


@pytest.fixture
def history(toy):
    with dagster_home(toy.open().warehouse) as home, dg.DagsterInstance.from_config(str(home)) as instance:
        yield instance


def events(history, run, kind):
    return history.all_logs(run.run_id, of_type=dg.DagsterEventType[kind])


def test_a_run_loads_then_runs_the_models_then_publishes(toy, history):
    Runner(toy.open(), "tieout run").repair(RepairRun())
    assert not Runner(toy.open()).build()
    runs = history.get_runs(ascending=True)
    assert [(run.job_name, run.is_success, run.tags[STARTED_BY]) for run in runs] == [
        (f"tieout_{job}", True, "tieout run") for job in ("build", "repair", "build")
    ]
    steps = [entry.step_key for entry in events(history, runs[0], "STEP_SUCCESS")]
    assert steps == ["load_settings_and_ledger", "load_toy", "run_sql_models", "publish"]
    [warning] = [entry for entry in history.all_logs(runs[0].run_id) if "cannot be read" in entry.user_message[:40]]
    assert warning.step_key == "load_toy" and "bad.txt cannot be read: it is not a number" in warning.user_message
    for run, passed in ((runs[0], False), (runs[2], True)):
        results = [entry.dagster_event.event_specific_data for entry in events(history, run, "ASSET_CHECK_EVALUATION")]
        assert {result.check_name: result.passed for result in results}["is_even"] == passed


@pytest.mark.parametrize(("step", "cause"), [("load_toy", "had input files"), ("run_sql_models", "broken.sql:1")])
def test_a_failure_belongs_to_its_step_and_publishes_nothing(toy, history, step, cause):
    toy.check()
    if step == "load_toy":
        shutil.rmtree(toy.root / "data/toy")
    else:
        toy.write("custom/models/broken.sql", "select error('no')")
    with pytest.raises(TieoutError, match=cause):
        Runner(toy.open()).build()
    [run] = history.get_runs()
    [failure] = events(history, run, "STEP_FAILURE")
    assert run.is_failure and failure.step_key == step and cause in str(failure.dagster_event.event_specific_data.error)
    assert len(toy.query("from qc.subjects")) == 3 and not toy.open().warehouse.is_locked()


def test_the_run_of_a_killed_command_does_not_hold_up_the_sensors(toy, history):
    daemon = Daemon(toy, history)
    killed = history.add_run(dg.DagsterRun("tieout_build", status=dg.DagsterRunStatus.STARTED, tags={STARTED_BY: "x"}))
    with toy.open().warehouse.lock():
        assert daemon.tick("inputs_changed") == "A run is in progress."
    daemon.tick("inputs_changed")
    assert history.get_run_by_id(killed.run_id).is_failure


def test_a_damaged_history_says_what_to_do(toy):
    toy.write("warehouse/dagster/history/runs.db", "not a database" * 100)
    with pytest.raises(TieoutError, match=r"history of runs.*delete that folder"):
        Runner(toy.open()).build()

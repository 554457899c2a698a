import os

import dagster as dg
import pytest
from sensor_daemon import Daemon
from support import make_project
from toy import toy_project

from tieout.assets.metadata import markdown_table
from tieout.assets.project import project_definitions

NUMBERS = dg.AssetKey(["toy", "numbers"])


@pytest.fixture
def toy(tmp_path):
    return toy_project(tmp_path, {"even": 2, "odd": 3})


def test_the_whole_graph_loads_with_a_description_and_a_link_for_each_asset(tmp_path):
    definitions = project_definitions(make_project(tmp_path).open())
    dg.Definitions.validate_loadable(definitions)
    graph = definitions.resolve_asset_graph()
    assert len(graph.toposorted_asset_keys) > 50 and len(graph.asset_check_keys) > 20
    for node in map(graph.get, graph.materializable_asset_keys):
        assert node.description and "dagster/code_references" in node.metadata
    assert not graph.get(dg.AssetKey("ledger")).parent_keys


def test_a_subset_also_rebuilds_what_depends_on_it_and_reports_every_check(toy, instance):
    job = project_definitions(toy.open()).resolve_job_def("tieout_build")
    result = job.execute_in_process(instance=instance, asset_selection=[NUMBERS])
    built = {event.asset_key: event.materialization.metadata for event in result.get_asset_materialization_events()}
    assert built[NUMBERS]["dagster/row_count"].value == 2
    sources = built[NUMBERS]["dagster/column_lineage"].column_lineage.deps_by_column["value"]
    assert dg.TableColumnDep(dg.AssetKey(["toy", "readings"]), "value") in sources
    assert dg.AssetKey(["qc", "subjects"]) in built
    checks = {check.check_name: check for check in result.get_asset_check_evaluations()}
    assert {name: check.passed for name, check in checks.items()} == {"is_even": False, "input_is_readable": True}
    assert "3 is odd" in checks["is_even"].metadata["first_findings"].value


def test_the_sensors_build_repair_rebuild_and_rest(toy, instance):
    daemon = Daemon(toy, instance)
    assert daemon.tick("inputs_changed") == "tieout_build"
    assert [daemon.tick("failed_checks") for _ in range(3)] == ["tieout_repair", "tieout_build", "Every check passes."]
    assert daemon.tick("inputs_changed") == "No input has changed."


def test_an_old_file_added_later_is_processed_exactly_once(toy, instance):
    daemon = Daemon(toy, instance)
    daemon.tick("inputs_changed")
    os.utime(toy.write("data/toy/old.txt", "8"), (1e9, 1e9))
    assert [daemon.tick("inputs_changed") for _ in range(2)] == ["tieout_build", "No input has changed."]
    assert toy.column("select value from toy.numbers order by value") == [2, 3, 8]


def test_a_build_from_the_command_line_reaches_the_ui(toy, instance):
    toy.run()
    daemon = Daemon(toy, instance)
    assert [daemon.tick("failed_checks") for _ in range(2)] == ["tieout_build", "Every check passes."]


def test_a_failed_run_is_tried_again_after_a_wait(toy, instance, monkeypatch):
    daemon = Daemon(toy, instance)
    toy.write("custom/models/broken.sql", "select error('no')")
    assert daemon.tick("inputs_changed") == "tieout_build"
    assert "tried again in" in daemon.tick("inputs_changed")
    monkeypatch.setattr("tieout.assets.sensors._FIRST_WAIT_SECONDS", 0)
    assert daemon.tick("inputs_changed") == "tieout_build"


def test_text_from_documents_stays_text_in_markdown():
    assert markdown_table([{"message": "a|b\n<i>![x](y)", "page": None}]).splitlines() == [
        "| message |",
        "| --- |",
        r"| a\|b \<i\>\!\[x\]\(y\) |",
    ]


def red(daemon):
    """The assets whose last run failed before it recorded them."""
    entries = [record.asset_entry for record in daemon.instance.get_asset_records()]
    return [e.asset_key for e in entries if not daemon.instance.get_run_by_id(e.last_run_id).is_success]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "content"),
    [("custom/models/broken.sql", "select error('no')"), ("data/ledger/attempts/merged.jsonl", "<<<<<<< HEAD\n")],
)
def test_a_failed_build_whose_cause_is_undone_is_followed_by_one_that_succeeds(tmp_path, instance, path, content):
    toy = toy_project(tmp_path, {"even": 2})
    daemon = Daemon(toy, instance)
    for _ in range(2):
        assert daemon.settle()[-1] == "Every check passes." and not red(daemon)
        cause = toy.write(path, content)
        assert daemon.settle()[-1] != "Every check passes." and red(daemon)
        cause.unlink()
        assert daemon.settle() == ["tieout_build", "Every check passes."] and not red(daemon)


@pytest.mark.slow
def test_a_failed_repair_does_not_stay_red_once_nothing_is_left_for_it(toy, instance):
    daemon, repairs = Daemon(toy, instance), toy.domains[0].repairs
    repairs["nudge"] = lambda *_: 1 / 0
    assert daemon.settle()[0] == "tieout_repair" and red(daemon)
    toy.write("data/toy/odd.txt", "4")
    assert daemon.settle() == ["tieout_repair", "Every check passes."] and not red(daemon)


def test_a_view_shows_its_row_count(toy, instance):
    toy.write("custom/models/seen.sql", "-- stored: never\nfrom toy.numbers")
    job = project_definitions(toy.open()).resolve_job_def("tieout_build")
    result = job.execute_in_process(instance=instance, asset_selection=[dg.AssetKey(["custom", "seen"])])
    assert result.get_asset_materialization_events()[0].materialization.metadata["dagster/row_count"].value == 2

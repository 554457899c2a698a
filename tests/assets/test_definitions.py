import os

import dagster as dg
import pytest
from support import make_project
from toy import toy_project

from tieout.assets.metadata import markdown_table
from tieout.assets.project import project_definitions

NUMBERS = dg.AssetKey(["custom", "numbers"])


@pytest.fixture
def toy(tmp_path):
    return toy_project(tmp_path, {"even": 2, "odd": 3})


@pytest.fixture
def instance():
    with dg.DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}}) as instance:
        yield instance


class Daemon:
    """Evaluates the real sensors and runs what they ask for."""

    def __init__(self, project, instance):
        self.definitions, self.instance, self.cursors = project_definitions(project.open()), instance, {}

    def tick(self, name):
        context = dg.build_sensor_context(self.instance, self.cursors.get(name), definitions=self.definitions)
        tick = self.definitions.resolve_sensor_def(f"tieout_{name}").evaluate_tick(context)
        self.cursors[name] = tick.cursor
        for request in tick.run_requests:
            job = self.definitions.resolve_job_def(request.job_name)
            job.execute_in_process(
                request.run_config, self.instance, asset_selection=request.asset_selection, raise_on_error=False
            )
        return tick.skip_message or tick.run_requests[0].job_name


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
    assert dg.TableColumnDep(dg.AssetKey(["raw", "toy_numbers"]), "value") in sources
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
    assert toy.column("select value from custom.numbers order by value") == [2, 3, 8]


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

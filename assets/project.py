"""A project's Dagster definitions."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from tieout.assets.build_resource import PrivateBuild
from tieout.assets.repair import ledger_asset, repair_assets
from tieout.assets.sensors import sensors
from tieout.assets.specs import BUILD_JOB, REPAIR_JOB
from tieout.assets.steps import Steps
from tieout.assets.webhook import webhook_sensor
from tieout.engine.graph.nodes import load_graph
from tieout.engine.graph.sql_files import leaving_out
from tieout.engine.project.project import Project
from tieout.engine.runner.build import Build
from tieout.engine.runner.state import project_sql
from tieout.engine.store.warehouse import BUILD_CONFIG

_JOBS = {BUILD_JOB: "Load, check and publish.", REPAIR_JOB: "One cycle of re-extraction."}


def project_definitions(project: Project, prefix: str = "") -> dg.Definitions:
    """Assets, checks, jobs, sensors and the DuckDB resource. Each run reads the settings and the SQL anew."""

    def open_build(allow_missing_inputs: bool) -> Build:
        return Build(Project.open(project.root, project.domains), allow_missing_inputs)

    graph = load_graph(project, leaving_out(project_sql(project), ()))
    steps, repairs = Steps(graph, open_build, prefix).assets(), repair_assets(project, open_build)
    jobs = [define_job(BUILD_JOB, steps), define_job(REPAIR_JOB, [repairs])]
    return dg.Definitions(
        assets=[ledger_asset(project), *steps, repairs],
        jobs=jobs,
        sensors=[*sensors(project, graph, jobs), webhook_sensor(project)],
        resources=duckdb_resource(project),
    )


def define_job(name: str, assets: Sequence[dg.AssetsDefinition]) -> Any:
    """Its steps run in one process, so that they can share the private build."""
    return dg.define_asset_job(name, list(assets), description=_JOBS[name], executor_def=dg.in_process_executor)


def duckdb_resource(project: Project) -> dict[str, PrivateBuild]:
    """By the name that the steps ask for."""
    return {"tieout_duckdb": PrivateBuild(database=str(project.warehouse.private), connection_config=BUILD_CONFIG)}

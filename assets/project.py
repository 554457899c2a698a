"""A project's Dagster definitions."""

import warnings

import dagster as dg
from dagster_duckdb import DuckDBResource

from tieout.assets.repair import ledger_asset, repair_assets
from tieout.assets.sensors import BUILD_JOB, REPAIR_JOB, sensors
from tieout.assets.warehouse import warehouse_assets
from tieout.assets.webhook import webhook_sensor
from tieout.engine.graph.nodes import load_graph
from tieout.engine.project.project import Project
from tieout.engine.runner.build import project_sql
from tieout.engine.store.warehouse import BUILD_CONFIG


def project_definitions(project: Project, *, with_tables: bool = True) -> dg.Definitions:
    """Assets, checks, jobs, sensors and the DuckDB resource, which opens the private build.

    A run of the repair job alone starts faster without the tables' assets and checks.
    """
    graph = load_graph(project, project_sql(project)) if with_tables else {}
    with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):
        warehouse, repairs = warehouse_assets(project, graph), repair_assets(project)
    jobs = [
        dg.define_asset_job(name, [assets], description=description, executor_def=dg.in_process_executor)
        for name, assets, description in (
            (BUILD_JOB, warehouse, "Load, check and publish."),
            (REPAIR_JOB, repairs, "One cycle of re-extraction."),
        )
    ]
    duckdb = DuckDBResource(database=str(project.warehouse.private), connection_config=BUILD_CONFIG)
    return dg.Definitions(
        assets=[ledger_asset(project), warehouse, repairs],
        jobs=jobs,
        sensors=[*sensors(project, graph, jobs), webhook_sensor(project)],
        resources={"tieout_duckdb": duckdb},
    )

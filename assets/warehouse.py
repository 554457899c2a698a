"""All tables and checks as one subsettable multi-asset, which costs half as much as separate assets."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager

import dagster as dg
from dagster_duckdb import DuckDBResource

from tieout.assets.metadata import Published
from tieout.assets.specs import WAREHOUSE, asset_key, asset_specs, check_key, check_specs, checks, tables
from tieout.engine.files import digest
from tieout.engine.graph.nodes import Graph
from tieout.engine.progress import listening
from tieout.engine.project.project import Project
from tieout.engine.runner.build import build
from tieout.engine.store.warehouse import Receipt

Result = dg.MaterializeResult[None] | dg.AssetCheckResult


class BuildConfig(dg.Config):
    """Options of one build."""

    allow_missing_inputs: bool = False
    report_unselected: bool = True
    """Also record the checks, and the tables that were rebuilt, outside the selection."""


def build_id(receipt: Receipt | None) -> str:
    """Names a publication, so that a sensor can tell whether Dagster has seen it."""
    return digest(receipt.stamp, receipt.ledger) if receipt else ""


def logged_to(context: dg.AssetExecutionContext) -> AbstractContextManager[None]:
    """Send the engine's messages to the run's log."""
    return listening(lambda level, message: context.log.log(level, message) if level >= logging.INFO else None)


def warehouse_assets(defined: Project, graph: Graph) -> dg.AssetsDefinition:
    """Whatever is selected, all stale tables are built, so nothing is published that is older than its inputs."""

    @dg.multi_asset(name="build_warehouse", specs=asset_specs(graph), check_specs=check_specs(graph), can_subset=True)
    def build_warehouse(
        context: dg.AssetExecutionContext, config: BuildConfig, tieout_duckdb: DuckDBResource
    ) -> Iterator[Result]:
        project = Project.open(defined.root, defined.domains)
        with logged_to(context), project.warehouse.lock():
            steps = build(
                project, allow_missing_inputs=config.allow_missing_inputs, connect=tieout_duckdb.get_connection
            )
            published, receipt = Published(project, graph), project.warehouse.last_receipt()
        rebuilt, selected = {step.name for step in steps}, context.selected_asset_keys

        # The project's own SQL may have changed since these definitions were loaded.
        for node in (node for node in tables(graph) if node.name in published.steps):
            key = asset_key(node.name)
            if key in selected:
                version = dg.DataVersion(published.steps[node.name]["version"])
                yield dg.MaterializeResult(asset_key=key, metadata=published.table(node), data_version=version)
            elif config.report_unselected and (node.name in rebuilt or node.is_custom):
                context.log_event(dg.AssetMaterialization(key, metadata=published.table(node)))
        for node in (node for node in checks(graph) if node.name in published.steps):
            if check_key(node) in context.selected_asset_check_keys:
                yield dg.AssetCheckResult(**published.check(node))
            elif config.report_unselected:
                context.log_event(dg.AssetCheckEvaluation(**published.check(node)))
        metadata = {
            "path": dg.MetadataValue.path(project.warehouse.database),
            "dagster/row_count": sum(step["row_count"] for step in published.steps.values()),
            "tables_rebuilt": len(steps),
            "build": build_id(receipt),
        }
        if WAREHOUSE in selected:
            yield dg.MaterializeResult(asset_key=WAREHOUSE, metadata=metadata)
        else:
            context.log_event(dg.AssetMaterialization(WAREHOUSE, metadata=metadata))

    return build_warehouse

"""The steps of a build: `load_<domain>` for each domain, `run_sql_models`, and `publish`.

Whatever a run selects, all stale tables are built, so nothing is published that is older than its inputs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import dagster as dg

from tieout.assets.build_resource import OpenBuild, PrivateBuild, logged_to
from tieout.assets.metadata import Results
from tieout.assets.specs import WAREHOUSE, asset_key, asset_specs, check_key, check_specs, checks, tables
from tieout.engine.graph.nodes import Graph, Node
from tieout.engine.runner.build import Build

Event = dg.MaterializeResult[None] | dg.AssetCheckResult

_STAGE = "tieout/stage"
_LOAD, _MODELS, _PUBLISH = range(3)


@dataclass(frozen=True)
class Steps:
    """One multi-asset for each step, which costs far less than an op for each table."""

    graph: Graph
    open_build: OpenBuild
    prefix: str = ""
    """Keeps the steps' names apart from those of another Dagster project."""
    is_brief: bool = False
    """Record only the input tables and the public views. Recording a table takes as long as building a small one."""

    def assets(self) -> list[dg.AssetsDefinition]:
        """Every table, every check and the published warehouse."""
        nodes = [node for node in tables(self.graph) if not self.is_brief or _is_notable(node)]
        specs, steps = asset_specs(self.graph, nodes), []
        for domain in sorted({node.domain for node in nodes if node.is_loaded}):
            loaded = [specs[node.name] for node in nodes if node.is_loaded and node.domain == domain]
            name = "load_settings_and_ledger" if domain == "qc" else f"load_{domain}"
            steps.append(self._step(name, _LOAD, loaded, partial(Build.load, domain=domain)))
        models = [specs[node.name] for node in nodes if not node.is_loaded]
        return [
            *steps,
            self._step("run_sql_models", _MODELS, models, Build.run_models),
            self._step("publish", _PUBLISH, [specs["warehouse"]], Build.publish),
        ]

    def _step(
        self, name: str, stage: int, specs: list[dg.AssetSpec], work: Callable[[Build], None]
    ) -> dg.AssetsDefinition:
        @dg.multi_asset(
            name=self.prefix + name,
            specs=specs,
            check_specs=check_specs(self.graph) if stage == _MODELS and not self.is_brief else None,
            can_subset=True,
            # Another project's asset waits until the tables that it reads are published.
            op_tags={_STAGE: str(stage), "dagster/priority": str(1000 - stage)},
        )
        def step(context: dg.AssetExecutionContext, tieout_duckdb: PrivateBuild) -> Iterator[Event]:
            is_last = not _has_later_step(context, stage)
            with logged_to(context):
                build = tieout_duckdb.shared(self.open_build)
                work(build)
                if is_last:
                    build.publish()
            with build.read() as (connection, steps):
                results = Results(build, self.graph, connection, steps, self.is_brief)
                yield from results.selected(context)
                if is_last:
                    self._record_unselected(context, build, results)
            if is_last:
                tieout_duckdb.release()

        return step

    def _record_unselected(self, context: dg.AssetExecutionContext, build: Build, results: Results) -> None:
        """The project's own tables too: a run cannot name them, since they may have been deleted."""
        in_run, rebuilt = context.job_def.asset_layer.asset_graph, {step.name for step in build.built}
        for node in () if self.is_brief else tables(self.graph):
            key, is_news = asset_key(node.name), node.name in rebuilt or node.is_custom
            if is_news and node.name in results.steps and key not in in_run.executable_asset_keys:
                context.log_event(dg.AssetMaterialization(key, metadata=results.table(node)))
        for node in checks(self.graph):
            if node.name in results.steps and check_key(node) not in in_run.asset_check_keys:
                context.log_event(dg.AssetCheckEvaluation(**results.check(node)))
        if WAREHOUSE not in in_run.executable_asset_keys:
            context.log_event(dg.AssetMaterialization(WAREHOUSE, metadata=results.warehouse()))


def _is_notable(node: Node) -> bool:
    """`qc.input_files` ties the load steps to the models."""
    return node.kind == "loader" or "columns" in node.header or node.name in ("qc.input_files", "raw.decisions")


def _has_later_step(context: dg.AssetExecutionContext, stage: int) -> bool:
    """In this process. Under another executor a build cannot be shared, so each step publishes what it leaves."""
    job, chosen = context.job_def, context.run.step_keys_to_execute
    return "in_process" in job.executor_def.name and any(
        int(node.definition.tags.get(_STAGE, _LOAD)) > stage for node in job.nodes if not chosen or node.name in chosen
    )

"""The two sensors: one for changed inputs, and one for failed checks."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import dagster as dg

from tieout.assets.history import STARTED_BY, UNFINISHED, close_abandoned_runs
from tieout.assets.metadata import build_id
from tieout.assets.repair import repair_key
from tieout.assets.specs import BUILD_JOB, REPAIR_JOB, WAREHOUSE, asset_key, check_key, checks, tables
from tieout.engine.files import KnownDigests, digest
from tieout.engine.graph.nodes import Graph
from tieout.engine.project.inputs import scan
from tieout.engine.project.project import Project
from tieout.engine.runner.repair import RepairRun, plan
from tieout.engine.runner.state import State
from tieout.engine.store.ledger import ledger_hash
from tieout.engine.store.warehouse import Publication

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 30, 3600
_RECHECK_SECONDS = 2
"""Of each look at the inputs, for reading files that seem unchanged. A large archive takes several looks."""

Tick = dg.RunRequest | dg.SkipReason


def sensors(defined: Project, graph: Graph, jobs: Sequence[Any]) -> list[dg.SensorDefinition]:
    """Both are on from the start."""
    running, digests = dg.DefaultSensorStatus.RUNNING, KnownDigests()

    @dg.sensor(name="tieout_inputs_changed", jobs=jobs, minimum_interval_seconds=10, default_status=running)
    def inputs_changed(context: dg.SensorEvaluationContext) -> Tick:
        """Builds when the content of an input file, the settings or the SQL differs from what was published."""
        if _is_busy(context, defined):
            return dg.SkipReason("A run is in progress.")
        project = replace(Project.open(defined.root, defined.domains), digests=digests)
        digests.recheck(_RECHECK_SECONDS)
        last, stamp = project.warehouse.last_publication(), State.of(project).stamp
        if last and last.stamp == stamp and project.warehouse.database.exists():
            _forget(context, BUILD_JOB)
            return dg.SkipReason("No input has changed.")
        return _request(context, digest(stamp, build_id(last)), BUILD_JOB, _to_build(context, project, graph))

    @dg.sensor(name="tieout_failed_checks", jobs=jobs, minimum_interval_seconds=5, default_status=running)
    def failed_checks(context: dg.SensorEvaluationContext) -> Tick:
        """Starts re-extraction while checks fail and the guardrails permit an attempt, and then the rebuild.

        It also builds again after a failed build whose cause was undone.
        """
        project = Project.open(defined.root, defined.domains)
        last = project.warehouse.last_publication()
        if _is_busy(context, defined) or not last or not project.warehouse.database.exists():
            return dg.SkipReason("Waiting for a build to be published.")
        ledger, is_red = ledger_hash(project.ledger), bool(_failed_assets(context, _watched(project, graph)))
        if is_red and State.of(project).stamp != last.stamp:
            return dg.SkipReason("The last build failed, so the checks are those of an earlier one.")
        if is_red or ledger != last.ledger or _last_metadata(context, WAREHOUSE, "build") != build_id(last):
            return _request(context, digest(ledger, build_id(last)), BUILD_JOB, _to_build(context, project, graph))
        _forget(context, BUILD_JOB)
        return _repair(context, project, last, len(_failed_checks(context, graph)))

    return [inputs_changed, failed_checks]


def _repair(context: dg.SensorEvaluationContext, project: Project, last: Publication, failed_count: int) -> Tick:
    """An asset whose last run failed is run again even with nothing left to do, or it would stay red."""
    red = _failed_assets(context, [repair_key(d.name, action) for d in project.domains for action in d.actions])
    if not red and not failed_count and not project.query("from qc.pending_attempts where is_routine limit 1"):
        return dg.SkipReason("Every check passes.")
    repair_run = RepairRun.latest(project) if project.query("from qc.pending_attempts limit 1") else RepairRun()
    step = plan(project, repair_run)
    if not red and not step.tasks:
        return dg.SkipReason(f"{failed_count} checks fail, but {step.stopped_by or 'no attempt is left'}.")
    return _request(
        context,
        digest(last.stamp, step.cycle, *((task.subject, task.basis, task.attempt_number) for task in step.tasks)),
        REPAIR_JOB,
        sorted(red | {repair_key(task.domain, task.action) for task in step.tasks}),
        run_config={"ops": {"repair_subjects": {"config": {"continues": repair_run.id}}}},
        tags={"tieout/cycle": str(step.cycle), "tieout/failed_checks": str(failed_count)},
    )


def _request(
    context: dg.SensorEvaluationContext, key: str, job: str, assets: list[dg.AssetKey], **options: Any
) -> Tick:
    """The same work as last time means that the run failed or met an outage, so each repeat waits twice as long."""
    cursor = json.loads(context.cursor or "{}")
    last = cursor.get(job, {})
    repeats = last["repeats"] + 1 if last.get("key") == key else 0
    if repeats:
        wait = min(_FIRST_WAIT_SECONDS * 2 ** (repeats - 1), _LONGEST_WAIT_SECONDS)
        if (left := last["at"] + wait - time.time()) > 0:
            because = f", because {cause}" if (cause := _last_metadata(context, assets[0], "stopped_by")) else ""
            return dg.SkipReason(f"The last run changed nothing{because}. It is tried again in {left:.0f} s.")
    number = cursor.get("number", 0) + 1
    context.update_cursor(
        json.dumps(cursor | {"number": number, job: {"key": key, "repeats": repeats, "at": time.time()}})
    )
    return dg.RunRequest(run_key=f"{key}-{number}", job_name=job, asset_selection=assets, **options)


def _forget(context: dg.SensorEvaluationContext, job: str) -> None:
    """The job has nothing to do, so its next run need not wait."""
    cursor = json.loads(context.cursor or "{}")
    if cursor.pop(job, None):
        context.update_cursor(json.dumps(cursor))


def _is_busy(context: dg.SensorEvaluationContext, project: Project) -> bool:
    """A command holds the lock for as long as it lives."""
    runs = context.instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    if any(STARTED_BY in run.tags for run in runs) and not project.warehouse.is_locked():
        with project.warehouse.lock():
            close_abandoned_runs(context.instance, of_commands=True)
    return any(run.job_name in (BUILD_JOB, REPAIR_JOB) or WAREHOUSE in (run.asset_selection or ()) for run in runs)


def _to_build(context: dg.SensorEvaluationContext, project: Project, graph: Graph) -> list[dg.AssetKey]:
    """Recording an asset costs more than building an empty table, so domains with no input are left out, unless red.

    So are the project's own tables, which the build records unasked: a run that names a deleted one cannot start.
    """
    files = scan(project).files
    unused = {d.name for d in project.domains if not any(files[loader.name] for loader in d.loaders)}
    built_in = {asset_key(node.name): node.domain for node in tables(graph) if not node.is_custom}
    red = _failed_assets(context, list(built_in))
    return [*(key for key, domain in built_in.items() if domain not in unused or key in red), WAREHOUSE]


def _watched(project: Project, graph: Graph) -> list[dg.AssetKey]:
    """The assets that a build can record. The project's own may have been deleted since they were defined."""
    published = {row["name"] for row in project.query("select name from meta.steps")}
    return [*(asset_key(node.name) for node in tables(graph) if node.name in published), WAREHOUSE]


def _failed_assets(context: dg.SensorEvaluationContext, keys: Sequence[dg.AssetKey]) -> set[dg.AssetKey]:
    """Those that the UI shows in red: the last run that was to record them failed before it did."""
    missed = {
        entry.asset_key: entry.last_run_id
        for entry in (record.asset_entry for record in context.instance.get_asset_records(keys))
        if entry.last_run_id
        and (not entry.last_materialization or entry.last_materialization.run_id != entry.last_run_id)
    }
    if not missed:
        return set()
    runs = context.instance.get_runs(dg.RunsFilter(list(set(missed.values())), statuses=[dg.DagsterRunStatus.FAILURE]))
    return {key for key, run_id in missed.items() if any(run.run_id == run_id for run in runs)}


def _last_metadata(context: dg.SensorEvaluationContext, key: dg.AssetKey, name: str) -> object:
    event = context.instance.get_latest_materialization_event(key)
    materialization = event.asset_materialization if event else None
    return materialization.metadata[name].value if materialization and name in materialization.metadata else None


def _failed_checks(context: dg.SensorEvaluationContext, graph: Graph) -> list[dg.AssetCheckKey]:
    keys = [check_key(node) for node in checks(graph)]
    latest = context.instance.event_log_storage.get_latest_asset_check_execution_by_key(keys)
    return [key for key, record in latest.items() if record.status.value == "FAILED"]

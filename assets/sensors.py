"""The two sensors: one for changed inputs, and one for failed checks."""

import json
import time
from collections.abc import Sequence
from typing import Any

import dagster as dg

from tieout.assets.repair import repair_key
from tieout.assets.specs import WAREHOUSE, asset_key, check_key, checks, tables
from tieout.assets.warehouse import build_id
from tieout.engine.build import State
from tieout.engine.files import digest
from tieout.engine.graph import Graph
from tieout.engine.inputs import scan
from tieout.engine.ledger import ledger_hash
from tieout.engine.loop import Campaign, plan
from tieout.engine.project import Project

BUILD_JOB, REPAIR_JOB = "tieout_build", "tieout_repair"
UNFINISHED = [dg.DagsterRunStatus[name] for name in ("QUEUED", "NOT_STARTED", "STARTING", "STARTED", "CANCELING")]
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 30, 3600

Tick = dg.RunRequest | dg.SkipReason


def sensors(defined: Project, graph: Graph, jobs: Sequence[Any]) -> list[dg.SensorDefinition]:
    """Both are on from the start."""
    running = dg.DefaultSensorStatus.RUNNING

    @dg.sensor(name="tieout_inputs_changed", jobs=jobs, minimum_interval_seconds=10, default_status=running)
    def inputs_changed(context: dg.SensorEvaluationContext) -> Tick:
        """Builds when the content of an input file, the settings or the SQL differs from what was published."""
        if _is_busy(context):
            return dg.SkipReason("A run is in progress.")
        project = Project.open(defined.root, defined.domains)
        receipt, stamp = project.warehouse.last_receipt(), State.of(project).stamp
        if receipt and receipt.stamp == stamp and project.warehouse.database.exists():
            return dg.SkipReason("No input has changed.")
        return _request(context, digest(stamp, build_id(receipt)), BUILD_JOB, _in_use(project, graph))

    @dg.sensor(name="tieout_failed_checks", jobs=jobs, minimum_interval_seconds=5, default_status=running)
    def failed_checks(context: dg.SensorEvaluationContext) -> Tick:
        """Starts re-extraction while checks fail and the guardrails permit an attempt, and then the rebuild."""
        project = Project.open(defined.root, defined.domains)
        receipt = project.warehouse.last_receipt()
        if _is_busy(context) or not receipt or not project.warehouse.database.exists():
            return dg.SkipReason("Waiting for a build to be published.")
        ledger = ledger_hash(project.ledger)
        if ledger != receipt.ledger or _last_seen(context) != build_id(receipt):
            return _request(context, digest(ledger, build_id(receipt)), BUILD_JOB, _in_use(project, graph))
        failed = _failed_checks(context, graph)
        if not failed and not project.query("from qc.pending_attempts where is_routine limit 1"):
            return dg.SkipReason("Every check passes.")
        campaign = Campaign.latest(project)
        step = plan(project, campaign)
        if not step.tasks:
            return dg.SkipReason(f"{len(failed)} checks fail, but {step.stopped_by or 'no attempt is left'}.")
        return _request(
            context,
            digest(step.cycle, *((task.subject, task.basis, task.attempt_number) for task in step.tasks)),
            REPAIR_JOB,
            sorted({repair_key(task.domain, task.action) for task in step.tasks}),
            run_config={"ops": {"repair_subjects": {"config": {"campaign": campaign.id}}}},
            tags={"tieout/cycle": str(step.cycle), "tieout/failed_checks": str(len(failed))},
        )

    return [inputs_changed, failed_checks]


def _request(
    context: dg.SensorEvaluationContext, key: str, job: str, assets: list[dg.AssetKey], **options: Any
) -> Tick:
    """The same work as last time means that the run failed or met an outage, so each repeat waits twice as long."""
    last = json.loads(context.cursor or "{}")
    repeats = last["repeats"] + 1 if last.get("key") == key else 0
    if repeats:
        wait = min(_FIRST_WAIT_SECONDS * 2 ** (repeats - 1), _LONGEST_WAIT_SECONDS)
        if (left := last["at"] + wait - time.time()) > 0:
            return dg.SkipReason(f"The last run changed nothing. It is tried again in {left:.0f} s.")
    number = last.get("number", 0) + 1
    context.update_cursor(json.dumps({"key": key, "repeats": repeats, "number": number, "at": time.time()}))
    return dg.RunRequest(run_key=f"{key}-{number}", job_name=job, asset_selection=assets, **options)


def _is_busy(context: dg.SensorEvaluationContext) -> bool:
    runs = context.instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    return any(run.job_name in (BUILD_JOB, REPAIR_JOB) or WAREHOUSE in (run.asset_selection or ()) for run in runs)


def _in_use(project: Project, graph: Graph) -> list[dg.AssetKey]:
    """Recording an asset costs more than building an empty table, so domains with no input are left out.

    So are the project's own tables, which the build records unasked: a run that names a deleted one cannot start.
    """
    files = scan(project).files
    unused = {d.name for d in project.domains if not any(files[loader.name] for loader in d.loaders)}
    used = [node for node in tables(graph) if node.domain not in unused and not node.is_custom]
    return [*(asset_key(node.name) for node in used), WAREHOUSE]


def _last_seen(context: dg.SensorEvaluationContext) -> object:
    event = context.instance.get_latest_materialization_event(WAREHOUSE)
    materialization = event.asset_materialization if event else None
    return materialization.metadata["build"].value if materialization and "build" in materialization.metadata else None


def _failed_checks(context: dg.SensorEvaluationContext, graph: Graph) -> list[dg.AssetCheckKey]:
    keys = [check_key(node) for node in checks(graph)]
    latest = context.instance.event_log_storage.get_latest_asset_check_execution_by_key(keys)
    return [key for key, record in latest.items() if record.status.value == "FAILED"]

"""Runs the repair job in this process, with no daemon, as `tieout run` does."""

from typing import Any

import dagster as dg

from tieout.assets.project import project_definitions
from tieout.assets.repair import repair_key
from tieout.assets.sensors import REPAIR_JOB
from tieout.engine.project.project import Project
from tieout.engine.runner.repair import Campaign, Done, Plan


def run_repair_job(project: Project, campaign: Campaign, step: Plan) -> Done:
    """Materialize the re-extraction assets that the plan needs, on a Dagster instance that lives in memory."""
    config = {
        "campaign": campaign.id,
        "run": campaign.run,
        "approve_pages": campaign.approve_pages,
        "reextract": campaign.reextract,
        "domains": list(campaign.scope.domains),
        "subject_patterns": list(campaign.scope.patterns),
    }
    run_config = {
        "ops": {"repair_subjects": {"config": config}},
        "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
    }
    keys = sorted({repair_key(task.domain, task.action) for task in step.tasks})
    job = project_definitions(project, with_tables=False).resolve_job_def(REPAIR_JOB)
    with dg.DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}}) as instance:
        try:
            result = job.execute_in_process(run_config, instance, asset_selection=keys)
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None
    metadata: dict[str, Any] = dict(result.asset_materializations_for_node("repair_subjects")[0].metadata)
    return Done(metadata["attempts_in_cycle"].value, metadata["stopped_by"].value or None)

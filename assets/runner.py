"""Runs the jobs in this process, with no daemon, as `tieout run` and `tieout check` do."""

from functools import cached_property
from typing import Any

import dagster as dg

from tieout.assets.project import project_definitions
from tieout.assets.repair import repair_key
from tieout.assets.sensors import BUILD_JOB, REPAIR_JOB
from tieout.assets.specs import WAREHOUSE
from tieout.engine.loop import Campaign, Done, Plan
from tieout.engine.project import Project


class Runner:
    """Its Dagster instance lives in memory. The UI's sensor picks up what it publishes."""

    def __init__(self, project: Project, allow_missing_inputs: bool = False) -> None:
        self.project, self.allow_missing_inputs = project, allow_missing_inputs

    def build(self) -> None:
        """Materialize the warehouse, and so all that is stale."""
        config = {"allow_missing_inputs": self.allow_missing_inputs, "report_unselected": False}
        self._execute(BUILD_JOB, [WAREHOUSE], {"build_warehouse": {"config": config}})

    def repair(self, campaign: Campaign, step: Plan) -> Done:
        """Materialize the re-extraction assets that the plan needs."""
        config = {
            "campaign": campaign.id,
            "approve_pages": campaign.approve_pages,
            "reextract": campaign.reextract,
            "domains": list(campaign.scope.domains),
            "subject_patterns": list(campaign.scope.patterns),
        }
        keys = sorted({repair_key(task.domain, task.action) for task in step.tasks})
        result = self._execute(REPAIR_JOB, keys, {"repair_subjects": {"config": config}})
        metadata: dict[str, Any] = dict(result.asset_materializations_for_node("repair_subjects")[0].metadata)
        return Done(metadata["attempts_in_cycle"].value, metadata["stopped_by"].value or None)

    @cached_property
    def _definitions(self) -> dg.Definitions:
        return project_definitions(self.project, with_tables=False)

    def _execute(self, job: str, assets: list[dg.AssetKey], ops: dict[str, Any]) -> dg.ExecuteInProcessResult:
        run_config = {"ops": ops, "loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
        with dg.DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}}) as instance:
            try:
                return self._definitions.resolve_job_def(job).execute_in_process(
                    run_config, instance, asset_selection=assets
                )
            except dg.DagsterExecutionInterruptedError:
                raise KeyboardInterrupt from None

"""Carries out a Dagster run in this process, with no daemon, and keeps it in the project's history."""

import sqlite3
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import dagster as dg
from sqlalchemy.exc import DBAPIError

from tieout.assets.history import STARTED_BY, close_abandoned_runs, dagster_home
from tieout.assets.project import define_job, duckdb_resource
from tieout.assets.repair import repair_assets, repair_key
from tieout.assets.specs import BUILD_JOB, REPAIR_JOB
from tieout.assets.steps import Steps
from tieout.engine.errors import TieoutError
from tieout.engine.project.project import Project
from tieout.engine.runner.build import Build
from tieout.engine.runner.repair import Done, Plan, RepairRun


def run_build_job(build: Build, started_by: str) -> None:
    """Take a build that is open through its steps."""
    steps = Steps(build.graph, lambda _: nullcontext(build), is_brief=True)
    _start(build.project, BUILD_JOB, steps.assets(), started_by)


def run_repair_job(project: Project, run: RepairRun, step: Plan, started_by: str) -> Done:
    """Materialize the re-extraction assets that the plan needs."""
    keys = {repair_key(task.domain, task.action) for task in step.tasks}
    assets = repair_assets(project, lambda _: Build(project), keys, run)
    result = _start(project, REPAIR_JOB, [assets], started_by)
    metadata: dict[str, Any] = dict(result.asset_materializations_for_node("repair_subjects")[0].metadata)
    return Done(metadata["attempts_in_cycle"].value, metadata["stopped_by"].value or None)


def _start(
    project: Project, name: str, assets: Sequence[dg.AssetsDefinition], started_by: str
) -> dg.ExecuteInProcessResult:
    """The caller holds the project's lock, so no other command's run is alive."""
    definitions = dg.Definitions(assets, jobs=[define_job(name, assets)], resources=duckdb_resource(project))
    quiet = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    try:
        with dagster_home(project.warehouse) as home, dg.DagsterInstance.from_config(str(home)) as instance:
            close_abandoned_runs(instance, of_commands=True)
            job = definitions.resolve_job_def(name)
            return job.execute_in_process(quiet, instance, tags={STARTED_BY: started_by})
    except dg.DagsterExecutionInterruptedError:
        raise KeyboardInterrupt from None
    except (DBAPIError, sqlite3.Error) as error:
        raise TieoutError(
            f"The history of runs in {project.warehouse.dagster_home} cannot be written: "
            f"{getattr(error, 'orig', error)}. If it is damaged, delete that folder."
        ) from None

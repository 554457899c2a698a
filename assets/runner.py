"""Starts the Dagster runs of a command, a decision or a Python call. With nothing to do, it imports no Dagster."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tieout.engine.project.project import Project
from tieout.engine.runner.build import Build
from tieout.engine.runner.repair import Done, Plan, RepairRun, run_loop


@dataclass
class Runner:
    """All that one runner publishes counts as one run for `tieout diff`."""

    project: Project
    started_by: str = "python"
    """What the UI's history says of its runs."""
    allow_missing_inputs: bool = False
    has_published: bool = False

    def build(self) -> bool:
        """Load, check and publish. False if nothing had changed."""
        with Build(self.project, self.allow_missing_inputs, is_first=not self.has_published) as build:
            if build.is_published:
                return False
            from tieout.assets.in_process import run_build_job

            run_build_job(build, self.started_by)
        self.has_published = True
        return True

    def repair(
        self,
        run: RepairRun,
        after_build: Callable[[], object] = lambda: None,
        before_cycle: Callable[[Plan], object] = lambda _: None,
    ) -> Plan:
        """Build, then repair and rebuild until no task is permitted. Returns that last, empty plan."""

        def repair_once(run: RepairRun, step: Plan) -> Done:
            from tieout.assets.in_process import run_repair_job

            before_cycle(step)
            return run_repair_job(self.project, run, step, self.started_by)

        return run_loop(self.project, run, lambda: (self.build(), after_build()), repair_once)

    @contextmanager
    def preview(self) -> Iterator[Project]:
        """The project as a build would leave it, with its own warehouse untouched."""
        project = self.project
        with tempfile.TemporaryDirectory() as folder:
            paths = project.settings.paths.model_copy(update={"warehouse": folder})
            copy = replace(project, settings=project.settings.model_copy(update={"paths": paths}))
            if project.warehouse.publication():
                project.warehouse.copy_to(copy.warehouse)
            replace(self, project=copy).build()
            yield copy

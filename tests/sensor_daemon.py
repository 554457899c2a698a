"""Stands in for Dagster's daemon."""

import dagster as dg

from tieout.assets.project import project_definitions


class Daemon:
    """Evaluates the real sensors and runs what they ask for."""

    def __init__(self, project, instance):
        self.definitions, self.instance, self.cursors = project_definitions(project.open()), instance, {}

    def tick(self, name):
        context = dg.build_sensor_context(self.instance, self.cursors.get(name), definitions=self.definitions)
        tick = self.definitions.resolve_sensor_def(f"tieout_{name}").evaluate_tick(context)
        self.cursors[name] = tick.cursor
        for request in tick.run_requests:
            job = self.definitions.resolve_job_def(request.job_name)
            job.execute_in_process(
                request.run_config, self.instance, asset_selection=request.asset_selection, raise_on_error=False
            )
        return tick.skip_message or tick.run_requests[0].job_name

    def settle(self, ticks=12):
        """What the sensor for failed checks did and said, up to its first tick without a run."""
        self.tick("inputs_changed")
        said = [self.tick("failed_checks")]
        while said[-1].startswith("tieout_") and len(said) < ticks:
            said.append(self.tick("failed_checks"))
        return said
